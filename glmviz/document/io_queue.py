"""Reading and writing, on a thread of its own so that neither waits for a fit."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from glmviz.analysis.job import Job
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.errors import InputError


def _attempt(job: Job) -> Any:
    try:
        return job()
    except InputError as error:
        return InputError(str(error))  # without the traceback, which holds all that was read


class IoQueue(Scheduler):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, workers=1)  # so that an older save never lands on a newer
        self.latest = JobQueue(0.0)

    def run(
        self,
        job: Job,
        done: Callable[[Any], object],
        failed: Callable[[str], object],
        at_once: bool = False,
    ) -> None:
        def deliver(result: Any) -> None:
            if isinstance(result, InputError):
                failed(str(result))
            else:
                done(result)

        self.latest = JobQueue(math.inf if at_once else 0.0)
        self.submit(self.latest, Job(_attempt, job), deliver, job.function, is_large=True)

    def cancel_current(self) -> None:
        """Stop the latest errand, without waiting for it."""
        self.cancel(self.latest)
