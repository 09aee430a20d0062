"""Measures and paints typeset formulae."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.typesetting import EM, svg_of
from glmviz.ui.painting.painter import Painter


@lru_cache(maxsize=128)
def _renderer(latex: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg_of(latex).replace("#010203", colour).encode()))


def formula_size(latex: str, pixels: float) -> QSizeF:
    return _renderer(latex, "black").viewBoxF().size() * (pixels / EM)


@lru_cache(maxsize=64)
def _formula_image(latex: str, colour: str, width: int, height: int) -> QImage:
    # Drawn large and then shrunk, since Qt flattens small curves coarsely.
    oversampling = 4 if width * height < 100_000 else 1
    image = QImage(
        oversampling * width, oversampling * height, QImage.Format.Format_ARGB32_Premultiplied
    )
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as qt:
        _renderer(latex, colour).render(qt)
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)


def draw_formula(painter: Painter, latex: str, rect: QRectF, colour: str) -> None:
    code = painter.theme.hex(colour)
    if not painter.is_raster:
        _renderer(latex, code).render(painter.qt, rect)
        return
    size = (rect.size() * painter.pixel_ratio).toSize()
    if not size.isEmpty():
        image = _formula_image(latex, code, size.width(), size.height())
        target = QRectF(rect.topLeft().toPoint(), QSizeF(size) / painter.pixel_ratio)
        painter.qt.drawImage(target, image)
