"""A second try for fits that one far point, such as a typing slip, has made ill conditioned.

A polynomial's score can be 10²⁰ at such a point and near 1 at the others, and no one set of
coordinates holds both to enough digits. But all that a far class label or zero count asks is that
its score has the right sign, and a shorter copy of its row of Φ asks the same. So this fits with
shorter rows, in coordinates that suit the other points, and checks the far points' margins.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glmviz.fitting import Fit
from glmviz.fitting.problem import MAX_ROW_RATIO, Problem
from glmviz.models.bases import Basis, Features
from glmviz.numerics.arrays import Array

FAR = 10  # times the distance from the median within which most points lie
SAFE_MARGIN = 10  # a margin at which a point's loss is too small to matter


def refit(result: Fit, solve: Callable[[Problem], Fit]) -> Fit:
    """`result`, or a sounder fit if it has far points."""
    model, data = result.model, result.data
    if result.status == "ok" and isinstance(result.features, Basis) and model.power == 2:
        return result
    may_be_far = data.classes > 1 or (model.family is not None and model.family.is_count)
    if not (may_be_far and model.has_likelihood and len(data)):
        return result
    problem = marked(result.problem)
    if problem.far is None:
        return result
    if _lengths(problem, problem.basis.conditioned(problem.near_inputs)).max() < 1e3:
        return result
    second = replace(solve(problem), problem=result.problem)
    shortened_by = _lengths(problem, second.features) / MAX_ROW_RATIO
    is_safe = (shortened_by <= 1) | (_margins(second) > SAFE_MARGIN * shortened_by)
    if second.status == "ok" and is_safe.all():
        return second
    is_rounding = result.status == "ok" and np.abs(result.coefficients).max() > 1e13
    return result.if_converged(not is_rounding)


def marked(problem: Problem) -> Problem:
    """With its far labels or far zero counts marked, if it has any."""
    data = problem.data
    far = np.any([_is_far(axis) for axis in data.X.T], axis=0)
    far &= problem.model.is_classifier | (data.y == 0)
    return replace(problem, far=far) if far.any() and not far.all() else problem


def _lengths(problem: Problem, features: Features) -> Array:
    """Of each row of Φ, over the longest of the near points'."""
    lengths = np.abs(features.design(problem.data.X)).max(axis=1)
    return lengths / np.abs(features.design(problem.near_inputs)).max()


def _is_far(x: Array) -> Array:
    distances = np.abs(x - np.sort(x)[len(x) // 2])
    return distances > FAR * np.sort(distances)[(len(x) - 1) * 3 // 4]


def _margins(fit: Fit) -> Array:
    """How far each point's score lies on the side where its loss dies away."""
    z, y = fit.scores(fit.data.X), fit.data.y
    if not fit.model.is_classifier:
        return np.where(y == 0, -z, 0.0)
    if z.ndim == 1:
        return np.where(y == 1, z, -z)
    is_own = np.arange(len(z))[:, None] == y
    return z[y, np.arange(len(y))] - np.where(is_own, -np.inf, z).max(axis=0)
