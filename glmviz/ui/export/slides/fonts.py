"""Fonts for a web page's Hangul, which not every computer has, cut down to the page's letters."""

import io
import unicodedata
from pathlib import Path

from glmviz.resources import fallback_fonts
from glmviz.ui.export.slides.markup import data_url

FAMILY = "Embedded"  # as page.css has it. The licence reserves a font's own name for the whole.
BYTES_A_LETTER = 600  # a generous allowance, in all the fonts together
NOTICES = 0, 13, 14  # the names that are kept: the copyright, the licence and its address


def wide_letters(text: str) -> str:
    return "".join(sorted(c for c in set(text) if unicodedata.east_asian_width(c) == "W"))


def font_faces(letters: str) -> str:
    """The style's rules for these letters."""
    return "".join(_font_face(path, letters) for path in fallback_fonts()) if letters else ""


def _font_face(path: Path, letters: str) -> str:
    from fontTools import subset  # only now, since it is slow to load

    options = subset.Options(flavor="woff", hinting=False, name_IDs=NOTICES, layout_features=[])
    options.drop_tables += [f"TSI{n}" for n in range(6)]  # hints' sources, which it would warn of
    with subset.load_font(path, options, dontLoadGlyphNames=True) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=letters)
        subsetter.subset(font)
        subset.save_font(font, file := io.BytesIO(), options)
        weight = "bold" if font["head"].macStyle & 1 else "normal"
    source = data_url("font/woff", file.getvalue())
    return f"@font-face {{ font-family: {FAMILY}; font-weight: {weight}; src: url({source}); }}\n"
