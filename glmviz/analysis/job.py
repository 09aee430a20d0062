"""A calculation as a value, to be run now or on a worker."""

from collections.abc import Callable
from typing import Any

import numpy as np


class Job:
    """A call, as a value. Equal jobs give equal results, so one is never run twice in a row."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Job) and vars(self) == vars(other)

    def __call__(self) -> Any:
        with np.errstate(all="ignore"):  # pictures leave out what overflows
            return self.function(*self.arguments)
