"""The selected step's caption, as it will be shown, while it is typed."""

from PySide6.QtCore import QMarginsF, Qt
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.lessons.challenge import Reading
from glmviz.lessons.draft import finished, has_question
from glmviz.lessons.editable import NO_FILE, EditableStep
from glmviz.lessons.lesson import Page, Step
from glmviz.lessons.prose import Span, plain
from glmviz.lessons.statistics import STATISTICS
from glmviz.plots.blocks import Block, Paragraph
from glmviz.text import tr
from glmviz.ui.editor.mistakes import previewed
from glmviz.ui.export.slides import wording
from glmviz.ui.lessons import caption_layout as caption
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.layouts import ScrollArea, hbox

HEIGHTS, SIZES = (116, 72), (14, 12)  # of the caption and of its text: usually, and in a low window


def previewed_step(written: EditableStep) -> Step:
    """The step, whatever its mistakes."""
    step = finished(written)
    texts = {key: previewed(key, text) for key, text in step.texts.items()}
    return Step(
        heading=texts["title"],
        text=texts["text"],
        question=texts["question"] or (Span("words", "…"),) * has_question(step),
        answer=texts["answer"],
        to_try=texts["try"],
        challenge=texts["challenge"],
        notes=(),
        response=step.response,
        choices=tuple(previewed("choices", choice) for choice in step.response.choices),
        goals=tuple(goal for goal in step.goals if goal.statistic in STATISTICS),
        may_change=step.may_change,
        setup=step.setup,
        revealed=step.revealed or step.setup,
        location=NO_FILE,
    )


def _challenge_blocks(step: Step, size: float) -> list[Block]:
    goals = (Reading(goal, None) for goal in step.goals)
    lines = [Passage((Span("words", f"{g.label}: {g.target}"),), size, "muted") for g in goals]
    return [caption.heading_block(tr("Challenge"), size), *blocks_of(step.challenge, size), *lines]


class Preview(ScrollArea):
    """It keeps its height, so that typing never moves the stage."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(QWidget())
        margins = QMarginsF(12, 6, caption.MARGIN, 0)
        self.left, self.right = (
            BlockWidget(context, margins=margins, auto_height=True) for _ in range(2)
        )
        self.content.setLayout(row := hbox(spacing=12))
        for column in (self.left, self.right):
            row.addWidget(column, 1, Qt.AlignmentFlag.AlignTop)
        self.viewport().setAutoFillBackground(False)  # so that its card shows through
        self.content.setAutoFillBackground(False)
        self.setAccessibleName(tr("Preview of the step's text"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_small(False)

    def set_small(self, is_small: bool) -> None:
        self._size = SIZES[is_small]
        self.setFixedHeight(HEIGHTS[is_small])

    def show_step(self, written: EditableStep, is_answer: bool, key: str) -> None:
        """`key` is that of the field that is being typed, which is kept in sight."""
        step, size = previewed_step(written), self._size
        page = Page(0, step, bool(step.question) and (is_answer or key in ("answer", "try")))
        right = caption.right_blocks(page, size)
        if page.is_pending:
            right += [Passage(prose, size, marker=mark) for mark, prose in wording.choices(step)]
        if key == "notes":
            notes = previewed(key, written.texts[key])
            right = [caption.heading_block(tr("Speaker's notes"), size), *blocks_of(notes, size)]
        elif step.challenge and (key == "challenge" or not page.is_pending):
            right = (right if key != "challenge" else []) + _challenge_blocks(step, size)
        left = caption.left_blocks(page, size)
        if not (step.text or right):
            left.append(
                Paragraph(tr("What you type appears here, as students will see it."), "muted", size)
            )
        self.left.show_blocks(left)
        self.right.show_blocks(right)
        self.setAccessibleDescription(
            "\n".join(plain(prose) for _, prose in step.passages if prose)
        )
