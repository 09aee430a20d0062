"""The posterior of a GLM, as the variational Gaussian. PRML 10.1.

The Gaussian q = N(m, S) that is nearest to the posterior minimises the expected loss, plus the
prior's expected term, less ½ ln |S|. Newton's method finds that minimum.
"""

import math
from functools import partial

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.families.weighted import RowFamily
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import weighted_gram
from glmviz.numerics.line_search import line_search
from glmviz.numerics.normal import Normal, normal_nodes
from glmviz.numerics.symmetric import conjugate_gradients

MAX_STEPS = 500
LAST_STEP = 1e-3  # in standard deviations
SAFE_STEP = 0.1  # one this short is certain to lower the objective, where the Hessian is exact
NODES = 24


def expected_loss(family: RowFamily, z: Array, variance: Array, y: Array) -> Array:
    """Each point's loss, averaged over a score that is N(z, variance)."""
    if sign := family.exponent_sign:  # the mean of exp(±z) is exp(±z + variance/2)
        shift = sign * variance / 2
        h = family.link.mean(z + shift)
        linear = family.loss_derivative(h, y) - sign * family.curvature(h, y)
        return family.loss(z + shift, y) - linear * shift
    (nodes,), weights = normal_nodes(1, NODES)
    return weights @ family.loss(z + np.outer(nodes, np.sqrt(variance)), y)


def expected_derivatives(
    family: RowFamily, z: Array, variance: Array, y: Array
) -> tuple[Array, Array, Array | int]:
    """The loss's mean slope and curvature, and its mean third derivative over that curvature."""
    if sign := family.exponent_sign:
        h = family.link.mean(z + sign * variance / 2)
        return family.loss_derivative(h, y), family.curvature(h, y), sign
    # By Stein's lemma the slopes at the nodes give all three, and agree with `expected_loss`.
    ((nodes,), weights), sd = normal_nodes(1, NODES), np.sqrt(variance + 1e-10)
    slopes = family.loss_derivative(family.link.mean(z + np.outer(nodes, sd)), y)
    curvature = np.maximum(weights * nodes @ slopes / sd, 1e-300)
    third = weights * (nodes**2 - 1) @ slopes / sd**2
    return weights @ slopes, curvature, np.clip(third / curvature, -1, 1)


def posterior(likelihood: ScalarLikelihood, prior: Array, start: Normal, beta: float) -> Normal:
    """Iterate from `start`. `prior` is the prior's precision, and `beta` multiplies the loss."""
    m, U = start
    # Beside zero counts Laplace's variance can be so large that exp of it overflows.
    U = U / math.sqrt(max(_variances(likelihood.design @ U).max() / 4, 1.0))
    for _ in range(MAX_STEPS):
        checkpoint()
        about = _Expansion(likelihood, prior, Normal(m, U), beta)
        size = float(np.vdot(about.gradient, about.gradient)) + 1e-300
        enough = max(min(size, 1e-4), 1e-18 / size)  # as accurately as Newton's method can use
        step = conjugate_gradients(
            about.hessian_times, -about.gradient, enough, 2 * U.size + 2 * len(m)
        )
        gain = -float(np.vdot(about.gradient, step))
        move, length = np.abs(about.moves(step)).max(), 1.0
        is_last = gain < LAST_STEP**2 and move < LAST_STEP
        is_safe = likelihood.row_family.exponent_sign and gain < SAFE_STEP**2 and move < SAFE_STEP
        if not (is_last or is_safe):
            length, _ = line_search(partial(about.change, step), 0.0, gain)
        m, U = m + length * U @ step[-1], U @ _upper_factor(np.eye(len(m)) + length * step[:-1])
        if is_last or (not length and gain < LAST_STEP**2):
            return Normal(m, U)
        if not length:
            break
    raise ArithmeticError("the variational Gaussian did not converge")


def left_out_scores(
    family: RowFamily, z: Array, variance: Array, y: Array, beta: float
) -> tuple[Array, Array]:
    """Each score's mean and variance under the posterior less that point's own Gaussian factor."""
    slope, curvature, _ = expected_derivatives(family, z, variance, y)
    variance = variance / np.maximum(1 - beta * curvature * variance, 1e-12)
    return z + variance * beta * slope, variance


class _Expansion:
    """The objective about q, along the axes in which q is N(0, I).

    A step is the change of S, with the change of m as one more row.
    """

    def __init__(self, likelihood: ScalarLikelihood, prior: Array, q: Normal, beta: float) -> None:
        (m, U), self.likelihood, self.beta = q, likelihood, beta
        self.Phi = likelihood.design @ U
        self.prior, self.prior_slope = U.T @ prior @ U, m @ prior @ U
        self.z, self.variance = likelihood.scores(m), _variances(self.Phi)
        family, y = likelihood.row_family, likelihood.y
        slope, curvature, self.skew = expected_derivatives(family, self.z, self.variance, y)
        self.curvature = beta * curvature
        of_S = (weighted_gram(self.Phi, self.curvature) + self.prior - np.eye(len(m))) / 2
        self.gradient = np.vstack([of_S, beta * slope @ self.Phi + self.prior_slope])

    def _variance_changes(self, step: Array) -> Array:
        return np.einsum("ij,ij->i", self.Phi @ step[:-1], self.Phi)

    def moves(self, step: Array) -> Array:
        """At each point, the change of z that would change its expected slope as the step does."""
        return self.Phi @ step[-1] + self.skew * self._variance_changes(step) / 2

    def hessian_times(self, step: Array) -> Array:
        """It is exact for a loss of the form a exp(±z) + bz, and positive definite for any."""
        changes = self.curvature * self.moves(step)
        of_S = (weighted_gram(self.Phi, self.skew * changes) + step[:-1]) / 2
        return np.vstack([of_S, changes @ self.Phi + self.prior @ step[-1]])

    def change(self, step: Array, length: float) -> float:
        """The objective's change along a step."""
        step, family, y = length * step, self.likelihood.row_family, self.likelihood.y
        dm, stretches = step[-1], np.linalg.eigvalsh(step[:-1])
        if stretches[0] <= -0.9:  # S must stay positive definite
            return math.inf
        z, variance = self.z + self.Phi @ dm, self.variance + self._variance_changes(step)
        losses = expected_loss(family, z, variance, y)
        losses -= expected_loss(family, self.z, self.variance, y)
        prior = (self.prior_slope + self.prior @ dm / 2) @ dm + np.vdot(self.prior, step[:-1]) / 2
        return float(self.beta * losses.sum() + prior - np.log1p(stretches).sum() / 2)


def _variances(Phi: Array) -> Array:
    return np.einsum("ij,ij->i", Phi, Phi)


def _upper_factor(covariance: Array) -> Array:
    """The upper triangular U with UUᵀ = covariance, which is the kind that Laplace's is."""
    return np.linalg.cholesky(covariance[::-1, ::-1])[::-1, ::-1]
