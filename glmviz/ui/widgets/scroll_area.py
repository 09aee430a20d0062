"""A vertical scroll area whose layout cannot oscillate."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from glmviz.ui.guard import guarded


class ScrollArea(QScrollArea):
    """A scroll area whose content has the same width with the scroll bar as without.

    Otherwise the bar could narrow the content, which could then be short enough to need no bar.
    """

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.content = content
        self.setWidget(content)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar().sizeHint().width()
        self.content.setMaximumWidth(max(self.width() - bar, 1))
        super().resizeEvent(event)
