"""The evidence's terms, the weights and the test error at every α. PRML figures 3.16 and 3.17.

At each α the fit is the one that the canvas would show there: a β or a shape that is left to the
evidence is chosen afresh.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.occam.terms import Terms, terms_of
from glmviz.analysis.sweeps import SweepParameter, error_of, rmse_from_r, train_and_test
from glmviz.checkpoints import report
from glmviz.fitting import Data, Fit, Problem, Reason, laplace, precisions, solver
from glmviz.fitting.qr_cache import reduce_points
from glmviz.models import evidence
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene
from glmviz.scene.split import split

ALPHA = SweepParameter("alpha", "α", -69, 69)  # all that the setting allows
FEW = 2000  # points, up to which a GLM is fitted twice in each unit of ln α


class Sweep(NamedTuple):
    parameter: SweepParameter
    places: Array  # ln α
    terms: Terms
    test: Array
    peak: int  # the index of the greatest evidence
    is_at_bound: bool  # the evidence goes on rising past there


def held_beta(fit: Fit) -> float | None:
    """The fit's β, unless the evidence chose it."""
    is_held = fit.model.beta or {Reason.BETA_HELD, Reason.BOTH_HELD} & set(fit.reasons)
    return fit.beta if is_held else None


def sweep_alpha(scene: Scene, beta: float | None, has_test: bool = True) -> Sweep:
    """`beta` is linear regression's, if it is held."""
    problem, test = train_and_test(scene) if has_test else (split(scene).problem, None)
    if problem.model.is_linear_regression:
        return _by_one_svd(problem, test, beta)
    return _by_laplace(problem, test)


def _by_one_svd(problem: Problem, test: Data | None, held: float | None) -> Sweep:
    features, data, N = problem.penalised_features(), problem.data, len(problem.data)
    svd = precisions.decompose(features, reduce_points(problem, features).R)
    spectrum = svd.spectrum(N)
    max_alpha, max_beta = precisions.bounds(problem, spectrum)
    best_alpha, best_beta = evidence.maximise(spectrum, None, held, max_alpha, max_beta)
    parameter = _range_about(best_alpha, best_beta * spectrum.eigenvalues)
    places = np.union1d(parameter.places(4), [math.log(best_alpha)])
    peak, alpha = int(places.searchsorted(math.log(best_alpha))), np.exp(places)
    beta = np.full(len(alpha), held) if held else evidence.best_betas(spectrum, alpha, max_beta)
    beta[peak] = best_beta

    lam = alpha / beta
    m, lambdas = svd.mean(lam[:, None]), beta[:, None] * spectrum.eigenvalues  # a row an α
    narrowing, distance = evidence.occam_penalty(lambdas, m, alpha[:, None])
    penalty = (narrowing + distance).sum(axis=1)
    log_likelihood = N / 2 * np.log(beta / (2 * math.pi)) - beta / 2 * spectrum.squared_error(lam)
    if data.weights is not None:  # a row's noise precision is β times its weight
        log_likelihood += np.log(data.weights).sum() / 2
    gamma = (lambdas / (alpha[:, None] + lambdas)).sum(axis=1)
    coefficients = m @ features.along_weights(np.eye(features.size)).dot(svd.V).T
    weights = coefficients @ features.weights_matrix().T
    terms = Terms(log_likelihood - penalty, penalty, gamma, 2 * distance.sum(axis=1), weights)

    errors = np.full(len(places), np.nan)
    if test is not None:
        errors = rmse_from_r(replace(problem, data=test), features, coefficients)
    is_at_bound = best_alpha > max_alpha / 100 or gamma[peak] < 1e-4
    return Sweep(parameter, places, terms, errors, peak, bool(is_at_bound))


def _range_about(best: float, lambdas: Array) -> SweepParameter:
    """Well to each side of the best α, and as far as γ takes to run from the rank of Φ to 0."""
    centre, logs = math.log(best), np.log(lambdas[lambdas > 0])
    low = max(min(min(centre, logs.max()) - 14, logs.min() - 5), centre - 45)
    high = min(max(centre + 10, logs.max() + 10), centre + 45)
    return ALPHA._replace(low=2 * math.floor(low / 2), high=2 * math.ceil(high / 2))


def _by_laplace(problem: Problem, test: Data | None) -> Sweep:
    def fit_at(alpha: float | None, start: Fit | None) -> Fit:
        return solver.at_mode(replace(problem, model=problem.model.replace(alpha=alpha)), start)

    def row(fit: Fit) -> tuple[Terms, float]:
        # The mode's error: Laplace's average of a count can be absurd under a weak prior.
        mode = replace(fit, covariance_factor=None)
        return terms_of(fit), math.nan if test is None else error_of(mode, test)

    low, high = (round(math.log(bound)) for bound in laplace.ALPHAS)
    parameter, best = ALPHA._replace(low=low, high=high), fit_at(None, None)
    is_at_bound = bool({Reason.ALPHA_HIGH, Reason.ALPHA_LOW} & set(best.reasons))
    rows = {(top := math.log(best.alpha or 1.0)): row(best)}

    def so_far() -> Sweep:
        places = sorted(rows)
        terms, errors = zip(*(rows[place] for place in places), strict=True)
        stacked = Terms(*map(np.array, zip(*terms, strict=True)))
        peak = places.index(top)
        return Sweep(parameter, np.array(places), stacked, np.array(errors), peak, is_at_bound)

    # Outward from the peak, where the chart is. On each side, one fit starts the next.
    grid = parameter.places(2 if len(problem.data) <= FEW else 1).tolist()
    places = sorted(set(grid) - {top}, key=lambda place: abs(place - top))
    outermost = {False: best, True: best}
    for k, place in enumerate(places):
        report(sweep_alpha, k / len(places), so_far)
        fit = outermost[place > top] = fit_at(math.exp(place), outermost[place > top])
        rows[place] = row(fit)
    return so_far()
