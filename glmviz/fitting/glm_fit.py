"""Fits a penalised GLM by Newton's method: where to start, and in which coordinates."""

import math
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import relay
from glmviz.fitting import Fit, Problem
from glmviz.models import interior_point, newton
from glmviz.models.bases import Basis, Features
from glmviz.models.families.gamma import GAMMA, ShapeLikelihood
from glmviz.models.families.weighted import weighted
from glmviz.models.learning.objective import Objective
from glmviz.models.likelihood import Likelihood, ScalarLikelihood
from glmviz.models.links import LOG
from glmviz.models.newton import MAX_STEPS, Optimum, RidgeObjective
from glmviz.models.penalties import Penalty
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics import symmetric
from glmviz.numerics.arrays import Array, total
from glmviz.numerics.qr import capped_rows, qr_r

MANY_POINTS = 8000  # past this, a fit to a sample of them is the quickest start
SAMPLED = 17  # one point in this many; a prime, so that classes added in rotation all appear
QUICK_STEPS = 8  # in which a good warm start converges
LAST_STEPS = 15  # after the interior-point method; more would only follow rounding errors


def likelihood_of(problem: Problem, design: Array, centred: bool = True) -> Likelihood:
    """`centred` confines softmax weights to those that sum to zero over the classes."""
    data = problem.data
    if (family := problem.family) is not None:
        return ScalarLikelihood(family, design, problem.targets(), data.weights)
    return SoftmaxLikelihood(data.classes, centred, design, data.y, data.weights)


def solver_likelihood(problem: Problem, design: Array, centred: bool = True) -> Likelihood:
    """The likelihood in the form that keeps most digits: if it can, with each y = 1 mirrored.

    It takes over `design`, whose rows it may negate.
    """
    if (
        (family := problem.family) is None
        or not family.link.is_symmetric
        or problem.data.has_shares
    ):
        return likelihood_of(problem, design, centred)
    # 1 − σ(z) rounds to 0 long before σ(−z) does.
    design *= (1 - 2 * problem.targets())[:, None]
    return ScalarLikelihood(family, design, np.zeros(len(design)), problem.data.weights)


def objective_of(problem: Problem, optimum: Fit) -> Objective:
    """J on the basis as it is defined. `optimum` supplies α, β and the shape."""
    design = problem.basis.design(problem.data.X)
    likelihood = likelihood_of(problem, design, centred=False)
    penalty, family, beta = problem.model.penalty, problem.family, optimum.precision
    if optimum.alpha is not None:
        penalty = Penalty(optimum.alpha, free_intercept=False)
    constant = 0.0
    if family is GAMMA:
        constant = -ShapeLikelihood.of(likelihood.y, likelihood.row_weights).log_base(beta) / beta
    elif family and family.is_discrete:
        constant = -float(weighted(family, likelihood.row_weights).log_base(likelihood.y).sum())
    return Objective(likelihood, penalty, beta, constant)


class Solution(NamedTuple):
    """An optimum, in the coordinates that Newton's method worked in."""

    J: RidgeObjective
    optimum: Optimum
    axes: Array | None  # coefficients = axes @ each row of θ; None if they are the same

    @property
    def coefficients(self) -> Array:
        return self.coefficients_of(self.optimum.theta)

    def coefficients_of(self, theta: Array) -> Array:
        return _coefficients(self.J.likelihood, self.axes, theta)

    def covariance_factor_for(self, U: Array) -> Array:
        """A factor of the flat coefficients' covariance, from one of θ's."""
        likelihood = self.J.likelihood
        U = U if self.axes is None else likelihood.each_row(self.axes) @ U
        return likelihood.weights(U).reshape(-1, U.shape[1])


def _coefficients(likelihood: Likelihood, axes: Array | None, theta: Array) -> Array:
    weights = likelihood.weights(theta)
    return weights if axes is None else weights @ axes.T


def _cold_start(J: RidgeObjective) -> Array:
    """Zero, or a least-squares fit to scores that suit y if that is better."""
    likelihood, zero = J.likelihood, np.zeros(len(J.penalty_hessian))
    if not isinstance(likelihood, ScalarLikelihood) or not len(y := likelihood.y):
        return zero
    Phi, family, weights = likelihood.design, likelihood.family, likelihood.row_weights
    weighted_Phi = Phi if weights is None else Phi * weights[:, None]
    solve = partial(symmetric.solve_damped, Phi.T @ weighted_Phi + J.penalty_hessian)
    fitted = solve(family.starting_scores(y) @ weighted_Phi)
    if family.link is not LOG:
        return fitted  # the loss grows only linearly, so no start is far off
    flat = solve(math.log(np.average(y, weights=weights) + 1e-300) * weighted_Phi.sum(axis=0))
    return min(zero, flat, fitted, key=J.value)


