"""Lets a caller interrupt a long calculation, or watch it.

A loop calls `checkpoint()` once an iteration, or `report(...)` if it has progress to tell.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

SoFar = Callable[[], Any]  # makes a partial result, or returns None if there is none yet
Listener = Callable[[float | None, SoFar | None], None]

_callback: ContextVar[Callable[[], None] | None] = ContextVar("callback", default=None)
_listener: ContextVar[tuple[object, Listener] | None] = ContextVar("listener", default=None)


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


def report(source: object, share: float | None, so_far: SoFar | None = None) -> None:
    """A checkpoint that says how far `source` has got: from 0 to 1, or None if it cannot tell.

    `source` is the function whose result `so_far` stands in for. Only a listener to that function
    hears, so a fit inside a sweep is not taken for the sweep. `so_far` is called at once or never.
    """
    checkpoint()
    if (listener := _listener.get()) and listener[0] is source:
        listener[1](share, so_far)


@contextmanager
def on_report(source: object, listener: Listener) -> Iterator[None]:
    """Pass this thread's reports from `source`, and no others, to `listener`."""
    token = _listener.set((source, listener))
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def relay(inner: object, outer: object, convert: Callable[[Any], Any]) -> Iterator[None]:
    """Pass on the reports of `inner` as those of `outer`, with their partial results converted."""
    listener = _listener.get()
    if listener is None or listener[0] is not outer:
        yield
        return

    def converted(so_far: SoFar) -> Any:
        return None if (result := so_far()) is None else convert(result)

    def pass_on(share: float | None, so_far: SoFar | None) -> None:
        listener[1](share, so_far and partial(converted, so_far))

    with on_report(inner, pass_on):
        yield
