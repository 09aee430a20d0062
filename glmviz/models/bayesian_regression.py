"""Bayesian linear regression, with the prior w ~ N(0, α⁻¹I) and noise of precision β. PRML 3.3."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.models import ridge
from glmviz.numerics.arrays import Array
from glmviz.numerics.triangular import back_substitute


class Posterior(NamedTuple):
    """p(w | t) = N(m, S), where m and S are the book's m_N and S_N. PRML (3.49)."""

    m: Array
    U: Array  # upper triangular, with S = UUᵀ
    E: float  # E(m) = (β/2) ‖t − Φm‖² + (α/2) mᵀm, which the evidence needs. PRML (3.82)


def posterior(Phi: Array, t: Array, alpha: float, beta: float, L: Array | None = None) -> Posterior:
    """m = βSΦᵀt and S⁻¹ = αI + βΦᵀΦ. PRML (3.53) and (3.54). Given `L`, the prior is on Lw."""
    # This is ridge at λ = α/β: with RᵀR = λI + ΦᵀΦ and Rᵀb = Φᵀt, S⁻¹ = βRᵀR.
    R, b, squares = ridge.ridge_qr(Phi, t, alpha / beta, L)
    identity_and_b = np.eye(len(R), len(R) + 1)  # so that one solve gives both R⁻¹ and R⁻¹b
    identity_and_b[:, -1] = b
    solved = back_substitute(R, identity_and_b)
    m, U = solved[:, -1], solved[:, :-1] / math.sqrt(beta)  # m = R⁻¹b and U = R⁻¹/√β
    return Posterior(m, U, beta * squares / 2)


def predictive_variance(Phi: Array, U: Array, beta: Array | float) -> Array:
    """σ²(x) = 1/β + φᵀSφ, for each row φ. PRML (3.59)."""
    return 1 / beta + score_variance(Phi, U)


def score_variance(Phi: Array, U: Array) -> Array:
    """φᵀSφ for each row φ, where S = UUᵀ: the posterior variance of wᵀφ."""
    Ut_phi = U.T @ Phi.T
    return np.einsum("ij,ij->j", Ut_phi, Ut_phi)
