"""Lets a caller interrupt a long calculation. Loops call `checkpoint()` once an iteration."""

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
