"""What every benchmark reports, and how it times things."""

import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

STALL_GOAL = [0.1], "100 ms", 1  # the rest of a Row


class Row(NamedTuple):
    name: str
    ours: list[float]  # seconds, or `unit`
    peer: list[float] | None = None
    peer_name: str = ""
    goal: float | None = None  # the least that median(peer) / median(ours) should be
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        return median(self.peer) / median(self.ours) if self.peer else None


def timed(call: Callable[[], object]) -> float:
    """The seconds that one call takes."""
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def interleaved(*calls: Callable[[], object], rounds: int = 5, each: int = 5) -> list[list[float]]:
    """Times for each call, taken in turns so that a busy spell slows them all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for call, own in zip(calls, times, strict=True):
            call()  # the first after a switch finds the caches cold
            own += [timed(call) for _ in range(each)]
    return times
