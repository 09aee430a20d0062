"""Box layouts, each built in one call, and a scroll area whose layout cannot oscillate."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

from glmviz.ui.guard import guarded


def _box(
    direction: QBoxLayout.Direction,
    *items: QWidget | QLayout,
    stretch: QWidget | None = None,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
    spacing: int = -1,
) -> QBoxLayout:
    """A layout of `items`, in which `stretch` takes the spare space. −1 is the style's size."""
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for item in items:
        if isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item, int(item is stretch))
    return layout


hbox = partial(_box, QBoxLayout.Direction.LeftToRight)
vbox = partial(_box, QBoxLayout.Direction.TopToBottom)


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
