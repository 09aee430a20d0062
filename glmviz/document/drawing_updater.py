"""Runs a layer's or a view's `request` and `draw` whenever the render state changes."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic

import numpy as np

from glmviz.analysis import Job
from glmviz.document.progress import Progress
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.plots.drawing import Drawing, Part, RenderState
from glmviz.scene import Scene

MAX_INLINE_SIZE = 400_000  # points × weights, past which work is not even tried on the GUI thread


def workload(scene: Scene) -> tuple[object, bool]:
    """The kind of work that a scene makes, and whether it is large."""
    model, points = scene.model, len(scene.points)
    weights = model.basis_on(scene.frame_for(model)).size * (3 if model.family is None else 1)
    kind = model.kind, model.inputs, model.method, weights, points.bit_length()
    return (*kind, scene.look.step is None), points * weights > MAX_INLINE_SIZE


class DrawingUpdater(Generic[Part]):
    """Passes one drawing's newest parts to `show`. A job that equals the last is not rerun.

    While a job is slow, it draws the job's partial results, and calls `progressed` as they come.
    """

    def __init__(
        self,
        drawing: Drawing[Part],
        scheduler: Scheduler,
        show: Callable[[list[Part]], None],
        inline_budget: float,
        is_urgent: bool = False,
        progressed: Callable[[], object] = lambda: None,
    ) -> None:
        self.drawing, self._scheduler, self._show = drawing, scheduler, show
        self._queue = JobQueue(inline_budget, is_urgent, self._watch, self._end_watch)
        self._progressed = progressed
        self.progress: Progress | None = None  # None unless a job is slow
        self._so_far: Any = None  # the partial result of `_job`
        self._state: RenderState | None = None
        self._fit_key: object = None  # of what is on show
        self._job: Job | None = None
        self._result: tuple[Job | None, Any] = None, None
        self.drawn: tuple[RenderState, Any] | None = None  # what `draw` was last given

    def refresh(self, state: RenderState | None) -> None:
        """Show the drawing for `state`; or nothing, if it is None because there is no fit yet."""
        if state is None or state.fit_key != self._fit_key:
            self.reset()
            self._fit_key = state and state.fit_key
            self._show([])
        before, self._state = self._state, state
        if state is None or (before is not None and self._is_unchanged(before, state)):
            return
        try:
            with np.errstate(all="ignore"):
                self._refresh(state)
        except Exception:  # an error in one drawing must not freeze the others
            sys.excepthook(*sys.exc_info())

    def reset(self) -> None:
        """Cancel its job and forget its result, as when it is hidden."""
        self._state = self._job = self._so_far = self.drawn = None
        self._result = None, None
        self._scheduler.cancel(self._queue)

    def _watch(self, progress: Progress) -> None:
        self.progress = Progress(progress.share)
        if progress.so_far is not None:
            self._so_far = progress.so_far
            with np.errstate(all="ignore"):
                self._draw_so_far()
        self._progressed()

    def _end_watch(self) -> None:
        self.progress = self._so_far = None
        if self.drawn and self.drawn[0].is_partial and self._job not in (None, self._result[0]):
            self.drawn = None  # the job has failed
            self._show([])
        self._progressed()

    def _is_unchanged(self, before: RenderState, state: RenderState) -> bool:
        drawing, old, new = self.drawing, before.scene, state.scene
        return (
            before.snapshot.shown is state.snapshot.shown
            and not (drawing.follows_cursor and before.cursor != state.cursor)
            and not (drawing.follows_zoom and before.viewport != state.viewport)
            and (old is new or old.looking(view=new.look.view) == new)
        )

    def _refresh(self, state: RenderState) -> None:
        applies = self.drawing.applies(state)
        job = self.drawing.request(state) if applies else None
        if job is None or job == self._result[0]:
            self._job = None
            self._scheduler.cancel(self._queue)
            if applies:
                self._draw(state, job and self._result[1])
            else:
                self._show([])
        elif job != self._job:
            self._job, self._so_far = job, None

            def deliver(result: Any) -> None:
                self._result = job, result
                # A late result is drawn with the state that requested it, so the two agree.
                latest = self._state if job is self._job and self._state else state
                with np.errstate(all="ignore"):
                    self._draw(latest, result)

            self._scheduler.submit(self._queue, job, deliver, *workload(state.scene))
        else:
            self._draw_so_far()

    def _draw_so_far(self) -> None:
        if self._state and self._so_far is not None:
            self._draw(replace(self._state, is_partial=True), self._so_far)

    def _draw(self, state: RenderState, result: Any) -> None:
        self.drawn = state, result
        self._show(self.drawing.draw(state, result))
