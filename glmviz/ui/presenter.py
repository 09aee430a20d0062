"""The one protocol that canvas layers and linked views share, and what drives it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from glmviz.analysis.snapshot import Snapshot
from glmviz.errors import InputError
from glmviz.models.data import Frame
from glmviz.models.fit import Fit
from glmviz.models.model import Model
from glmviz.models.setting import Setting
from glmviz.scene.scene import Scene
from glmviz.ui.scheduler import Job, Lane, Scheduler

Part = TypeVar("Part")
LARGE = 400_000  # points × weights, past which work is not even tried on the GUI thread


class Option(NamedTuple):
    """A choice about what is drawn. Its value lives in the scene's look."""

    key: str
    setting: Setting
    default: Any

    def value_in(self, scene: Scene) -> Any:
        try:
            return self.setting.checked(self.key, scene.look.options.get(self.key, self.default))
        except InputError:
            return self.default

    def set(self, scene: Scene, value: Any) -> Scene:
        return scene.but(look=scene.look.with_options(**{self.key: value}))


def switch(key: str, label: str, help: str, default: bool) -> Option:
    return Option(key, Setting(label, help, bool), default)


@dataclass(frozen=True, eq=False)
class Moment:
    """Everything that a picture may depend on."""

    snapshot: Snapshot
    scene: Scene  # the snapshot's, with the newest look
    view: Frame  # what the canvas shows
    cursor: tuple[float, float] | None = None
    subject: object = None  # a late picture may stand in only for another of the same subject

    @property
    def model(self) -> Model:
        return self.snapshot.model

    @property
    def fit(self) -> Fit:
        return self.snapshot.fit

    def __getitem__(self, option: Option) -> Any:
        return option.value_in(self.scene)


class Drawing(Generic[Part]):
    """A canvas layer, whose parts are marks, or a view, whose parts are blocks. It has no state."""

    follows_cursor: ClassVar[bool] = False
    follows_zoom: ClassVar[bool] = False

    def applies(self, now: Moment) -> bool:
        return True

    def options(self, now: Moment) -> list[Option]:
        """Those that make a difference at the moment."""
        return []

    def request(self, now: Moment) -> Job | None:
        """The calculation that it needs. Leave out of the job whatever does not change it."""
        return None

    def draw(self, now: Moment, result: Any) -> list[Part]:
        """Quick, and on the GUI thread. `result` is the answer to `request(now)`."""
        raise NotImplementedError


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
        patience: float,
        is_urgent: bool = False,
    ) -> None:
        self.drawing, self._scheduler, self._show = drawing, scheduler, show
        self.lane = Lane(patience, is_urgent)
        self._now: Moment | None = None
        self._subject: object = None  # of what is on show
        self._job: Job | None = None
        self._answer: tuple[Job | None, Any] = None, None

    def refresh(self, now: Moment | None) -> None:
        """With no `now`, there is no fit yet, and so nothing to show."""
        if now is None or now.subject != self._subject:
            self.rest()
            self._subject = now and now.subject
            self._show([])
        before, self._now = self._now, now
        if now is None:
            return
        if before is not None and self._shows_the_same(before, now):
            return
        try:
            with np.errstate(all="ignore"):
                self._refresh(now)
        except Exception:  # one picture's fault must not freeze the others
            sys.excepthook(*sys.exc_info())

    def rest(self) -> None:
        """Out of sight: drop its work."""
        self._scheduler.cancel(self.lane)
        self._now = self._job = None
        self._answer = None, None

    def _shows_the_same(self, before: Moment, now: Moment) -> bool:
        drawing, old, new = self.drawing, before.scene, now.scene
        return (
            before.snapshot.shown is now.snapshot.shown
            and not (drawing.follows_cursor and before.cursor != now.cursor)
            and not (drawing.follows_zoom and before.view != now.view)
            and (old is new or old.looking(view=new.look.view) == new)
        )

    def _refresh(self, now: Moment) -> None:
        applies = self.drawing.applies(now)
        job = self.drawing.request(now) if applies else None
        if job is None or job == self._answer[0]:
            self._scheduler.cancel(self.lane)
            self._job = None
            self._show(self.drawing.draw(now, job and self._answer[1]) if applies else [])
        elif job != self._job:
            self._job = job

            def deliver(result: Any) -> None:
                self._answer = job, result
                # A late result is drawn as of the moment that asked for it, so the two agree.
                moment = self._now if job is self._job and self._now else now
                with np.errstate(all="ignore"):
                    self._show(self.drawing.draw(moment, result))

            self._scheduler.submit(self.lane, job, deliver, *workload(now.scene))
