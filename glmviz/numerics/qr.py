"""The QR factorisation, which keeps the digits that the normal equations would lose."""

from functools import cache

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import CACHE

BLOCK = 2048  # rows worked on at a time
SLAB = 8000  # numbers; past this LAPACK calls on threads, which stall on a busy machine


def qr_r(matrix: Array) -> Array:
    """R of the QR factorisation: square, with RᵀR = matrixᵀ matrix and no negative diagonal."""
    rows, columns = matrix.shape
    # A fit of a block of points or more holds BLAS to one thread, and needs only to stay in cache.
    height = (SLAB if rows < BLOCK else CACHE) // columns
    if height < rows <= 4 * BLOCK and height > 4 * columns:
        # R of some rows can stand for them. So factorise every slab in one call.
        slabs, spare = divmod(rows, height)
        stack = matrix[spare:].T.reshape(columns, slabs, height).transpose(1, 2, 0)
        corners = np.linalg.qr(stack, mode="raw")[0][..., :columns].mT * _upper(columns)
        return qr_r(np.vstack([matrix[:spare], *corners]))
    if rows > 4 * BLOCK:
        checkpoint()
        return qr_r(np.vstack([qr_r(half) for half in np.array_split(matrix, 2)]))
    if rows < columns:
        matrix = np.vstack([matrix, np.zeros((columns - rows, columns))])
    # The raw form holds R in one corner. Masking it here is much quicker than mode="r".
    factor = np.linalg.qr(matrix, mode="raw")[0].T[:columns] * _upper(columns)
    return factor * np.copysign(1.0, factor.diagonal())[:, None]


@cache
def _upper(size: int) -> Array:
    return np.triu(np.ones((size, size)))


def capped_rows(design: Array, most: float = 1e3) -> Array:
    """With each row that has an entry past `most` scaled down to that."""
    if max(design.max(initial=0.0), -design.min(initial=0.0)) <= most:
        return design
    return design / np.maximum(np.abs(design).max(axis=1, keepdims=True) / most, 1.0)


def augmented_r(A: Array, b: Array, rows: Array) -> Array:
    """R of [A b] with `rows` added below A, and zeros below b."""
    stacked = np.zeros((len(A) + len(rows), A.shape[1] + 1), order="F")
    stacked[: len(A), :-1], stacked[: len(A), -1], stacked[len(A) :, :-1] = A, b, rows
    return qr_r(stacked)
