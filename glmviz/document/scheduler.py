"""Runs calculations: quick ones at once, so a frame is never a step behind, and slow ones aside.

Threads: everything here belongs to the GUI thread except `_work`. A job is a pure function of
immutable values, and never holds a Qt object.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QAbstractEventDispatcher, QCoreApplication, QObject, QTimer, Signal

from glmviz.analysis.job import Job
from glmviz.checkpoints import on_checkpoint

# All in seconds.
AT_REST = 0.3  # without a newer request
GRACE = 0.01  # past its lane's patience, before a job is moved off the GUI thread
FRAME = 0.012  # the longest that a frame is taken to last
LONGEST_WAIT, TURN = 0.02, 0.004  # a worker that has stood still this long gets a turn


class Interrupted(Exception):
    """Raised inside a job, at a checkpoint, to stop it."""


@dataclass(eq=False)
class JobQueue:
    """One consumer's jobs: at most one running, and the newest one waiting."""

    inline_budget: float  # seconds that a job may take on the GUI thread
    is_urgent: bool = False  # the other lanes' jobs give way to its own
    cost: float = 0.0  # seconds that its last job took
    kind: object = None  # jobs of one kind cost about the same


@dataclass(eq=False)
class _Task:
    job: Job
    deliver: Callable[[Any], None]
    is_stopped: bool = False
    gives_way: bool = False  # to an urgent lane that is at work
    asked_at: float = field(default_factory=time.perf_counter)
    outcome: Future[tuple[Any, float]] = field(init=False)  # the result, and what it cost


class _Frame:
    """Whether the GUI thread is making a frame. Workers then stand still, and leave it Python."""

    def __init__(self) -> None:
        self._until = 0.0

    def begin(self) -> None:
        self._until = time.perf_counter() + FRAME

    def end(self) -> None:
        self._until = 0.0

    @property
    def is_under_way(self) -> bool:
        return time.perf_counter() < self._until


frame = _Frame()


def _work(task: _Task) -> tuple[Any, float]:
    """On a worker."""
    turn_ends = 0.0

    def watch() -> None:
        nonlocal turn_ends
        since = state = time.perf_counter()
        while state > turn_ends and (frame.is_under_way or task.gives_way) and not task.is_stopped:
            time.sleep(0.001)
            if (state := time.perf_counter()) > since + LONGEST_WAIT:
                turn_ends = state + TURN
        if task.is_stopped:
            raise Interrupted

    start = time.thread_time()
    with on_checkpoint(watch):
        watch()
        return task.job(), time.thread_time() - start


def _try_here(lane: JobQueue, job: Job) -> Any:
    """On the GUI thread. A job that outlasts the lane's patience is interrupted."""
    start = time.perf_counter()

    def watch() -> None:
        if time.perf_counter() > start + lane.inline_budget + GRACE:
            raise Interrupted

    with on_checkpoint(watch):
        result = job()
    lane.cost = time.perf_counter() - start
    return result


@cache
def _prepare_for_threads() -> object:
    sys.setswitchinterval(0.0005)  # the GUI thread gets Python back from a worker promptly
    if dispatcher := QAbstractEventDispatcher.instance():
        dispatcher.aboutToBlock.connect(frame.end)
    return GarbageCollector(interval=1.0)  # or a worker could be the one to destroy a widget


class Scheduler(QObject):
    """Each busy lane has a worker, so a long sweep holds no other picture up.

    With just one worker, jobs run and are delivered in the order that they were given.
    """

    busy_changed = Signal(bool)

    def __init__(self, parent: QObject, workers: int = 32) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(workers, "glmviz-worker")  # it starts them only at need
        self._waiting: dict[JobQueue, _Task] = {}
        self._running: dict[JobQueue, _Task] = {}
        # Polled, so that a worker never touches an object that may have been closed.
        self._poll = QTimer(self, interval=2)
        self._poll.timeout.connect(self._collect)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)  # or Python would wait for a long job
        self.destroyed.connect(lambda *_, pool=self._pool: pool.shutdown(wait=False))

    def submit(
        self, lane: JobQueue, job: Job, deliver: Callable[[Any], None], kind: object, is_large: bool
    ) -> None:
        """`is_large` says that even the stretches between the job's checkpoints may be long."""
        frame.begin()
        if kind != lane.kind:
            self.cancel(lane)
            lane.kind, lane.cost = kind, np.inf if is_large else 0.0
        if lane.cost <= lane.inline_budget:
            self.cancel(lane)
            try:
                result = _try_here(lane, job)
            except Interrupted:
                lane.cost = np.inf
            else:
                deliver(result)
                return
        self._waiting[lane] = _Task(job, deliver)
        self._start_waiting()

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    def is_working_on(self, lane: JobQueue) -> bool:
        task = self._running.get(lane)
        return lane in self._waiting or (task is not None and not task.is_stopped)

    def cancel(self, lane: JobQueue) -> None:
        self._waiting.pop(lane, None)
        if task := self._running.get(lane):
            task.is_stopped = True

    def settle(self) -> None:
        """Return once every job has been delivered."""
        while self.is_busy:
            frame.end()
            self._drop_overtaken(after=0.0)
            wait([task.outcome for task in self._running.values()], return_when=FIRST_COMPLETED)
            self._collect()

    def stop(self) -> None:
        """Drop every job, and wait for the workers to let go of theirs."""
        for lane in [*self._waiting, *self._running]:
            self.cancel(lane)
        self.settle()

    def _start_waiting(self) -> None:
        for lane in [lane for lane in self._waiting if lane not in self._running]:
            _prepare_for_threads()
            task = self._running[lane] = self._waiting.pop(lane)
            task.outcome = self._pool.submit(_work, task)
        is_pressed = any(lane.is_urgent for lane in self._running)
        for lane, task in self._running.items():
            task.gives_way = is_pressed and not lane.is_urgent
        if self._poll.isActive() != self.is_busy:
            (self._poll.start if self.is_busy else self._poll.stop)()
            self.busy_changed.emit(self.is_busy)

    def _drop_overtaken(self, after: float) -> None:
        """Once a lane's newest job has stood for `after` seconds, the edits have come to rest."""
        for lane, newest in self._waiting.items():
            if lane in self._running and time.perf_counter() >= newest.asked_at + after:
                self._running[lane].is_stopped = True

    def _collect(self) -> None:
        self._drop_overtaken(after=AT_REST)
        # Only the oldest, since its delivery may submit, cancel or settle. The newest are asked
        # first, so that an older job cannot finish unseen while a newer one is seen.
        done = [lane for lane, task in reversed(self._running.items()) if task.outcome.done()]
        if done:
            task = self._running.pop(lane := done[-1])
            try:
                # Shown even if a newer job is waiting, or a long drag would show nothing.
                if not task.is_stopped:
                    result, lane.cost = task.outcome.result()
                    task.deliver(result)
            except Exception:
                sys.excepthook(*sys.exc_info())
        self._start_waiting()
