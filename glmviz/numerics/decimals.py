"""Arrays of decimals, for arithmetic in hundreds of digits."""

from decimal import Decimal

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array


def exactly(doubles: Array) -> Array:
    """The same numbers, as decimals."""
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(doubles))


def solve_positive_definite(matrix: Array, b: Array) -> Array:
    """Gaussian elimination, in place. A positive definite matrix needs no pivoting."""
    checkpoint()
    for k in range(len(b)):
        shares = matrix[k, k + 1 :] / matrix[k, k]
        b[k + 1 :] -= shares * b[k]
        for row, share in enumerate(shares, start=k + 1):
            matrix[row, row:] -= share * matrix[k, row:]
    for k in reversed(range(len(b))):
        b[k] = (b[k] - matrix[k, k + 1 :] @ b[k + 1 :]) / matrix[k, k]
    return b
