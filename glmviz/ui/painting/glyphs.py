"""Turns text into glyphs of the maths font, or of the interface font, measured in ems."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontDatabase, QRawFont, QTextLayout

from glmviz.plots.latex_svg import BOLD_THETA
from glmviz.plots.theme import THEMES
from glmviz.ui.painting.style import fallback_families, qfont

_EM = 200  # the pixel size at which glyphs are measured
_faces: dict[str, QRawFont] = {}


class Glyph(NamedTuple):
    face: str
    number: int  # its index in the face
    x: float
    y: float


class Shaped(NamedTuple):
    """A run of glyphs, with its advance and the edges of its ink."""

    glyphs: list[Glyph]
    width: float
    ascent: float
    descent: float
    left: float
    right: float


@cache
def maths_family() -> str:
    """Loads STIX Two Math, which ziamath ships and uses, without the slow import of ziamath."""
    package = find_spec("ziamath")
    assert package and package.origin
    file = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file)))[0]


@lru_cache(maxsize=256)
def raw_font(face: str, pixels: float) -> QRawFont:
    font = QRawFont(_faces[face])
    font.setPixelSize(pixels)
    return font


@cache
def plain_letters(face: str) -> dict[int, int]:
    """For each glyph of Unicode's maths alphabets in this face, that of the ordinary letter."""
    letters = list(map(chr, range(0x1D400, 0x1D800)))
    plain = [unicodedata.normalize("NFKC", letter) for letter in letters]
    numbers = (_faces[face].glyphIndexesForString("".join(each)) for each in (letters, plain))
    return {own: ordinary for own, ordinary in zip(*numbers, strict=True) if own}


def styled(character: str, style: str) -> str:
    """The character in one of Unicode's maths alphabets, if it has a place there."""
    style = style or "italic"
    if (character, style) == ("h", "italic"):
        return "ℎ"
    if (character, style) == ("θ", "bold italic"):
        return BOLD_THETA
    name = "PHI SYMBOL" if character == "φ" else unicodedata.name(character, "")
    if style == "italic" and name.startswith(("GREEK CAPITAL", "NABLA")):
        return character
    for word in ("LATIN ", "GREEK ", "LETTER ", "LUNATE "):
        name = name.replace(word, "").replace("LAMBDA", "LAMDA")
    for full_name in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        try:
            return unicodedata.lookup(full_name)
        except KeyError:
            continue
    return character


@lru_cache(maxsize=2048)
def shaped(text: str, style: str) -> Shaped:
    """The glyphs of `text`. Qt finds another font for any character that the font lacks."""
    if style == "words":
        font = QFont(qfont(THEMES["light"]))
    else:
        font = QFont([maths_family(), *fallback_families()])
        text = "".join(styled(each, style) for each in text)
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    layout = QTextLayout(text.replace("\n", " ").replace(" ", "\u00a0"), font)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    glyphs, ink = [], []
    for run in layout.glyphRuns():
        raw = run.rawFont()
        _faces.setdefault(face := f"{raw.familyName()} {raw.styleName()}", raw)
        for number, at in zip(run.glyphIndexes(), run.positions(), strict=True):
            x, y = at.x(), at.y() - line.ascent()
            glyphs.append(Glyph(face, number, x / _EM, y / _EM))
            ink.append(raw.boundingRect(number).translated(x, y))
    edges = [(-box.top(), box.bottom(), -box.left(), box.right()) for box in ink] or [(0, 0, 0, 0)]
    ascent, descent, left, right = (max(edge) / _EM for edge in zip(*edges, strict=True))
    return Shaped(glyphs, line.horizontalAdvance() / _EM, ascent, descent, -left, right)
