"""Keeps an exception in a layout or paint handler from killing the process."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


def guarded(handler: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """The handler, with any exception sent to `sys.excepthook` instead of into Qt.

    PySide holds such an exception until control is back in Python. Qt goes on laying out and
    painting meanwhile, and the next call into Python ends in a segmentation fault.
    """

    @wraps(handler)
    def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
        try:
            handler(*arguments, **named)
        except Exception:
            sys.excepthook(*sys.exc_info())

    return call
