"""Takes the pen up for a question that is answered by a sketch, and keeps what it draws."""

from PySide6.QtCore import QObject

from glmviz.document.tools import PenTool, Tool
from glmviz.homework.sketch import sketch_in, with_sketch
from glmviz.homework.work import Answer
from glmviz.lessons.lesson import Page
from glmviz.scene import Scene
from glmviz.text import tr
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.lessons.student_work import StudentWork


class Sketching(QObject):
    """A sketch is made of the scene's own pen strokes, so Undo and the eraser work on it."""

    def __init__(self, canvas: Canvas, work: StudentWork) -> None:
        super().__init__(work)
        self._document, self._toolbox, self._work = canvas.document, canvas.toolbox, work
        self._page: Page | None = None  # while its sketch can be drawn
        self._tool_before: type[Tool] = PenTool
        self._labels = tr("Your sketch"), tr("The student's sketch")
        self._document.history_changed.connect(self._keep)

    @property
    def label(self) -> str:
        return self._labels[self._work.mode == "review"]

    def laid_over(self, page: Page, scene: Scene) -> Scene:
        """The scene with the page's sketch, which is labelled once it is compared."""
        answer, label = self._work.answer(page.number), self.label
        return with_sketch(scene, answer.sketch, label * page.is_answer) if answer else scene

    def begin(self, page: Page) -> None:
        is_asked = page.is_pending and page.step.response.kind == "sketch"
        if is_asked and not self._work.is_locked(page.number):
            self._page, self._tool_before = page, self._toolbox.chosen
            self._toolbox.choose(PenTool)

    def end(self) -> None:
        if self._page and self._toolbox.chosen is PenTool:
            self._toolbox.choose(self._tool_before)
        self._page = None

    def holds(self, scene: Scene) -> bool:
        """Whether the scene is the page's own but for the sketch, which is kept as the answer."""
        if not (page := self._page):
            return False
        own = page.setup.scene
        return scene.has_content_of(with_sketch(own, sketch_in(scene, own)))

    def clear(self) -> None:
        if page := self._page:
            scene = self._document.scene.replace(annotations=page.setup.scene.annotations)
            self._document.edit(scene, tr("Clear the sketch"))

    def _keep(self) -> None:
        page, scene = self._page, self._document.scene
        # Strokes over other data, such as a pasted table, are no answer.
        if page and self._document.is_temporary and scene.frame == page.setup.scene.frame:
            sketch, before = sketch_in(scene, page.setup.scene), self._work.answer(page.number)
            if sketch != (before.sketch if before else ()):
                self._work.set_answer(page.number, Answer(sketch=sketch) if sketch else None)
