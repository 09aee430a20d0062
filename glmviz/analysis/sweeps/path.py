"""The regularisation path: the weights and the errors as the penalty, or the prior, tightens."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps import SweepParameter, error_of, rmse_from_r, train_and_test
from glmviz.checkpoints import report
from glmviz.fitting import Data, Fit, Problem, solver
from glmviz.fitting.condensed import condensed
from glmviz.fitting.linear_fit import svd_strength
from glmviz.fitting.qr_cache import reduce_points
from glmviz.models.ridge import RidgePath
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene

HALVINGS = 3  # of each step in which a weight reaches 0, so that the corner is drawn in its place


class Path(NamedTuple):
    parameter: SweepParameter
    places: Array  # rising. While the path is partial, the weakest penalties are missing
    weights: Array  # a row a place; with classes, their weights end to end
    train: Array
    test: Array


def path(scene: Scene, parameter: SweepParameter) -> Path:
    problem, test = train_and_test(scene)
    if _is_svd_sound(problem, parameter):
        return Path(parameter, *_by_one_svd(problem, test, parameter))
    test = condensed(replace(problem, data=test))
    rows: dict[float, tuple[Array, float, float]] = {}

    def so_far() -> Path:
        places = sorted(rows)
        weights, train, tested = map(np.array, zip(*map(rows.__getitem__, places), strict=True))
        return Path(parameter, np.array(places), weights, train, tested)

    for share, place, fit in _fits(problem, parameter):
        rows[place] = fit.weights.ravel(), error_of(fit, fit.data), error_of(fit, test)
        report(path, share, so_far)
    return so_far()


def _fits(problem: Problem, parameter: SweepParameter) -> Iterator[tuple[float, float, Fit]]:
    """Each place and its fit, after the share of the work that is then done."""
    is_sparse = problem.model.power <= 1
    passes = 1 + HALVINGS * is_sparse
    # From the strongest penalty down: that fit is the easiest, and each starts the next.
    places = parameter.places(2 if is_sparse else 1)[::-1].tolist()
    fits: dict[float, Fit] = {}
    for number in range(passes):
        for k, place in enumerate(places):
            stronger = min((known for known in fits if known > place), default=None)
            start = None if stronger is None else fits[stronger]
            fits[place] = solver.fit(parameter.problem_at(problem, place), start)
            yield (number + (k + 1) / len(places)) / passes, place, fits[place]
        zeros = {place: fit.weights == 0 for place, fit in sorted(fits.items(), reverse=True)}
        places = [(a + b) / 2 for a, b in pairwise(zeros) if (zeros[a] != zeros[b]).any()]


def _is_svd_sound(problem: Problem, parameter: SweepParameter) -> bool:
    """Whether one SVD gives the whole path: λ covers its rounding, or Φ is far from singular."""
    weakest, frame, X = (
        parameter.model_at(problem.model, parameter.low),
        problem.frame,
        problem.data.X,
    )
    if svd_strength(weakest, frame, X):
        return True
    if not (weakest.has_penalty and svd_strength(weakest.replace(lam=1.0), frame, X)):
        return False
    Phi = reduce_points(problem, problem.basis).Phi
    return len(X) >= Phi.shape[1] and bool(np.linalg.cond(Phi) < 1e9)


def _by_one_svd(
    problem: Problem, test: Data, parameter: SweepParameter
) -> tuple[Array, Array, Array, Array]:
    model, basis, places = problem.model, problem.basis, parameter.places(2)
    factor = reduce_points(problem, basis).R
    lams = np.exp(places) / (model.beta if model.has_posterior and model.beta else 1.0)
    weights = RidgePath(factor, model.has_penalty and model.penalty.free_intercept).weights(lams)
    train = rmse_from_r(problem, basis, weights)
    return places, weights, train, rmse_from_r(replace(problem, data=test), basis, weights)
