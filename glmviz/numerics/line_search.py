"""Backtracking line search."""

from collections.abc import Callable


def line_search(
    height_at: Callable[[float], float], before: float, gain: float
) -> tuple[float, float]:
    """Halve the step until J falls by a share of the `gain` promised: (length, J), or (0, J)."""
    length = 1.0
    for _ in range(100):
        height = height_at(length)
        if height < before - 1e-4 * length * gain:
            return length, height
        if height == before:
            break
        length /= 2
    return 0.0, before
