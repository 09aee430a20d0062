"""The selected step's caption, as it will be shown, while it is typed."""

from PySide6.QtCore import QMarginsF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.lessons.draft import finished, has_question
from glmviz.lessons.editable import NO_FILE, EditableStep
from glmviz.lessons.lesson import Page, Step
from glmviz.lessons.prose import Span, plain
from glmviz.lessons.statistics import STATISTICS
from glmviz.plots.blocks import Block, Paragraph
from glmviz.text import tr
from glmviz.ui.editor.mistakes import previewed
from glmviz.ui.export.slides import wording
from glmviz.ui.export.slides.slide import challenge_blocks
from glmviz.ui.guard import guarded
from glmviz.ui.lessons import caption_layout as caption
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.layouts import ScrollArea, hbox

HEIGHTS = 116, 72  # usually, and in a low window
SIZES = 14, 13, 12  # of the text
MARGINS = QMarginsF(12, 6, 0, 0)  # of each column


def previewed_step(written: EditableStep) -> Step:
    """The step, whatever its mistakes."""
    step = finished(written)
    texts = {key: previewed(key, text) for key, text in step.texts.items()}
    awaited = (Span("words", "…"),) * has_question(step)
    return Step(
        heading=texts["title"],
        text=texts["text"],
        question=texts["question"] or awaited,
        answer=texts["answer"] or awaited,
        to_try=texts["try"],
        challenge=texts["challenge"],
        notes=texts["notes"],
        response=step.response,
        choices=tuple(previewed("choices", choice) for choice in step.response.choices),
        goals=tuple(goal for goal in step.goals if goal.statistic in STATISTICS),
        may_change=step.may_change,
        setup=step.setup,
        revealed=step.revealed or step.setup,
        location=NO_FILE,
    )


def _right_blocks(page: Page, key: str, size: float) -> list[Block]:
    """What stands beside the text, while the field with this key is being typed."""
    step = page.step
    if key == "notes":
        return [caption.heading_block(tr("Speaker's notes"), size), *blocks_of(step.notes, size)]
    challenge = challenge_blocks(step, size)
    if challenge and key == "challenge":
        return challenge
    blocks = caption.right_blocks(page, size)
    if page.is_pending:
        return blocks + [Passage(prose, size, marker=mark) for mark, prose in wording.choices(step)]
    return blocks + challenge


class Preview(ScrollArea):
    """It keeps its height, so that typing never moves the stage. Long text shrinks to fit."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(QWidget())
        self._context = context
        self._shown: tuple[Page, str] | None = None  # and the key of the field being typed
        self._typed = ""  # that field's text
        self.left, self.right = (
            BlockWidget(context, margins=MARGINS, auto_height=True) for _ in range(2)
        )
        self._row = hbox(spacing=10)
        self.content.setLayout(self._row)
        for column in (self.left, self.right):
            self._row.addWidget(column, 1, Qt.AlignmentFlag.AlignTop)
        self.viewport().setAutoFillBackground(False)  # so that its card shows through
        self.content.setAutoFillBackground(False)
        self.setAccessibleName(tr("Preview of the step's text"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_small(False)

    def set_small(self, is_small: bool) -> None:
        self.setFixedHeight(HEIGHTS[is_small])

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def show_step(self, written: EditableStep, is_answer: bool, key: str) -> None:
        """`key` is that of the field that is being typed, which is kept in sight."""
        step = previewed_step(written)
        page = Page(0, step, bool(step.question) and (is_answer or key in ("answer", "try")))
        before, self._typed = self._typed, written.texts.get(key, "")
        self._shown = page, key
        self._arrange()
        if before != self._typed:
            is_at_end = bool(before) and self._typed.startswith(before)
            column = self.left if key in ("title", "text") else self.right
            self.content.adjustSize()
            bottom = column.minimumHeight() - self.height()
            self.verticalScrollBar().setValue(bottom if is_at_end and key != "title" else 0)
        passages = (prose for name, prose in step.passages if prose and name != "notes")
        self.setAccessibleDescription("\n".join(map(plain, passages)))

    def _arrange(self) -> None:
        if self._shown is None:
            return
        (page, key), theme = self._shown, self._context.theme

        def right_height(_: Page, size: float, width: int) -> int:
            return caption.height_of(_right_blocks(page, key, size), theme, width)

        room = self.width(), self.height() + caption.TOP + caption.BOTTOM - MARGINS.top()
        _, size, *widths = caption.best_arrangement(page, theme, *room, right_height, SIZES)
        left, right = caption.left_blocks(page, size), _right_blocks(page, key, size)
        if not (page.step.text or right):
            hint = tr("What you type appears here, as students will see it.")
            left.append(Paragraph(hint, "muted", size))
        self.left.show_blocks(left)
        self.right.show_blocks(right)
        for column, width in enumerate(widths):
            self._row.setStretch(column, round(width + MARGINS.left()))
