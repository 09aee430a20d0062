"""A formula, ready to paint at any size.

Everyday LaTeX is set as glyphs, quickly enough for numbers that change on every frame. The rest,
such as a matrix in a lesson, is drawn by ziamath in the same font.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QGlyphRun, QImage, QPaintEngine, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.latex_svg import EM, svg_of
from glmviz.plots.theme import THEMES, Theme, text_colour
from glmviz.text.latex import Atoms, UnsupportedLatexError, parse
from glmviz.ui.painting.glyphs import plain_letters, raw_font, shaped
from glmviz.ui.painting.maths_layout import RULE, Style, row, space_between
from glmviz.ui.painting.style import qcolor

_DECIMAL = re.compile(r"([0-9]+\.[0-9]+)")
_ZEROS = str.maketrans("123456789", "000000000")
_COLOUR = re.compile(r"\\color\{(\w+)\}")


class Typeset(Protocol):
    bounds: QRectF  # in ems, with the origin at the start of its baseline

    def draw(self, qt: QPainter, origin: QPointF, em: float, theme: Theme, colour: str) -> None: ...


class _Run(NamedTuple):
    glyphs: QGlyphRun
    colour: str
    places: list[int]  # in the formula's digits, if it is made of them


class GlyphFormula:
    """Glyphs and rules. `digits` take the place of those of its decimal numbers."""

    def __init__(self, atoms: Atoms, space_after: float = 0.0) -> None:
        self.box = box = row(atoms)
        self.bounds = QRectF(0, -box.ascent, box.width + space_after, box.ascent + box.descent)
        self.digits = "".join(each[0] for each in box.digits)
        self._runs: dict[float, list[_Run]] = {}

    def with_digits(self, digits: str) -> "GlyphFormula":
        twin = object.__new__(GlyphFormula)
        twin.__dict__ = self.__dict__ | {"digits": digits}
        return twin

    def _runs_at(self, em: float) -> list[_Run]:
        groups: dict[tuple[Style, bool], list[tuple[int, float, float]]] = defaultdict(list)
        for style, number, x, y in self.box.glyphs:
            groups[style, False].append((number, x, y))
        face = shaped("0", "").glyphs[0].face
        for place, (_, colour, x, y) in enumerate(self.box.digits):
            groups[(face, 1.0, colour), True].append((place, x, y))
        runs = []
        for ((face, size, colour), are_digits), glyphs in groups.items():
            run, numbers = QGlyphRun(), [number for number, _, _ in glyphs]
            run.setRawFont(raw_font(face, size * em))
            run.setGlyphIndexes(numbers)
            run.setPositions([QPointF(x * em, y * em) for _, x, y in glyphs])
            runs.append(_Run(run, colour, numbers if are_digits else []))
        return runs

    def draw(self, qt: QPainter, origin: QPointF, em: float, theme: Theme, colour: str) -> None:
        if em not in self._runs:
            self._runs.clear()
            self._runs[em] = self._runs_at(em)
        numbers = _digit_glyphs()
        for run, own, places in self._runs[em]:
            if places:
                run.setGlyphIndexes([numbers[self.digits[place]] for place in places])
            qt.setPen(qcolor(theme, text_colour(own or colour)))
            qt.drawGlyphRun(origin, run)
        if theme.is_searchable:
            self._draw_plain_letters(qt, origin, em)
        for own, x, y, width in self.box.rules:
            rule = QRectF(x * em, (y - RULE / 2) * em, width * em, RULE * em)
            qt.fillRect(rule.translated(origin), qcolor(theme, text_colour(own or colour)))

    def _draw_plain_letters(self, qt: QPainter, origin: QPointF, em: float) -> None:
        """Lays an invisible x over each 𝑥, and so on, which Qt writes to a PDF without its code."""
        qt.setPen(QColor(0, 0, 0, 0))
        for (face, size, _), number, x, y in self.box.glyphs:
            if plain := plain_letters(face).get(number):
                run = QGlyphRun()
                run.setRawFont(raw_font(face, size * em))
                run.setGlyphIndexes([plain])
                run.setPositions([QPointF(x * em, y * em)])
                qt.drawGlyphRun(origin, run)


@cache
def _digit_glyphs() -> dict[str, int]:
    return {each: shaped(each, "").glyphs[0].number for each in "0123456789.,"}


class SvgFormula:
    def __init__(self, latex: str) -> None:
        self.svg, self._images = svg_of(latex), dict[tuple[str, QSize], QImage]()
        box = self._renderer("#000000").viewBoxF()
        self.bounds = QRectF(box.topLeft() / EM, box.size() / EM)

    def in_colour(self, code: str) -> bytes:
        return self.svg.replace("#010203", code).encode()

    def _renderer(self, code: str) -> QSvgRenderer:
        return QSvgRenderer(self.in_colour(code))

    def _image(self, code: str, size: QSize) -> QImage:
        # Drawn large and then shrunk, since Qt flattens small curves coarsely.
        oversampling = 4 if size.width() * size.height() < 100_000 else 1
        image = QImage(size * oversampling, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as qt:
            self._renderer(code).render(qt)
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)

    def draw(self, qt: QPainter, origin: QPointF, em: float, theme: Theme, colour: str) -> None:
        rect, code = (
            QRectF(origin + self.bounds.topLeft() * em, self.bounds.size() * em),
            theme.hex(colour),
        )
        if qt.paintEngine().type() != QPaintEngine.Type.Raster:
            self._renderer(code).render(qt, rect)
            return
        ratio = qt.deviceTransform().m11()
        if (size := (rect.size() * ratio).toSize()).isEmpty():
            return
        if (code, size) not in self._images:
            self._images = {(code, size): self._image(code, size)}
        qt.drawImage(
            QRectF(rect.topLeft().toPoint(), QSizeF(size) / ratio), self._images[code, size]
        )


def _parsed(latex: str) -> Atoms | None:
    """The formula's atoms, or None if it is one for ziamath."""
    try:
        for role in _COLOUR.findall(latex):
            THEMES["light"].hex(role)
        return parse(latex)
    except (UnsupportedLatexError, LookupError, ValueError):
        return None


