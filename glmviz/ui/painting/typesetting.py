"""Measures and paints typeset formulae."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.typesetting import EM, svg_of
from glmviz.ui.painting.painter import Painter


@lru_cache(maxsize=128)
def _renderer(latex: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(svg_of(latex).replace("#010203", colour).encode())


@lru_cache(maxsize=512)
def formula_bounds(latex: str) -> QRectF:
    """A formula's bounding box in ems, with the origin at the start of its baseline."""
    box = QSvgRenderer(svg_of(latex).encode()).viewBoxF()
    return QRectF(box.topLeft() / EM, box.size() / EM)


@lru_cache(maxsize=64)
def _formula_image(latex: str, colour: str, size: QSize) -> QImage:
    # Drawn large and then shrunk, since Qt flattens small curves coarsely.
    oversampling = 4 if size.width() * size.height() < 100_000 else 1
    image = QImage(size * oversampling, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as qt:
        _renderer(latex, colour).render(qt)
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


def draw_formula(painter: Painter, latex: str, rect: QRectF, colour: str) -> None:
    code = painter.theme.hex(colour)
    if not painter.is_raster:
        _renderer(latex, code).render(painter.qt, rect)
        return
    size = (rect.size() * painter.pixel_ratio).toSize()
    if not size.isEmpty():
        target = QRectF(rect.topLeft().toPoint(), QSizeF(size) / painter.pixel_ratio)
        painter.qt.drawImage(target, _formula_image(latex, code, size))
