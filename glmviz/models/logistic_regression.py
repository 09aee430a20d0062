"""Logistic regression: p(y = 1 | x) = σ(θᵀφ). PRML 4.3.2.

It is the GLM of the Bernoulli family, so `glm` has its gradient Σ (h − y) φ and its Newton step.
"""

import math

import numpy as np

from glmviz.numerics.arrays import Array


def sigmoid(z: Array) -> Array:
    """σ(z) = 1 / (1 + exp(−z)). PRML (4.59)."""
    return 1 / (1 + np.exp(-z))


def moderated(z: Array, variance: Array) -> Array:
    """The score whose σ is the mean of σ over N(z, variance), to within 0.001.

    PRML (4.153) is z κ, which is out by up to 0.018. The correction is fitted to that error.
    """
    kappa2 = 1 / (1 + math.pi / 8 * variance)
    correction = kappa2 * kappa2 * (1 - kappa2)
    return z * np.sqrt(np.fmin(kappa2 - 0.189 * correction + 0.0385 * correction * (z * z), 1))
