"""Ridge regression: the w that minimises ½ Σ (t − wᵀφ)² + (λ/2) wᵀw. PRML 3.1.4."""

import math

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import augmented_r
from glmviz.numerics.triangular import back_substitute


def ridge(Phi: Array, t: Array, lam: float, L: Array | None = None) -> Array:
    """w = (λI + ΦᵀΦ)⁻¹Φᵀt. PRML (3.28).

    Given `L`, the penalty is on Lw: the identity without its first row leaves w₀ free.
    """
    R, b, _ = ridge_qr(Phi, t, lam, L)
    return back_substitute(R, b)


def ridge_qr(Phi: Array, t: Array, lam: float, L: Array | None) -> tuple[Array, Array, float]:
    """R, b and the least ‖Φw − t‖² + λ‖w‖². R is triangular, with RᵀR = λI + ΦᵀΦ and Rᵀb = Φᵀt.

    Given `L`, read λLᵀL for λI.
    """
    # λ‖w‖² is the squared error of M more points, whose rows of Φ are √λ I and whose t are 0.
    # So ridge is least squares on those, which QR solves without ever forming ΦᵀΦ.
    factor = augmented_r(Phi, t, math.sqrt(lam) * (np.eye(Phi.shape[1]) if L is None else L))
    residual = float(factor[-1, -1])
    return factor[:-1, :-1], factor[:-1, -1], residual * residual


class RidgePath:
    """Ridge at every λ from one SVD Φ = UΣVᵀ: w = V diag(σ / (σ² + λ)) Uᵀt.

    `Phi_t` is [Φ t], for one data set or a stack of them.
    """

    def __init__(self, Phi_t: Array, free_intercept: bool) -> None:
        self.free_intercept = free_intercept
        if free_intercept:  # centre every other column, by taking φ₀'s share out of it
            ones, Phi_t = Phi_t[..., :1], Phi_t[..., 1:]
            self.means = (ones * Phi_t).sum(axis=-2) / (ones * ones).sum(axis=-2)
            Phi_t = Phi_t - ones * self.means[..., None, :]
        U, self.sigma, self.Vt = np.linalg.svd(Phi_t[..., :-1], full_matrices=False)
        self.sigma_Ut_t = self.sigma * (U * Phi_t[..., -1:]).sum(axis=-2)

    def weights(self, lams: Array) -> Array:
        """For each data set, a row a λ."""
        shrunk = self.sigma_Ut_t[..., None, :] / (self.sigma[..., None, :] ** 2 + lams[:, None])
        w = shrunk @ self.Vt
        if not self.free_intercept:
            return w
        w0 = self.means[..., None, -1:] - w @ self.means[..., :-1, None]  # PRML (3.19)
        return np.concatenate([w0, w], axis=-1)
