"""Lays out, measures and elides text."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QStaticText, QTextOption, QTransform

from glmviz.plots.theme import Theme
from glmviz.text import Notation
from glmviz.ui.painting.notation_layout import NotationLayout
from glmviz.ui.painting.style import qcolor, qfont


@lru_cache(maxsize=600, typed=True)
def static_text(
    text: str, theme: Theme, size: float, bold: bool, wrap: int, centred: bool
) -> QStaticText:
    static = QStaticText(text.replace("\n", " "))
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
) -> PlainLayout | NotationLayout:
    has_markup = isinstance(text, Notation) and ("$" in text or "\\" in text)
    return (NotationLayout if has_markup else PlainLayout)(text, theme, size, bold, wrap, centred)


def text_size(
    theme: Theme, text: str, size: float = 13, bold: bool = False, wrap: float = 0
) -> QSizeF:
    return QSizeF(text_layout(text, theme, size, bold, int(wrap), False).size)


def elided(theme: Theme, text: str, width: float, size: float = 13, bold: bool = False) -> str:
    if isinstance(text, Notation) or text_size(theme, text, size, bold).width() <= width:
        return text
    metrics = QFontMetricsF(qfont(theme, size, bold))
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
