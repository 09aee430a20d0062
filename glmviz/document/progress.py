"""How far a slow job has got, and what it has found so far, on their way from its worker."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from glmviz.checkpoints import SoFar

DELAY = 0.25  # seconds of waiting before any progress is shown
INTERVAL = 0.15  # seconds, at least, from one showing to the next
MAX_OVERHEAD = 0.15  # the share of a job's time that may go on making and drawing partial results


class Progress(NamedTuple):
    share: float | None = None  # from 0 to 1; None if the job cannot tell
    so_far: Any = None  # a partial result, if there is a new one


class ProgressMeter:
    """One job's progress. Its worker calls `listen`, and the GUI thread calls `read`."""

    def __init__(self) -> None:
        self._share: float | None = None
        self._so_far: Any = None
        self._due = time.perf_counter() + DELAY  # when the next partial result is to be made
        self.drawing_time = 0.0  # of the last partial result

    def listen(self, share: float | None, so_far: SoFar | None) -> None:
        self._share = share
        if so_far and (start := time.perf_counter()) > self._due:
            # An iterate may overflow, and its solver must not take that error for its own.
            with suppress(ArithmeticError, np.linalg.LinAlgError):
                self._so_far = so_far()
            cost = time.perf_counter() - start + self.drawing_time
            self._due = start + max(INTERVAL, cost / MAX_OVERHEAD)

    @property
    def has_partial_result(self) -> bool:
        return self._so_far is not None

    def read(self) -> Progress:
        so_far, self._so_far = self._so_far, None
        return Progress(self._share, so_far)