@lru_cache(maxsize=512)
def _glyph_formula(latex: str) -> GlyphFormula | None:
    atoms = _parsed(latex)
    return None if atoms is None else GlyphFormula(atoms)


def zeroed(text: str) -> tuple[str, str]:
    """The text with 0 for each digit of its decimal numbers; and those numbers, end to end."""
    parts = _DECIMAL.split(text)
    numbers = parts[1::2]
    parts[1::2] = [each.translate(_ZEROS) for each in numbers]
    return "".join(parts), "".join(numbers)


def is_everyday(latex: str) -> bool:
    """Whether the formula can be set without ziamath."""
    return _glyph_formula(latex) is not None


@lru_cache(maxsize=256)
def typeset(latex: str) -> Typeset:
    # Digits are all as wide, so a formula whose numbers change keeps its layout.
    pattern, digits = zeroed(latex)
    if (
        (formula := _glyph_formula(pattern))
        and len(formula.digits) == len(digits)
        and "," not in formula.digits
    ):
        return formula.with_digits(digits)
    return _glyph_formula(latex) or SvgFormula(latex)


@lru_cache(maxsize=64)
def typeset_in_pieces(latex: str) -> list[Typeset]:
    """The formula cut where a line may end: after a relation, or before a term and its sign."""
    if (atoms := _parsed(latex)) is None:
        return [typeset(latex)]
    pieces, start, depth = list[Typeset](), 0, 0
    for end, (atom, following) in enumerate(pairwise(atoms), start=1):
        depth += (atom.kind == "open") - (atom.kind == "close" and atom.text != "!")
        if depth <= 0 and (
            atom.kind == "rel" or (following.text in ("+", "−") and following.kind == "bin")
        ):
            pieces.append(GlyphFormula(atoms[start:end], space_between(atom.kind, following.kind)))
            start = end
    return [*pieces, GlyphFormula(atoms[start:])]
