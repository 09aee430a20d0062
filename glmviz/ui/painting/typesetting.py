"""LaTeX to outlines. It is slow, so results are kept and live numbers stay in plain text."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.typesetting import EM, svg_of
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor


@lru_cache(maxsize=128)
def _renderer(latex: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg_of(latex).replace("#010203", colour).encode()))


def formula_size(latex: str, pixels: float) -> QSizeF:
    return _renderer(latex, "black").viewBoxF().size() * (pixels / EM)


@lru_cache(maxsize=64)
def formula_image(latex: str, colour: str, width: int, height: int) -> QImage:
    # Drawn large and then shrunk, since Qt cuts the corners of small curves.
    times = 4 if width * height < 100_000 else 1
    image = QImage(times * width, times * height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _renderer(latex, colour).render(painter)
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)


def draw_formula(easel: Painter, latex: str, box: QRectF, colour: str) -> None:
    code = qcolor(easel.theme, colour).name()
    if not easel.is_raster:
        _renderer(latex, code).render(easel.painter, box)
        return
    size = (box.size() * easel.density).toSize()
    if not size.isEmpty():
        image = formula_image(latex, code, size.width(), size.height())
        target = QRectF(box.topLeft().toPoint(), QSizeF(size) / easel.density)
        easel.painter.drawImage(target, image)
