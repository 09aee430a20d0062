"""Runs calculations: quick ones at once, so a frame is never a step behind, and slow ones aside.

Threads: everything here belongs to the GUI thread except `_work`. A job is a pure function of
immutable values, and never holds a Qt object.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QAbstractEventDispatcher, QCoreApplication, QObject, QTimer, Signal

from glmviz.pause import watched_by

AT_REST = 0.3  # seconds without a newer request


class Job:
    """A call, as a value. Equal jobs give equal results, so one is never run twice in a row."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Job) and vars(self) == vars(other)

    def __call__(self) -> Any:
        with np.errstate(all="ignore"):  # pictures leave out what overflows
            return self.function(*self.arguments)


class Interrupted(Exception):
    """Raised inside a job, at a checkpoint, to stop it."""


@dataclass(eq=False)
class Lane:
    """One consumer's jobs: at most one running, and the newest one waiting."""

    patience: float  # seconds that a job may take on the GUI thread
    is_urgent: bool = False  # it goes before the others, and interrupts them
    cost: float = 0.0  # seconds that its last job took
    kind: object = None  # jobs of one kind cost about the same


@dataclass(eq=False)
class _Task:
    lane: Lane
    job: Job
    deliver: Callable[[Any], None]
    is_stopped: bool = False
    asked_at: float = field(default_factory=time.perf_counter)


class _Hush:
    """The worker stands still while a frame is made, since only one thread can run Python."""

    FRAME, MOST, TURN = 0.012, 0.02, 0.004  # seconds

    def __init__(self) -> None:
        self._until = self._turn_ends = 0.0

    def begin(self) -> None:
        self._until = time.perf_counter() + self.FRAME

    def end(self) -> None:
        self._until = 0.0

    def wait(self) -> None:
        """On the worker. However fast the frames come, it gets a turn now and then."""
        start = now = time.perf_counter()
        while self._turn_ends < now < self._until:
            time.sleep(0.001)
            if (now := time.perf_counter()) > start + self.MOST:
                self._turn_ends = now + self.TURN
                return


_hush = _Hush()


def _work(task: _Task) -> tuple[Any, float]:
    def watch() -> None:
        _hush.wait()
        if task.is_stopped:
            raise Interrupted

    start = time.thread_time()
    with watched_by(watch):
        watch()
        return task.job(), time.thread_time() - start


@cache
def _prepare_for_threads() -> object:
    sys.setswitchinterval(0.0005)  # the GUI thread gets Python back from the worker promptly
    if dispatcher := QAbstractEventDispatcher.instance():
        dispatcher.aboutToBlock.connect(_hush.end)
    return GarbageCollector(interval=1.0)  # or the worker could be the one to destroy a widget


class Scheduler(QObject):
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "glmviz-worker")
        self._waiting: dict[Lane, _Task] = {}
        self._running: tuple[_Task, Future[tuple[Any, float]]] | None = None
        # Polled, so that the worker never touches an object that may have been closed.
        self._poll = QTimer(self, interval=2)
        self._poll.timeout.connect(self._collect)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)  # or Python would wait for a long job
        self.destroyed.connect(lambda *_, pool=self._pool: pool.shutdown(wait=False))

    def submit(
        self, lane: Lane, job: Job, deliver: Callable[[Any], None], kind: object, is_large: bool
    ) -> None:
        """`is_large` says that even the stretches between the job's checkpoints may be long."""
        _hush.begin()
        if kind != lane.kind:
            self.cancel(lane)
            lane.kind, lane.cost = kind, np.inf if is_large else 0.0
        if lane.cost <= lane.patience:
            self.cancel(lane)
            start = time.perf_counter()

            def watch() -> None:
                if time.perf_counter() > start + lane.patience + 0.01:
                    raise Interrupted

            try:
                with watched_by(watch):
                    result = job()
            except Interrupted:
                lane.cost = np.inf
            else:
                lane.cost = time.perf_counter() - start
                deliver(result)
                return
        self._waiting[lane] = _Task(lane, job, deliver)
        if self._running and lane.is_urgent and not self._running[0].lane.is_urgent:
            sweep = self._running[0]
            if not sweep.is_stopped:
                sweep.is_stopped = True
                self._waiting.setdefault(sweep.lane, _Task(sweep.lane, sweep.job, sweep.deliver))
        self._start_next()

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def is_working_on(self, lane: Lane) -> bool:
        task = self._running and self._running[0]
        return lane in self._waiting or bool(task and task.lane is lane and not task.is_stopped)

    def cancel(self, lane: Lane) -> None:
        self._waiting.pop(lane, None)
        if self._running and self._running[0].lane is lane:
            self._running[0].is_stopped = True

    def settle(self) -> None:
        """Return once every job has been delivered."""
        while self._running:
            _hush.end()
            self._drop_overtaken(after=0.0)
            wait([self._running[1]])
            self._collect()

    def stop(self) -> None:
        """Drop every job, and wait for the worker to let go of its own."""
        self._waiting.clear()
        if self._running:
            self._running[0].is_stopped = True
        self.settle()

    def _start_next(self) -> None:
        if self._running is None and self._waiting:
            _prepare_for_threads()
            lane = max(self._waiting, key=lambda lane: lane.is_urgent)  # else the longest waiting
            task = self._waiting.pop(lane)
            self._running = task, self._pool.submit(_work, task)
        if self._poll.isActive() != bool(self._running):
            (self._poll.start if self._running else self._poll.stop)()
            self.busy_changed.emit(bool(self._running))

    def _drop_overtaken(self, after: float) -> None:
        """Once a lane's newest job has stood for `after` seconds, the edits have come to rest."""
        newest = self._running and self._waiting.get(self._running[0].lane)
        if self._running and newest and time.perf_counter() >= newest.asked_at + after:
            self._running[0].is_stopped = True

    def _collect(self) -> None:
        self._drop_overtaken(after=AT_REST)
        if self._running is None or not self._running[1].done():
            return
        (task, future), self._running = self._running, None
        try:
            # Shown even if a newer job is waiting, or a long drag would show nothing.
            if not task.is_stopped:
                result, task.lane.cost = future.result()
                task.deliver(result)
        except Exception:
            sys.excepthook(*sys.exc_info())
        self._start_next()
