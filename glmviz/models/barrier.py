"""Separation among hundreds of weights, where non-negative least squares takes minutes.

The directions d with Ad > −1 form a bounded region exactly when the likelihood has a maximum.
Newton's method on Σ ln(1 + Ad) either nears the centre of that region, or flies off along a
direction that shrinks no margin.
"""

import numpy as np

from glmviz.models.data import Array
from glmviz.models.linalg import back_substitute, forward_substitute, triangle
from glmviz.models.separation import Margins, Verdict
from glmviz.pause import checkpoint

ENDLESS = 1e11  # a margin this large, while none is below −1, is as good as infinite
MOST_STEPS = 500


def verdict(margins: Margins) -> Verdict:
    slack = np.ones(len(margins.points))  # 1 + Ad
    for _ in range(MOST_STEPS):
        root = _hessian_root(margins, slack)
        step = back_substitute(root, forward_substitute(root, margins.weighed(1 / slack)))
        growth = margins.along(step) / slack
        if growth.max() < 0.9:
            # Then c = (1 − growth) / slack is positive, and Newton's equation says that Aᵀc = 0.
            return "overlapping"
        slack = slack * (1 + _best_length(growth) * growth)
        if slack.min() > 2:
            return "separable"
        if slack.max() > ENDLESS:
            break
    return "touching"


def _best_length(growth: Array) -> float:
    """Where Σ ln(1 + length · growth) peaks, unless that is too near a wall."""
    low, high = 0.0, 0.8 / max(-growth.min(), 0.01)
    for _ in range(10):
        middle = (low + high) / 2
        is_rising = (growth / (1 + middle * growth)).sum() > 0
        low, high = (middle, high) if is_rising else (low, middle)
    return (low + high) / 2


def _hessian_root(margins: Margins, slack: Array) -> Array:
    """The triangle of A, with each row divided by its slack."""
    unit, size = np.eye(margins.classes)[:, 1:], margins.design.shape[1]
    is_mild = slack.max() < 1e7  # so squaring leaves digits to spare
    signs, blocks = [], []
    for (j, k), rows in margins.pairs.items():
        checkpoint()
        part = margins.design[margins.points[rows]] / slack[rows, None]
        signs.append(unit[j] - unit[k])
        blocks.append(part.T @ part if is_mild else triangle(part))
    if is_mild:
        couplings = np.einsum("pj,pk->jkp", signs, signs)
        hessian = np.tensordot(couplings, blocks, 1).swapaxes(1, 2)
        return np.linalg.cholesky(hessian.reshape(unit.shape[1] * size, -1)).T
    return triangle(np.vstack([np.kron(*pair) for pair in zip(signs, blocks, strict=True)]))
