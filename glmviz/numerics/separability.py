"""Does the likelihood have a maximum? Can the classes be separated?

The likelihood has no maximum exactly when some direction grows a margin and shrinks none. By
Stiemke's and Gordan's theorems, both questions are non-negative least squares. That is quick for a
few weights but can stall, so an answer counts only with its proof. The rest go to `barrier`.
"""

from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics import barrier
from glmviz.numerics.arrays import Array
from glmviz.numerics.margins import Margins, Verdict

ZERO = 1e-6
TOUCHING = 1e-9  # classes nearer than this, in whitened units
FEW = 60  # weights. With more, SciPy's solver is slow, and every other thread waits for it


class Separation(NamedTuple):
    """The least residual of a non-negative least-squares problem."""

    distance: float
    direction: Array  # if the distance is not zero, no margin shrinks this way
    points: Array  # those that the answer rests on


def verdict(margins: Margins) -> Verdict:
    if margins.width <= FEW:
        # There is a maximum if Aᵀ(1 + c) = 0 for some c ≥ 0.
        gap = _least_residual(
            margins, margins.transposed_times(np.ones(len(margins.points))), in_hull=False
        )
        if gap.distance < ZERO:
            return "overlapping"
        if margins.times(gap.direction).min() > -1e-11 * gap.distance and (
            hull := _hull_separation(margins)
        ):
            return "separable" if hull.distance > TOUCHING else "touching"
    return _by_barrier(margins)[0]


def separation_of(margins: Margins) -> Separation:
    """If its distance is past TOUCHING, its direction makes every margin positive."""
    if margins.width <= 2 * FEW and (hull := _hull_separation(margins)):
        return hull
    result, direction = _by_barrier(margins)
    if result == "separable" and margins.width > 2 * FEW:  # exact steps give a steadier direction
        result, direction = barrier.search(margins)
    return Separation(float(result == "separable"), direction, margins.points)


def _by_barrier(margins: Margins) -> tuple[Verdict, Array]:
    return barrier.search(margins, reuses=3 if margins.width > 2 * FEW else 0)


def widest_margin(margins: Margins) -> Array | None:
    """The unit direction whose smallest margin is greatest; None if that is too near 0 to tell.

    It points to the nearest place in the convex hull of A's rows, which should be about 1 long.
    """
    size, direction, _ = _least_residual(margins, np.zeros(margins.width), in_hull=True)
    if not size > TOUCHING:
        return None
    direction = direction / np.linalg.norm(direction)
    # No margin can exceed the distance to the hull, so one that comes this close is the widest.
    distance = size / np.sqrt(1 - size**2)
    return direction if margins.times(direction).min() > (1 - 1e-4) * distance else None


def _hull_separation(margins: Margins) -> Separation | None:
    """From 0 to the convex hull of A's rows; None if the search stalled."""
    gap = _least_residual(margins, np.zeros(margins.width), in_hull=True)
    return gap if gap.distance <= TOUCHING or margins.times(gap.direction).min() > 0 else None


def _least_residual(margins: Margins, offset: Array, in_hull: bool) -> Separation:
    """min ‖offset + Aᵀc‖ over c ≥ 0. `in_hull` adds the term (Σc − 1)².

    Few rows matter to the answer, so this solves for a working set, and then brings in the rows
    that the residual still points away from.
    """
    from scipy.optimize import nnls

    count, batch = len(margins.points), 200 + 2 * len(offset)
    working = np.arange(0, count, -(-count // batch))
    target = np.append(-offset, float(in_hull))
    distance = np.inf
    while True:
        checkpoint()
        columns = np.vstack([margins.rows(working).T, np.full(len(working), float(in_hull))])
        c = nnls(columns, target, maxiter=50 * len(working) + 100)[0]
        residual = columns @ c - target
        before, distance = distance, float(np.linalg.norm(residual))
        if len(working) == count or distance < TOUCHING or distance > before * (1 - 1e-12):
            return Separation(distance, residual[:-1], margins.points[working[c > 0]])
        slopes = margins.times(residual[:-1]) + residual[-1] * in_hull
        worst = np.argpartition(slopes, min(batch, count - 1))[:batch]
        working = np.union1d(working[c > 0], worst)
