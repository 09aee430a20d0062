"""Ridge regression at every λ from one SVD: w = V diag(s / (s² + λ)) Uᵀt."""

import numpy as np

from glmviz.fitting.data import Frame
from glmviz.fitting.model import Model
from glmviz.numerics.arrays import Array


def svd_strength(model: Model, frame: Frame, X: Array) -> float | None:
    """The λ at which `Ridges` gives this model's weights; None if it cannot, or not soundly."""
    if not model.is_quadratic or model.is_unpenalised:
        return None
    lam = model.lam
    if model.has_posterior:
        lam = model.alpha / model.beta if model.alpha and model.beta else 0.0
    # An SVD blurs the small singular values by a share of the largest. λ must drown that blur.
    return lam if lam > 1e-12 and model.basis_on(frame).is_bounded_on(X) else None


class Ridges:
    """For one data set or a stack of them.

    `rows` is [Φ t] or its triangle. `svd_strength` says when this is sound.
    """

    def __init__(self, rows: Array, model: Model) -> None:
        self.is_free = model.has_penalty and model.penalty.free_intercept
        if self.is_free:
            # Take φ₀'s share out of every other column: for [Φ t] itself, that is centring.
            ones, rows = rows[..., :1], rows[..., 1:]
            self.means = (ones * rows).sum(axis=-2) / (ones * ones).sum(axis=-2)
            rows = rows - ones * self.means[..., None, :]
        left, self.singular, self.right = np.linalg.svd(rows[..., :-1], full_matrices=False)
        self.negative_gradient = self.singular * (left * rows[..., -1:]).sum(axis=-2)

    def weights(self, lams: Array) -> Array:
        """For each data set, a row a λ."""
        shrunk = self.negative_gradient[..., None, :] / (
            self.singular[..., None, :] ** 2 + lams[:, None]
        )
        w = shrunk @ self.right
        if not self.is_free:
            return w
        offset = self.means[..., None, -1:] - w @ self.means[..., :-1, None]  # PRML (3.19)
        return np.concatenate([offset, w], axis=-1)
