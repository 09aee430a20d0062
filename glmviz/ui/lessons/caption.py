"""A lesson's caption: the step's title and text on the left, and what it asks on the right."""

from functools import partial
from itertools import chain
from typing import Any

from PySide6.QtCore import QEvent, QMarginsF, QObject, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from glmviz.document import RenderContext
from glmviz.lessons.lesson import Page
from glmviz.lessons.prose import Prose, Span, plain
from glmviz.plots.blocks import Block, Formula, Paragraph
from glmviz.text import native_keys, tr
from glmviz.ui.guard import guarded
from glmviz.ui.lessons.caption_columns import CaptionColumns
from glmviz.ui.lessons.caption_layout import (
    GUTTER,
    MARGIN,
    MIN_PLOTS_SHARE,
    PLOTS_SHARE,
    TITLE_DROP,
    TOP,
    Arrangement,
    best_arrangement,
    height_of,
)
from glmviz.ui.lessons.homework import Homework
from glmviz.ui.lessons.passage import Passage
from glmviz.ui.lessons.response_controls import ProseButton, ResponseControls
from glmviz.ui.lessons.task_blocks import ControlRow, Goals, Remark
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.layouts import ScrollArea


def _spoken(block: Block) -> str:
    match block:
        case Passage() | Remark():
            return plain(block.prose)
        case Paragraph():
            return f"{block.text.capitalize()}:"
        case Formula():
            return plain((Span("inline", block.latex),))
        case Goals():
            return "\n".join(f"{each.label} {each.value}, {each.target}" for each in block.goals)
    return ""


def _with_native_keys(page: Page) -> Page:
    def shown(prose: Prose) -> Prose:
        return tuple(
            s._replace(text=native_keys(s.text)) if s.kind == "words" else s for s in prose
        )

    fields = "text", "question", "answer", "to_try", "challenge"
    changes: dict[str, Any] = {name: shown(getattr(page.step, name)) for name in fields}
    return page._replace(step=page.step._replace(**changes))


class Caption(ScrollArea):
    """It is arranged for all that a step may come to say, so the plots keep their size."""

    arranged = Signal(int, int)  # the left edges of its columns

    def __init__(
        self, host: QWidget, context: RenderContext, reveal: QAction, homework: Homework
    ) -> None:
        super().__init__(QWidget())
        self._host, self._context, self._challenge = host, context, homework.challenge
        self._page: Page | None = None
        self._reserved, self._height = 0.0, 0
        self._arrangement = Arrangement(0, 1, 1, 1)
        self.left, self.right = (BlockWidget(context, "window", QMarginsF()) for _ in range(2))
        for child in (self.left, self.right):
            child.setParent(self.content)
        self.response = ResponseControls(self.content, homework.work, homework.sketching, reveal)
        self.button, self.challenge_button = self.response.reveal, ProseButton(self.content)
        self._columns = CaptionColumns(homework, self.response)
        self.setAccessibleName(tr("Lesson text"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        host.installEventFilter(self)
        self.challenge_button.clicked.connect(self._act_on_challenge)
        homework.page_ended.connect(self._forget_page)
        for changed in (homework.work.changed, homework.challenge.changed, self.response.changed):
            changed.connect(self._fill)

    def show_page(self, page: Page | None, reserved: float, is_presenting: bool = False) -> None:
        """Show a page; or with None, hide. Other rows take `reserved` unscaled pixels."""
        is_new = self._page is None
        self._page, self._reserved = page and _with_native_keys(page), reserved
        if page:
            self.response.show_page(page, is_presenting)
        self.setVisible(page is not None)
        self.verticalScrollBar().setValue(0)
        self._arrange()
        # The keyboard stays with a button that it has reached, and with an offer to undo.
        is_taken = isinstance(self.window().focusWidget(), QAbstractButton)
        if page and is_new and not (is_taken or self._context.document.undos):
            self.response.offer_keyboard()

    def _forget_page(self) -> None:
        self._page = None

    def _act_on_challenge(self) -> None:
        challenge = self._challenge
        (challenge.take_back if challenge.verdict.forbidden else challenge.show_kept)()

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

    def _arrange(self) -> None:
        if (page := self._page) is None:
            return
        theme, width = self._context.theme, min(self.content.maximumWidth(), self.width())
        left, right = (partial(self._columns.greatest_height, theme, side) for side in (0, 1))
        room = self._room(PLOTS_SHARE)
        self._arrangement = best_arrangement(page, theme, width, room, right, left_height=left)
        self._fill(is_rearranged=True)
        self.arranged.emit(self.left.x(), self.right.x())
        if (shown := min(self._arrangement.height, self._room(MIN_PLOTS_SHARE))) != self._height:
            self._height = shown
            self.updateGeometry()

    def _fill(self, is_rearranged: bool = False) -> None:
        """Show what the page now says. If that is more than was allowed for, it scrolls."""
        if (page := self._page) is None:
            return
        theme, (height, size, left_width, right_width) = self._context.theme, self._arrangement
        blocks = self._columns.blocks(page, size)
        if is_rearranged or blocks != (self.left.blocks, self.right.blocks):
            scale = theme.scale
            left = QRect(round(MARGIN * scale), round(TOP * scale), left_width, 1)
            right = QRect(left.right() + round(GUTTER * scale), left.top(), right_width, 1)
            right.translate(0, round(TITLE_DROP * scale))
            for own, rect in zip(blocks, (left, right), strict=True):
                height = max(height, rect.top() + height_of(own, theme, rect.width()))
            for widget, own, rect in zip(
                (self.left, self.right), blocks, (left, right), strict=True
            ):
                widget.setGeometry(rect.x(), rect.y(), rect.width(), height - rect.y())
                widget.show_blocks(own)
            self.content.setMinimumHeight(height)
            self.setAccessibleDescription("\n".join(filter(None, map(_spoken, chain(*blocks)))))
        self._place_controls()

    def _place_controls(self) -> None:
        theme, corner = self._context.theme, self.right.pos().toPointF()
        placed = [(block, rect.translated(corner)) for block, rect in self.right.laid_out()]
        rows = [(block, rect) for block, rect in placed if isinstance(block, ControlRow)]
        row, room = rows[0] if rows else (None, QRectF())
        self.response.place(row, room, theme)
        offers = [(b, rect) for b, rect in placed if isinstance(b, Remark) and b.button]
        for remark, rect in offers:
            self.challenge_button.set_label(remark.button, remark.size)
            place = remark.places(theme, rect.width())[1]
            self.challenge_button.setGeometry(place.translated(rect.topLeft().toPoint()))
        self.challenge_button.setVisible(bool(offers))
