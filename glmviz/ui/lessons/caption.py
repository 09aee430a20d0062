"""A lesson's caption: the step's title and text on the left, and what it asks on the right."""

import math
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMarginsF, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from glmviz.document import RenderContext
from glmviz.lessons.lesson import Page
from glmviz.lessons.prose import Prose, plain
from glmviz.plots.blocks import Block, Column, Paragraph
from glmviz.ui.guard import guarded
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.painting.blocks import block_height
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.layouts import ScrollArea

SIZES = 17, 16, 15, 14, 13, 12  # of the text, before the theme's scale
SPLITS = 0.5, 0.42, 0.58, 0.34, 0.66  # the left column's share of the width
# The best first. A step away from equal columns counts for a little less than one of size.
CHOICES = sorted(product(SIZES, SPLITS), key=lambda pair: 9 * abs(pair[1] - 0.5) - pair[0])
MAX_TITLE_SIZE = 21
# The plots' share of the height. The text shrinks to leave them the first, and scrolls rather
# than leave them less than the second.
PLOTS_SHARE, MIN_PLOTS_SHARE = 0.585, 0.52
MARGIN, GUTTER, BUTTON_GAP = 8, 36, 8
TOP, BOTTOM, TITLE_DROP = 10, 4, 6  # the last is how much lower the right column starts
REVEAL = STYLES["plain"]._replace(height=34, padding=14, size=15)


def _prompts(page: Page) -> list[tuple[str, Prose]]:
    """The heading and the words of each passage on the right."""
    step = page.step
    if page.is_pending:
        return [("Predict", step.question)]
    prompts = [("Answer", step.answer), ("Try", step.to_try)]
    return [(heading, prose) for heading, prose in prompts if prose]


def _left(page: Page, size: float) -> list[Block]:
    title = Passage(page.step.heading, min(1.45 * size, MAX_TITLE_SIZE), bold=True)
    return [title, *blocks_of(page.step.text, size)]


def _right(page: Page, size: float) -> list[Block]:
    blocks: list[Block] = []
    for heading, prose in _prompts(page):
        blocks.append(Paragraph(heading.upper(), "accent", max(0.72 * size, 11), bold=True))
        if prose is page.step.answer:  # which may begin with a bare "No."
            blocks += blocks_of(page.step.question, max(0.8 * size, 12), "muted")
        blocks += blocks_of(prose, size)
    return blocks


class Arrangement(NamedTuple):
    height: int
    size: float  # of the text
    left_width: int
    right_width: int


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
        prompts = [f"{heading}: {plain(prose)}" for heading, prose in _prompts(page)]
        spoken = plain(page.step.heading), plain(page.step.text), *prompts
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

    def _height_of(self, blocks: list[Block], width: int) -> int:
        return math.ceil(block_height(Column(blocks), self._context.theme, width) or 0)

    def _arrangement(self, page: Page, size: float, split: float) -> Arrangement:
        scale = self._context.theme.scale
        room = max(min(self.content.maximumWidth(), self.width()) - (MARGIN + GUTTER) * scale, 100)
        left, right = round(split * room), round((1 - split) * room)
        heights = [self._height_of(_left(page, size), left)]
        for each in page.step_pages:
            button = self.button.sizeHint().height() + round(BUTTON_GAP * scale)
            rest = round(TITLE_DROP * scale) + each.is_pending * button
            heights.append(self._height_of(_right(each, size), right) + rest)
        return Arrangement(round((TOP + BOTTOM) * scale) + max(heights), size, left, right)

    def _best_arrangement(self, page: Page) -> Arrangement:
        """The first choice that leaves the plots their share; or else the lowest."""
        tried = []
        for size, split in CHOICES:
            tried.append(arrangement := self._arrangement(page, size, split))
            if arrangement.height <= self._room(PLOTS_SHARE):
                return arrangement
        return min(tried)

    def _arrange(self) -> None:
        if (page := self._page) is None:
            return
        scale = self._context.theme.scale
        height, size, left_width, right_width = self._best_arrangement(page)
        self.left.show_blocks(_left(page, size))
        self.right.show_blocks(_right(page, size))
        left = QRect(round(MARGIN * scale), 0, left_width, height)
        right = QRect(left.right() + round(GUTTER * scale), 0, right_width, height)
        left.setTop(round(TOP * scale))
        right.setTop(left.top() + round(TITLE_DROP * scale))
        self.left.setGeometry(left)
        self.right.setGeometry(right)
        top = self._height_of(self.right.blocks, right_width) + round(BUTTON_GAP * scale)
        self.button.resize(self.button.sizeHint())
        self.button.move(right.left(), right.top() + top)
        self.arranged.emit(left.left(), right.left())
        self.content.setMinimumHeight(height)
        if (shown := min(height, self._room(MIN_PLOTS_SHARE))) != self._height:
            self._height = shown
            self.updateGeometry()
