"""An export as a generator: it paints on the GUI thread, and yields its slow jobs.

The command line does those jobs as they come. The window hands them to its worker, and so goes
on answering; to cancel, it just stops asking for the next.
"""

from collections.abc import Generator
from typing import Any, TypeVar

from glmviz.analysis.job import Job

Outcome = TypeVar("Outcome")

# It yields a job, and is sent the answer; or it yields the share of the whole that is done.
Work = Generator[Job | float, Any, Outcome]


def finish(work: Work[None]) -> None:
    answer = None
    while True:
        try:
            asked = work.send(answer)
        except StopIteration:
            return
        answer = asked() if isinstance(asked, Job) else None
