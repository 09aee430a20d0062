"""The penalty (λ/2) Σ |wⱼ|^q. PRML (3.29). A Gaussian prior is the case q = 2, λ = α."""

from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array


class Penalty(NamedTuple):
    lam: float
    q: float = 2.0
    free_intercept: bool = True

    def strengths(self, size: int, rows: int = 1) -> Array:
        """Each weight's λ, for `rows` rows of `size` weights laid end to end."""
        strengths = np.full(rows * size, self.lam)
        if self.free_intercept:
            strengths[::size] = 0.0
        return strengths

    def penalised_rows(self, weights_matrix: Array) -> Array:
        """L, where the penalty acts on Lc and the coefficients c have weights_matrix @ c."""
        return weights_matrix[int(self.free_intercept) :]

    def value(self, w: Array, strengths: Array) -> float:
        return float(strengths @ np.abs(w) ** self.q) / 2

    def gradient(self, w: Array, strengths: Array) -> Array:
        """Taken as 0 at w = 0, where for q ≤ 1 there is none."""
        if self.q == 2:
            return strengths * w
        if self.q < 1:  # the slope soars near 0, so a weight that is next to nothing counts as 0
            w = np.where(np.abs(w) < 1e-8 * np.abs(w).max(), 0.0, w)
        size = np.where(w == 0, 1.0, np.abs(w))
        return strengths * (self.q / 2) * np.sign(w) * size ** (self.q - 1)

    def tangents(self, w: Array, strengths: Array) -> Array:
        """The slope in |w|. For q ≤ 1 the penalty lies under it, so a lasso can bound it."""
        return strengths * self.q / 2 * np.maximum(np.abs(w), 1e-100) ** (self.q - 1)

    def curvature(self, size: Array, strengths: Array) -> Array:
        """The second derivative at |w| = size."""
        return strengths * (self.q * (self.q - 1) / 2) * size ** (self.q - 2)
