"""Non-negative least squares: min ‖Ac − b‖ over c ≥ 0, by Lawson and Hanson's active set."""

import numpy as np

from glmviz.models.active_set import LargeActiveSet
from glmviz.models.data import Array
from glmviz.pause import checkpoint

SMALL = 128  # rows. SciPy is quickest, but every other thread waits until it has finished


def nnls(A: Array, b: Array, start: Array) -> Array:
    """`start` is zeros, or the answer to an earlier problem on some of the same columns."""
    if len(b) > SMALL:
        return step_by_step(A, b, start)
    import scipy.optimize

    return scipy.optimize.nnls(A, b, maxiter=50 * len(start) + 100)[0]


def step_by_step(A: Array, b: Array, start: Array) -> Array:
    """Columns come into use one at a time, with a checkpoint between."""
    c, active = start.copy(), LargeActiveSet(A, b, np.flatnonzero(start))
    for _ in range(50 * len(c) + 100):
        checkpoint()
        used = active.used
        is_new = len(used) and not c[used[-1]]
        first = active.walk_toward(active.best(np.zeros(len(used))), c, np.ones(len(used)))
        if first is not None:
            np.maximum(c, 0.0, out=c)
            if is_new and first == len(used) - 1:
                break  # it was admitted on a rounding error
            active.drop(first)
            continue
        # Admit the column that the residual pulls on hardest.
        residual = active.residual()
        pulls, size = residual @ A, np.linalg.norm(residual)
        pulls[used] = 0.0
        if size <= 1e-15 * np.linalg.norm(b) or pulls.max() <= 1e-14 * size:
            break
        active.admit(int(pulls.argmax()))
    return c
