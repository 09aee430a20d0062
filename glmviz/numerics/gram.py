"""Weighted Gram matrices, summed in blocks that fit the processor's cache."""

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array

CACHE = 50_000  # numbers that the processor keeps close at hand
WIDE = 12  # columns; past this, it pays to let BLAS see that the product is symmetric


def weighted_gram(design: Array, weights: Array) -> Array:
    """Φᵀ diag(weights) Φ, for one row of weights or for each of several."""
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


def cholesky_r(gram: Array) -> Array | None:
    """R of A's QR factorisation, from AᵀA; or None if that would lose more than five digits."""
    try:
        R = np.linalg.cholesky(gram).T
        # The loss is the square of the condition number, once each column has length 1.
        inverse = np.linalg.inv(R / np.sqrt(gram.diagonal()))
    except np.linalg.LinAlgError:
        return None
    return R if np.vdot(inverse, inverse) < 1e5 else None


def sparse_grams(design: Array, weights: Array) -> Array:
    """`weighted_gram` for each row of weights, without the points that rounding would lose.

    Among many classes, most points are nowhere near the boundary between a given two.
    """
    design = np.ascontiguousarray(design)
    least = 1e-30 / np.maximum(np.einsum("ij,ij->i", design, design), 1.0)  # a long φ counts more
    grams = np.empty((len(weights), design.shape[1], design.shape[1]))
    for gram, row in zip(grams, weights, strict=True):
        checkpoint()
        used = np.flatnonzero(row >= row.max(initial=0.0) * least)
        part = design[used]
        part *= np.sqrt(row[used])[:, None]
        np.matmul(part.T, part, out=gram)
    return grams
