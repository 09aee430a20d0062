"""Judges the scene against the page's challenge as it changes."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from glmviz.analysis import Job, Snapshot
from glmviz.document.debouncer import Debouncer
from glmviz.document.drawing_updater import workload
from glmviz.document.fit_controller import FitController
from glmviz.document.scheduler import JobQueue
from glmviz.document.throttle import INTERVAL
from glmviz.lessons.challenge import Reading, Verdict, judge
from glmviz.lessons.changes import differences
from glmviz.lessons.lesson import Page, Step
from glmviz.scene import Scene
from glmviz.text import tr
from glmviz.ui.lessons.student_work import StudentWork


def _essence(scene: Scene) -> object:
    """What a verdict depends on: the content, the playhead and the chosen panel."""
    return scene.replace(look=type(scene.look)(step=scene.look.step))


def unjudged(step: Step) -> Verdict:
    return Verdict(tuple(Reading(goal, None) for goal in step.goals), ())


class LiveChallenge(QObject):
    """A challenge is met when a drag ends on its goals, and not as it passes over them."""

    changed = Signal()

    def __init__(self, controller: FitController, work: StudentWork) -> None:
        super().__init__(work)
        self._controller, self._document, self._work = controller, controller.document, work
        self._page: Page | None = None
        self._queue = JobQueue(inline_budget=0.004)
        self._submitted: Snapshot | None = None
        self._judged: Snapshot | None = None
        self._start = self._allowed = self._document.scene  # the last that broke no rule
        self._tried = self._start  # the last, whether or not it broke one
        self.verdict = Verdict((), ())
        self.is_current = False  # whether the verdict is on the scene as it now is
        self._timer = Debouncer(self._judge, self)
        self._timer.setInterval(INTERVAL)
        controller.changed.connect(self._follow)
        self._document.gesture_ended.connect(self._follow)

    def begin(self, page: Page, start: Scene) -> None:
        if page.step.goals and not page.is_pending:
            self._page, self._start, self._allowed, self._tried = page, start, start, start
            self.verdict, self.is_current = unjudged(page.step), False
            self._follow()

    def end(self) -> None:
        page, self._page = self._page, None
        self._timer.stop()
        self._controller.scheduler.cancel(self._queue)
        self._submitted = self._judged = None
        if page and self._allowed is not self._start:  # its fit may not have arrived yet
            self._work.check(page.number)

    def allows(self, scene: Scene) -> bool:
        step = self._page and self._page.step
        return bool(step and not differences(step.revealed.scene, scene, step.may_change))

    def holds(self, scene: Scene) -> bool:
        """Whether the scene differs from the page's only as the challenge invites."""
        extras = scene.annotations, scene.pins
        return extras == (self._start.annotations, self._start.pins) and self.allows(scene)

    def take_back(self) -> None:
        """Go back to the last scene that broke no rule."""
        scene, allowed = self._document.scene, self._allowed
        if scene.frame == allowed.frame:  # the zoom and the drawings then still mean the same
            look = scene.look.replace(step=allowed.look.step)
            allowed = allowed.replace(look=look, annotations=scene.annotations)
        self._document.replace(allowed, tr("Put that back"))

    @property
    def is_kept_shown(self) -> bool:
        """Whether there is no kept scene to bring back but the one on show."""
        kept = self._page and self._work.scene(self._page.number)
        scene = self._document.gesture.before if self._document.gesture else self._document.scene
        return not kept or _essence(kept) == _essence(scene)

    @property
    def has_earlier_attempt(self) -> bool:
        """Whether the page is as it began, though another scene has been tried on it."""
        return self._is_start(self._allowed) and not self.is_kept_shown

    def show_kept(self) -> None:
        if self._page and (kept := self._work.scene(self._page.number)):
            self._document.replace(kept, tr("Show the kept scene"))

    def _follow(self) -> None:
        if not (self._page and self._document.is_temporary):
            return
        if self._document.gesture is None:
            self._keep_attempt(self._page)
            self._judge()
        elif not self._timer.isActive():  # nobody reads faster, and the drag comes first
            self._timer.start()

    def _keep_attempt(self, page: Page) -> None:
        """A scene that was reset, or that breaks a rule, never replaces a fair attempt."""
        scene, step = self._document.scene, page.step
        if _essence(scene) == _essence(self._tried):
            return
        self._tried, forbidden = scene, differences(step.revealed.scene, scene, step.may_change)
        if not forbidden:
            self._allowed = scene
        if "data" in forbidden:  # it may be the student's own, which is not for handing in
            return
        is_fair = not forbidden and not self._is_start(scene)
        kept = self._work.scene(page.number)
        if is_fair or kept is None or self._is_start(kept) or not self.allows(kept):
            self._work.keep_attempt(page.number, scene)

    def _is_start(self, scene: Scene) -> bool:
        return _essence(scene) == _essence(self._start)

    def _judge(self) -> None:
        controller, snapshot = self._controller, self._controller.snapshot
        self._timer.stop()
        if not (page := self._page):
            return
        # A fit that is behind a drag still gives numbers, though it meets no goal.
        if snapshot is not None and snapshot is not self._submitted:
            self._submitted, job = snapshot, Job(judge, page.step, snapshot)
            deliver = partial(self._show, page, snapshot)
            controller.scheduler.submit(self._queue, job, deliver, *workload(snapshot.scene))
            if self._judged is snapshot:
                return
        self._show(page, self._judged, self.verdict)

    def _show(self, page: Page, snapshot: Snapshot | None, verdict: Verdict) -> None:
        scene, work = self._document.scene, self._work
        self._judged, self.verdict = snapshot, verdict
        self.is_current = snapshot is not None and _essence(snapshot.scene) == _essence(scene)
        is_final = self.is_current and self._controller.is_current and not self._document.gesture
        if is_final and verdict.is_met and work.mode != "review":
            work.keep_solution(page.number, scene)
        self.changed.emit()
