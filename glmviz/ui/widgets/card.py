"""The rounded panel on which a plot lies."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.plots.theme import CARD_RADIUS
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.painted import draw_box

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
        with QPainter(self) as qt:
            painter = Painter(qt, self.context.theme.scaled(1.0))  # since INSET is not scaled
            draw_box(painter, QRectF(self.rect()), CARD_RADIUS, "background", self.outline)
