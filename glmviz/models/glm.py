"""Logistic, softmax, Poisson and Gamma regression: one solver, and only the likelihood changes."""

import math
from dataclasses import dataclass, replace

import numpy as np

from glmviz.models import lq, messages, newton, separation
from glmviz.models.bases import Basis, Features
from glmviz.models.data import Array
from glmviz.models.families import GAMMA, POISSON
from glmviz.models.fit import Fit, Problem
from glmviz.models.likelihood import Likelihood, ScalarLikelihood, SoftmaxLikelihood, contrasts
from glmviz.models.linalg import Directions, triangle
from glmviz.models.penalty import Penalty

LIGHT_PENALTIES = (1e-3, 1e-5, 1e-7, 1e-9)  # λ where the likelihood has no maximum
ALL_RIGHT = 0.69  # just under ln 2, the least that one misclassified point costs


def likelihood_of(problem: Problem, design: Array, centred: bool = True) -> Likelihood:
    """`centred` confines softmax weights to those that sum to zero over the classes."""
    if problem.model.family is not None:
        return ScalarLikelihood(problem.model.family, design, problem.targets())
    classes = problem.data.classes
    return SoftmaxLikelihood(
        contrasts(classes) if centred else np.eye(classes), design, problem.data.y
    )


def features_for(problem: Problem) -> Features:
    """A quadratic penalty keeps a fit steady by itself, unless the powers of x are huge."""
    basis = problem.model.basis_on(problem.frame)
    return basis if basis.is_bounded_on(problem.data.x) else basis.steady(problem.data.x)


@dataclass(frozen=True, eq=False, slots=True)
class Solution:
    """An optimum, in the coordinates that Newton's method worked in."""

    likelihood: Likelihood
    bowl: Array
    optimum: newton.Optimum
    axes: Array | None  # coefficients = axes @ each row of θ; None if they are the same

    @property
    def coefficients(self) -> Array:
        weights = self.likelihood.weights(self.optimum.theta)
        return weights if self.axes is None else weights @ self.axes.T


def _start(likelihood: Likelihood, bowl: Array) -> Array:
    """Zero, or a least-squares fit to rough scores if that is better."""
    zero = np.zeros(len(bowl))
    if not isinstance(likelihood, ScalarLikelihood) or not len(likelihood.y):
        return zero
    design, z = likelihood.design, likelihood.family.rough_scores(likelihood.y)
    fitted = np.linalg.solve(design.T @ design + bowl, z @ design)
    if likelihood.family not in (POISSON, GAMMA):
        return fitted  # the loss grows only linearly, so no start is far off
    level = math.log(likelihood.y.mean() + 1e-300) * design.sum(axis=0)
    flat = np.linalg.solve(design.T @ design + bowl, level)

    def height(theta: Array) -> float:
        return likelihood.loss(likelihood.scores(theta)) + float(theta @ bowl @ theta) / 2

    return min(zero, flat, fitted, key=height)


def _optimum(
    likelihood: Likelihood, bowl: Array, warm: Array | None, enough: float = -np.inf
) -> newton.Optimum:
    if warm is not None:
        try:
            found = newton.minimise(likelihood, bowl, warm, 12, enough)
            if found.is_still:
                return found
        except np.linalg.LinAlgError:
            pass  # the old weights overflow at the new points, and the cold start does not
    return newton.minimise(likelihood, bowl, _start(likelihood, bowl), enough=enough)


def solve_ridge(
    likelihood: Likelihood, features: Features, penalty: Penalty, warm: Array | None
) -> Solution:
    """`warm` is coefficients to start from: a short cut to the same, unique, optimum."""
    strengths = penalty.strengths(features.size)
    if isinstance(features, Basis) and penalty.lam > 1e-8 * len(likelihood.y):
        axes, bowl = None, np.diag(strengths)
    else:
        # Too weak a penalty to keep the Hessian healthy: work along axes that make it round.
        rows = np.sqrt(strengths)[:, None] * features.to_weights()
        upper = triangle(np.vstack([triangle(likelihood.design), rows]))
        axes = np.linalg.inv(upper)
        likelihood = likelihood.on((axes.T @ likelihood.design.T).T)
        bowl = (rows @ axes).T @ (rows @ axes)
        warm = None if warm is None else warm @ upper.T
    bowl = likelihood.each_row(bowl)
    start = None if warm is None else likelihood.flat(warm)
    return Solution(likelihood, bowl, _optimum(likelihood, bowl, start), axes)


def warm_start(problem: Problem, features: Features, previous: Fit | None) -> Array | None:
    """The previous fit, as coefficients of `features`, if it is the same kind of thing."""
    if previous is None or previous.model.kind != problem.model.kind:
        return None
    shape = (problem.data.classes, features.size) if problem.has_rows else (features.size,)
    if previous.coefficients.shape != shape:
        return None
    if previous.features == features:
        return previous.coefficients
    return np.linalg.solve(features.to_weights(), previous.weights.T).T


