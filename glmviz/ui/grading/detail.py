"""The card beside the table: the chosen cell's question, answers and scene."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMarginsF, QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.analysis import Job
from glmviz.checkpoints import time_limit
from glmviz.document import RenderContext
from glmviz.document.scheduler import JobQueue
from glmviz.homework import grading, results
from glmviz.homework.grading import Item, Mark, Row, Status
from glmviz.lessons.lesson import Lesson
from glmviz.lessons.prose import plain
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.marks import Line
from glmviz.plots.theme import SMALL, TITLE
from glmviz.text import shortened, tr
from glmviz.ui.choosers.thumbnail import ASPECT_RATIO, Thumbnail, small_canvas
from glmviz.ui.grading.table import LOOKS
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.layouts import ScrollArea, vbox
from glmviz.ui.widgets.painted import draw_box, painting, scaled

WIDTH, MARGIN = 340, 12
MAX_STROKES = 1000  # that are drawn together
MAX_LISTED = 40  # different answers to one question


def _small(text: str) -> Paragraph:
    return Paragraph(text, "muted", SMALL)


def _heading(text: str) -> Paragraph:
    return Paragraph(text, size=TITLE, bold=True)


def _about_item(item: Item) -> list[Block]:
    step, response = item.step, item.step.response
    if item.is_challenge:
        return [Paragraph(plain(step.challenge))]
    blocks: list[Block] = [Paragraph(plain(step.question))]
    if (correct := response.correct) is not None and item.is_marked:
        key = plain(step.choices[int(correct) - 1]) if step.choices else f"{correct:.15g}"
        tolerance = (
            f" ± {response.tolerance:.15g}" if response.tolerance and not step.choices else ""
        )
        blocks.append(_small(tr("The right answer: {answer}", answer=key + tolerance)))
    return blocks


def _about_mark(item: Item, mark: Mark) -> list[Block]:
    blocks: list[Block] = []
    if mark.status is not Status.KEPT:
        blocks.append(Paragraph(mark.status.label, LOOKS[mark.status][1], bold=True))
    if mark.answer and not mark.answer.sketch:
        blocks.append(
            Paragraph(results.answer_text(item.step, mark.answer), bold=mark.status is Status.KEPT)
        )
    blocks += map(Paragraph, mark.remarks)
    for each in mark.readings:
        blocks.append(
            Paragraph(
                tr(
                    "{label}: {value}. Goal: {target}.",
                    label=each.label,
                    value=each.text,
                    target=each.target,
                )
            )
        )
    return blocks


def _about_class(item: Item, marks: Sequence[Mark]) -> list[Block]:
    """Each different answer, or status, with how many gave it."""
    counts: Counter[tuple[str, str]] = Counter()
    for mark in marks:
        has_text = mark.answer and not mark.answer.sketch and mark.status is not Status.LATE
        text = results.answer_text(item.step, mark.answer) if has_text else mark.status.label
        if has_text or mark.status is not Status.KEPT:  # sketches are drawn
            counts[shortened(" ".join(text.split()), 200), LOOKS[mark.status][1]] += 1
    blocks: list[Block] = [Paragraph(results.tally(item, marks), bold=True)]
    for (text, colour), count in counts.most_common(MAX_LISTED):
        blocks.append(Paragraph(f"{count:,} × {text}", colour))
    if len(counts) > MAX_LISTED:
        blocks.append(_small(tr("The CSV file has all the others.")))
    return blocks


def _about_file(row: Row, items: Sequence[Item]) -> list[Block]:
    blocks: list[Block] = [_heading(row.name or row.path.name), _small(str(row.path))]
    if row.problem:
        return [*blocks, Paragraph(row.problem, "wrong")]
    blocks += [Paragraph(note, "test") for note in row.notes]
    for item, mark in zip(items, row.marks, strict=True):
        blocks.append(Paragraph(f"{item.title}: {mark.status.label}", LOOKS[mark.status][1]))
    return blocks


def _picture_of_scene(lesson: Lesson, path: Path, number: int) -> Thumbnail | None:
    """The scene is read again, since a class's table keeps none."""
    try:
        scene = grading.read_work(lesson, path)[0].steps[number].scene
        with time_limit(grading.MAX_SECONDS):
            return Thumbnail([small_canvas(scene)]) if scene else None
    except (TimeoutError, *grading.FAILURES):
        return None


