"""Lets a caller interrupt a long calculation. Loops call `checkpoint()` once an iteration."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_callback: ContextVar[Callable[[], None] | None] = ContextVar("callback", default=None)


def checkpoint() -> None:
    if callback := _callback.get():
        callback()


@contextmanager
def on_checkpoint(callback: Callable[[], None]) -> Iterator[None]:
    """Call `callback` at this thread's checkpoints. It stops the work by raising."""
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeoutError at a checkpoint once this thread has computed for so long."""
    outer, deadline = _callback.get(), time.thread_time() + seconds

    def check() -> None:
        if outer:
            outer()
        if time.thread_time() > deadline:
            raise TimeoutError

    with on_checkpoint(check):
        yield
