"""Fits the document's scene whenever it changes, and tells every picture."""

from PySide6.QtCore import QObject, Signal

from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.document.document import NO_ROWS, Document
from glmviz.document.presenter import workload
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import THEMES, Theme
from glmviz.scene.scene import Scene


def _solved(scene: Scene, previous: Snapshot | None) -> Snapshot:
    """With the figures that every frame shows worked out, while this may still be the worker."""
    snapshot = solve(scene, previous)
    for result in filter(None, (snapshot.best, snapshot.shown, *snapshot.pins)):
        for on in (result.train, result.test):
            _ = on.loss, on.accuracy, on.rmse, on.dispersion
    _ = snapshot.trace and snapshot.trace.losses
    return snapshot


def _fit_part(scene: Scene) -> Scene:
    return scene.looking(view=None, views=(), probe=None, options={})


def _subject(scene: Scene) -> object:
    """What two scenes must share for the fit of one to be shown while the other's is found."""
    model = scene.model
    return scene.frame, model.kind, model.inputs, model.basis, model.method, len(scene.points) > 0


class FitController(QObject):
    """scene → snapshot → `now`. It also holds what is not saved: the cursor, lit points, theme."""

    state_changed = Signal()  # `now` is new
    highlight_changed = Signal()
    theme_changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.scheduler = document, Scheduler(self)
        self.theme: Theme = THEMES["light"]
        self.state: RenderState | None = None  # None until the first fit of a new subject
        self.view: Frame = document.scene.view  # the canvas keeps this true
        self.cursor: tuple[float, float] | None = None
        self.highlighted: Array = (
            NO_ROWS  # the points that a view's mark under the mouse stands for
        )
        self.lane = JobQueue(inline_budget=0.03, is_urgent=True)
        self._calls = 0
        self._asked: Scene | None = None
        self._subject: object = None
        self._snapshot: Snapshot | None = None  # the newest of this subject

    def refresh(self) -> None:
        scene, previous = self.document.scene, self._snapshot
        if (subject := (self.document.generation, _subject(scene))) != self._subject:
            self.scheduler.cancel(self.lane)
            self._subject, self._asked, self._snapshot = subject, None, None
        if _fit_part(scene) == self._asked:
            self.publish()
            return
        if self._asked is None or len(scene.points) != len(self._asked.points):
            self.highlight(NO_ROWS)
        self._asked, before = _fit_part(scene), self.state
        job = Job(_solved, scene, previous)
        self.scheduler.submit(self.lane, job, self._solved, *workload(scene))
        if self.state is before:
            self.publish()  # the last fit, if it may stand in, until the worker catches up

    def _solved(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.publish()

    def publish(self) -> None:
        """A listener may resize the canvas, and so call this again. That call waits its turn."""
        self._calls += 1
        if self._calls > 1:
            return
        try:
            while self._calls:
                self._calls = 1
                self.state = self._moment()
                self.state_changed.emit()
                self._calls -= 1
        finally:
            self._calls = 0

    def _moment(self) -> RenderState | None:
        if self._snapshot is None:
            return None
        scene, look = self._snapshot.scene, self.document.scene.look
        if look is not scene.look:
            scene = scene.replace(look=look.replace(step=scene.look.step))
        return RenderState(self._snapshot, scene, self.view, self.cursor, self._subject)

    def point_at(self, cursor: tuple[float, float] | None) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            self.publish()

    def highlight(self, rows: Array) -> None:
        if len(rows) or len(self.highlighted):
            self.highlighted = rows
            self.highlight_changed.emit()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.theme_changed.emit()
