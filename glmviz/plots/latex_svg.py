"""LaTeX to SVG with ziamath. It is slow, and so kept for what the inline typesetter cannot set."""

import re
import warnings
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from glmviz.resources import fallback_fonts

EM = 20  # the size at which formulae are set, before scaling
# The font's own bold italic θ is hardly bolder than its plain one, so this is its sans-serif one.
BOLD_THETA = "\N{MATHEMATICAL SANS-SERIF BOLD ITALIC SMALL THETA}"


@cache
def _ziamath() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about how it finds its own fonts
        import ziamath

    ziamath.config.svg2 = False  # Qt draws SVG 2's symbols as specks
    font = ziamath.zmath.loadedfonts["default"]
    font.glyph = partial(_glyph, font)  # it has no fallback of its own
    return ziamath


def _glyph(font: Any, character: str) -> Any:
    """The maths font's glyph, or else a fallback font's outline in the room of an em space."""
    if font.glyphindex(character):
        return font.glyph_fromid(font.glyphindex(character))
    from ziafont.glyph import SimpleGlyph

    for other in map(_outline_font, fallback_fonts()):
        if other.glyphindex(character):
            outline = other.glyph(character)
            return SimpleGlyph(
                font.glyphindex("\N{EM SPACE}"), outline.operators, outline.bbox, font
            )
    return font.glyph_fromid(0)


@cache
def _outline_font(path: Path) -> Any:
    from ziafont import Font

    return Font(path)


def mathml_of(latex: str) -> str:
    mathml: str = _ziamath().zmath.tex2mml(latex, inline=True)
    return mathml


@lru_cache(maxsize=256)
def svg_of(latex: str) -> str:
    """The formula as SVG."""
    ziamath = _ziamath()
    latex = latex.replace(r"\boldsymbol{\theta}", f"{{{BOLD_THETA}}}")
    # Left to itself, it sets an upright ϕ among the italics.
    latex = re.sub(r"\\phi(?![a-z])", "{\U0001d719}", latex)
    svg: str = ziamath.Latex(latex, size=EM, color="#010203", inline=True).svg()
    return svg.replace("<svg ", '<svg stroke-width="0" ', 1)  # or a PDF outlines every letter
