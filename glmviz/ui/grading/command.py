"""The command that opens the class's table, and the way from it to a student's work and back."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.lessons.lesson import Lesson
from glmviz.text import tr
from glmviz.ui.lessons.lessons import Lessons

if TYPE_CHECKING:
    from glmviz.homework.work import Work
    from glmviz.ui.grading.dialog import GradingDialog


class Grading(QObject):
    def __init__(self, host: QWidget, context: RenderContext, lessons: Lessons) -> None:
        super().__init__(host)
        self._host, self._context, self._lessons = host, context, lessons
        self.dialog: GradingDialog | None = None
        self._is_reviewing = False
        help = tr("Check the work that students have handed in")
        lessons.menu.addSeparator()
        self.action = lessons.menu.add(tr("Grade work…"), self.show, help=help)
        lessons.changed.connect(self._come_back)

    def _made_dialog(self) -> "GradingDialog":
        if self.dialog is None:
            from glmviz.ui.grading.dialog import GradingDialog  # on first use, for a quick launch

            self.dialog = GradingDialog(self._host, self._context)
            self.dialog.review_requested.connect(self._review)
        return self.dialog

    def show(self) -> None:
        dialog = self._made_dialog()
        # The lesson may have been edited since, and more work may have come in.
        lesson = dialog.lesson or self._lessons.lesson
        if lesson and lesson.location.path.is_file() and not self._is_reviewing:
            dialog.read_lesson(lesson.location.path)
        dialog.show()
        dialog.activateWindow()

    def take_over(self, old: "Grading") -> None:
        """Go on from where `old` is, in the new language."""
        self._is_reviewing = old._is_reviewing
        if old.dialog:
            self._made_dialog().take_over(old.dialog)

    def _review(self, lesson: Lesson, work: "Work", page_index: int) -> None:
        assert self.dialog is not None
        self.dialog.hide()
        self._lessons.review(lesson, work, page_index)
        self._is_reviewing = True

    def _come_back(self) -> None:
        if self._is_reviewing and self._lessons.lesson is None:
            self.show()
            self._is_reviewing = False