def _picture_of_sketches(item: Item, marks: Sequence[Mark]) -> Thumbnail:
    """The sketches over the step's answer. Many are faint, so that the answer shows through."""
    paths = [np.array(path) for mark in marks if mark.answer for path in mark.answer.sketch]
    alpha = max(len(marks) ** -0.4, 0.15)
    lines = [Line(*path.T, colour="ink", width=2.5, alpha=alpha) for path in paths[:MAX_STROKES]]
    canvas = small_canvas(item.step.revealed.scene)
    return Thumbnail([replace(canvas, marks=[*canvas.marks, *lines])])


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.thumbnail: Thumbnail | None = None
        self.setAccessibleName(tr("A picture of the work"))

    def show_thumbnail(self, thumbnail: Thumbnail | None) -> None:
        self.thumbnail = thumbnail
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            rect = QRectF(self.rect())
            if self.thumbnail:
                small = Painter(painter.qt, painter.theme.scaled(0.7 * painter.scale))
                self.thumbnail.paint(small, rect.adjusted(3, 3, -3, -3))
            draw_box(painter, rect, 7, outline="border")


class Detail(Card):
    open_requested = Signal()

    def __init__(self, context: RenderContext, host: QWidget) -> None:
        super().__init__(context)
        self._queue = JobQueue(inline_budget=-1.0)  # always on a worker
        self.text = BlockWidget(context, margins=QMarginsF(0, 0, 0, 2), auto_height=True)
        self.picture = _Picture()
        self.open_button = Button(tr("Open in the lesson"), icon="arrow-up-right")
        self.open_button.clicked.connect(self.open_requested)
        content = QWidget()
        content.setLayout(column := vbox(self.text, self.picture, spacing=12))
        column.addStretch()
        self._area = ScrollArea(content)
        content.setAutoFillBackground(False)
        self._area.viewport().setAutoFillBackground(False)
        margin, width = scaled(host, MARGIN), scaled(host, WIDTH)
        self.setFixedWidth(width)
        self.picture.setFixedHeight(round((width - 2 * margin) / ASPECT_RATIO))
        parts = self._area, self.open_button
        self.setLayout(box := vbox(*parts, stretch=self._area, margins=(margin,) * 4, spacing=10))
        box.setAlignment(self.open_button, Qt.AlignmentFlag.AlignLeft)
        self._area.setAccessibleName(tr("About the chosen cell"))

    def show_summary(self, lesson: Lesson, rows: Sequence[Row]) -> None:
        blocks: list[Block] = [
            _heading(lesson.title),
            Paragraph(results.files_graded(rows)),
            _small(tr("A right answer before the reveal, or a challenge met, earns a point.")),
            _small(tr("Choose a cell to see an answer, a sketch or a scene.")),
        ]
        self._show(blocks)

    def show_class(self, item: Item, marks: Sequence[Mark]) -> None:
        head = _small(item.title), _heading(tr("Whole class"))
        self._show([*head, *_about_item(item), *_about_class(item, marks)], _sketches(item, marks))

    def show_file(self, row: Row, items: Sequence[Item]) -> None:
        self._show(_about_file(row, items), can_open=not row.problem)

    def show_mark(self, lesson: Lesson, row: Row, item: Item, mark: Mark) -> None:
        job = _sketches(item, [mark])
        if item.is_challenge and mark.status not in (Status.UNTRIED, Status.UNCHECKED):
            job = Job(_picture_of_scene, lesson, row.path, item.number)
        head = _small(item.title), _heading(row.name or row.path.name)
        self._show([*head, *_about_item(item), *_about_mark(item, mark)], job, can_open=True)

    def _show(self, blocks: list[Block], job: Job | None = None, can_open: bool = False) -> None:
        self.cancel()
        self.text.show_blocks(blocks)
        self._area.setAccessibleDescription(
            " ".join(block.text for block in blocks if isinstance(block, Paragraph))
        )
        self._area.verticalScrollBar().setValue(0)
        self.picture.show_thumbnail(None)
        self.picture.setVisible(job is not None)
        self.open_button.setVisible(can_open)
        if job:
            self.context.scheduler.submit(self._queue, job, self.picture.show_thumbnail, None, True)

    def cancel(self) -> None:
        self.context.scheduler.cancel(self._queue)


def _sketches(item: Item, marks: Sequence[Mark]) -> Job | None:
    has_sketch = any(mark.answer and mark.answer.sketch for mark in marks)
    return Job(_picture_of_sketches, item, marks) if has_sketch else None
