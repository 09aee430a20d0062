"""Logistic, softmax, Poisson and Gamma regression: one solver, and only the likelihood changes."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from glmviz.models import lq, messages, newton, separation
from glmviz.models.bases import Basis, Features
from glmviz.models.data import Array
from glmviz.models.families import GAMMA, POISSON
from glmviz.models.fit import Fit, Problem
from glmviz.models.likelihood import Likelihood, ScalarLikelihood, SoftmaxLikelihood
from glmviz.models.linalg import Directions, capped, triangle
from glmviz.models.penalty import Penalty

LIGHT_PENALTIES = (1e-3, 1e-5, 1e-7, 1e-9)  # λ where the likelihood has no maximum
MANY_POINTS = 8000  # past this, a fit to a sample of them is the quickest start
ALL_RIGHT = 0.69  # just under ln 2, the least that one misclassified point costs


def likelihood_of(problem: Problem, design: Array, centred: bool = True) -> Likelihood:
    """`centred` confines softmax weights to those that sum to zero over the classes."""
    if problem.model.family is not None:
        return ScalarLikelihood(problem.model.family, design, problem.targets())
    return SoftmaxLikelihood(problem.data.classes, centred, design, problem.data.y)


def sharp_likelihood(problem: Problem, features: Features, centred: bool = True) -> Likelihood:
    """What the solvers work on."""
    return likelihood_of(problem, problem.design(features), centred).sharpened()


def features_for(problem: Problem) -> Features:
    """A quadratic penalty keeps a fit steady by itself, unless the powers of x are huge."""
    basis = problem.model.basis_on(problem.frame)
    return basis if basis.is_bounded_on(problem.near) else basis.steady(problem.near)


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
    gram = design.T @ design + bowl
    fitted = newton.solve(gram, z @ design)
    if likelihood.family not in (POISSON, GAMMA):
        return fitted  # the loss grows only linearly, so no start is far off
    flat = newton.solve(gram, math.log(likelihood.y.mean() + 1e-300) * design.sum(axis=0))
    return min(zero, flat, fitted, key=partial(newton.height_of, likelihood, bowl))


def _optimum(
    likelihood: Likelihood,
    bowl: Array,
    warm: Array | None,
    steps: int = newton.MOST_STEPS,
    enough: float = -np.inf,
    patient: bool = True,
) -> newton.Optimum:
    if warm is None and len(likelihood.y) > MANY_POINTS:
        sample = likelihood.on(likelihood.design, slice(None, None, 17))
        rough = _optimum(sample.on(np.asfortranarray(sample.design)), bowl / 17, None, 30)
        warm = rough.theta if rough.is_still else None
    if warm is not None:
        # The old weights may overflow at the new points, where the cold start does not.
        with suppress(np.linalg.LinAlgError):
            found = newton.minimise(likelihood, bowl, warm, 8, enough, patient)
            if found.is_still:
                return found
            height = partial(newton.height_of, likelihood, bowl)
            if height(found.theta) < height(np.zeros_like(warm)):  # slow, but on its way
                found = newton.minimise(likelihood, bowl, found.theta, steps // 2, enough, patient)
            if found.is_still:
                return found
    return newton.minimise(likelihood, bowl, _start(likelihood, bowl), steps, enough, patient)


def solve_ridge(
    likelihood: Likelihood, features: Features, penalty: Penalty, warm: Array | None
) -> Solution:
    """`warm` is coefficients to start from: a short cut to the same, unique, optimum."""
    strengths = penalty.strengths(features.size)
    if isinstance(features, Basis) and penalty.lam > 1e-8 * likelihood.weight:
        axes, bowl = None, np.diag(strengths)
    else:
        # Too weak a penalty to keep the Hessian healthy: work along axes that make it round.
        rows = np.sqrt(strengths)[:, None] * features.to_weights()
        upper = triangle(np.vstack([triangle(capped(likelihood.design)), rows]))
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
    likelihood = sharp_likelihood(problem, features)
    solution = solve_ridge(likelihood, features, penalty, warm_start(problem, features, previous))
    if solution.optimum.converged:
        return Fit(problem, features, solution.coefficients)
    return Fit(problem, features, solution.coefficients, "not_converged", messages.NOT_CONVERGED)


def lq_penalised(problem: Problem, previous: Fit | None) -> Fit:
    basis, penalty = problem.model.basis_on(problem.frame), problem.model.penalty
    likelihood = sharp_likelihood(problem, basis, centred=False)
    start = lq.warm_start(problem, likelihood.design, previous)
    if start is None:
        start = ridge(problem, penalty._replace(q=2.0), None).weights
    theta, status, message = lq.minimise(likelihood, penalty, likelihood.flat(start))
    weights = likelihood.weights(theta)
    if problem.has_rows and penalty.q == 1:
        # With an even number of classes, a column can slide between its middle two weights at no
        # cost. Always slide it the same way.
        first = int(penalty.free_intercept)
        weights[:, first:] -= np.sort(weights[:, first:], axis=0)[(len(weights) - 1) // 2]
    if problem.has_rows and penalty.free_intercept:
        weights[:, 0] -= weights[:, 0].mean()
    return Fit(problem, basis, weights, status, message)


def maximum_likelihood(problem: Problem, previous: Fit | None) -> Fit:
    was_plain = previous is None or previous.status == "ok"
    plain = _plain_maximum(problem, previous) if was_plain else None
    return plain or _careful_maximum(problem, previous)


def _plain_maximum(problem: Problem, previous: Fit | None) -> Fit | None:
    """The usual case: a few weights, which Newton's method brings to rest in a round bowl."""
    basis = problem.model.basis_on(problem.frame)
    if basis.size > 10:
        return None
    likelihood = sharp_likelihood(problem, basis)
    warm = warm_start(problem, basis, previous)
    start = None if warm is None else likelihood.flat(warm)
    optimum = _unpenalised(problem, likelihood, start, steps=15)
    if _is_true_minimum(optimum, roundness=1e-6):
        return Fit(problem, basis, likelihood.weights(optimum.theta))
    return None


