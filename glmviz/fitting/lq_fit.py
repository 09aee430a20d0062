"""Fits under the lasso and the other powers q, from a warm start where that is safe."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from glmviz.fitting.fit import Fit
from glmviz.fitting.problem import Problem
from glmviz.fitting.reasons import Reason
from glmviz.models import lq
from glmviz.models.likelihood import Likelihood
from glmviz.numerics.arrays import Array


def fit(
    problem: Problem, likelihood: Likelihood, previous: Fit | None, ridge: Callable[[], Array]
) -> Fit:
    """From the `ridge` weights; or from the previous fit, if that leads to the same optimum."""
    penalty, design = problem.model.penalty, likelihood.design
    strengths = penalty.strengths(design.shape[1], likelihood.rows)
    step = partial(
        lq.lasso_step if penalty.q <= 1 else lq.smooth_step, likelihood, penalty, strengths
    )

    def starting_at(weights: Array) -> Fit:
        w, converged = lq.minimise(likelihood, penalty, likelihood.flat(weights), strengths, step)
        basis = problem.model.basis_on(problem.frame)
        return with_outcome(Fit(problem, basis, likelihood.weights(w)), converged)

    if previous is not None and penalty.q >= 1 and _is_alike(problem, previous):
        is_curved = 1 < penalty.q < 2 and penalty.lam > 1e-6 * len(problem.data)
        is_unique = is_curved or _are_independent(design)
        if is_unique or penalty.q == 1:
            # The old weights may overflow at the new points, where the cold start does not.
            with suppress(np.linalg.LinAlgError):
                found = starting_at(previous.coefficients)
                w = found.coefficients.ravel()
                is_unique = is_unique or _are_independent(_usable_columns(likelihood, strengths, w))
                if is_unique and found.status == "ok":
                    return found
    return starting_at(ridge())


def with_outcome(fit: Fit, converged: bool) -> Fit:
    if not converged:
        return fit.with_status("not_converged", Reason.NOT_CONVERGED)
    return fit.with_reason(Reason.LOCAL_OPTIMUM) if fit.model.penalty.q < 1 else fit


def _is_alike(problem: Problem, previous: Fit) -> bool:
    basis = problem.model.basis_on(problem.frame)
    return (
        previous.status == "ok"
        and (previous.model.kind, previous.features) == (problem.model.kind, basis)
        and previous.data.classes == problem.data.classes
        and basis.is_bounded_on(problem.data.X)
    )


def _are_independent(columns: Array) -> bool:
    """Whether the columns are linearly independent, so that the optimum is unique."""
    strengths = np.linalg.eigvalsh(columns.T @ columns)
    return not len(strengths) or strengths[0] > 1e-13 * strengths[-1]


def _usable_columns(likelihood: Likelihood, strengths: Array, w: Array) -> Array:
    """The columns of Φ that any of the lasso's optima could use."""
    size = likelihood.design.shape[1]
    slopes = np.abs(likelihood.gradient(likelihood.mean(likelihood.scores(w))))
    is_usable = (w != 0) | (slopes >= 0.99 * strengths / 2)
    return likelihood.design[:, is_usable.reshape(-1, size).any(axis=0)]
