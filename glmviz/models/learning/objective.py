"""J: the loss plus the penalty, or under Bayes plus the prior's term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glmviz.models.likelihood import Likelihood, ScalarLikelihood
from glmviz.models.penalties import Penalty
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK, qr_r


@dataclass(eq=False)
class Objective:
    """J(θ) = β (loss + constant) + penalty. θ is flat: a row a class, end to end."""

    likelihood: Likelihood
    penalty: Penalty
    beta: float
    constant: float  # makes the loss a whole negative log-likelihood: Poisson's is Σ ln y!

    def __post_init__(self) -> None:
        self.points, size = self.likelihood.design.shape
        self.strengths = self.penalty.strengths(size, self.likelihood.rows)

    @cached_property
    def _total(self) -> Likelihood:
        """With the same total loss. For least squares on many points, that is of R of [Φ t]."""
        whole = self.likelihood
        if (
            not (isinstance(whole, ScalarLikelihood) and whole.family.is_least_squares)
            or self.points <= 4 * BLOCK
        ):
            return whole
        rows = np.column_stack([whole.design, whole.y])
        R = qr_r(rows if whole.row_weights is None else rows * np.sqrt(whole.row_weights)[:, None])
        return ScalarLikelihood(whole.family, R[:, :-1], R[:, -1])

    def value(self, theta: Array) -> float:
        loss = self._total.loss(self._total.scores(theta)) + self.constant
        return self.beta * loss + self.penalty.value(theta, self.strengths)

    def penalty_gradient(self, theta: Array) -> Array | float:
        return self.penalty.gradient(theta, self.strengths) if self.penalty.lam else 0.0

    def gradient(self, theta: Array) -> Array:
        h = self._total.mean(self._total.scores(theta))
        return self.beta * self._total.gradient(h) + self.penalty_gradient(theta)

    def share_of_gradient(self, theta: Array, point: int) -> Array:
        """One point's part of ∇J: its own loss, and 1/N of the penalty."""
        alone = self.likelihood.on(self.likelihood.design, slice(point, point + 1))
        own = alone.gradient(alone.mean(alone.scores(theta)))
        return self.beta * own + self.penalty_gradient(theta) / self.points

    def hessian(self, theta: Array) -> Array:
        h = self.likelihood.mean(self.likelihood.scores(theta))
        of_penalty = np.diag(self.penalty.curvature(np.abs(theta), self.strengths))
        return self.beta * self.likelihood.hessian(h) + of_penalty

    def safe_radius(self, limit: float) -> float:
        """A length of θ within which J is certainly below `limit`."""
        lengths = np.linalg.norm(self.likelihood.design, axis=1)
        for radius in (100.0, 10.0, 5.0, 2.0):
            loss = self.likelihood.worst_loss(radius * lengths) + self.constant
            if self.beta * loss + self.strengths.sum() * radius**self.penalty.q <= limit:
                return radius
        return 0.0
