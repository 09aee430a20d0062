"""Layouts, and the containers that hold them."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import pairwise

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QLayoutItem, QScrollArea, QWidget

from glmviz.ui.guard import guarded

QWIDGETSIZE_MAX = 2**24 - 1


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


class FlowLayout(QLayout):
    """Lays widgets out from left to right, and starts a new row where one is full."""

    def __init__(self, *widgets: QWidget, spacing: int = 6, row_spacing: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._spacing, self._row_spacing = spacing, row_spacing
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._extent(width).height()

    def sizeHint(self) -> QSize:
        return self._extent(QWIDGETSIZE_MAX)

    def minimumSize(self) -> QSize:
        sizes = (item.minimumSize() for item in self._items if not item.isEmpty())
        return reduce(QSize.expandedTo, sizes, QSize(0, 0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _extent(self, width: int) -> QSize:
        return reduce(QRect.united, (place for _, place in self._places(width)), QRect()).size()

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((size.height() for _, size in sizes), default=0)
        x, y, places = 0, 0, []
        for item, size in sizes:
            if x and x + size.width() > width:
                x, y = 0, y + height + self._row_spacing
            top = y + (height - size.height()) // 2
            places.append((item, QRect(x, top, min(size.width(), width), size.height())))
            x += size.width() + self._spacing
        return places


def _in_layout_order(item: QWidget | QLayout | None) -> Iterator[QWidget]:
    """The widgets that Tab can reach."""
    if isinstance(item, QLayout):
        for child in filter(None, map(item.itemAt, range(item.count()))):
            yield from _in_layout_order(child.widget() or child.layout())
    elif item and item.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield item
    elif item:
        yield from _in_layout_order(item.layout())


class Panel(QWidget):
    """A widget that Tab goes through as it is laid out. Qt's own order is that of creation."""

    def order_tabs(self) -> None:
        for first, second in pairwise(_in_layout_order(self.layout())):
            QWidget.setTabOrder(first, second)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        self.order_tabs()
        return super().focusNextPrevChild(is_forward)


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