def ridge(problem: Problem, penalty: Penalty, previous: Fit | None) -> Fit:
    features = features_for(problem)
    likelihood = likelihood_of(problem, features.design(problem.data.x))
    solution = solve_ridge(likelihood, features, penalty, warm_start(problem, features, previous))
    if solution.optimum.converged:
        return Fit(problem, features, solution.coefficients)
    return Fit(problem, features, solution.coefficients, "not_converged", messages.NOT_CONVERGED)


def lq_penalised(problem: Problem, start: Array | None) -> Fit:
    basis, penalty = problem.model.basis_on(problem.frame), problem.model.penalty
    if start is None:
        start = ridge(problem, penalty._replace(q=2.0), None).weights
    likelihood = likelihood_of(problem, basis.design(problem.data.x), centred=False)
    theta, status, message = lq.minimise(likelihood, penalty, likelihood.flat(start))
    weights = likelihood.weights(theta)
    if problem.has_rows and penalty.free_intercept:
        weights[:, 0] -= weights[:, 0].mean()
    return Fit(problem, basis, weights, status, message)


def maximum_likelihood(problem: Problem, previous: Fit | None) -> Fit:
    model, data = problem.model, problem.data
    features = model.basis_on(problem.frame).steady(data.x)
    design = features.design(data.x)
    factor = triangle(design)
    directions = Directions.of(factor)
    likelihood = likelihood_of(problem, (directions.seen.T @ design.T).T)
    warm = warm_start(problem, features, previous if previous and not previous.message else None)
    start = None if warm is None else likelihood.flat(warm @ factor.T @ directions.left)
    size = likelihood.rows * directions.seen.shape[1]
    enough = ALL_RIGHT if model.has_classes else -np.inf
    optimum = _optimum(likelihood, np.zeros((size, size)), start, enough)

    if reason := _why_no_maximum(problem, likelihood, optimum):
        return lightly_penalised(problem, reason, previous)
    coefficients = likelihood.weights(optimum.theta) @ directions.seen.T
    if not optimum.converged:
        return Fit(problem, features, coefficients, "not_converged", messages.NOT_CONVERGED)
    if not directions.unseen.size:
        return Fit(problem, features, coefficients)
    coefficients = directions.smallest(coefficients, features.to_weights())
    message = messages.underdetermined(features.size, len(data), directions.seen.shape[1])
    return Fit(problem, features, coefficients, "underdetermined", message)


def _why_no_maximum(problem: Problem, likelihood: Likelihood, optimum: newton.Optimum) -> str:
    """Newton's method usually proves the answer either way; the rest goes to `separation`."""
    if not problem.model.has_classes and likelihood.y.all():
        return ""  # Gamma, or Poisson with no zero count
    if optimum.is_still:
        curvatures = np.linalg.eigvalsh(optimum.hessian)
        if curvatures[0] > 1e-9 * curvatures[-1]:
            return ""  # it came to rest at a true minimum, not on a slope too slight to compute
    design, y = likelihood.design, likelihood.y
    if not problem.model.has_classes:
        margins = separation.Margins.of_counts(design, y)
        return "" if separation.has_maximum(margins) else messages.ZERO_COUNTS
    if likelihood.loss(likelihood.scores(optimum.theta)) < ALL_RIGHT:
        return messages.SEPARABLE
    margins = separation.Margins.of_classes(design, y, problem.data.classes)
    if separation.has_maximum(margins):
        return ""
    return messages.SEPARABLE if separation.is_separable(margins) else messages.PARTLY_SEPARABLE


def lightly_penalised(problem: Problem, reason: str, previous: Fit | None) -> Fit:
    """A fit to show where there is no best one. If the classes can be separated, it does so."""
    # When every outcome is the same, it is the intercept that runs away.
    free_intercept = not problem.model.textbook and not is_one_sided(problem)
    for lam in LIGHT_PENALTIES:
        previous = ridge(problem, Penalty(lam, 2.0, free_intercept), previous)
        if reason != messages.SEPARABLE:
            break
        if (previous.classes(previous.features.design(problem.data.x)) == problem.data.y).all():
            break
    assert previous is not None
    return replace(previous, status="no_maximum", message=reason)


def is_one_sided(problem: Problem) -> bool:
    """Whether a class has no points, or every count is zero: then the intercept has no best."""
    y = problem.data.y
    if problem.model.has_classes:
        counts = np.bincount(y, minlength=max(problem.data.classes, 2))
        return not counts.all()
    return problem.model.family is POISSON and not y.any()
