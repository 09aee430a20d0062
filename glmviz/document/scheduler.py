"""Runs quick jobs on the GUI thread, so that a frame is never behind, and slow ones on workers.

Everything here belongs to the GUI thread except `_run_on_worker`. A job is a pure function of
immutable values, and never holds a Qt object.
"""

import math
import sys
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal

from glmviz.analysis import Job
from glmviz.checkpoints import on_checkpoint, on_report
from glmviz.document.interpreter import InterpreterSettings, collect_garbage
from glmviz.document.progress import DELAY, INTERVAL, Progress, ProgressMeter

Deliver = Callable[[Any], object]  # receives a job's result, on the GUI thread

# All in seconds.
SUPERSEDE_DELAY = 0.3  # that a job waits before the older one that is running is cancelled
INLINE_GRACE = 0.01  # past its queue's budget, before a job is moved off the GUI thread
MAX_FRAME_TIME = 0.012  # the longest that a frame is taken to last
MAX_PAUSE, TIME_SLICE = 0.02, 0.004  # a worker that has paused this long runs for one slice


class Interrupted(Exception):
    """Raised inside a job, at a checkpoint, to stop it."""


@dataclass(eq=False)
class JobQueue:
    """One consumer's jobs: at most one running, and the newest one waiting."""

    inline_budget: float  # seconds that a job may take on the GUI thread
    is_urgent: bool = False  # other queues' jobs pause while one of its own runs
    watch: Callable[[Progress], object] | None = None  # called now and then during a long wait
    end_watch: Callable[[], object] = lambda: None  # called when such a wait is over
    cost: float = 0.0  # seconds that its last job took
    kind: object = None  # of that job
    watch_at: float = 0.0  # when `watch` is next due


@dataclass(eq=False)
class _Task:
    job: Job
    deliver: Deliver
    is_cancelled: bool = False
    is_preempted: bool = False  # by a job of an urgent queue
    submitted_at: float = field(default_factory=time.perf_counter)
    meter: ProgressMeter = field(default_factory=ProgressMeter)
    future: Future[tuple[Any, float]] = field(init=False)  # the result, and what it cost


class FrameClock:
    """Tells workers when a frame is being made. They pause, so that the GUI thread has the GIL."""

    def __init__(self) -> None:
        self._deadline = 0.0

    def begin(self) -> None:
        self._deadline = time.perf_counter() + MAX_FRAME_TIME

    def end(self) -> None:
        self._deadline = 0.0

    @property
    def is_active(self) -> bool:
        return time.perf_counter() < self._deadline


def _run_on_worker(task: _Task, clock: FrameClock) -> tuple[Any, float]:
    """The job's result and CPU time. It pauses, or is cancelled, only at a checkpoint."""
    slice_end = 0.0

    def pause_or_cancel() -> None:
        nonlocal slice_end
        since = now = time.perf_counter()
        while now > slice_end and (clock.is_active or task.is_preempted) and not task.is_cancelled:
            time.sleep(0.001)
            if (now := time.perf_counter()) > since + MAX_PAUSE:
                slice_end = now + TIME_SLICE
        if task.is_cancelled:
            raise Interrupted

    start = time.thread_time()
    with on_checkpoint(pause_or_cancel), on_report(task.job.function, task.meter.listen):
        pause_or_cancel()
        return task.job(), time.thread_time() - start


def _run_inline(queue: JobQueue, job: Job) -> Any:
    """Run a job on the GUI thread, and interrupt it if it exceeds its queue's budget."""
    start = time.perf_counter()

    def check_budget() -> None:
        if time.perf_counter() > start + queue.inline_budget + INLINE_GRACE:
            raise Interrupted

    with on_checkpoint(check_budget):
        result = job()
    queue.cost = time.perf_counter() - start
    return result


