"""The student's work on the open lesson: the answers, the challenges met and the page reached."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, Signal

from glmviz.analysis import Job
from glmviz.analysis.snapshot import solve
from glmviz.document.fit_controller import FitController
from glmviz.document.scheduler import JobQueue
from glmviz.homework.progress import Part, ProgressFolder, is_given
from glmviz.homework.work import Answer, StepWork, Work, as_shown, as_written, blank
from glmviz.lessons.challenge import judge
from glmviz.lessons.lesson import Lesson, Page, Step
from glmviz.scene import Scene
from glmviz.text import tr, tr_noop
from glmviz.ui.files.copies import data_folder
from glmviz.ui.lessons.progress_writer import ProgressWriter

# The user's own, which is saved; a preview, which is not; or a student's, for a teacher to read.
Mode = Literal["own", "preview", "review"]
DAMAGED = tr_noop("Part of your saved progress could not be read. The rest is kept.")


def _first_that_meets(step: Step, scenes: list[Scene]) -> Scene | None:
    return next((scene for scene in scenes if judge(step, solve(scene)).is_met), None)


class StudentWork(QObject):
    """A step goes by its number. A challenge's scene is the one that met it, or the last tried."""

    changed = Signal()
    lesson: Lesson
    work: Work

    def __init__(self, controller: FitController, parent: QObject) -> None:
        super().__init__(parent)
        self._scheduler, self._message = controller.scheduler, controller.document.message
        self.writer = ProgressWriter(controller, self)
        self.mode: Mode = "preview"
        self.met: set[int] = set()
        self._folder: ProgressFolder | None = None
        self._checks: list[JobQueue] = []

    def begin(self, lesson: Lesson, mode: Mode, work: Work | None = None) -> None:
        while self._checks:
            self._scheduler.cancel(self._checks.pop())
        self.lesson, self.mode, self.work, self.met = lesson, mode, work or blank(lesson), set()
        self._folder = self._progress_folder()
        self.reload()

    def _progress_folder(self) -> ProgressFolder | None:
        return (
            ProgressFolder(data_folder() / "progress", self.lesson) if self.mode == "own" else None
        )

    def take_over(self, old: "StudentWork", lesson: Lesson) -> None:
        """Go on with `old`'s work. `lesson` is its lesson, in whatever language."""
        self.writer.take_over(old.writer)
        self.lesson, self.mode, self.met = lesson, old.mode, old.met
        self.work = as_shown(as_written(old.work, old.lesson), lesson)
        self._folder = self._progress_folder()
        for number in range(len(lesson.steps)):
            self.check(number)
        self.changed.emit()

    def reload(self) -> None:
        """Read what this window and any other have saved, and judge its scenes afresh."""
        solutions: dict[int, Scene] = {}
        if self._folder:
            self.writer.flush()
            before = self.work
            self.work, solutions, is_damaged = self._folder.load(self.writer.unwritten)
            for number in self.met:
                self.work = self.work.with_step(number, scene=before.steps[number].scene)
            if is_damaged:
                self._message.emit(tr(DAMAGED))
        for number in range(len(self.work.steps)):
            self.check(number, solutions.get(number))
        self.changed.emit()

    def clear(self) -> None:
        if self._folder:
            self.writer.forget(self._folder)
            self._folder.clear()
        self.begin(self.lesson, self.mode)

    def settled(self) -> Work:
        """The work, once every scene in it has been judged."""
        if any(map(self._scheduler.is_working_on, self._checks)):
            self._scheduler.settle()
        return self.work

    # Questions.

    def answer(self, number: int) -> Answer | None:
        return self.work.steps[number].answer

    def is_answered(self, number: int) -> bool:
        return is_given(self.lesson.steps[number], self.answer(number))

    def is_locked(self, number: int) -> bool:
        """Whether its answer is final, as one given before the reveal is."""
        done = self.work.steps[number]
        is_in_time = self.is_answered(number) and done.answer and not done.answer.is_late
        return self.mode == "review" or bool(done.is_revealed and is_in_time)

    def set_answer(self, number: int, answer: Answer | None) -> None:
        answer = answer and answer.replace(is_late=self.work.steps[number].is_revealed)
        if not self.is_locked(number) and answer != self.answer(number):
            self._save_answer(number, answer=answer)

    def visit(self, page: Page, index: int) -> None:
        """Record that this page, the lesson's `index`th, is being shown."""
        if self.mode == "review":
            return
        if page.is_answer and not self.work.steps[page.number].is_revealed:
            self._save_answer(page.number, is_revealed=True)
        if index > self.work.page:
            self.work = self.work.replace(page=index)
            if self._folder:
                tasks = tuple(StepWork(step.task) for step in self.work.steps)
                self.writer.put(
                    self._folder, self._folder.page_file, self.work.replace(steps=tasks)
                )

    def _save_answer(self, number: int, **changes: object) -> None:
        self.work = self.work.with_step(number, **changes)
        self._save(number, "answer", self.work.steps[number].replace(scene=None))
        self.changed.emit()

    def _save(self, number: int, part: Part, done: StepWork) -> None:
        if folder := self._folder:
            self.writer.put(folder, folder.file(number, part), Work(self.work.title, (done,)))

    # Challenges.

    def scene(self, number: int) -> Scene | None:
        return self.work.steps[number].scene

    def keep_attempt(self, number: int, scene: Scene) -> None:
        if number not in self.met and self.mode != "review":
            self._save_scene(number, "attempt", scene)

    def keep_solution(self, number: int, scene: Scene) -> None:
        if number not in self.met:
            self.met.add(number)
            self._save_scene(number, "solution", scene)
            self.changed.emit()

    def _save_scene(self, number: int, part: Part, scene: Scene) -> None:
        self.work = self.work.with_step(number, scene=scene)
        written = self.lesson.steps[number].scene_as_written(scene)
        self._save(number, part, StepWork(self.work.steps[number].task, scene=written))

    def check(self, number: int, solution: Scene | None = None) -> None:
        """Find out, on a worker, whether an earlier solution or the kept scene meets the goals."""
        step, scenes = self.lesson.steps[number], [*filter(None, (solution, self.scene(number)))]
        if scenes and step.goals and number not in self.met:
            self._checks = [*filter(self._scheduler.is_working_on, self._checks), JobQueue(0.0)]
            job, done = (
                Job(_first_that_meets, step, scenes),
                partial(self._checked, number, solution),
            )
            self._scheduler.submit(self._checks[-1], job, done, "check", is_large=True)

    def _checked(self, number: int, solution: Scene | None, scene: Scene | None) -> None:
        if scene is solution and scene:  # which is on disk already
            self.met.add(number)
            self.work = self.work.with_step(number, scene=scene)
            self.changed.emit()
        elif scene:
            self.keep_solution(number, scene)
