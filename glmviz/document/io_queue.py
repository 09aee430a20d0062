"""Reading and writing, on a thread of its own so that neither waits for a fit."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from glmviz.analysis.job import Job
from glmviz.document.scheduler import FrameClock, JobQueue, Scheduler
from glmviz.errors import InputError


def _result_or_error(job: Job) -> Any:
    try:
        return job()
    except InputError as error:
        return InputError(str(error))  # without the traceback, which holds all that was read


class IoQueue(Scheduler):
    """Runs file jobs in order, on one worker, so that an older save never overwrites a newer."""

    def __init__(self, parent: QObject, frame: FrameClock) -> None:
        super().__init__(parent, workers=1, frame=frame)
        self.latest = JobQueue(0.0)

    def run(
        self,
        job: Job,
        done: Callable[[Any], object],
        failed: Callable[[str], object],
        inline: bool = False,
    ) -> None:
        def deliver(result: Any) -> None:
            if isinstance(result, InputError):
                failed(str(result))
            else:
                done(result)

        self.latest = JobQueue(math.inf if inline else 0.0)
        self.submit(self.latest, Job(_result_or_error, job), deliver, job.function, is_large=True)

    def cancel_current(self) -> None:
        """Cancel the latest job, without waiting for it."""
        self.cancel(self.latest)
