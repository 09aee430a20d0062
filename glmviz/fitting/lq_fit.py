"""Fits under the lasso and the other powers q, from a warm start where that is safe."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.fitting import Fit, Problem, glm_fit, huge_powers
from glmviz.models import lq
from glmviz.models.bases.preconditioned import PreconditionedBasis
from glmviz.models.likelihood import Likelihood
from glmviz.numerics.arrays import Array


def on_huge_powers(problem: Problem) -> Fit | None:
    """None unless the powers are huge, and few enough to work on in decimals."""
    features = problem.model.textbook and problem.penalised_features()
    if not isinstance(features, PreconditionedBasis):
        return None
    design = problem.design(features.newton_basis)
    likelihood = glm_fit.solver_likelihood(problem, design, centred=False)
    return huge_powers.fit(_ridge(problem), likelihood) if huge_powers.can_fit(likelihood) else None


def glm(problem: Problem, previous: Fit | None) -> Fit:
    likelihood = glm_fit.solver_likelihood(problem, problem.design(problem.basis), centred=False)
    result = fit(problem, likelihood, previous, lambda: _ridge(problem).weights)
    weights, penalty = result.coefficients.copy(), problem.model.penalty
    if problem.is_multiclass and penalty.q == 1:
        # With an even number of classes, a column can shift between its middle two weights at no
        # cost. Always shift it the same way.
        first = int(penalty.free_intercept)
        weights[:, first:] -= np.sort(weights[:, first:], axis=0)[(len(weights) - 1) // 2]
    if problem.is_multiclass and penalty.free_intercept:
        weights[:, 0] -= weights[:, 0].mean()
    return replace(result, coefficients=weights)


def _ridge(problem: Problem) -> Fit:
    return glm_fit.ridge(problem, problem.model.penalty._replace(q=2.0), None)


def fit(
    problem: Problem, likelihood: Likelihood, previous: Fit | None, ridge: Callable[[], Array]
) -> Fit:
    """From the `ridge` weights; or from the previous fit, if that leads to the same optimum."""
    penalty, design = problem.model.penalty, likelihood.design
    strengths = penalty.strengths(design.shape[1], likelihood.rows)
    rule = lq.lasso_step if penalty.q <= 1 else lq.smooth_step
    step = partial(rule, likelihood, penalty, strengths)

    def starting_at(weights: Array) -> Fit:
        w, converged = lq.minimise(likelihood, penalty, likelihood.flat(weights), strengths, step)
        return Fit(problem, problem.basis, likelihood.weights(w)).if_converged(converged)

    if previous is not None and penalty.q >= 1 and _is_alike(problem, previous):
        is_curved = 1 < penalty.q < 2 and penalty.lam > 1e-6 * len(problem.data)
        is_unique = is_curved or _are_independent(design)
        if is_unique or penalty.q == 1:
            # The old weights may overflow at the new points, where the cold start does not.
            with suppress(np.linalg.LinAlgError):
                result = starting_at(previous.coefficients)
                w = result.coefficients.ravel()
                is_unique = is_unique or _are_independent(_usable_columns(likelihood, strengths, w))
                if is_unique and result.status == "ok":
                    return result
    return starting_at(ridge())


def _is_alike(problem: Problem, previous: Fit) -> bool:
    return (
        previous.status == "ok"
        and (previous.model.kind, previous.features) == (problem.model.kind, problem.basis)
        and previous.data.classes == problem.data.classes
        and problem.basis.is_bounded_on(problem.data.X)
    )


def _are_independent(columns: Array) -> bool:
    """Whether the columns are linearly independent, so that the optimum is unique."""
    eigenvalues = np.linalg.eigvalsh(columns.T @ columns)
    return not len(eigenvalues) or eigenvalues[0] > 1e-13 * eigenvalues[-1]


def _usable_columns(likelihood: Likelihood, strengths: Array, w: Array) -> Array:
    """The columns of Φ that any of the lasso's optima could use."""
    size = likelihood.design.shape[1]
    slopes = np.abs(likelihood.gradient(likelihood.mean(likelihood.scores(w))))
    is_usable = (w != 0) | (slopes >= 0.99 * strengths / 2)
    return likelihood.design[:, is_usable.reshape(-1, size).any(axis=0)]
