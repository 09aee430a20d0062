"""Lays out, measures and elides text."""

import html
import re
from functools import lru_cache

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QStaticText, QTextOption, QTransform

from glmviz.plots.theme import Theme
from glmviz.text import Notation
from glmviz.ui.painting.style import qfont


@lru_cache(maxsize=600, typed=True)
def static_text(
    text: str, theme: Theme, size: float, bold: bool, wrap: int, centred: bool
) -> QStaticText:
    static = QStaticText()
    if isinstance(text, Notation) and "_{" in text:  # rich text is far slower to lay out
        static.setTextFormat(Qt.TextFormat.RichText)
        marked = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", html.escape(text))
        # Qt wraps rich text even when it is given no width.
        static.setText(marked if wrap else marked.replace(" ", "&nbsp;").replace("-", "\u2011"))
    else:
        static.setTextFormat(Qt.TextFormat.PlainText)
        static.setText(text.replace("\n", " "))
    if wrap:
        alignment = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(alignment)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        static.setTextOption(option)
        static.setTextWidth(wrap)
    static.prepare(QTransform(), qfont(theme, size, bold))
    return static


def text_size(
    theme: Theme, text: str, size: float = 13, bold: bool = False, wrap: float = 0
) -> QSizeF:
    return static_text(text, theme, size, bold, int(wrap), False).size()


def elided(theme: Theme, text: str, width: float, size: float = 13, bold: bool = False) -> str:
    if isinstance(text, Notation) or text_size(theme, text, size, bold).width() <= width:
        return text
    metrics = QFontMetricsF(qfont(theme, size, bold))
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
