"""Reading and writing, on a thread of its own so that neither waits for a fit."""

import math
from typing import Any

from PySide6.QtCore import QObject

from glmviz.analysis import Job
from glmviz.document.scheduler import Deliver, FrameClock, JobQueue, Scheduler
from glmviz.errors import InputError


def _result_or_error(job: Job) -> Any:
    try:
        return job()
    except InputError as error:
        return InputError(str(error))  # without the traceback, which holds all that was read


class IoQueue(Scheduler):
    """Runs file jobs in order, on one worker, so that an older save never overwrites a newer."""

    def __init__(self, parent: QObject, clock: FrameClock) -> None:
        super().__init__(parent, workers=1, clock=clock)
        self.latest = JobQueue(0.0)
        self.label = ""  # what the latest job does, for the user to read while it runs

    def run(
        self, job: Job, done: Deliver, failed: Deliver, inline: bool = False, label: str = ""
    ) -> None:
        """Pass the job's result to `done`, or the message of its InputError to `failed`."""

        def deliver(result: Any) -> object:
            return failed(str(result)) if isinstance(result, InputError) else done(result)

        self.latest, self.label = JobQueue(math.inf if inline else 0.0), label
        self.submit(self.latest, Job(_result_or_error, job), deliver, job.function, is_large=True)

    def cancel_current(self) -> None:
        """Cancel the latest job, without waiting for it."""
        self.cancel(self.latest)
