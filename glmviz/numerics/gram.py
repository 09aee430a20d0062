"""Weighted Gram matrices, summed in blocks that fit the processor's cache."""

from functools import cache

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array

CACHE = 50_000  # numbers that the processor keeps close at hand
WIDE = 12  # columns; past this, it pays to let BLAS see that the product is symmetric
MANY_ROWS = 10  # of weights; from this many, it pays to multiply the columns of Φ only once


def weighted_gram(design: Array, weights: Array) -> Array:
    """Φᵀ diag(weights) Φ, for one row of weights or for each of several."""
    if weights.ndim > 1 and len(weights) >= MANY_ROWS:
        return _many_grams(design, weights)
    rows = max(CACHE * len(design) // (weights.size * design.shape[1] or 1), 128, design.shape[1])
    if len(design) <= rows:
        is_large = design.shape[1] > WIDE and len(design) >= 128
        if is_large and weights.ndim == 1 and weights.min() >= 0:
            rooted = design.T * np.sqrt(weights)
            return rooted @ rooted.T
        return (design.T * weights[..., None, :]) @ design
    gram = weighted_gram(design[:0], weights[..., :0])
    for at in range(0, len(design), rows):
        checkpoint()
        gram += weighted_gram(design[at : at + rows], weights[..., at : at + rows])
    return gram


def _many_grams(design: Array, weights: Array) -> Array:
    size = design.shape[1]
    grams, rows = np.zeros((size, size, len(weights))), CACHE // size
    for at in range(0, len(design), rows):
        checkpoint()
        columns, some = design[at : at + rows].T, weights[:, at : at + rows].T
        for i, column in enumerate(columns):
            grams[i, i:] += (columns[i:] * column) @ some
    for i in range(size):
        grams[i:, i] = grams[i, i:]
    return grams.transpose(2, 0, 1)


def block_gram(design: Array, matrices: Array) -> Array:
    """Σ matrix ⊗ φφᵀ, with a symmetric matrix for each point."""
    (j, k, places), size = upper_pairs(matrices.shape[1]), design.shape[1]
    grams = weighted_gram(design, matrices[:, j, k].T)
    return grams[places].swapaxes(1, 2).reshape(len(places) * size, -1)


@cache
def upper_pairs(size: int) -> tuple[Array, Array, Array]:
    """The rows j and columns k ≥ j of a symmetric matrix, and each entry's place among those."""
    j, k = np.triu_indices(size)
    places = np.empty((size, size), np.intp)
    places[j, k] = places[k, j] = np.arange(len(j))
    return j, k, places


def cholesky_r(gram: Array) -> Array | None:
    """R of A's QR factorisation, from AᵀA; or None if that would lose more than five digits."""
    try:
        R = np.linalg.cholesky(gram).T
        # The loss is the square of the condition number, once each column has length 1.
        inverse = np.linalg.inv(R / np.sqrt(gram.diagonal()))
    except np.linalg.LinAlgError:
        return None
    return R if np.vdot(inverse, inverse) < 1e5 else None
