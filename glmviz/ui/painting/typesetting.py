"""LaTeX to outlines. It is slow, so results are kept and live numbers stay in plain text."""

import re
import warnings
from functools import cache, lru_cache
from typing import Any

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.ui.painting.painter import Easel

EM = 20  # the size at which formulae are set, before scaling


@cache
def _ziamath() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about how it finds its own fonts
        import ziamath

    ziamath.config.svg2 = False  # Qt draws SVG 2's symbols as specks
    return ziamath


@lru_cache(maxsize=256)
def svg_of(latex: str) -> str:
    """It holds no Qt object, so a worker may call it to get the first, slowest call over."""
    ziamath = _ziamath()
    # Left to itself, it sets an upright ϕ among the italics.
    latex = re.sub(r"\\phi(?![a-z])", "{\U0001d711}", latex)
    svg: str = ziamath.Latex(latex, size=EM, color="#010203", inline=True).svg()
    return svg.replace("<svg ", '<svg stroke-width="0" ', 1)  # or a PDF outlines every letter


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