def _careful_maximum(problem: Problem, previous: Fit | None) -> Fit:
    """Work along the directions that the points can see, and ask whether there is a maximum."""
    model, data = problem.model, problem.data
    features = model.basis_on(problem.frame).steady(problem.near)
    design = problem.design(features)
    factor = triangle(capped(design))
    directions = Directions.of(factor)
    design = (directions.seen.T @ design.T).T
    likelihood = likelihood_of(problem, design).sharpened()
    warm = warm_start(problem, features, previous if previous and previous.status == "ok" else None)
    start = None if warm is None else likelihood.flat(warm @ factor.T @ directions.left)
    optimum = _unpenalised(problem, likelihood, start, steps=30)

    # Newton's method usually proves the answer either way; the rest goes to `separation`.
    if not _is_true_minimum(optimum, roundness=1e-9):
        if model.has_classes and likelihood.loss(likelihood.scores(optimum.theta)) < ALL_RIGHT:
            return lightly_penalised(problem, messages.SEPARABLE, previous)
        if reason := _why_no_maximum(problem, design):
            return lightly_penalised(problem, reason, previous)
        optimum = newton.minimise(likelihood, np.zeros_like(optimum.hessian), optimum.theta)
    coefficients = likelihood.weights(optimum.theta) @ directions.seen.T
    if not optimum.converged:
        return Fit(problem, features, coefficients, "not_converged", messages.NOT_CONVERGED)
    if not directions.unseen.size:
        return Fit(problem, features, coefficients)
    coefficients = directions.smallest(coefficients, features.to_weights())
    message = messages.underdetermined(features.size, len(data), directions.seen.shape[1])
    return Fit(problem, features, coefficients, "underdetermined", message)


def _unpenalised(
    problem: Problem, likelihood: Likelihood, warm: Array | None, steps: int
) -> newton.Optimum:
    """A short search, since there may be no minimum to find."""
    size = likelihood.rows * likelihood.design.shape[1]
    enough = ALL_RIGHT if problem.model.has_classes else -np.inf
    return _optimum(likelihood, np.zeros((size, size)), warm, steps, enough, patient=False)


def _is_true_minimum(optimum: newton.Optimum, roundness: float) -> bool:
    """Whether it came to rest in a bowl, and not on a slope too slight to compute."""
    if not optimum.is_still:
        return False
    curvatures = np.linalg.eigvalsh(optimum.hessian)
    return bool(curvatures[0] > roundness * curvatures[-1])


def _why_no_maximum(problem: Problem, design: Array) -> str:
    data = problem.data
    if problem.model.has_classes:
        margins = separation.Margins.of_classes(design, data.y, data.classes)
        if separation.has_maximum(margins):
            return ""
        return messages.SEPARABLE if separation.is_separable(margins) else messages.PARTLY_SEPARABLE
    if data.y.all():
        return ""  # Gamma, or Poisson with no zero count
    margins = separation.Margins.of_counts(design, data.y)
    return "" if separation.has_maximum(margins) else messages.ZERO_COUNTS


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
        return not all(np.count_nonzero(y == k) for k in range(max(problem.data.classes, 2)))
    return problem.model.family is POISSON and not y.any()
