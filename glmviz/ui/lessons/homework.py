"""The student's side of the open lesson: the work, and what adds to it on each page."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from glmviz.lessons.lesson import Page
from glmviz.scene import Scene
from glmviz.text import tr
from glmviz.ui import settings
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.dialogs import prompts
from glmviz.ui.lessons.live_challenge import LiveChallenge
from glmviz.ui.lessons.sketching import Sketching
from glmviz.ui.lessons.student_work import StudentWork


class Homework(QObject):
    page_ended = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.controller)
        self._canvas = canvas
        self.work = StudentWork(canvas.controller, self)
        self.sketching = Sketching(canvas, self.work)
        self.challenge = LiveChallenge(canvas.controller, self.work)

    def opening_scene(self, page: Page, scene: Scene | None = None) -> Scene:
        """`scene` or the page's own, with the sketch over it. A teacher sees the student's."""
        if self.work.mode == "review" and not page.is_pending:
            scene = self.work.scene(page.number)
        return self.sketching.laid_over(page, scene or page.setup.scene)

    def begin_page(self, page: Page) -> None:
        self.sketching.begin(page)
        self.challenge.begin(page, self.sketching.laid_over(page, page.setup.scene))

    def end_page(self) -> None:
        QGuiApplication.inputMethod().commit()  # or its syllable would go to the next page's box
        self.page_ended.emit()
        self.sketching.end()
        self.challenge.end()

    def holds(self, scene: Scene) -> bool:
        """Whether all that was changed on the page is homework, which needs no draft as well."""
        return self.sketching.holds(scene) or self.challenge.holds(scene)

    def hand_in(self) -> None:
        from glmviz.ui.lessons.hand_in import HandInDialog

        self.work.reload()  # another window may have done some of it
        HandInDialog(self._canvas.window(), self.work, self._canvas.document).open()

    def ask_to_start_again(self, start_again: Callable[[], object]) -> None:
        def confirmed() -> None:
            if self.work.mode == "own":  # the next student on this computer has another name
                settings.preferences().remove(settings.STUDENT_NAME)
            start_again()

        text = tr(
            "Start “{title}” again? This deletes your answers, your solutions "
            "and your changes in it. A file that you have handed in is not touched.",
            title=self.work.lesson.title,
        )
        answers = {prompts.Button.Discard: (tr("Start again"), confirmed)}
        prompts.ask(self._canvas.window(), text, answers)
