"""Least squares: the w that minimises E_D = ½ Σ (t − wᵀφ)². PRML 3.1.1."""

from glmviz.numerics.arrays import Array
from glmviz.numerics.subspaces import Subspaces


def least_squares(Phi: Array, t: Array) -> tuple[Array, Array]:
    """w = (ΦᵀΦ)⁻¹Φᵀt = Φ⁺t, PRML (3.15); and the null space of Φ, as columns.

    Adding any vector of the null space to w gives an equally good fit.
    """
    # With the SVD Φ = UΣVᵀ, Φ⁺ = VΣ⁻¹Uᵀ. Forming ΦᵀΦ would lose twice as many digits.
    V_over_sigma, null_space, U = Subspaces.of(Phi)  # np.linalg.svd, less any zero σ
    return V_over_sigma @ (U.T @ t), null_space
