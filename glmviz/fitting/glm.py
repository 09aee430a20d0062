"""Logistic, softmax, Poisson and Gamma regression: one solver, and only the likelihood changes."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from glmviz.fitting import huge_powers, lq, messages
from glmviz.fitting.fit import Fit, Problem
from glmviz.fitting.reparametrisation import features_for
from glmviz.models import newton
from glmviz.models.bases import Basis, Features
from glmviz.models.bases.preconditioned import PreconditionedBasis
from glmviz.models.families import GAMMA, POISSON
from glmviz.models.likelihood import Likelihood, ScalarLikelihood
from glmviz.models.penalties import Penalty
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import capped, qr_r

MANY_POINTS = 8000  # past this, a fit to a sample of them is the quickest start
SAMPLED = 17  # one point in this many; a prime, so that classes added in rotation all appear
QUICK_STEPS = 8  # in which a good warm start comes to rest


def likelihood_of(problem: Problem, design: Array, centred: bool = True) -> Likelihood:
    """`centred` confines softmax weights to those that sum to zero over the classes."""
    if problem.model.family is not None:
        return ScalarLikelihood(problem.model.family, design, problem.targets())
    return SoftmaxLikelihood(problem.data.classes, centred, design, problem.data.y)


def sharp_likelihood(problem: Problem, features: Features, centred: bool = True) -> Likelihood:
    """What the solvers work on."""
    return likelihood_of(problem, problem.design(features), centred).sharpened()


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

    def root_of(self, root: Array) -> Array:
        """A root of the flat coefficients' covariance, from one of θ's."""
        if self.axes is not None:
            root = self.likelihood.each_row(self.axes) @ root
        if isinstance(self.likelihood, SoftmaxLikelihood):
            mixing = self.likelihood.mixing
            root = (mixing @ root.reshape(mixing.shape[1], -1)).reshape(-1, root.shape[1])
        return root


def _start(likelihood: Likelihood, penalty_hessian: Array) -> Array:
    """Zero, or a least-squares fit to rough scores if that is better."""
    zero = np.zeros(len(penalty_hessian))
    if not isinstance(likelihood, ScalarLikelihood) or not len(likelihood.y):
        return zero
    design, z = likelihood.design, likelihood.family.rough_scores(likelihood.y)
    gram = design.T @ design + penalty_hessian
    fitted = newton.solve(gram, z @ design)
    if likelihood.family not in (POISSON, GAMMA):
        return fitted  # the loss grows only linearly, so no start is far off
    flat = newton.solve(gram, math.log(likelihood.y.mean() + 1e-300) * design.sum(axis=0))
    return min(zero, flat, fitted, key=partial(newton.height_of, likelihood, penalty_hessian))


def find_optimum(
    likelihood: Likelihood,
    penalty_hessian: Array,
    warm: Array | None,
    steps: int = newton.MAX_STEPS,
    enough: float = -np.inf,
    patient: bool = True,
) -> newton.Optimum:
    """`newton.minimise`, from `warm` if that gets there, and otherwise from cold."""
    descend = partial(newton.minimise, likelihood, penalty_hessian, enough=enough, patient=patient)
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
            height = partial(newton.height_of, likelihood, penalty_hessian)
            if height(found.theta) < height(np.zeros_like(warm)):  # slow, but on its way
                found = descend(found.theta, steps // 2)
                # With very many weights, level ground is all that a cold start would reach too.
                if found.step_converged or (found.converged and len(warm) > newton.LARGE):
                    return found
    return descend(_start(likelihood, penalty_hessian), steps)


def _is_healthy(likelihood: Likelihood, penalty: Penalty) -> bool:
    """Whether the Hessian keeps its digits. Very many points can see to that with less penalty."""
    strength, design = penalty.lam / max(likelihood.weight, 1), likelihood.design
    if 1e-10 < strength <= 1e-8 and len(design) > MANY_POINTS:
        gram = design.T @ design
        return bool(np.isfinite(gram).all() and np.linalg.cond(gram) < 100)
    return strength > 1e-8


def solve_ridge(
    likelihood: Likelihood, features: Features, penalty: Penalty, warm: Array | None
) -> Solution:
    """`warm` is coefficients to start from: a short cut to the same, unique, optimum."""
    if isinstance(features, Basis) and _is_healthy(likelihood, penalty):
        axes, penalty_hessian = None, np.diag(penalty.strengths(features.size))
    else:
        # Too weak a penalty to keep the Hessian healthy: work along axes that make it round.
        rows = penalty.rows(features.to_weights())
        upper = qr_r(np.vstack([qr_r(capped(likelihood.design)), rows]))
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
    likelihood = sharp_likelihood(problem, features)
    solution = solve_ridge(likelihood, features, penalty, warm_start(problem, features, previous))
    if solution.optimum.converged:
        return Fit(problem, features, solution.coefficients)
    return Fit(problem, features, solution.coefficients, "not_converged", messages.NOT_CONVERGED)


def lq_on_huge_powers(problem: Problem) -> Fit | None:
    """None unless the powers are huge, and few enough to work on in decimals."""
    if not problem.model.textbook or not isinstance(
        features := features_for(problem), PreconditionedBasis
    ):
        return None
    likelihood = sharp_likelihood(problem, features.products, centred=False)
    if not huge_powers.can_fit(likelihood):
        return None
    return huge_powers.fit(ridge(problem, problem.model.penalty._replace(q=2.0), None), likelihood)


def lq_penalised(problem: Problem, previous: Fit | None) -> Fit:
    basis, penalty = problem.model.basis_on(problem.frame), problem.model.penalty
    likelihood = sharp_likelihood(problem, basis, centred=False)
    theta, status, message = lq.solve(
        problem, likelihood, previous, lambda: ridge(problem, penalty._replace(q=2.0), None).weights
    )
    weights = likelihood.weights(theta)
    if problem.is_multiclass and penalty.q == 1:
        # With an even number of classes, a column can slide between its middle two weights at no
        # cost. Always slide it the same way.
        first = int(penalty.free_intercept)
        weights[:, first:] -= np.sort(weights[:, first:], axis=0)[(len(weights) - 1) // 2]
    if problem.is_multiclass and penalty.free_intercept:
        weights[:, 0] -= weights[:, 0].mean()
    return Fit(problem, basis, weights, status, message)
