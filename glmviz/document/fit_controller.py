"""Refits the document's scene whenever it changes."""

from PySide6.QtCore import QObject, Signal

from glmviz.analysis import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.checkpoints import relay
from glmviz.document.document import NO_ROWS, Document
from glmviz.document.drawing_updater import workload
from glmviz.document.progress import Progress
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.scene.comparison import panel_scene
from glmviz.scene.scene import Look, Scene


def _solve_with_statistics(scene: Scene, previous: Snapshot | None, is_final: bool) -> Snapshot:
    """The snapshot, with the statistics that every frame shows already cached."""
    with relay(solve, _solve_with_statistics, _with_statistics):
        snapshot = solve(scene, previous, None, is_final)
    _ = snapshot.trace and snapshot.trace.losses
    return _with_statistics(snapshot)


def _with_statistics(snapshot: Snapshot) -> Snapshot:
    for result in filter(None, (snapshot.best, snapshot.shown, *snapshot.pins)):
        for on in (result.train, result.test):
            _ = on.loss, on.accuracy, on.rmse, on.dispersion
    return snapshot


def _fit_inputs(scene: Scene) -> Scene:
    """The scene without the parts that cannot change its fit, or the letters it is written in."""
    return scene.replace(look=Look(step=scene.look.step, notation=scene.look.notation))


def _fit_key(scene: Scene) -> object:
    """What two scenes must share for one's fit to be shown while the other's is computed."""
    model = scene.model
    axes = scene.frame, scene.shown, scene.frame_for()
    return *axes, model.kind, model.basis, model.method, len(scene.points) > 0


class FitController(QObject):
    """Keeps `snapshot` fitted to the document. A slow fit runs on a worker, and arrives later."""

    changed = Signal()  # after every change of the scene, and when a slow fit arrives
    progressed = Signal()  # `progress` or `partial` has changed

    def __init__(
        self, document: Document, parent: QObject | None = None, scheduler: Scheduler | None = None
    ) -> None:
        super().__init__(parent)
        self.document, self.scheduler = document, scheduler or Scheduler(self)
        self.snapshot: Snapshot | None = None  # None until the first fit for this `fit_key`
        self.fit_key: object = None
        self._queue = JobQueue(0.03, is_urgent=True, watch=self._watch, end_watch=self._end_watch)
        self.progress: Progress | None = None  # None unless a fit is slow
        self.partial: Snapshot | None = None  # what a slow fit has reached; only to be drawn
        self._requested: Scene | None = None
        self._is_final = True  # whether the fit that was requested can be left on the screen
        self._seen = document.scene  # at the last refit
        document.gesture_ended.connect(self._finish)
        document.changed.connect(self._refit)
        self._refit()

    @property
    def scene(self) -> Scene:
        """The scene that it fits."""
        return self.document.scene

    @property
    def is_fitting(self) -> bool:
        return self.scheduler.is_working_on(self._queue)

    @property
    def is_current(self) -> bool:
        """Whether `snapshot` is the fit of the scene as it now is."""
        return (
            self.snapshot is not None and not self.is_fitting and self._seen is self.document.scene
        )

    def _refit(self) -> None:
        scene, previous, self._seen = self.scene, self.snapshot, self.document.scene
        if (fit_key := (self.document.generation, _fit_key(scene))) != self.fit_key:
            self._start_afresh(fit_key)
        before = self.snapshot
        if (inputs := _fit_inputs(scene)) != self._requested:
            if self._requested is None or len(scene.points) != len(self._requested.points):
                self.document.highlight(NO_ROWS)
            self._requested = inputs
            self._submit(scene, previous)
        if self.snapshot is before:  # the fit is unchanged, or still on the worker
            self.changed.emit()

    def _start_afresh(self, fit_key: object) -> None:
        self.fit_key, self._requested, self.snapshot, self.partial = fit_key, None, None, None
        self.scheduler.cancel(self._queue)

    def _submit(self, scene: Scene, previous: Snapshot | None) -> None:
        self._is_final = not (self.document.gesture and previous and previous.is_inexact_start)
        job = Job(_solve_with_statistics, scene, previous, self._is_final)
        self.scheduler.submit(self._queue, job, self._set_snapshot, *workload(scene))

    def _finish(self) -> None:
        if self._requested is not None and not self._is_final:
            self._submit(self.scene, self.snapshot)

    def _set_snapshot(self, snapshot: Snapshot) -> None:
        self.snapshot, self.partial = snapshot, None
        self.changed.emit()

    def _watch(self, progress: Progress) -> None:
        self.progress, self.partial = Progress(progress.share), progress.so_far or self.partial
        self.progressed.emit()

    def _end_watch(self) -> None:
        self.progress = self.partial = None
        self.progressed.emit()


class PanelController(FitController):
    """Fits one of a comparison's other panels: those but the current one, counted from 0."""

    def __init__(self, main: FitController, number: int) -> None:
        self.number = number
        super().__init__(main.document, main, main.scheduler)

    @property
    def scene(self) -> Scene:
        scene = self.document.scene
        if not self._has_panel():
            return scene
        return panel_scene(scene, self.number + (self.number >= scene.current_panel))

    def _has_panel(self) -> bool:
        return self.number + 1 < len(self.document.scene.panels)

    def _refit(self) -> None:
        if self._has_panel():
            super()._refit()
        elif self.fit_key is not None:
            self._start_afresh(None)
            self.changed.emit()
