"""The evidence p(t | α, β) of Bayesian linear regression, and its maximum. PRML 3.5."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array


def log_evidence(alpha: float, beta: float, N: int, E: float, U: Array) -> float:
    """ln p(t | α, β) = (M/2) ln α + (N/2) ln(β/2π) − E(m) − ½ ln |S⁻¹|. PRML (3.86).

    E(m) and the triangular U, with S = UUᵀ, are from `bayesian_regression.posterior`. S⁻¹ is
    the book's A.
    """
    M, half_log_det_S = len(U), float(np.log(U.diagonal()).sum())
    return M / 2 * math.log(alpha) + N / 2 * math.log(beta / (2 * math.pi)) - E + half_log_det_S


def effective_parameters(eigenvalues: Array, alpha: float, beta: float) -> float:
    """γ = Σ λᵢ / (α + λᵢ), where λᵢ = β × `eigenvalues`, those of ΦᵀΦ. PRML (3.91)."""
    return float((eigenvalues / (alpha / beta + eigenvalues)).sum())


def occam_penalty(lambdas: Array, m: Array, alpha: Array | float) -> tuple[Array, Array]:
    """The two parts of ln p(t | m) − ln p(t), along each eigenvector of βΦᵀΦ.

    The first is ln(Δw_prior / Δw_posterior), as in PRML (3.71). The second is for how far out in
    the prior m lies. `lambdas` are the eigenvalues, and `m` is in the eigenvectors' axes.
    """
    return np.log1p(lambdas / alpha) / 2, alpha * m**2 / 2


class Spectrum(NamedTuple):
    """All that the evidence needs to know of Φ and t."""

    N: int
    eigenvalues: Array  # of ΦᵀΦ, the largest first
    explained: Array  # the part of ‖t‖² along each one's direction
    unexplained: float  # the rest of ‖t‖²

    def shrinkage(self, lam: Array) -> Array:
        """The share of the least-squares weight that the prior takes away, where λ = α/β.

        It has a row a direction and a column a λ.
        """
        return lam / (lam + self.eigenvalues[:, None])

    def squared_error(self, lam: Array) -> Array:
        """‖t − Φm‖² at each λ."""
        return self.explained @ self.shrinkage(lam) ** 2 + self.unexplained


def maximise(
    spectrum: Spectrum, alpha: float | None, beta: float | None, max_alpha: float, max_beta: float
) -> tuple[float, float]:
    """The α and β of greatest evidence. One that is given is held.

    The evidence can have several peaks, and PRML's fixed-point iteration (3.92) may climb the
    wrong one, so this scans the whole range of ln λ, where λ = α/β.
    """
    if alpha and beta:
        return alpha, beta
    N, eigenvalues, explained, unexplained = spectrum

    def best_beta(lam: Any, squares: Any) -> Any:
        """For one λ or an array of them. `squares` is ‖t − Φm‖² + λ‖m‖², which is 2E(m)/β."""
        if beta or alpha:
            return beta or alpha / lam
        return np.minimum(N / squares, np.minimum(max_alpha / lam, max_beta))

    def twice_log_evidence(log_lam: Array) -> Array:
        """(3.86) in terms of the eigenvalues, less a constant."""
        lam = np.exp(log_lam)
        shrinkage = spectrum.shrinkage(lam)
        squares = explained @ shrinkage + unexplained
        betas = best_beta(lam, squares)
        return N * np.log(betas) - betas * squares + np.log(shrinkage).sum(axis=0)

    if alpha:
        low = math.log(alpha / max_beta)
        high = low + 80  # β then falls by a factor of 10³⁵
    else:
        high = math.log(max_alpha / (beta or max_beta / 1e16))
        # No direction wants λ below its eigenvalue over β‖t‖².
        low = min(high, math.log(min(each for each in eigenvalues.tolist() if each > 1e-200)))
        low -= 3 + math.log1p((beta or max_beta) * sum(explained.tolist()))
    if not math.isfinite(high - low):
        raise OverflowError("ΦᵀΦ is too large to scan")
    lam = math.exp(_grid_maximum(twice_log_evidence, low, high))
    result = float(best_beta(lam, explained @ (lam / (lam + eigenvalues)) + unexplained))
    return alpha or result * lam, result


def best_betas(spectrum: Spectrum, alphas: Array, max_beta: float) -> Array:
    """The β of greatest evidence at each α: what `maximise` finds, for them all at once."""
    N, _, explained, unexplained = spectrum
    # The best β is at least that of m = 0, less what the weights use up.
    min_beta = min(0.01 / (explained.sum() + unexplained or 1.0), max_beta / 2)
    low, high = np.log([alphas.min() / max_beta, alphas.max() / min_beta])
    lam = np.exp(np.arange(low, high, 0.25))
    shrinkage, betas = spectrum.shrinkage(lam), alphas[:, None] / lam
    squares = explained @ shrinkage + unexplained
    # (3.86), less a constant for each α. A row is one α, along which the scan varies β.
    twice_log_evidence = np.log(shrinkage).sum(axis=0) - N * np.log(lam) - betas * squares
    twice_log_evidence[betas > 1.3 * max_beta] = -np.inf
    beta = alphas / lam[twice_log_evidence.argmax(axis=1)]
    for _ in range(8):  # 1/β = ‖t − Φm‖² / (N − γ), PRML (3.95), climbs the peak that was found
        spare = N - len(explained) + spectrum.shrinkage(alphas / beta).sum(axis=0)
        beta = np.fmin(np.fmax(spare / spectrum.squared_error(alphas / beta), min_beta), max_beta)
    return beta


_FINE_GRID = np.arange(-65.0, 66.0)


def _grid_maximum(f: Callable[[Array], Array], low: float, high: float) -> float:
    """Where f is greatest: on a grid, then on a finer one, then on a parabola.

    Two calls on arrays take a tenth of the time of a scalar minimiser's many calls.
    """
    spacing = 0.25
    places = np.arange(high, low - spacing, -spacing)
    best = float(places[f(places).argmax()])
    spacing /= 64
    places = best + spacing * _FINE_GRID
    if not low + 0.3 < best < high - 0.3:
        places = places.clip(low, high)
    values = f(places)
    at = 1 + int(values[1:-1].argmax())
    left, middle, right = values[at - 1 : at + 2].tolist()
    best, curvature = float(places[at]), 2 * middle - left - right
    if low + spacing <= best <= high - spacing and middle >= max(left, right) and curvature > 0:
        return best + spacing * (right - left) / (2 * curvature)
    return best
