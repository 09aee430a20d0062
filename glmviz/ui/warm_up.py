"""Loads the slow libraries on a worker once the window is up, so that no gesture waits for them."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import QTimer

from glmviz.analysis import Job
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.plots.typesetting import svg_of


class WarmUp:
    def __init__(self, scheduler: Scheduler, typesetter_loaded: Callable[[], None]) -> None:
        self._scheduler = scheduler
        self._timers = [
            self._after(60, Job(svg_of, r"\theta"), typesetter_loaded),
            self._after(1500, Job(import_module, "scipy.optimize"), lambda: None),
        ]

    def _after(self, milliseconds: int, job: Job, done: Callable[[], None]) -> QTimer:
        timer = QTimer(self._scheduler, singleShot=True)
        timer.timeout.connect(
            lambda: self._scheduler.submit(JobQueue(0.0), job, lambda _: done(), job, is_large=True)
        )
        timer.start(milliseconds)
        return timer

    def stop(self) -> None:
        for timer in self._timers:
            timer.stop()
