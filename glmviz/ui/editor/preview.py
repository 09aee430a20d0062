"""The selected step's caption, as it will be shown, while it is typed."""

from collections.abc import Iterator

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
from glmviz.ui.widgets.layouts import ScrollArea, vbox

SIZES = 14, 13, 12  # of the text
MARGINS = QMarginsF(10, 6, 0, 0)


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
    """What follows the text, while the field with this key is being typed."""
    step = page.step
    if key == "notes":
        return [caption.heading_block(tr("Speaker's notes"), size), *blocks_of(step.notes, size)]
    challenge = challenge_blocks(step, size)
    if challenge and key == "challenge":
        return challenge
    blocks = caption.right_blocks(page, size)
    if page.is_pending:
        return blocks + [Passage(prose, size, marker=mark) for mark, prose in wording.choices(step)]
    return caption.apart(blocks, challenge)


def _versions(page: Page, key: str) -> Iterator[list[Block]]:
    """What the preview could show, longest first."""
    for is_whole, size in ((True, SIZES[0]), *((False, size) for size in SIZES)):
        left, right = caption.left_blocks(page, size), _right_blocks(page, key, size)
        if not (page.step.text or right):
            hint = tr("What you type appears here, as students will see it.")
            left.append(Paragraph(hint, "muted", size))
        if is_whole:
            yield caption.apart(left, right)
        else:
            yield left if key in ("title", "text") else right or left


class Preview(ScrollArea):
    """The caption in one column. If that is too long, just the half that is being typed."""

    def __init__(self, context: RenderContext) -> None:
        self.column = BlockWidget(context, margins=MARGINS, auto_height=True)
        super().__init__(QWidget())
        self._context = context
        self._shown: tuple[Page, str] | None = None  # and the key of the field being typed
        self._typed = ""  # that field's text
        self.content.setLayout(layout := vbox(self.column))
        layout.addStretch()
        self.viewport().setAutoFillBackground(False)  # so that its card shows through
        self.content.setAutoFillBackground(False)
        self.setAccessibleName(tr("Preview of the step's text"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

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
            self.content.adjustSize()
            bottom = self.column.minimumHeight() - self.height()
            self.verticalScrollBar().setValue(bottom if is_at_end and key != "title" else 0)
        passages = (prose for name, prose in step.passages if prose and name != "notes")
        self.setAccessibleDescription("\n".join(map(plain, passages)))

    def _arrange(self) -> None:
        if self._shown is None:
            return
        width = self.content.maximumWidth() - round(MARGINS.left())
        for blocks in _versions(*self._shown):
            height = caption.height_of(blocks, self._context.theme, width)
            if height + MARGINS.top() <= self.height():
                break
        self.column.show_blocks(blocks)
