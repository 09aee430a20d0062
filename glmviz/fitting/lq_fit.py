"""Fits under the lasso and the other powers q, from a warm start where that is safe."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.checkpoints import relay
from glmviz.fitting import Fit, Problem, glm_fit, huge_powers
from glmviz.fitting.glm_fit import MANY_POINTS
from glmviz.models import interior_point, lq
from glmviz.models.bases.preconditioned import PreconditionedBasis
from glmviz.models.likelihood import Likelihood, ScalarLikelihood
from glmviz.models.penalties import Penalty
from glmviz.numerics.arrays import Array

WEAK = 5e-3  # a λ below which, on many weights, the ridge fit is a poor start
VERY_MANY = 300  # weights, on which a lasso step that overshoots takes thousands of pivots
MAX_LASSOS = 10
STEEPEST = 1e12  # a slope of the penalty that keeps any weight at 0


def on_huge_powers(problem: Problem) -> Fit | None:
    """None unless the powers are huge, and few enough to work on in decimals."""
    features = problem.model.textbook and problem.penalised_features()
    if not isinstance(features, PreconditionedBasis):
        return None
    design = problem.design(features.newton_basis)
    likelihood = glm_fit.solver_likelihood(problem, design, centred=False)
    if isinstance(likelihood, ScalarLikelihood) and huge_powers.can_fit(likelihood):
        return huge_powers.fit(_ridge(problem), likelihood)
    return None


def glm(problem: Problem, previous: Fit | None) -> Fit:
    likelihood = glm_fit.solver_likelihood(problem, problem.design(problem.basis), centred=False)
    result = fit(problem, likelihood, previous, lambda: _ridge(problem).weights)
    if not problem.is_multiclass:
        return result
    return replace(result, coefficients=_shifted(result.coefficients, problem.model.penalty))


def _shifted(weights: Array, penalty: Penalty) -> Array:
    """Softmax's weights, with any shift that leaves J as it is always made the same way."""
    weights, first = weights.copy(), int(penalty.free_intercept)
    if penalty.q == 1:  # of an even number of classes, either middle weight of a column can be 0
        weights[:, first:] -= np.sort(weights[:, first:], axis=0)[(len(weights) - 1) // 2]
    if penalty.free_intercept:
        weights[:, 0] -= weights[:, 0].mean()
    return weights


def _ridge(problem: Problem) -> Fit:
    return glm_fit.ridge(problem, problem.model.penalty._replace(q=2.0), None)


def fit(
    problem: Problem, likelihood: Likelihood, previous: Fit | None, ridge: Callable[[], Array]
) -> Fit:
    """From the `ridge` weights; or from the previous fit, if that leads to the same optimum."""
    penalty, design = problem.model.penalty, likelihood.design
    search = _Search(problem, likelihood)
    if previous is not None and penalty.q >= 1 and _is_alike(problem, previous):
        start = likelihood.flat(previous.coefficients)
        gram = design.T @ design
        is_unique = search.penalty_settles(start) or _is_nonsingular(gram)
        if is_unique or penalty.q == 1:
            # The old weights may overflow at the new points, where the cold start does not.
            with suppress(np.linalg.LinAlgError):
                w, converged = search.newton(start)
                if converged and (is_unique or _is_nonsingular(search.usable_gram(gram, w))):
                    return search.fit(w)
    w, converged = search.from_cold(ridge)
    return search.fit(w).if_converged(converged)


class _Search:
    """`lq.minimise`, with the interior-point method's help where a classifier's steps crawl."""

    def __init__(self, problem: Problem, likelihood: Likelihood) -> None:
        self.problem, self.likelihood, self.penalty = problem, likelihood, problem.model.penalty
        self.strengths = self.penalty.strengths(likelihood.design.shape[1], likelihood.rows)
        # On huge powers the steps are short for want of digits, which no other method mends.
        basis, X = problem.basis, problem.data.X
        self.may_crawl = interior_point.suits(likelihood) and basis.is_bounded_on(X)

    def fit(self, w: Array) -> Fit:
        return Fit(self.problem, self.problem.basis, self.likelihood.weights(w))

    def penalty_settles(self, w: Array) -> bool:
        """Whether the penalty makes the optimum unique, and near `w` is not lost in rounding."""
        penalty = self.penalty
        if not 1 < penalty.q < 2:
            return False  # it is flat, or nearly so, along some weights
        if penalty.lam > 1e-6 * len(self.problem.data):
            return True
        J = lq.objective(self.likelihood, penalty, self.strengths, w)
        return penalty.value(w, self.strengths) > 1e-3 * J

    def usable_gram(self, gram: Array, w: Array) -> Array:
        """From ΦᵀΦ, the Gram matrix of the weights that any of the lasso's optima could use."""
        likelihood, rows = self.likelihood, self.likelihood.rows
        slopes = np.abs(likelihood.gradient(likelihood.mean(likelihood.scores(w))))
        is_usable = ((w != 0) | (slopes >= 0.99 * self.strengths / 2)).reshape(rows, -1)
        if rows > 1:  # a shift that every class shares is left to `_shifted`
            is_usable[0] &= ~is_usable.all(axis=0)
        owners, columns = is_usable.nonzero()
        couplings = np.eye(rows) - (rows > 1) / rows
        return couplings[owners][:, owners] * gram[columns][:, columns]

    def newton(
        self, w: Array, steps: int = lq.MAX_STEPS, halvings: float | None = None
    ) -> tuple[Array, bool]:
        likelihood, penalty, strengths = self.likelihood, self.penalty, self.strengths
        rule = lq.lasso_step if penalty.q <= 1 else lq.smooth_step
        step = partial(rule, likelihood, penalty, strengths)
        if not self.may_crawl:
            halvings = np.inf
        elif halvings is None:  # the lasso's steps cost more than the others
            halvings = glm_fit.allowed_halvings(likelihood) / (2 if penalty.q <= 1 else 1)
        with relay(lq.minimise, Fit, self.fit):
            return lq.minimise(likelihood, penalty, w, strengths, step, steps, halvings)

    def from_cold(self, ridge: Callable[[], Array]) -> tuple[Array, bool]:
        likelihood, penalty, may_crawl = self.likelihood, self.penalty, self.may_crawl
        if may_crawl and penalty.q < 1:
            # The other route leads to another local optimum, so it is a last resort.
            halvings = 25 if len(self.strengths) > VERY_MANY else np.inf
            w, converged = self.newton(likelihood.flat(ridge()), halvings=halvings)
            return (w, True) if converged else self._repeated_lassos(w)
        is_hard = penalty.lam < WEAK and penalty.q < 2 and len(self.strengths) > lq.MANY
        if not (may_crawl and is_hard and len(likelihood.y) <= MANY_POINTS):
            w, converged = self.newton(likelihood.flat(ridge()))
            if converged or not may_crawl:
                return w, converged
        steps = glm_fit.LAST_STEPS if penalty.q == 1 else lq.MAX_STEPS
        return self.newton(self._interior_point(penalty, self.strengths), steps)

    def _repeated_lassos(self, w: Array) -> tuple[Array, bool]:
        """For q < 1. Each lasso's penalty is a tangent to the true one, so each lowers J."""
        J = partial(lq.objective, self.likelihood, self.penalty, self.strengths)
        for _ in range(MAX_LASSOS):
            slopes = np.minimum(self.penalty.tangents(w, self.strengths), STEEPEST)
            better = self._interior_point(self.penalty._replace(q=1.0), 2 * slopes)
            if (fall := 1 - J(better) / J(w)) < 1e-7:
                return w, fall > -1e-7
            w, converged = self.newton(better, 4 * glm_fit.LAST_STEPS)
            if converged:
                return w, True
        return w, False

    def _interior_point(self, penalty: Penalty, strengths: Array) -> Array:
        with relay(interior_point.minimise, Fit, self.fit):
            w = interior_point.lq(self.likelihood, penalty, strengths)
        if self.problem.is_multiclass and self.penalty.q == 1:
            w = _shifted(self.likelihood.weights(w), penalty).ravel()
        return w


def _is_alike(problem: Problem, previous: Fit) -> bool:
    return (
        previous.status == "ok"
        and (previous.model.kind, previous.features) == (problem.model.kind, problem.basis)
        and previous.data.classes == problem.data.classes
        and problem.basis.is_bounded_on(problem.data.X)
    )


def _is_nonsingular(gram: Array) -> bool:
    """Whether the columns with this Gram matrix are independent, so that the optimum is unique."""
    eigenvalues = np.linalg.eigvalsh(gram)
    return not len(eigenvalues) or eigenvalues[0] > 1e-13 * eigenvalues[-1]
