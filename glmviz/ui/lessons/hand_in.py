"""The Hand in dialog: the student's name, what is still to do, and the one file."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from glmviz.document import Document
from glmviz.errors import InputError
from glmviz.homework import work_file
from glmviz.homework.work import MAX_NAME, as_written
from glmviz.plots.theme import HEADING, SPACING
from glmviz.text import tr
from glmviz.ui import settings
from glmviz.ui.dialogs import prompts
from glmviz.ui.lessons.student_work import StudentWork
from glmviz.ui.lessons.text_box import TextBox
from glmviz.ui.widgets.labels import Heading, Label, WrappedLabel
from glmviz.ui.widgets.layouts import vbox
from glmviz.ui.widgets.painted import scaled

MAX_LISTED = 10
Buttons = QDialogButtonBox.StandardButton


def outstanding(work: StudentWork) -> list[str]:
    """A line for each question that has no answer in time, and each challenge that is not met."""
    lines = []
    for number, step in enumerate(work.lesson.steps):
        place, answer = {"number": number + 1, "title": step.title}, work.answer(number)
        if step.question and answer is None:
            lines.append(tr("Step {number}, “{title}”: the question is not answered.", **place))
        elif step.question and not work.is_answered(number):
            lines.append(tr("Step {number}, “{title}”: the answer is not a number.", **place))
        elif answer and answer.is_late:
            lines.append(
                tr("Step {number}, “{title}”: the answer was given after the reveal.", **place)
            )
        if step.goals and number not in work.met:
            lines.append(tr("Step {number}, “{title}”: the challenge is not met.", **place))
    return lines


def file_name(name: str, title: str) -> str:
    """A name that every system allows, and that is short enough in any alphabet."""
    name, title = (" ".join(re.findall(r"[\w'-]+", text))[:32].strip() for text in (name, title))
    return f"{name or tr('Work')} - {title}{work_file.SUFFIX}"


class HandInDialog(QDialog):
    def __init__(self, window: QWidget, work: StudentWork, document: Document) -> None:
        super().__init__(window)
        prompts.set_up_dialog(self, window, tr("Hand in"))
        self._work, self._message = work, document.message
        remembered = settings.preferences().value(settings.STUDENT_NAME)
        self.name = TextBox(MAX_NAME)
        self.name.setAccessibleName(tr("Your name"))
        self.name.setText(remembered if isinstance(remembered, str) else "")
        self.summary = WrappedLabel()
        self._heading = Heading("")
        title = Label(work.lesson.title, size=HEADING, bold=True)
        title.setMinimumWidth(scaled(window, 440))
        about = Label(
            tr("One file holds your name, answers and scenes. Send it to your teacher."), "muted"
        )
        buttons = QDialogButtonBox(Buttons.Save | Buttons.Cancel, self)
        self.save = buttons.button(Buttons.Save)
        self.save.setText(tr("Save the file…"))
        self.save.setDefault(True)
        buttons.button(Buttons.Cancel).setAutoDefault(False)  # or it is, while Save is disabled
        self.setLayout(
            column := vbox(title, about, spacing=scaled(window, 6), margins=(9, 9, 9, 9))
        )
        for heading, widget in (
            (Heading(tr("Your name")), self.name),
            (self._heading, self.summary),
        ):
            column.addSpacing(scaled(window, SPACING))
            column.addWidget(heading)
            column.addWidget(widget)
        column.addWidget(buttons)
        column.setSizeConstraint(column.SizeConstraint.SetFixedSize)
        buttons.accepted.connect(self._pick_file)
        buttons.rejected.connect(self.reject)
        self.name.textChanged.connect(self._refresh)
        self.name.typed_changed.connect(self._refresh)
        work.changed.connect(self._refresh)
        self._refresh()
        self.name.setFocus()

    def _refresh(self) -> None:
        lines = outstanding(self._work)
        if more := lines[MAX_LISTED:]:
            lines[MAX_LISTED:] = [tr("Not listed here: {count} more.", count=len(more))]
        self._heading.setText((tr("Before you hand in") if lines else tr("All done")).upper())
        self.summary.setText("\n".join(lines) or tr("Nothing is left unanswered or unmet."))
        self.save.setEnabled(bool(self.name.typed.strip()))

    def _pick_file(self) -> None:
        name = " ".join(self.name.typed.split())
        settings.preferences().setValue(settings.STUDENT_NAME, name)
        suggested = settings.last_folder() / file_name(name, self._work.lesson.title)
        prompts.pick_to_save(self, tr("Hand in"), suggested, tr("Work"), partial(self._write, name))

    def _write(self, name: str, path: Path) -> None:
        """After a failure the dialog stays open, for another folder to be tried."""
        work = as_written(self._work.settled(), self._work.lesson)
        try:
            work_file.save(work.replace(name=name), path)
        except InputError as error:
            prompts.show_error(self, str(error))
            return
        self._message.emit(
            tr("Your work is in “{name}”. Send that file to your teacher.", name=path.name)
        )
        self.accept()
