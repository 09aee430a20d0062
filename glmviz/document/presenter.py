"""The one protocol that canvas layers and linked views share, and what drives it."""

import sys
from collections.abc import Callable
from typing import Any, Generic

import numpy as np

from glmviz.analysis.job import Job
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.plots.drawing import Drawing, Part, RenderState
from glmviz.scene.scene import Scene

LARGE = 400_000  # points × weights, past which work is not even tried on the GUI thread


def workload(scene: Scene) -> tuple[object, bool]:
    """The kind of work that a scene makes, and whether it is large."""
    model, points = scene.model, len(scene.points)
    weights = model.basis_on(scene.frame).size * (3 if model.family is None else 1)
    kind = model.kind, model.inputs, model.method, weights, points.bit_length()
    return (*kind, scene.look.step is None), points * weights > LARGE


class Presenter(Generic[Part]):
    """Keeps one drawing up to date, doing no work that its request does not call for."""

    def __init__(
        self,
        drawing: Drawing[Part],
        scheduler: Scheduler,
        show: Callable[[list[Part]], None],
        inline_budget: float,
        is_urgent: bool = False,
    ) -> None:
        self.drawing, self._scheduler, self._show = drawing, scheduler, show
        self.lane = JobQueue(inline_budget, is_urgent)
        self._state: RenderState | None = None
        self._subject: object = None  # of what is on show
        self._job: Job | None = None
        self._answer: tuple[Job | None, Any] = None, None

    def refresh(self, state: RenderState | None) -> None:
        """With no `now`, there is no fit yet, and so nothing to show."""
        if state is None or state.subject != self._subject:
            self.rest()
            self._subject = state and state.subject
            self._show([])
        before, self._state = self._state, state
        if state is None:
            return
        if before is not None and self._shows_the_same(before, state):
            return
        try:
            with np.errstate(all="ignore"):
                self._refresh(state)
        except Exception:  # one picture's fault must not freeze the others
            sys.excepthook(*sys.exc_info())

    def rest(self) -> None:
        """Out of sight: drop its work."""
        self._scheduler.cancel(self.lane)
        self._state = self._job = None
        self._answer = None, None

    def _shows_the_same(self, before: RenderState, state: RenderState) -> bool:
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
        if job is None or job == self._answer[0]:
            self._scheduler.cancel(self.lane)
            self._job = None
            self._show(self.drawing.draw(state, job and self._answer[1]) if applies else [])
        elif job != self._job:
            self._job = job

            def deliver(result: Any) -> None:
                self._answer = job, result
                # A late result is drawn as of the moment that asked for it, so the two agree.
                moment = self._state if job is self._job and self._state else state
                with np.errstate(all="ignore"):
                    self._show(self.drawing.draw(moment, result))

            self._scheduler.submit(self.lane, job, deliver, *workload(state.scene))
