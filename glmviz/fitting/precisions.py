"""Automatic α and β for linear regression: the evidence's, unless the points cannot set them."""

from typing import NamedTuple

import numpy as np

from glmviz.fitting import Problem, Reason
from glmviz.models import evidence
from glmviz.models.bases import Basis, Features
from glmviz.numerics.arrays import Array

BOUND = 1e10  # on α and β, relative to the size of the targets
HELD = (4.0, 100.0)  # α and β in frame units, while the points cannot set them
# Where the points do not outnumber the weights, the evidence of fewer than 8 swings between pure
# noise and an exact curve as one of them moves, and that of fewer than 10 often finds no noise.
ENOUGH_POINTS, ENOUGH_FOR_LOW_NOISE = 8, 10
ENOUGH_FOR_HIGH_NOISE = 4  # points, to show more noise than the held β allows
ENOUGH_INPUTS = 3  # distinct values of x, to estimate α from


class Decomposition(NamedTuple):
    """Φ = UΣVᵀ, which gives the posterior and the evidence at every α and β."""

    sigma: Array
    Ut_t: Array
    V: Array  # the eigenvectors of ΦᵀΦ, as columns, in the axes of `Features.along_weights`
    residual: float  # the length of the part of t that is outside U's span

    def spectrum(self, N: int) -> evidence.Spectrum:
        return evidence.Spectrum(N, self.sigma**2, self.Ut_t**2, self.residual**2)

    def mean(self, lam: Array | float) -> Array:
        """m in the eigenvectors' axes, where λ = α/β. A column of λ gives a row each."""
        return self.sigma * self.Ut_t / (self.sigma**2 + lam)


def lacks_points(points: int, weights: int) -> bool:
    """Whether the points are few, and a curve could pass through them all."""
    return points < ENOUGH_POINTS and points <= weights


def choose(problem: Problem, features: Features, R: Array) -> tuple[float, float, list[Reason]]:
    """α, β, and the reasons if either is held or meets its bound. `R` is that of [Φ t]."""
    model, N, M = problem.model, len(problem.data), features.size
    unit = (problem.scale.half / problem.frame.response.half) ** 2  # 1, except in textbook mode
    held_alpha, held_beta = (unit * each for each in HELD)
    alpha, beta, reasons = model.alpha, model.beta, []
    if lacks_points(N, M) and (beta or N < ENOUGH_FOR_HIGH_NOISE):
        held = Reason.BETA_HELD if alpha else Reason.ALPHA_HELD if beta else Reason.BOTH_HELD
        return alpha or held_alpha, beta or held_beta, [held]
    spectrum = decompose(features, R).spectrum(N)
    eigenvalues, (max_alpha, max_beta) = spectrum.eigenvalues, bounds(problem, spectrum)

    if alpha is None and lacks_points(N, M):
        alpha, reasons = held_alpha, [Reason.ALPHA_HELD]
    elif alpha is None and np.count_nonzero(eigenvalues) < min(ENOUGH_INPUTS, M):
        alpha, reasons = held_alpha, [Reason.TOO_FEW_INPUTS]
    best_alpha, best_beta = evidence.maximise(spectrum, alpha, beta, max_alpha, max_beta)
    # 1/β = RSS / (N − γ), PRML (3.95), which is 0 / 0 once the weights use up every point.
    gamma = evidence.effective_parameters(eigenvalues, best_alpha, best_beta)
    is_doubtful = N < ENOUGH_FOR_LOW_NOISE and N <= M and best_beta > held_beta
    if beta is None and (is_doubtful or N - gamma < 0.1):
        is_both = Reason.ALPHA_HELD in reasons
        beta, reasons = held_beta, [Reason.BOTH_HELD] if is_both else [*reasons, Reason.BETA_HELD]
        best_alpha, best_beta = evidence.maximise(spectrum, alpha, beta, max_alpha, max_beta)

    # The evidence is nearly flat toward a bound, so rounding can stop the search just short.
    if beta is None and best_beta > max_beta / 100:
        is_both = alpha is None and best_alpha > max_alpha / 100
        reasons.append(Reason.BOTH_HIGH if is_both else Reason.BETA_HIGH)
    elif alpha is None and best_alpha > max_alpha / 100:
        reasons.append(Reason.ALPHA_HIGH)
    return best_alpha, best_beta, reasons


def bounds(problem: Problem, spectrum: evidence.Spectrum) -> tuple[float, float]:
    """The largest α and β that the evidence may choose."""
    N, eigenvalues, explained, unexplained = spectrum
    mean_square = (float(explained.sum()) + unexplained) / N if problem.model.textbook else 1.0
    max_beta = BOUND / (mean_square or 1.0)
    return max_beta * float(eigenvalues[0]) / N, max_beta


def decompose(features: Features, R: Array) -> Decomposition:
    """The SVD of Φ, from the R of [Φ t]."""
    own, t, residual = R[:-1, :-1], R[:-1, -1], float(R[-1, -1])
    design = features.along_weights(own)
    left, singular, right = np.linalg.svd(design)
    if singular[-1] > 1e-5 * singular[0]:
        return Decomposition(singular, t @ left, right.T, residual)
    # With the largest column first, the SVD keeps small values beside huge ones.
    sizes = np.abs(design).max(axis=0)
    order = (-sizes).argsort()
    left, singular, right = np.linalg.svd(design[:, order])
    # Repeated x leave values that are only rounding, which a tiny α would use to fit the noise.
    if isinstance(features, Basis):
        singular[singular < 1e-13 * (np.abs(right) @ sizes[order])] = 0.0
    else:
        singular[np.count_nonzero(own.any(axis=0)) :] = 0.0
    return Decomposition(singular, t @ left, right.T[order.argsort()], residual)