def find_optimum(
    J: RidgeObjective, warm: Array | None, steps: int = MAX_STEPS, enough: float | None = None
) -> Optimum:
    """`descend`, from `warm` if that converges, and otherwise from a cold start."""
    hessian = None
    if warm is None and len(J.likelihood.y) > MANY_POINTS:
        sample = J.likelihood.on(J.likelihood.design, slice(None, None, SAMPLED))
        sample = sample.on(np.asfortranarray(sample.design))
        rough = find_optimum(
            RidgeObjective(sample, J.penalty_hessian / SAMPLED), None, 30, enough=-np.inf
        )
        if rough.step_converged:
            warm, hessian = rough.theta, SAMPLED * rough.hessian
    if warm is not None:
        # The old weights may overflow at the new points, where the cold start does not.
        with suppress(np.linalg.LinAlgError):
            result = newton.minimise(J, warm, QUICK_STEPS, enough, hessian)
            if result.step_converged:
                return result
            if J.value(result.theta) < J.value(np.zeros_like(warm)):  # slow, but on its way
                result = descend(J, result.theta, steps // 2, enough)
                # With very many weights, a cold start would stall too.
                is_large = len(warm) > symmetric.LARGE
                if result.step_converged or (is_large and (result.converged or enough is None)):
                    return result
    return descend(J, _cold_start(J), steps, enough)


def descend(
    J: RidgeObjective, start: Array, steps: int = MAX_STEPS, enough: float | None = None
) -> Optimum:
    """Newton's method, with the interior-point method's help if it crawls toward a minimum."""
    halvings = allowed_halvings(J.likelihood)
    result = newton.minimise(J, start, steps, enough, halvings=halvings)
    if result.converged or enough is not None or halvings == math.inf:
        return result
    start = result.theta
    with suppress(np.linalg.LinAlgError), relay(interior_point.minimise, newton.minimise, np.copy):
        near = interior_point.ridge(J.likelihood, J.penalty_hessian)
        if J.value(near) < J.value(start):
            start, steps = near, LAST_STEPS
    return newton.minimise(J, start, steps)


def allowed_halvings(likelihood: Likelihood) -> float:
    """How many halvings of Newton's steps show that the interior-point method would be quicker."""
    if not interior_point.suits(likelihood):
        return math.inf
    return 15 if likelihood.rows * likelihood.design.shape[1] > symmetric.LARGE else 150


def _is_well_conditioned(likelihood: Likelihood, penalty: Penalty) -> bool:
    """Whether the Hessian is well conditioned. With very many points, less penalty will do."""
    is_count = isinstance(likelihood, ScalarLikelihood) and likelihood.family.is_count
    y = likelihood.y
    curvature = total(1 + y if is_count else np.ones(len(y)), likelihood.row_weights)  # roughly
    strength, design = penalty.lam / max(curvature, 1), likelihood.design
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
        rows = math.sqrt(penalty.lam) * penalty.penalised_rows(features.weights_matrix())
        upper = qr_r(np.vstack([qr_r(capped_rows(likelihood.design)), rows]))
        axes = np.linalg.inv(upper)
        likelihood = likelihood.on((axes.T @ likelihood.design.T).T)
        penalty_hessian = (rows @ axes).T @ (rows @ axes)
        warm = None if warm is None else warm @ upper.T
    J = RidgeObjective(likelihood, likelihood.each_row(penalty_hessian))
    with relay(newton.minimise, solve_ridge, partial(_coefficients, likelihood, axes)):
        optimum = find_optimum(J, None if warm is None else likelihood.flat(warm))
    return Solution(J, optimum, axes)


def warm_start(problem: Problem, features: Features, previous: Fit | None) -> Array | None:
    """The previous fit, as coefficients of `features`, if it is the same kind of thing."""
    if previous is None or previous.model.kind != problem.model.kind:
        return None
    shape = (problem.data.classes, features.size) if problem.is_multiclass else (features.size,)
    if previous.coefficients.shape != shape:
        return None
    if previous.features == features:
        return previous.coefficients
    return np.linalg.solve(features.weights_matrix(), previous.weights.T).T


def ridge(problem: Problem, penalty: Penalty, previous: Fit | None) -> Fit:
    features = problem.penalised_features()
    likelihood = solver_likelihood(problem, problem.design(features))
    warm = warm_start(problem, features, previous)
    with relay(solve_ridge, Fit, partial(Fit, problem, features)):
        solution = solve_ridge(likelihood, features, penalty, warm)
    return Fit(problem, features, solution.coefficients).if_converged(solution.optimum.converged)
