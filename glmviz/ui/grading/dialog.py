"""Grades a class's work in the window, on a worker, and shows the results."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressBar, QWidget

from glmviz import lessons
from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.io_queue import IoQueue
from glmviz.errors import InputError
from glmviz.homework import grading, results, work_file
from glmviz.homework.grading import Row
from glmviz.homework.work import Work
from glmviz.lessons.lesson import Lesson
from glmviz.lessons.translation import bundled_name
from glmviz.plots.theme import HEADING, SPACING, TITLE
from glmviz.text import tr, tr_in
from glmviz.ui import settings
from glmviz.ui.dialogs import prompts
from glmviz.ui.grading.detail import Detail
from glmviz.ui.grading.table import ClassTable
from glmviz.ui.guard import guarded
from glmviz.ui.lessons.checking import check
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import hbox, vbox
from glmviz.ui.widgets.painted import scaled

SIZE = QSize(1220, 660)
BATCH_SECONDS = 0.1  # of grading, between moves of the progress bar
NO_LESSON, FROM_FILE = "", "…"  # among the choices of a lesson, which are otherwise paths


def _grade_some(lesson: Lesson, paths: Sequence[Path]) -> list[Row]:
    """The rows of the first few files."""
    rows, end = [], time.monotonic() + BATCH_SECONDS
    for path in paths:
        rows.append(grading.grade(lesson, path))
        if time.monotonic() > end:
            break
    return rows


class GradingDialog(QDialog):
    review_requested = Signal(object, object, int)  # a Lesson, a student's Work, and a page's index

    def __init__(self, window: QWidget, context: RenderContext) -> None:
        super().__init__(window)
        prompts.set_up_dialog(self, window, tr("Grade work"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # it keeps its results
        self.setAcceptDrops(True)
        self.lesson: Lesson | None = None
        self._chosen: list[Path] = []  # files and folders
        self._rows: list[Row] = []
        self._opening_cell = 0, 0  # the row and the column to choose once the table is filled
        self.queue = IoQueue(self, context.scheduler.clock)

        self.lesson_box = ComboBox()
        self.lesson_box.setAccessibleName(tr("Lesson"))
        self.lesson_box.set_width(300)
        self.lesson_box.chosen.connect(self._choose_lesson)
        self.add_files = self._button(tr("Add files…"), self._pick_files, "plus")
        self.add_folder = self._button(tr("Add a folder…"), self._pick_folder, "folder-open")
        self.clear = self._button(tr_in("files", "Clear"), self._clear, style="flat")
        self.export = self._button(tr("Export CSV…"), self._pick_output, "table", "primary")
        self.cancel = self._button(tr("Cancel"), self._cancel)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setFixedWidth(scaled(window, 220))
        self.status = Label(colour="muted")
        self.status.setMinimumWidth(1)
        self.table, self.detail = ClassTable(), Detail(context, window)
        self.table.selectionModel().currentChanged.connect(self._show_detail)
        self.table.open_requested.connect(self._open)
        self.detail.open_requested.connect(self._open)
        self._lay_out(context)
        self.resize((SIZE * scaled(window, 100) / 100).boundedTo(window.screen().availableSize()))
        self._list_lessons()
        self._show_rows()

    def take_over(self, old: "GradingDialog") -> None:
        """Take the place of `old`. Its files are graded again, for remarks in the new language."""
        cell = old.table.currentIndex()
        self._chosen, self._opening_cell = old._chosen, (max(cell.row(), 0), max(cell.column(), 0))
        old.queue.cancel_current()
        if old.lesson and bundled_name(old.lesson.location.path):
            self.read_lesson(old.lesson.location.path)
        elif old.lesson:
            self._set_lesson(old.lesson)
        self.setGeometry(old.geometry())
        self.setVisible(old.isVisible())
        old.hide()

    def _button(
        self, text: str, run: Callable[[], None], icon: str = "", style: str = "plain"
    ) -> Button:
        button = Button(text, style, icon)
        button.clicked.connect(run)
        return button

    def _lay_out(self, context: RenderContext) -> None:
        self._invitation, self._hint = QWidget(), Label(size=TITLE, bold=True)
        self._how = Label(colour="muted")
        self._invitation.setLayout(lines := vbox(self._hint, self._how, spacing=6))
        for label in (self._hint, self._how):
            lines.setAlignment(label, Qt.AlignmentFlag.AlignHCenter)
        lines.insertStretch(0)
        lines.addStretch()
        card = Card(context)
        card.setLayout(vbox(self.table, self._invitation))
        heading, gap = Label(tr("Grade work"), size=HEADING, bold=True), QWidget()
        choices = self.lesson_box, self.add_files, self.add_folder, self.clear
        top = hbox(heading, *choices, gap, self.export, stretch=gap, spacing=SPACING)
        top.insertSpacing(1, SPACING)
        footer = QWidget()
        footer.setLayout(hbox(self.status, self.progress, self.cancel, stretch=self.status))
        footer.setFixedHeight(self.cancel.sizeHint().height())
        middle = hbox(card, self.detail, stretch=card, spacing=SPACING)
        self.setLayout(whole := vbox(top, middle, footer, margins=(8, 8, 8, 0), spacing=SPACING))
        whole.setStretch(1, 1)
        order = *choices, self.export, self.table, self.detail.open_button, self.cancel
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)

    # The lesson and the files.

    def _list_lessons(self) -> None:
        """The teacher's own go by their files' names, since a title may be a bundled one's too."""
        chosen = [self.lesson.location.path.absolute()] if self.lesson else []
        recent = filter(lessons.is_lesson, settings.recent_files())
        bundled = {str(entry.path): entry.title for entry in lessons.catalogue()}
        paths = [path for path in dict.fromkeys([*recent, *chosen]) if str(path) not in bundled]
        names = [path.name for path in paths]
        own = {str(path): path.name if names.count(path.name) == 1 else str(path) for path in paths}
        prompt = {} if chosen else {NO_LESSON: tr("Choose the lesson")}
        self.lesson_box.set_items(prompt | {FROM_FILE: tr("A lesson file…")} | own | bundled)
        self.lesson_box.set_value(str(chosen[0]) if chosen else NO_LESSON)

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self._list_lessons()  # another may have been saved since
        super().showEvent(event)

    def _choose_lesson(self, choice: str) -> None:
        self._list_lessons()  # it changes once the lesson has been read
        if choice == FROM_FILE:
            kinds = f"{tr('Lessons')} ({lessons.PATTERNS})"
            prompts.pick_to_open(
                self, tr("Choose the lesson"), self._folder, kinds, self.read_lesson
            )
        elif choice != NO_LESSON:
            self.read_lesson(Path(choice))

    def read_lesson(self, path: Path) -> None:
        self.queue.cancel_current()
        self.queue.run(Job(lessons.find, path), self._set_lesson, self._fail)

    def _set_lesson(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._list_lessons()
        self.add([])

    @property
    def _folder(self) -> Path:
        return self._chosen[-1].parent if self._chosen else settings.last_folder()

    def _pick_files(self) -> None:
        kinds = f"{tr('Work')} (*{work_file.SUFFIX});;{tr('All files')} (*)"
        self._pick(tr("Add files of work"), QFileDialog.FileMode.ExistingFiles, kinds)

    def _pick_folder(self) -> None:
        self._pick(tr("Add a folder of work"), QFileDialog.FileMode.Directory)

    def _pick(self, title: str, mode: QFileDialog.FileMode, kinds: str = "") -> None:
        picker = QFileDialog(self, "", str(self._folder), kinds)
        prompts.set_up_dialog(picker, self, title)
        picker.setFileMode(mode)
        picker.accepted.connect(lambda: self.add(list(map(Path, picker.selectedFiles()))))
        picker.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.add([path for path in paths if not lessons.is_lesson(path)])
        if dropped := [path for path in paths if lessons.is_lesson(path)]:
            self.read_lesson(dropped[0])

    def _clear(self) -> None:
        self._chosen = []
        self.add([])

    # Grading.

    def add(self, paths: Sequence[Path]) -> None:
        """Add files or folders, and grade everything afresh."""
        self.queue.cancel_current()
        self._chosen += paths
        self._rows = []
        self._show_rows()
        if self.lesson and self._chosen:
            self._show_progress(0)
            self.queue.run(Job(grading.files_in, tuple(self._chosen)), self._grade, self._fail)

    def _grade(self, files: list[Path], new: Sequence[Row] = ()) -> None:
        self._rows += new
        if remaining := files[len(self._rows) :]:
            self._show_progress(len(files))
            job = Job(_grade_some, self.lesson, remaining)
            self.queue.run(job, partial(self._grade, files), self._fail)
        else:
            self._show_rows("" if files else tr("There is no work in that folder."))

    def _show_progress(self, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(len(self._rows))
        self.progress.show()
        self.cancel.show()
        self._hint.setText(tr("Grading…"))
        self._how.hide()
        self.status.setText(
            tr("Files read: {count:,} of {total:,}", count=len(self._rows), total=total)
            if total
            else ""
        )

    def _cancel(self) -> None:
        self.queue.cancel_current()
        self._show_rows(tr("Grading was cancelled, so the table is not complete."))
        self.export.setEnabled(False)  # or the file would pass for the whole class

    def _fail(self, reason: str) -> None:
        self._show_rows()
        prompts.show_error(self, reason)

    def _show_rows(self, status: str = "") -> None:
        rows, lesson = grading.in_order(self._rows), self.lesson
        self.table.show_rows(grading.items_of(lesson) if lesson else [], rows)
        for widget in (self.table, self.detail):
            widget.setVisible(bool(rows))
        self._invitation.setVisible(not rows)
        self._hint.setText(
            tr("Add the students' work") if lesson else tr("Choose the lesson that you set")
        )
        self._how.setText(
            tr("The work that you have added will then be graded.")
            if self._chosen and not lesson
            else tr(
                "Each student hands in one {suffix} file. You can drop them here.",
                suffix=work_file.SUFFIX,
            )
        )
        self._how.show()
        self.export.setEnabled(bool(rows))
        self.clear.setEnabled(bool(self._chosen))
        self.progress.hide()
        self.cancel.hide()
        failed = sum(bool(row.problem) for row in rows)
        last = tr(
            "Files that could not be graded, at the end of the table: {count:,}", count=failed
        )
        self.status.setText(status or last * bool(failed))
        if rows:
            self.table.setCurrentIndex(self.table.source.index(*self._opening_cell))
            self._opening_cell = 0, 0
            self.table.setFocus()

    def done(self, result: int) -> None:
        if self.cancel.isVisible():
            self._cancel()
        super().done(result)

    # The results.

    def _current(self) -> tuple[Row | None, int]:
        """The chosen student, and the number of the chosen item, which is −1 for the score."""
        index = self.table.currentIndex()
        row = self.table.source.rows[index.row() - 1] if index.row() > 0 else None
        return row, -1 if row and row.problem else max(index.column(), 0) - 1

    def _show_detail(self) -> None:
        source, (row, number) = self.table.source, self._current()
        if self.lesson is None:
            return
        if row and number < 0:
            self.detail.show_file(row, source.items)
        elif row:
            self.detail.show_mark(self.lesson, row, source.items[number], row.marks[number])
        elif number < 0:
            self.detail.show_summary(self.lesson, source.rows)
        else:
            marks = [each.marks[number] for each in source.graded]
            self.detail.show_class(source.items[number], marks)

    def _open(self) -> None:
        """Show the chosen student's work on the page of the chosen item."""
        lesson, (row, number) = self.lesson, self._current()
        if lesson is None or row is None or row.problem:
            return
        step = self.table.source.items[number].number if number >= 0 else 0
        page = max(n for n, each in enumerate(lesson.pages) if each.number == step)

        def review(read: tuple[Work, list[int]]) -> None:
            try:
                check(lesson)
            except InputError as error:
                prompts.show_error(self, str(error))
            else:
                self.review_requested.emit(lesson, read[0], page)

        def refuse(reason: str) -> None:
            prompts.show_error(
                self, tr("Cannot open {path}: {reason}", path=row.path, reason=reason)
            )

        self.queue.run(Job(grading.read_work, lesson, row.path), review, refuse)

    def _pick_output(self) -> None:
        assert self.lesson is not None
        suggested = self._folder / (
            tr("{lesson} results", lesson=self.lesson.location.path.stem) + ".csv"
        )
        prompts.pick_to_save(self, tr("Export the results"), suggested, "CSV", self._export)

    def _export(self, path: Path) -> None:
        assert self.lesson is not None
        try:
            results.save(self.lesson, self.table.source.rows, path)
        except InputError as error:
            prompts.show_error(self, str(error))
        else:
            self.status.setText(tr("The results are in {path}.", path=path))
