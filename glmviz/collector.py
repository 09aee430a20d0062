"""Pauses Python's garbage collector during imports, which leave next to no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Make no automatic collection in the block, and treat what it has allocated as old."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # what the caller has frozen must stay so
            gc.freeze()
            gc.unfreeze()  # into the oldest generation, which is seldom searched
        if was_collecting:
            gc.enable()
