"""Damped fixed-point iteration, with Anderson's acceleration near the end."""

from collections.abc import Callable

import numpy as np

from glmviz.models.data import Array
from glmviz.pause import checkpoint

TOLERANCE = 1e-4  # on the length of the residual
NEAR = 0.5  # a residual this short is near enough to linear to extrapolate
MEMORY = 6  # earlier steps that an extrapolation mixes
MAX_STEPS = 300


def solve(update: Callable[[Array], tuple[Array, Array]], x: Array) -> Array:
    """The x at which `update` asks for no change, or an ArithmeticError.

    `update` returns the change, and the same in units in which 1 is large: the residual.
    """
    targets: list[Array] = []
    residuals: list[Array] = []
    damping, last, safe = 1.0, np.inf, x
    for _ in range(MAX_STEPS):
        checkpoint()
        try:
            change, residual = update(x)
        except np.linalg.LinAlgError:
            if x is safe:
                raise
            x, targets, residuals = safe, [], []  # the extrapolation went too far
            continue
        size = float(np.linalg.norm(residual))
        # The error left after this step is about the residual times the rate of convergence.
        if size * (min(max(size / last, 0.05), 1.0) if last < np.inf else 1.0) < TOLERANCE:
            return x + change
        if not np.isfinite(size):
            break
        if size > last:
            damping = 0.5
        if size > 2 * last or size > NEAR:
            targets, residuals = [], []
        last = size
        x = safe = x + (damping if size < NEAR else 0.5) * change
        if size < NEAR:
            targets, residuals = [*targets[-MEMORY:], x], [*residuals[-MEMORY:], residual.ravel()]
            if len(targets) > 1:
                x = _extrapolated(np.array(targets), np.array(residuals))
    raise ArithmeticError("the iteration did not converge")


def _extrapolated(targets: Array, residuals: Array) -> Array:
    """The mixture of the steps' targets whose mixture of residuals is shortest."""
    products = residuals @ residuals.T
    products.flat[:: len(products) + 1] *= 1 + 1e-10
    shares = np.linalg.solve(products, np.ones(len(products)))
    return (shares / shares.sum() @ targets.reshape(len(shares), -1)).reshape(targets.shape[1:])
