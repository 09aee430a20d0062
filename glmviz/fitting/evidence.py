"""Choosing α and β by maximum evidence. PRML 3.5.

The evidence can have several peaks, and PRML's fixed-point iteration may climb the wrong one, so
this scans the whole range of ln(α/β) and then closes in.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from glmviz.fitting import messages
from glmviz.fitting.fit import Problem
from glmviz.models.bases import Basis, Features
from glmviz.numerics.arrays import Array

BOUND = 1e10  # on α and β, relative to the size of the targets
WITHOUT_POINTS = (4.0, 100.0)  # α and β in frame units, held while the points cannot set them
# Where the points do not outnumber the weights, the evidence of fewer than 8 swings between pure
# noise and an exact curve as one of them moves, and that of fewer than 10 often finds no noise.
ENOUGH_POINTS, ENOUGH_FOR_LOW_NOISE = 8, 10
ENOUGH_INPUTS = 3  # different x. α is the spread of the weights, and each x shows only one sum
_AROUND = np.arange(-65.0, 66.0)


def best_precisions(
    problem: Problem, features: Features, factor: Array
) -> tuple[float, float, str]:
    """α, β, and a sentence if either is held or met its bound. `factor` is R of [Φ t]."""
    model, points, size = problem.model, len(problem.data), features.size
    unit = (problem.scale.half / problem.frame.vertical.half) ** 2  # 1, except in textbook mode
    usual_alpha, usual_beta = (unit * each for each in WITHOUT_POINTS)
    alpha, beta = model.alpha, model.beta
    if points < ENOUGH_POINTS and points <= size:
        said = messages.too_few_points(None if alpha else usual_alpha, None if beta else usual_beta)
        return alpha or usual_alpha, beta or usual_beta, said
    eigenvalues, shares = _spectrum(features, factor)
    maximise = partial(_maximise, problem, eigenvalues, shares, float(factor[-1, -1]) ** 2)
    held = ""
    if alpha is None and np.count_nonzero(eigenvalues) < min(ENOUGH_INPUTS, size):
        alpha, held = usual_alpha, messages.too_few_inputs(usual_alpha)
    best_alpha, best_beta, bound = maximise(alpha, beta)
    # 1/β = RSS / (N − γ), PRML (3.95), which is 0 / 0 once the weights use up every point.
    gamma = (eigenvalues / (best_alpha / best_beta + eigenvalues)).sum()
    is_doubtful = points < ENOUGH_FOR_LOW_NOISE and points <= size and best_beta > usual_beta
    if beta is None and (is_doubtful or points - gamma < 0.1):
        held = f"{held} {messages.too_few_points(None, usual_beta)}"
        best_alpha, best_beta, bound = maximise(alpha, usual_beta)
    return best_alpha, best_beta, f"{held} {bound}".strip()


def _maximise(
    problem: Problem,
    eigenvalues: Array,
    shares: Array,
    unexplained: float,
    fixed_alpha: float | None,
    fixed_beta: float | None,
) -> tuple[float, float, str]:
    """The α and β of greatest evidence, and a sentence if either met its bound."""
    if fixed_alpha and fixed_beta:
        return fixed_alpha, fixed_beta, ""
    points = len(problem.data)
    column, strengths = eigenvalues[:, None], eigenvalues.tolist()
    explained = sum(shares.tolist())
    target_size = (explained + unexplained) / points if problem.model.textbook else 1.0
    most_beta = BOUND / (target_size or 1.0)
    most_alpha = most_beta * strengths[0] / points

    def beta_at(ratio: Any, misfit: Any) -> Any:
        """The best β for one α/β, or for an array of them."""
        if fixed_beta is not None:
            return fixed_beta
        if fixed_alpha is not None:
            return fixed_alpha / ratio
        return np.minimum(points / misfit, np.minimum(most_alpha / ratio, most_beta))

    def twice_log_evidence(log_ratio: Array) -> Array:
        ratio = np.exp(log_ratio)
        shrinkage = ratio / (ratio + column)
        misfit = shares @ shrinkage + unexplained  # ‖t − Φm‖² + (α/β)‖m‖²
        beta = beta_at(ratio, misfit)
        return points * np.log(beta) - beta * misfit + np.log(shrinkage).sum(axis=0)

    # The range of ln(α/β) to scan.
    if fixed_alpha is not None:
        low = math.log(fixed_alpha / most_beta)
        high = low + 80  # β then falls by a factor of 10³⁵
    else:
        high = math.log(most_alpha / (fixed_beta or most_beta / BOUND / 1e6))
        # No direction wants α/β below its eigenvalue over β‖t‖².
        low = min(high, math.log(min(each for each in strengths if each > 1e-200)))
        low -= 3 + math.log1p((fixed_beta or most_beta) * explained)
    if not math.isfinite(high - low):
        raise OverflowError("ΦᵀΦ is too large to scan")
    ratio = math.exp(_highest(twice_log_evidence, low, high))
    beta = float(beta_at(ratio, shares @ (ratio / (ratio + eigenvalues)) + unexplained))
    alpha = fixed_alpha or beta * ratio
    # The evidence is nearly flat toward a bound, so rounding can stop the search just short.
    alpha_high = fixed_alpha is None and alpha > most_alpha / 100
    beta_high = fixed_beta is None and beta > most_beta / 100
    said = ["", messages.ALPHA_HIGH, messages.BETA_HIGH, messages.BOTH_HIGH]
    return alpha, beta, said[int(alpha_high) + 2 * int(beta_high)]


def _spectrum(features: Features, factor: Array) -> tuple[Array, Array]:
    """The eigenvalues of ΦᵀΦ, and how much of ‖t‖² lies along each one's direction."""
    own = factor[:-1, :-1]
    design = features.along_weights(own)
    left, singular, _ = np.linalg.svd(design)
    if singular[-1] > 1e-5 * singular[0]:
        return singular**2, (factor[:-1, -1] @ left) ** 2
    # With the largest column first, the SVD keeps small values beside huge ones.
    sizes = np.abs(design).max(axis=0)
    order = (-sizes).argsort()
    left, singular, right = np.linalg.svd(design[:, order])
    # Repeated x leave values that are only rounding, which a tiny α would use to fit the noise.
    if isinstance(features, Basis):
        singular[singular < 1e-13 * (np.abs(right) @ sizes[order])] = 0.0
    else:
        singular[np.count_nonzero(own.any(axis=0)) :] = 0.0
    return singular**2, (factor[:-1, -1] @ left) ** 2


def _highest(height: Callable[[Array], Array], low: float, high: float) -> float:
    """Scan, scan again round the best place, and take the top of a parabola through the best."""
    spacing = 0.25
    places = np.arange(high, low - spacing, -spacing)
    best = float(places[height(places).argmax()])
    spacing /= 64
    places = best + spacing * _AROUND
    if not low + 0.3 < best < high - 0.3:
        places = places.clip(low, high)
    heights = height(places)
    at = 1 + int(heights[1:-1].argmax())
    left, middle, right = heights[at - 1 : at + 2].tolist()
    best, bend = float(places[at]), 2 * middle - left - right
    if low + spacing <= best <= high - spacing and middle >= max(left, right) and bend > 0:
        return best + spacing * (right - left) / (2 * bend)
    return best
