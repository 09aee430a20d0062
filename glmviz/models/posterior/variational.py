"""The posterior of a log-link GLM, as the variational Gaussian. PRML 10.1.

The Gaussian q = N(m, S) that is nearest to the posterior minimises the expected loss, plus the
prior's expected term, less ½ ln |S|. With a score of mean μ and variance s², the expected loss is
the loss with exp(±z) replaced by exp(±μ + s²/2). That is convex in (m, S), so Newton's method
finds the minimum.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting.fit import Fit
from glmviz.models.families import LogLinear
from glmviz.models.likelihood import ScalarLikelihood, weighted_gram
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import Normal
from glmviz.numerics.line_search import line_search

MAX_STEPS = 500
LAST_STEP = 1e-3  # in standard deviations; the error that it leaves is about its square
SAFE_STEP = 0.1  # one this short is certain to lower the objective


def posterior(likelihood: ScalarLikelihood, prior: Array, start: Normal, shape: float) -> Normal:
    """Iterate from `start`. `prior` is the prior's precision, and `shape` multiplies the loss."""
    family, y = likelihood.family, likelihood.y
    assert isinstance(family, LogLinear)
    mean, root = start
    # Beside zero counts Laplace's s² can be so large that exp(s²/2) overflows.
    root = root / math.sqrt(max(_variances(likelihood.design @ root).max() / 4, 1.0))
    for _ in range(MAX_STEPS):
        checkpoint()
        # Work along the axes in which q is N(0, I). A step is then a shift and a change of S.
        design, whitened_prior = likelihood.design @ root, root.T @ prior @ root
        h = family.mean(likelihood.scores(mean) + family.sign * _variances(design) / 2)
        curvatures = shape * family.curvature(h, y)
        hessian = weighted_gram(design, curvatures) + whitened_prior
        slope = shape * family.slope(h, y) @ design + mean @ prior @ root
        gradient = np.vstack([(hessian - np.eye(len(mean))) / 2, slope])
        model = _Expansion(design, family.sign, curvatures, whitened_prior)
        step = _conjugate_gradients(model.hessian_times, -gradient)
        gain = -float(np.vdot(gradient, step))
        length = 1.0
        if gain > SAFE_STEP**2 or np.abs(model.exponents(step)).max() > SAFE_STEP:
            length, _ = line_search(partial(model.rise, step, gain), 0.0, gain)
        if not length:
            break
        mean = mean + length * root @ step[-1]
        root = root @ _upper_root(np.eye(len(mean)) + length * step[:-1])
        if gain < LAST_STEP**2 and np.abs(model.exponents(step)).max() < LAST_STEP:
            return Normal(mean, root)
    raise ArithmeticError("the variational Gaussian did not converge")


def left_out_means(fit: Fit) -> Array:
    """The mean predicted at each point by the posterior less that point's own Gaussian factor."""
    family, y, shape = fit.model.family, fit.problem.targets(), fit.shape or 1.0
    assert isinstance(family, LogLinear)
    design = fit.features.design(fit.data.X)
    z, variance = design @ fit.coefficients, fit.score_variance(design)
    h = family.mean(z + family.sign * variance / 2)
    variance /= np.maximum(1 - shape * family.curvature(h, y) * variance, 1e-12)
    z += variance * shape * family.slope(h, y)
    return family.expected_mean(fit.problem.scale.to_data(z), variance)


class _Expansion:
    """The objective about q = N(0, I). A step is the change of S, with the change of m below it."""

    def __init__(self, design: Array, sign: int, curvatures: Array, prior: Array) -> None:
        self.design, self.sign, self.curvatures, self.prior = design, sign, curvatures, prior

    def exponents(self, step: Array) -> Array:
        """The change of ±μ + s²/2 at each point."""
        variances = np.einsum("ij,ij->i", self.design @ step[:-1], self.design)
        return self.sign * (self.design @ step[-1]) + variances / 2

    def hessian_times(self, step: Array) -> Array:
        changes = self.curvatures * self.exponents(step)
        of_covariance = (weighted_gram(self.design, changes) + step[:-1]) / 2
        return np.vstack([of_covariance, self.sign * changes @ self.design + self.prior @ step[-1]])

    def rise(self, step: Array, gain: float, length: float) -> float:
        """The objective's change along a step whose slope is −gain, summed without cancelling."""
        step = length * step
        stretches, exponents = np.linalg.eigvalsh(step[:-1]), self.exponents(step)
        if stretches[0] <= -0.9:  # S must stay positive definite
            return math.inf
        loss = self.curvatures @ (np.expm1(exponents) - exponents)
        rest = step[-1] @ self.prior @ step[-1] + (stretches - np.log1p(stretches)).sum()
        return float(loss + rest / 2 - length * gain)


def _variances(design: Array) -> Array:
    return np.einsum("ij,ij->i", design, design)


def _upper_root(covariance: Array) -> Array:
    """The upper triangle U with UUᵀ = covariance: the kind of root that Laplace's is."""
    return np.linalg.cholesky(covariance[::-1, ::-1])[::-1, ::-1]


def _conjugate_gradients(times: Callable[[Array], Array], b: Array) -> Array:
    """H⁻¹b, given the product with H, as accurately as Newton's method can use it."""
    x, residual, direction = np.zeros_like(b), b, b
    size = float(np.vdot(b, b))
    enough = max(size * min(size, 1e-4), 1e-18)
    for _ in range(2 * b.size):
        if size <= enough:
            break
        checkpoint()
        product = times(direction)
        length = size / np.vdot(direction, product)
        x, residual = x + length * direction, residual - length * product
        last, size = size, float(np.vdot(residual, residual))
        direction = residual + size / last * direction
    return x
