"""LaTeX to outlines. It is slow, so results are kept and live numbers stay in plain text."""

import re
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.ui.drawing.easel import Easel

EM = 20  # the size at which formulae are set, before scaling


@lru_cache(maxsize=256)
def svg_of(latex: str) -> str:
    """It holds no Qt object, so a worker may call it to get the first, slowest call over."""
    import ziamath

    ziamath.config.svg2 = False  # Qt draws SVG 2's symbols as specks
    # Left to itself it sets the variant ϑ, and an upright φ.
    latex = re.sub(r"\\theta(?![a-z])", "{\U0001d703}", latex)
    latex = re.sub(r"\\phi(?![a-z])", "{\U0001d711}", latex)
    svg: str = ziamath.Latex(latex, size=EM, color="#010203", inline=True).svg()
    return svg


@lru_cache(maxsize=128)
def _renderer(latex: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg_of(latex).replace("#010203", colour).encode()))


def formula_size(latex: str, pixels: float) -> QSizeF:
    return _renderer(latex, "black").viewBoxF().size() * (pixels / EM)


@lru_cache(maxsize=64)
def formula_image(latex: str, colour: str, width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _renderer(latex, colour).render(painter)
    return image


def draw_formula(easel: Easel, latex: str, box: QRectF, colour: str) -> None:
    code = easel.theme.colour(colour).name()
    if not easel.is_raster:
        _renderer(latex, code).render(easel.painter, box)
        return
    size = (box.size() * easel.density).toSize()
    if not size.isEmpty():
        image = formula_image(latex, code, size.width(), size.height())
        target = QRectF(box.topLeft().toPoint(), QSizeF(size) / easel.density)
        easel.painter.drawImage(target, image)
