"""Fits a penalised GLM by Newton's method: where to start, and in which coordinates."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from glmviz.fitting import huge_powers, lq_fit
from glmviz.fitting.fit import Fit
from glmviz.fitting.problem import Problem
from glmviz.fitting.reasons import Reason
from glmviz.fitting.reparametrisation import features_for
from glmviz.models import newton
from glmviz.models.bases import Basis, Features
from glmviz.models.bases.preconditioned import PreconditionedBasis
from glmviz.models.likelihood import Likelihood, ScalarLikelihood
from glmviz.models.links import LOG
from glmviz.models.penalties import Penalty
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics import symmetric
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import capped_rows, qr_r

MANY_POINTS = 8000  # past this, a fit to a sample of them is the quickest start
SAMPLED = 17  # one point in this many; a prime, so that classes added in rotation all appear
QUICK_STEPS = 8  # in which a good warm start converges


def likelihood_of(problem: Problem, design: Array, centred: bool = True) -> Likelihood:
    """`centred` confines softmax weights to those that sum to zero over the classes."""
    if (family := problem.family) is not None:
        return ScalarLikelihood(family, design, problem.targets())
    return SoftmaxLikelihood(problem.data.classes, centred, design, problem.data.y)


def solver_likelihood(problem: Problem, features: Features, centred: bool = True) -> Likelihood:
    """The likelihood in the form that keeps most digits."""
    return likelihood_of(problem, problem.design(features), centred).mirrored()


@dataclass(frozen=True, eq=False, slots=True)
class Solution:
    """An optimum, in the coordinates that Newton's method worked in."""

    likelihood: Likelihood
    penalty_hessian: Array
    optimum: newton.Optimum
    axes: Array | None  # coefficients = axes @ each row of θ; None if they are the same

    @property
    def coefficients(self) -> Array:
        return self.coefficients_of(self.optimum.theta)

    def coefficients_of(self, theta: Array) -> Array:
        weights = self.likelihood.weights(theta)
        return weights if self.axes is None else weights @ self.axes.T

    def covariance_factor_for(self, U: Array) -> Array:
        """A factor of the flat coefficients' covariance, from one of θ's."""
        if self.axes is not None:
            U = self.likelihood.each_row(self.axes) @ U
        if isinstance(self.likelihood, SoftmaxLikelihood):
            mixing = self.likelihood.mixing
            U = (mixing @ U.reshape(mixing.shape[1], -1)).reshape(-1, U.shape[1])
        return U


def _start(likelihood: Likelihood, penalty_hessian: Array) -> Array:
    """Zero, or a least-squares fit to rough scores if that is better."""
    zero = np.zeros(len(penalty_hessian))
    if not isinstance(likelihood, ScalarLikelihood) or not len(likelihood.y):
        return zero
    design, z = likelihood.design, likelihood.family.starting_scores(likelihood.y)
    gram = design.T @ design + penalty_hessian
    fitted = symmetric.solve_downhill(gram, z @ design)
    if likelihood.family.link is not LOG:
        return fitted  # the loss grows only linearly, so no start is far off
    flat = symmetric.solve_downhill(
        gram, math.log(likelihood.y.mean() + 1e-300) * design.sum(axis=0)
    )
    return min(zero, flat, fitted, key=partial(newton.objective, likelihood, penalty_hessian))


