"""Passes NumPy arrays to QPainter without making a Python object for each row.

This is the only use of pyqtgraph's private API. The buffers are shared, so only the GUI thread
may call these.
"""

from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from glmviz.numerics.arrays import Array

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


def polygon(x: Array, y: Array) -> QPolygonF:
    return arrayToQPolygonF(x, y) if len(x) else QPolygonF()
