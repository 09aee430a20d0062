"""Lays out words and inline formulae on the same baselines, and wraps them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from glmviz.plots.theme import Theme
from glmviz.text.notation import spans
from glmviz.text.wrapping import with_whole_words
from glmviz.ui.painting.formula import Typeset, typeset, typeset_in_pieces
from glmviz.ui.painting.style import qcolor, qfont

MATHS_SCALE = 1.15  # times the words' size, since the maths font looks smaller
OVERFLOW = 0.25  # how far, in ems, a script may reach beyond its line before the line grows
DISPLAY_LEADING = 1.55  # of formulae that run over several lines
# Qt wraps round a blank that is stretched to a formula's width.
_BLANK, _BREAK = "\u00a0", "\u200b"


class Run(NamedTuple):
    """A stretch of text with one emphasis."""

    text: str
    bold: bool = False
    italic: bool = False


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@lru_cache(maxsize=64)
def _font_extent(theme: Theme, size: float, bold: bool) -> tuple[int, float, float]:
    """The font's size in pixels, its ascent and its descent."""
    metrics = QFontMetricsF(font := qfont(theme, size, bold))
    return font.pixelSize(), metrics.ascent(), metrics.descent()


def _reach(formulae: float, words: float, pixels: float) -> float:
    """How far a line reaches from its baseline, given how far its formulae and words do."""
    return formulae if formulae > words + OVERFLOW * pixels else words


class FormulaLayout:
    """A lone formula on one line, placed as a NotationLayout would place it, but quicker."""

    def __init__(self, latex: str, theme: Theme, size: float, bold: bool) -> None:
        pixels, ascent, descent = _font_extent(theme, size, bold)
        self._formula, self._theme, self._em = typeset(latex), theme, MATHS_SCALE * pixels
        left, top, right, bottom = (edge * self._em for edge in self._formula.bounds.getCoords())  # type: ignore[attr-defined]
        self._origin = QPointF(-left, baseline := _reach(-top, ascent, pixels))
        self.size = QSizeF(right - left, math.ceil(baseline + _reach(bottom, descent, pixels)))

    def draw(self, qt: QPainter, corner: QPointF, colour: str) -> None:
        self._formula.draw(qt, corner + self._origin, self._em, self._theme, colour)


class NotationLayout:
    """A Notation, laid out. Its lines are as high as plain text's, unless a formula is tall."""

    def __init__(
        self,
        runs: Sequence[Run],
        theme: Theme,
        size: float,
        bold: bool,
        wrap: int,
        centred: bool,
        leading: float = 0.0,
    ) -> None:
        """`leading` is the distance between baselines, in ems, if it is not the font's own."""
        self._theme, self._font = theme, qfont(theme, size, bold)
        self._metrics = QFontMetricsF(self._font)
        self.formulae: list[tuple[Typeset, QPointF, float]] = []  # each with its origin and em
        self.baselines: list[float] = []
        words, formats = "", []
        blanks: dict[int, tuple[Typeset, float]] = {}
        for run in runs:
            more, its_blanks = self._words_and_blanks(run.text, wrap)
            words += with_whole_words(words[-1:] + more[:1])[1:-1]  # a particle after a bold word
            start = _qt_length(words)
            words += more
            blanks |= {start + at: blank for at, blank in its_blanks.items()}
            if run.bold or run.italic:
                font = qfont(theme, size, bold or run.bold)
                formats.append(self._emphasised(start, _qt_length(more), font, run.italic))
        self.words = QTextLayout(words, self._font)
        option = QTextOption(
            Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        )
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.words.setTextOption(option)
        self.words.setCacheEnabled(True)
        self.words.setFormats(formats + [self._stretched(at, *each) for at, each in blanks.items()])
        self._has_words = bool(words.strip(_BLANK + _BREAK))
        if not leading and 0 < wrap < sum(each.bounds.width() * em for each, em in blanks.values()):
            leading = DISPLAY_LEADING
        self.size = self._break_lines(blanks, wrap, leading)

    def _words_and_blanks(
        self, text: str, wrap: int
    ) -> tuple[str, dict[int, tuple[Typeset, float]]]:
        """The words, with a blank for each formula; and each blank's formula and em, by place."""
        words, blanks, em = "", {}, MATHS_SCALE * self._font.pixelSize()
        for source, is_maths in spans(text):
            if not is_maths:
                words += (with_whole_words(source) if wrap else source).replace("\n", " ")
                continue
            pieces = [typeset(source)]
            if wrap and pieces[0].bounds.width() * em > 0.6 * wrap:
                pieces = typeset_in_pieces(source)
            for number, piece in enumerate(pieces):
                words += _BREAK * bool(number)
                room = (wrap - 1) / max(piece.bounds.width(), 0.01) if wrap else em
                blanks[_qt_length(words)] = piece, max(min(em, room), 1.0)
                words += _BLANK
        return words, blanks

    def _emphasised(
        self, at: int, length: int, font: QFont, italic: bool
    ) -> QTextLayout.FormatRange:
        style, span = QTextCharFormat(), QTextLayout.FormatRange()
        style.setFont(font)
        style.setFontItalic(italic)
        span.start, span.length, span.format = at, length, style
        return span

    def _stretched(self, at: int, formula: Typeset, em: float) -> QTextLayout.FormatRange:
        style, span = QTextCharFormat(), QTextLayout.FormatRange()
        extra = formula.bounds.width() * em - self._metrics.horizontalAdvance(_BLANK)
        style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        style.setFontLetterSpacing(extra)
        span.start, span.length, span.format = at, 1, style
        return span

    def _break_lines(
        self, blanks: dict[int, tuple[Typeset, float]], wrap: int, leading: float
    ) -> QSizeF:
        metrics, pixels = self._metrics, self._font.pixelSize()
        padding = max(leading * pixels - metrics.height(), 0.0) / 2
        ascent, descent = metrics.ascent() + padding, metrics.descent() + padding
        top = width = 0.0
        self.words.beginLayout()
        while (line := self.words.createLine()).isValid():
            line.setLineWidth(wrap or 1e6)
            start, end = line.textStart(), line.textStart() + line.textLength()
            here = {at: blank for at, blank in blanks.items() if start <= at < end}
            above = max((-each.bounds.top() * em for each, em in here.values()), default=0)
            below = max((each.bounds.bottom() * em for each, em in here.values()), default=0)
            baseline = top + _reach(above, ascent, pixels)
            top = baseline + _reach(below, descent, pixels)
            line.setPosition(QPointF(0, baseline - line.ascent()))
            self.baselines.append(baseline)
            width = max(width, line.naturalTextWidth())
            for at, (formula, em) in here.items():
                edges = line.cursorToX(at)[0], line.cursorToX(at + 1)[0]  # type: ignore[index]
                origin = QPointF(min(edges) - formula.bounds.left() * em, baseline)
                self.formulae.append((formula, origin, em))
        self.words.endLayout()
        return QSizeF(width, math.ceil(top))

    def draw(self, qt: QPainter, corner: QPointF, colour: str) -> None:
        if self._has_words:
            qt.setPen(qcolor(self._theme, colour))
            self.words.draw(qt, corner)
        for formula, origin, em in self.formulae:
            formula.draw(qt, corner + origin, em, self._theme, colour)
