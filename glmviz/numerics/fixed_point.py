"""Damped fixed-point iteration, with Anderson's acceleration near the end."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array

TOLERANCE = 1e-4  # on the error, in the residual's units
NEAR = 0.5  # a residual this short is near enough to linear to extrapolate
MEMORY = 6  # earlier steps that an extrapolation mixes
MIN_DAMPING = 0.02
MAX_STEPS = 300


def solve(update: Callable[[Array], tuple[Array, Array]], x: Array, patience: int) -> Array:
    """The x at which `update` asks for no change, or an ArithmeticError.

    `update` returns the change, and the same in units in which 1 is large: the residual.
    The search fails if that has not halved in `patience` steps.
    """
    targets: list[Array] = []
    residuals: list[Array] = []
    damping, slowest, last, safe = 1.0, 0.05, None, x
    milestone, deadline = np.inf, patience
    for number in range(MAX_STEPS):
        checkpoint()
        size, rate = np.inf, 0.0
        with suppress(np.linalg.LinAlgError):
            change, residual = update(x)
            size = float(np.linalg.norm(residual))
        if x is not safe and not size < 2 * np.linalg.norm(residuals[-1]):
            x, targets, residuals = safe, [], []  # the extrapolation went too far
            continue
        if size < milestone / 2:
            milestone, deadline = size, number + patience
        if not np.isfinite(size) or number > deadline:
            break
        if last is not None:
            rate = size / float(np.linalg.norm(last))
            if rate > 0.7 and np.vdot(residual, last) < 0:  # it oscillates
                damping = max(0.6 * damping, MIN_DAMPING)
            else:
                damping = min(1.1 * damping, 1.0)
        # The error left after this step is about the residual times the rate of convergence.
        slowest = min(max(slowest, rate), 1.0)
        if size * (1.0 if last is None else slowest) < TOLERANCE:
            return x + change
        if size > NEAR:
            damping, targets, residuals = min(damping, 0.5), [], []
        last = residual
        x = safe = x + damping * change
        if size < NEAR:
            targets, residuals = [*targets[-MEMORY:], x], [*residuals[-MEMORY:], residual.ravel()]
            if len(targets) > 1:
                x = _extrapolated(np.array(targets), np.array(residuals))
    raise ArithmeticError("the iteration did not converge")


def _extrapolated(targets: Array, residuals: Array) -> Array:
    """The mixture of the steps' targets whose mixture of residuals is shortest."""
    gram = residuals @ residuals.T
    gram.flat[:: len(gram) + 1] *= 1 + 1e-4  # or nearly parallel residuals would get huge shares
    shares = np.linalg.solve(gram, np.ones(len(gram)))
    return (shares / shares.sum() @ targets.reshape(len(shares), -1)).reshape(targets.shape[1:])
