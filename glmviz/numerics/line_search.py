"""Backtracking line search."""

from collections.abc import Callable


def line_search(
    objective_at: Callable[[float], float], before: float, gain: float
) -> tuple[float, float]:
    """The step length and J there, halving until J falls by a share of the predicted `gain`.

    The length is 0 if J never does.
    """
    length = 1.0
    for _ in range(100):
        J = objective_at(length)
        if before - 1e-4 * length * gain > J:
            return length, J
        if before == J:
            break
        length /= 2
    return 0.0, before
