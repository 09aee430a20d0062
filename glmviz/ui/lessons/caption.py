"""A lesson's caption: the step's title and text on the left, and what it asks on the right."""

from PySide6.QtCore import QEvent, QMarginsF, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from glmviz.document import RenderContext
from glmviz.lessons.lesson import Page
from glmviz.lessons.prose import plain
from glmviz.ui.guard import guarded
from glmviz.ui.lessons.caption_layout import (
    GUTTER,
    MARGIN,
    MIN_PLOTS_SHARE,
    PLOTS_SHARE,
    TITLE_DROP,
    TOP,
    best_arrangement,
    height_of,
    left_blocks,
    prompts,
    right_blocks,
)
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.layouts import ScrollArea

BUTTON_GAP = 8
REVEAL = STYLES["plain"]._replace(height=34, padding=14, size=15)


class Caption(ScrollArea):
    """It is arranged for a step's question and answer together, so the plots keep their size."""

    arranged = Signal(int, int)  # the left edges of its columns

    def __init__(self, host: QWidget, context: RenderContext, reveal: QAction) -> None:
        super().__init__(QWidget())
        self._host, self._context = host, context
        self._page: Page | None = None
        self._reserved, self._height = 0.0, 0
        self.left, self.right = (BlockWidget(context, "window", QMarginsF()) for _ in range(2))
        self.button = Button("Show the answer", REVEAL)
        self.button.setToolTip(reveal.toolTip())
        self.button.clicked.connect(reveal.trigger)
        for child in (self.left, self.right, self.button):
            child.setParent(self.content)
        self.setAccessibleName("Lesson text")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        host.installEventFilter(self)

    def show_page(self, page: Page | None, reserved: float) -> None:
        """Show a page; or with None, hide. Other rows take `reserved` unscaled pixels."""
        self._page, self._reserved = page, reserved
        self.setVisible(page is not None)
        if page is None:
            return
        self.button.setVisible(page.is_pending)
        self.verticalScrollBar().setValue(0)
        self._arrange()
        asked = [f"{heading}: {plain(prose)}" for heading, prose in prompts(page)]
        spoken = plain(page.step.heading), plain(page.step.text), *asked
        self.setAccessibleDescription("\n".join(spoken))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self._host and self.isVisible():
            self._arrange()
        return super().eventFilter(watched, event)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)  # or the window could not shrink until the caption had

    def _room(self, plots_share: float) -> int:
        reserved = self._reserved * self._context.theme.scale
        return max(round((1 - plots_share) * self._host.height() - reserved), 0)

    def _right_height(self, page: Page, size: float, width: int) -> int:
        theme = self._context.theme
        button = self.button.sizeHint().height() + round(BUTTON_GAP * theme.scale)
        return height_of(right_blocks(page, size), theme, width) + page.is_pending * button

    def _arrange(self) -> None:
        if (page := self._page) is None:
            return
        theme, width = self._context.theme, min(self.content.maximumWidth(), self.width())
        height, size, left_width, right_width = best_arrangement(
            page, theme, width, self._room(PLOTS_SHARE), self._right_height
        )
        scale = theme.scale
        self.left.show_blocks(left_blocks(page, size))
        self.right.show_blocks(right_blocks(page, size))
        left = QRect(round(MARGIN * scale), 0, left_width, height)
        right = QRect(left.right() + round(GUTTER * scale), 0, right_width, height)
        left.setTop(round(TOP * scale))
        right.setTop(left.top() + round(TITLE_DROP * scale))
        self.left.setGeometry(left)
        self.right.setGeometry(right)
        top = height_of(self.right.blocks, theme, right_width) + round(BUTTON_GAP * scale)
        self.button.resize(self.button.sizeHint())
        self.button.move(right.left(), right.top() + top)
        self.arranged.emit(left.left(), right.left())
        self.content.setMinimumHeight(height)
        if (shown := min(height, self._room(MIN_PLOTS_SHARE))) != self._height:
            self._height = shown
            self.updateGeometry()
