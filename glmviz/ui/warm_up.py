"""Loads the slow libraries on a worker once the window is up, so that no gesture waits for them."""

from importlib import import_module

from PySide6.QtCore import QTimer

from glmviz.analysis import Job
from glmviz.document.scheduler import JobQueue, Scheduler


class WarmUp(QTimer):
    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler, singleShot=True)
        scheduler = Scheduler(self, clock=scheduler.clock)  # so that the window does not look busy
        job, queue = Job(import_module, "scipy.optimize"), JobQueue(0.0)
        self.timeout.connect(
            lambda: scheduler.submit(queue, job, lambda _: None, job, is_large=True)
        )
        self.start(1500)