def find_optimum(
    likelihood: Likelihood,
    penalty_hessian: Array,
    warm: Array | None,
    steps: int = newton.MAX_STEPS,
    enough: float = -np.inf,
    minimum_exists: bool = True,
) -> newton.Optimum:
    """`newton.minimise`, from `warm` if that gets there, and otherwise from cold."""
    descend = partial(
        newton.minimise, likelihood, penalty_hessian, enough=enough, minimum_exists=minimum_exists
    )
    if warm is None and len(likelihood.y) > MANY_POINTS:
        sample = likelihood.on(likelihood.design, slice(None, None, SAMPLED))
        rough = find_optimum(
            sample.on(np.asfortranarray(sample.design)), penalty_hessian / SAMPLED, None, 30
        )
        warm = rough.theta if rough.step_converged else None
    if warm is not None:
        # The old weights may overflow at the new points, where the cold start does not.
        with suppress(np.linalg.LinAlgError):
            found = descend(warm, QUICK_STEPS)
            if found.step_converged:
                return found
            J = partial(newton.objective, likelihood, penalty_hessian)
            if J(found.theta) < J(np.zeros_like(warm)):  # slow, but on its way
                found = descend(found.theta, steps // 2)
                # With very many weights, a cold start would stall too.
                if found.step_converged or (found.converged and len(warm) > symmetric.LARGE):
                    return found
    return descend(_start(likelihood, penalty_hessian), steps)


def _is_well_conditioned(likelihood: Likelihood, penalty: Penalty) -> bool:
    """Whether the Hessian is well conditioned. With very many points, less penalty will do."""
    strength, design = penalty.lam / max(likelihood.total_curvature, 1), likelihood.design
    if 1e-10 < strength <= 1e-8 and len(design) > MANY_POINTS:
        gram = design.T @ design
        return bool(np.isfinite(gram).all() and np.linalg.cond(gram) < 100)
    return strength > 1e-8


def solve_ridge(
    likelihood: Likelihood, features: Features, penalty: Penalty, warm: Array | None
) -> Solution:
    """`warm` is coefficients to start from: a short cut to the same, unique, optimum."""
    if isinstance(features, Basis) and _is_well_conditioned(likelihood, penalty):
        axes, penalty_hessian = None, np.diag(penalty.strengths(features.size))
    else:
        # The penalty is too weak to keep the Hessian well conditioned, so whiten Φ first.
        rows = math.sqrt(penalty.lam) * penalty.penalised_rows(features.to_weights())
        upper = qr_r(np.vstack([qr_r(capped_rows(likelihood.design)), rows]))
        axes = np.linalg.inv(upper)
        likelihood = likelihood.on((axes.T @ likelihood.design.T).T)
        penalty_hessian = (rows @ axes).T @ (rows @ axes)
        warm = None if warm is None else warm @ upper.T
    penalty_hessian = likelihood.each_row(penalty_hessian)
    start = None if warm is None else likelihood.flat(warm)
    return Solution(
        likelihood, penalty_hessian, find_optimum(likelihood, penalty_hessian, start), axes
    )


def warm_start(problem: Problem, features: Features, previous: Fit | None) -> Array | None:
    """The previous fit, as coefficients of `features`, if it is the same kind of thing."""
    if previous is None or previous.model.kind != problem.model.kind:
        return None
    shape = (problem.data.classes, features.size) if problem.is_multiclass else (features.size,)
    if previous.coefficients.shape != shape:
        return None
    if previous.features == features:
        return previous.coefficients
    return np.linalg.solve(features.to_weights(), previous.weights.T).T


def ridge(problem: Problem, penalty: Penalty, previous: Fit | None) -> Fit:
    features = features_for(problem)
    likelihood = solver_likelihood(problem, features)
    solution = solve_ridge(likelihood, features, penalty, warm_start(problem, features, previous))
    found = Fit(problem, features, solution.coefficients)
    if solution.optimum.converged:
        return found
    return found.with_status("not_converged", Reason.NOT_CONVERGED)


def lq_on_huge_powers(problem: Problem) -> Fit | None:
    """None unless the powers are huge, and few enough to work on in decimals."""
    if not problem.model.textbook or not isinstance(
        features := features_for(problem), PreconditionedBasis
    ):
        return None
    likelihood = solver_likelihood(problem, features.newton_basis, centred=False)
    if not huge_powers.can_fit(likelihood):
        return None
    return huge_powers.fit(ridge(problem, problem.model.penalty._replace(q=2.0), None), likelihood)


def lq_penalised(problem: Problem, previous: Fit | None) -> Fit:
    basis, penalty = problem.model.basis_on(problem.frame), problem.model.penalty
    likelihood = solver_likelihood(problem, basis, centred=False)
    found = lq_fit.fit(
        problem, likelihood, previous, lambda: ridge(problem, penalty._replace(q=2.0), None).weights
    )
    weights = found.coefficients.copy()
    if problem.is_multiclass and penalty.q == 1:
        # With an even number of classes, a column can slide between its middle two weights at no
        # cost. Always slide it the same way.
        first = int(penalty.free_intercept)
        weights[:, first:] -= np.sort(weights[:, first:], axis=0)[(len(weights) - 1) // 2]
    if problem.is_multiclass and penalty.free_intercept:
        weights[:, 0] -= weights[:, 0].mean()
    return replace(found, coefficients=weights)
