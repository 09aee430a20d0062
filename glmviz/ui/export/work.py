"""An export as a generator: it paints on the GUI thread, and yields its slow jobs.

The command line runs those jobs as they come. The window runs them on a worker, so that it stays
responsive, and cancels by closing the generator.
"""

from collections.abc import Generator
from typing import Any, TypeVar

from glmviz.analysis import Job

Outcome = TypeVar("Outcome")

# It yields a job, and is sent the result; or it yields the fraction of the whole that is done.
Work = Generator[Job | float, Any, Outcome]
