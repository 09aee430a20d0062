"""Lets a caller interrupt a long calculation. Loops call `checkpoint()` once a turn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


def checkpoint() -> None:
    if watcher := _watcher.get():
        watcher()


@contextmanager
def on_checkpoint(watcher: Callable[[], None]) -> Iterator[None]:
    """Call `watcher` at this thread's checkpoints. It stops the work by raising."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
