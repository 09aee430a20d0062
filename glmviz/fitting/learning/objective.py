"""J: what the gradient rules descend. It is the loss plus the penalty, or plus the prior's term."""

from functools import cached_property

import numpy as np

from glmviz.fitting import glm
from glmviz.fitting.fit import Fit, Problem
from glmviz.fitting.gamma_shape import ShapeLikelihood
from glmviz.models.families import GAMMA
from glmviz.models.penalties import Penalty
from glmviz.numerics.arrays import Array


class Objective:
    """On the basis as it is defined, powers of x and all. θ is flat: a row a class, end to end."""

    def __init__(self, problem: Problem, optimum: Fit) -> None:
        """`optimum` supplies α, β and Gamma's shape, which the evidence may have chosen."""
        self.basis = problem.model.basis_on(problem.frame)
        design = self.basis.design(problem.data.X)
        self.likelihood = glm.likelihood_of(problem, design, centred=False)
        self.beta = optimum.beta or optimum.shape or 1.0  # what multiplies the loss
        self.penalty = problem.model.penalty
        if optimum.alpha is not None:
            self.penalty = Penalty(optimum.alpha, free_intercept=False)
        self.strengths = self.penalty.strengths(self.basis.size, self.likelihood.rows)
        self.points = len(problem.data)
        self._family = problem.model.family

    @cached_property
    def constant(self) -> float:
        """What makes the loss a whole negative log-likelihood: Poisson's Σ ln y!, or the like."""
        if self._family is GAMMA:
            return -ShapeLikelihood.of(self.likelihood.y).log_base(self.beta) / self.beta
        if self._family is None or not self._family.is_discrete:
            return 0.0
        return -float(self._family.log_base(self.likelihood.y).sum())

    def value(self, theta: Array) -> float:
        loss = self.likelihood.loss(self.likelihood.scores(theta)) + self.constant
        return self.beta * loss + self.penalty.value(theta, self.strengths)

    def penalty_gradient(self, theta: Array) -> Array | float:
        return self.penalty.gradient(theta, self.strengths) if self.penalty.lam else 0.0

    def gradient(self, theta: Array) -> Array:
        h = self.likelihood.mean(self.likelihood.scores(theta))
        return self.beta * self.likelihood.gradient(h) + self.penalty_gradient(theta)

    def share_of_gradient(self, theta: Array, point: int) -> Array:
        """One point's part of ∇J: its own loss, and 1/N of the penalty."""
        alone = self.likelihood.on(self.likelihood.design, slice(point, point + 1))
        own = alone.gradient(alone.mean(alone.scores(theta)))
        return self.beta * own + self.penalty_gradient(theta) / self.points

    def hessian(self, theta: Array) -> Array:
        h = self.likelihood.mean(self.likelihood.scores(theta))
        penalty_hessian = np.diag(self.penalty.curvature(np.abs(theta), self.strengths))
        return self.beta * self.likelihood.hessian(h) + penalty_hessian

    def safe_radius(self, limit: float) -> float:
        """A length of θ within which J is certainly below `limit`."""
        lengths = np.linalg.norm(self.likelihood.design, axis=1)
        for radius in (100.0, 10.0, 5.0, 2.0):
            loss = self.likelihood.worst_loss(radius * lengths) + self.constant
            if self.beta * loss + self.strengths.sum() * radius**self.penalty.q <= limit:
                return radius
        return 0.0