class Scheduler(QObject):
    """Gives each busy queue its own worker, so that a long job holds no other up.

    With just one worker, jobs run and are delivered in the order that they were given.
    """

    busy_changed = Signal(bool)
    settled = Signal()  # `settle` has been called: whatever is moving must show its end state
    stopped = Signal()

    def __init__(self, parent: QObject, workers: int = 32, clock: FrameClock | None = None) -> None:
        """`clock` is another scheduler's clock, to pause for the same frames."""
        super().__init__(parent)
        self.clock = clock or FrameClock()
        self._pool = ThreadPoolExecutor(workers, "glmviz-worker")  # it starts them only at need
        self._waiting: dict[JobQueue, _Task] = {}
        self._running: dict[JobQueue, _Task] = {}
        self._watched: set[JobQueue] = set()  # whose progress is on show
        # Polled, so that a worker never touches an object that may have been closed.
        self._poll = QTimer(self, interval=2)
        self._poll.timeout.connect(self._deliver_finished)
        self._poll.timeout.connect(self._show_progress)
        self._interpreter = InterpreterSettings.of_application()
        self._collector = QTimer(self, interval=1000)
        self._collector.timeout.connect(collect_garbage)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)  # or Python would wait for a long job
            if clock is None:
                application.eventDispatcher().aboutToBlock.connect(self._end_frame)
        pool, interpreter = self._pool, self._interpreter  # the slots must not keep `self` alive
        self.destroyed.connect(lambda: pool.shutdown(wait=False))
        self.destroyed.connect(lambda: interpreter.release(pool))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Begin a frame at each repaint of the window that this filter is installed on."""
        if event.type() == QEvent.Type.UpdateRequest:
            self.clock.begin()
        return False

    def _end_frame(self) -> None:
        self.clock.end()

    def submit(
        self, queue: JobQueue, job: Job, deliver: Deliver, kind: object, is_large: bool
    ) -> None:
        """Pass the job's result to `deliver`, now or later.

        Jobs of one `kind` cost about the same. One that `is_large` starts on a worker, since even
        the time between its checkpoints may be long.
        """
        self.clock.begin()
        if not self.is_working_on(queue):
            queue.watch_at = time.perf_counter() + DELAY
        if kind != queue.kind:
            self._cancel_tasks(queue)
            queue.kind, queue.cost = kind, math.inf if is_large else 0.0
        if queue.cost <= queue.inline_budget:
            self._cancel_tasks(queue)
            try:
                result = _run_inline(queue, job)
            except Interrupted:
                queue.cost = math.inf
            else:
                deliver(result)
                self._end_watch(queue)
                return
        self._waiting[queue] = _Task(job, deliver)
        self._start_waiting()

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    def is_working_on(self, queue: JobQueue) -> bool:
        task = self._running.get(queue)
        return queue in self._waiting or (task is not None and not task.is_cancelled)

    def cancel(self, queue: JobQueue) -> None:
        self._cancel_tasks(queue)
        self._end_watch(queue)

    def _cancel_tasks(self, queue: JobQueue) -> None:
        self._waiting.pop(queue, None)
        if task := self._running.get(queue):
            task.is_cancelled = True

    def settle(self) -> None:
        """Return once every job has been delivered."""
        while self.is_busy:
            self.clock.end()
            self._cancel_superseded(after=0.0)
            wait([task.future for task in self._running.values()], return_when=FIRST_COMPLETED)
            self._deliver_finished()
        self.settled.emit()

    def stop(self) -> None:
        """Cancel every job, wait for the workers, and restore the interpreter's settings."""
        for queue in [*self._waiting, *self._running]:
            self.cancel(queue)
        self.settle()
        self._collector.stop()
        self._interpreter.release(self._pool)
        self.stopped.emit()

    def _start_waiting(self) -> None:
        for queue in [queue for queue in self._waiting if queue not in self._running]:
            if not self._collector.isActive():
                self._interpreter.acquire(self._pool)
                self._collector.start()
            task = self._running[queue] = self._waiting.pop(queue)
            task.future = self._pool.submit(_run_on_worker, task, self.clock)
        has_urgent_job = any(queue.is_urgent for queue in self._running)
        for queue, task in self._running.items():
            task.is_preempted = has_urgent_job and not queue.is_urgent
        if self._poll.isActive() != self.is_busy:
            (self._poll.start if self.is_busy else self._poll.stop)()
            self.busy_changed.emit(self.is_busy)

    def _cancel_superseded(self, after: float) -> None:
        """Cancel each running job whose successor has waited `after` seconds."""
        for queue, newest in self._waiting.items():
            if queue in self._running and time.perf_counter() >= newest.submitted_at + after:
                self._running[queue].is_cancelled = True

    def _deliver_finished(self) -> None:
        self._cancel_superseded(after=SUPERSEDE_DELAY)
        # Only the oldest, since its delivery may submit, cancel or settle. The newest are asked
        # first, so that an older job cannot finish unseen while a newer one is seen.
        done = [queue for queue, task in reversed(self._running.items()) if task.future.done()]
        if done:
            task = self._running.pop(queue := done[-1])
            try:
                # Shown even if a newer job is waiting, or a long drag would show nothing.
                if not task.is_cancelled:
                    result, queue.cost = task.future.result()
                    queue.watch_at = time.perf_counter() + DELAY
                    task.deliver(result)
            except Exception:
                sys.excepthook(*sys.exc_info())
            self._end_watch(queue)
        self._start_waiting()

    def _show_progress(self) -> None:
        for queue, task in list(self._running.items()):
            newest, start = self._waiting.get(queue, task), time.perf_counter()
            is_due = start > queue.watch_at or newest.meter.has_partial_result
            # Only the newest job's is shown, so a drag goes from one whole result to the next.
            if (
                queue.watch
                and is_due
                and self._running.get(queue) is task
                and not newest.is_cancelled
            ):
                self._watched.add(queue)
                queue.watch_at = start + INTERVAL
                queue.watch(progress := newest.meter.read())
                if progress.so_far is not None:
                    newest.meter.drawing_time = time.perf_counter() - start

    def _end_watch(self, queue: JobQueue) -> None:
        """Progress stays on show from one job to the next, so as not to flicker during a drag."""
        if queue in self._watched and not self.is_working_on(queue):
            self._watched.remove(queue)
            queue.end_watch()
