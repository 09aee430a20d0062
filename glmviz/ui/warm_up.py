"""Loads the slow libraries on a worker once the window is up, so that no gesture waits for them."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import QTimer

from glmviz.analysis import Job
from glmviz.document.scheduler import Deliver, JobQueue, Scheduler
from glmviz.plots.typesetting import svg_of


class WarmUp:
    def __init__(self, scheduler: Scheduler, typesetter_loaded: Callable[[], None]) -> None:
        def start(milliseconds: int, job: Job, done: Deliver) -> QTimer:
            timer, queue = QTimer(scheduler, singleShot=True), JobQueue(0.0)
            timer.timeout.connect(lambda: scheduler.submit(queue, job, done, job, is_large=True))
            timer.start(milliseconds)
            return timer

        self._timers = [
            start(60, Job(svg_of, r"\theta"), lambda _: typesetter_loaded()),
            start(1500, Job(import_module, "scipy.optimize"), lambda _: None),
        ]

    def stop(self) -> None:
        for timer in self._timers:
            timer.stop()
