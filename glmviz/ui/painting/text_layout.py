"""Lays out, measures and elides text."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QStaticText, QTextOption, QTransform

from glmviz.plots.theme import Theme
from glmviz.text import Notation, literal, maths
from glmviz.text.notation import spans
from glmviz.text.wrapping import with_whole_words
from glmviz.ui.painting.formula import zeroed
from glmviz.ui.painting.notation_layout import FormulaLayout, NotationLayout, Run
from glmviz.ui.painting.style import qcolor, qfont


def static_text(
    text: str, theme: Theme, size: float, bold: bool, wrap: int, centred: bool
) -> QStaticText:
    static = QStaticText((with_whole_words(text) if wrap else text).replace("\n", " "))
    static.setTextFormat(Qt.TextFormat.PlainText)
    if wrap:
        alignment = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(alignment)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        static.setTextOption(option)
        static.setTextWidth(wrap)
    static.prepare(QTransform(), qfont(theme, size, bold))
    return static


class PlainLayout:
    """Text without maths, laid out."""

    def __init__(
        self, text: str, theme: Theme, size: float, bold: bool, wrap: int, centred: bool
    ) -> None:
        self._static = static_text(text, theme, size, bold, wrap, centred)
        self._theme, self._font = theme, qfont(theme, size, bold)
        self.size = self._static.size()

    def draw(self, qt: QPainter, corner: QPointF, colour: str) -> None:
        qt.setFont(self._font)
        qt.setPen(qcolor(self._theme, colour))
        qt.drawStaticText(corner, self._static)


@lru_cache(maxsize=600, typed=True)
def text_layout(
    text: str, theme: Theme, size: float, bold: bool, wrap: int, centred: bool
) -> PlainLayout | FormulaLayout | NotationLayout:
    if (
        isinstance(text, Notation)
        and not wrap
        and text.count("$") == 2
        and text[0] == text[-1] == "$"
        and text[-2] != "\\"
    ):
        return FormulaLayout(text[1:-1], theme, size, bold)
    if isinstance(text, Notation) and ("$" in text or "\\" in text):
        return NotationLayout([Run(text)], theme, size, bold, wrap, centred)
    return PlainLayout(text, theme, size, bold, wrap, centred)


def text_size(
    theme: Theme, text: str, size: float = 13, bold: bool = False, wrap: float = 0
) -> QSizeF:
    return QSizeF(text_layout(text, theme, size, bold, int(wrap), False).size)


def first_that_fits(
    theme: Theme, versions: Sequence[str], width: float, size: float = 13, bold: bool = False
) -> str:
    """The first of these texts, longest first, that fits; or else the last, elided."""

    def fits(text: str) -> bool:
        # Digits are all as wide, so numbers that change on every frame need no new measuring.
        return text_size(theme, type(text)(zeroed(text)[0]), size, bold).width() <= width

    if not versions:
        return ""
    first = 0 if fits(versions[0]) else bisect_left(versions, True, 1, key=fits)
    return (
        versions[first] if first < len(versions) else elided(theme, versions[-1], width, size, bold)
    )


def elided(theme: Theme, text: str, width: float, size: float = 13, bold: bool = False) -> str:
    """The text, with an ellipsis for what does not fit. A formula goes whole or not at all."""
    if text_size(theme, text, size, bold).width() <= width:
        return text
    if not isinstance(text, Notation):
        metrics = QFontMetricsF(qfont(theme, size, bold))
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    units = [
        unit
        for source, is_maths in spans(text)
        for unit in ([maths(source)] if is_maths else map(literal, source))
    ]
    cuts = [
        Notation("".join(units[:count]).rstrip() + "…") for count in range(len(units) - 1, 0, -1)
    ]
    first = bisect_left(
        cuts, True, key=lambda cut: text_size(theme, cut, size, bold).width() <= width
    )
    return cuts[first] if first < len(cuts) else "…"
