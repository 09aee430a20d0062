"""Passes NumPy arrays to QPainter without making a Python object for each row.

This is the only use of pyqtgraph's private API. The buffers are shared, so only the GUI thread
may call these.
"""

from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF, create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from glmviz.numerics.arrays import Array

MAX_SIDES = 32
_piece = create_qpolygonf(MAX_SIDES)
_lines, _fragments = PrimitiveArray(QLineF, 4), PrimitiveArray(QPainter.PixmapFragment, 10)


def draw_lines(painter: QPainter, ends: Array) -> None:
    """`QPainter.drawLines`, for rows of (x₁, y₁, x₂, y₂)."""
    if len(ends):
        _lines.resize(len(ends))
        _lines.ndarray()[:] = ends
        painter.drawLines(*_lines.drawargs())


def draw_fragments(
    painter: QPainter, pixmap: QPixmap, templates: Array, indices: Array, x: Array, y: Array
) -> None:
    """`QPainter.drawPixmapFragments`, for the fragments `templates[indices]` centred on x and y."""
    if len(x):
        _fragments.resize(len(x))
        fragments = _fragments.ndarray()
        templates.take(indices, axis=0, out=fragments, mode="clip")
        fragments[:, 0], fragments[:, 1] = x, y
        painter.drawPixmapFragments(*_fragments.drawargs(), pixmap)  # type: ignore[call-arg]


def fill_between(painter: QPainter, one: Array, other: Array) -> None:
    """Fills, without antialiasing, between two lines of as many places x + iy.

    It goes piece by piece, since Qt is three times quicker at polygons of up to 32 sides.
    """
    if len(one) > 1:
        corners = ndarray_from_qpolygonf(_piece).view(complex)[:, 0]
        for piece in np.concatenate([one, other])[_pieces(len(one))]:
            corners[:] = piece
            painter.drawPolygon(_piece)


@lru_cache(maxsize=16)
def _pieces(count: int) -> Array:
    """The indices of each piece's corners: along the first line, and back along the second."""
    half = MAX_SIDES // 2
    along = np.minimum(np.arange(0, count - 1, half - 1)[:, None] + np.arange(half), count - 1)
    indices: Array = np.hstack([along, count + along[:, ::-1]])
    return indices


def polygon_through(places: Array) -> QPolygonF:
    """The polygon through these places x + iy, which are laid out in memory as Qt's points are."""
    result = create_qpolygonf(places.size)
    ndarray_from_qpolygonf(result)[:] = places.view(float).reshape(-1, 2)
    return result  # type: ignore[no-any-return]


def polygon(x: Array, y: Array) -> QPolygonF:
    return arrayToQPolygonF(x, y) if len(x) else QPolygonF()
