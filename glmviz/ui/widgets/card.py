"""The rounded panel on which a plot lies."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.plots.theme import CARD_RADIUS
from glmviz.ui.guard import guarded
from glmviz.ui.painting.style import qcolor

INSET = 5  # pixels round the contents, which are opaque and would cover the rounded corners


class Card(QWidget):
    def __init__(self, context: RenderContext) -> None:
        super().__init__()
        self.context = context
        self.outline = "border"  # a colour role
        self.setContentsMargins(INSET, INSET, INSET, INSET)
        context.theme_changed.connect(self.update)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rect = self.context.theme, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as qt:
            qt.setRenderHint(QPainter.RenderHint.Antialiasing)
            qt.setPen(QPen(qcolor(theme, self.outline), 1))
            qt.setBrush(qcolor(theme, "background"))
            qt.drawRoundedRect(rect, CARD_RADIUS, CARD_RADIUS)
