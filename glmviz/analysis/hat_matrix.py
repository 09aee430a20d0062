"""The hat matrix H = Φ (ΦᵀΦ + C)⁻¹ Φᵀ, which takes the targets to the fitted values.

C is the penalty's curvature at the fitted weights. H is N × N, so it is never built. Where rows
have weights, each row of Φ is times the root of its own; in a GLM, of its Fisher information.
"""

from typing import NamedTuple

import numpy as np

from glmviz.fitting import Fit
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r
from glmviz.numerics.subspaces import Subspaces

RIGID = 1e100  # a curvature that holds a weight at zero


class HatMatrix(NamedTuple):
    effective_parameters: float  # its trace; with no penalty, the rank of Φ
    inverse_factor: Array  # (ΦᵀΦ + C)⁻¹ = inverse_factor @ inverse_factor.T
    null_space: Array = np.empty((0, 0))  # of an unpenalised Φ: what the points leave free

    def leverage(self, design: Array) -> Array:
        """φᵀ(ΦᵀΦ + C)⁻¹φ for each row φ: the fitted value's variance, over the noise's."""
        parts = design @ self.inverse_factor
        return np.einsum("ij,ij->i", parts, parts)

    def is_estimable(self, design: Array) -> Array:
        """True at each row φ where all the equally good fits have the same φᵀw."""
        return np.abs(design @ self.null_space).max(axis=1) <= 1e-8 * np.abs(design).max(axis=1)


def hat_matrix(fit: Fit, factor: Array) -> HatMatrix:
    """The fit's hat matrix. `factor` is R of Φ's QR factorisation."""
    if fit.covariance_factor is not None and fit.beta is not None:  # S = (ΦᵀΦ + (α/β) I)⁻¹ / β
        inverse = fit.beta**0.5 * fit.covariance_factor
    elif not fit.model.penalty.lam:
        inverse, null_space, _ = Subspaces.of(factor)
        return HatMatrix(inverse.shape[1], inverse, null_space)
    else:
        rows = np.sqrt(penalty_curvature(fit))[:, None] * fit.features.weights_matrix()
        upper = qr_r(np.vstack([rows, factor]))
        # Curvatures differ by many powers of ten, which must not be taken for a loss of rank.
        sizes = np.abs(upper).max(axis=0) + 1e-300
        inverse = Subspaces.of(upper / sizes).row_space / sizes[:, None]
    if fit.model.power <= 1:
        return HatMatrix(int(np.count_nonzero(fit.weights)), inverse)
    return HatMatrix(float(np.square(factor @ inverse).sum()), inverse)


def penalty_curvature(fit: Fit) -> Array:
    """The diagonal of C. For q ≤ 1, the weights that are not zero count as free."""
    penalty, sizes = fit.model.penalty, np.abs(fit.weights).ravel()
    strengths = penalty.strengths(fit.features.size, len(sizes) // fit.features.size)
    if penalty.q <= 1:
        return np.where((sizes == 0) & (strengths > 0), RIGID, 0.0)
    return penalty.curvature(np.maximum(sizes, 1 / RIGID), strengths)
