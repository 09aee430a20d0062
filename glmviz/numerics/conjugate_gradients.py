"""The conjugate gradient method."""

from collections.abc import Callable

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array


def conjugate_gradients(times: Callable[[Array], Array], b: Array) -> Array:
    """H⁻¹b, given the product with H, as accurately as Newton's method can use it."""
    x, residual, direction = np.zeros_like(b), b, b
    size = float(np.vdot(b, b))
    enough = max(size * min(size, 1e-4), 1e-18)
    for _ in range(2 * b.size):
        if size <= enough:
            break
        checkpoint()
        product = times(direction)
        length = size / np.vdot(direction, product)
        x, residual = x + length * direction, residual - length * product
        last, size = size, float(np.vdot(residual, residual))
        direction = residual + size / last * direction
    return x
