"""A matrix's row space and null space, from its singular value decomposition."""

from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array


class Subspaces(NamedTuple):
    """For A = UΣVᵀ. The pseudo-inverse A⁺ is row_space @ column_space.T."""

    row_space: Array  # VΣ⁻¹, with a column for each singular value that is not zero
    null_space: Array  # A @ null_space = 0
    column_space: Array  # U, which is A @ row_space

    @classmethod
    def of(cls, A: Array) -> "Subspaces":
        U, singular, Vt = np.linalg.svd(A, full_matrices=len(A) <= A.shape[1])
        rank = np.count_nonzero(singular > 1e-12 * singular[0])
        return cls(Vt[:rank].T / singular[:rank], Vt[rank:].T, U[:, :rank])


def minimum_norm(x: Array, null_space: Array, L: Array) -> Array:
    """x, moved within the null space to where ‖Lx‖ is least. `x` may have several rows."""
    moves = L @ null_space
    sizes = np.linalg.norm(moves, axis=0) + 1e-300
    if not np.isfinite(sizes).all():  # LAPACK would print a complaint of its own
        raise OverflowError("the weights are too large to compare")
    move = np.linalg.lstsq(moves / sizes, L @ x.T, rcond=1e-13)[0]
    return x - (null_space / sizes @ move).T
