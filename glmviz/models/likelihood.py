"""The loss of a GLM as a function of its weights, with its gradient and Hessian.

Weights go in as one flat vector θ: `rows` rows of M, end to end.
"""

import numpy as np

from glmviz.models import glm
from glmviz.models.families.family import Family
from glmviz.models.families.weighted import weighted
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r


class ScalarLikelihood:
    """One score a point: every GLM but softmax."""

    rows = 1

    def __init__(
        self, family: Family, design: Array, y: Array, row_weights: Array | None = None
    ) -> None:
        self.family, self.design, self.y, self.row_weights = family, design, y, row_weights
        self.row_family = weighted(family, row_weights)

    def on(self, design: Array, points: slice = slice(None)) -> "ScalarLikelihood":
        """The same likelihood on other functions, or on some of the points."""
        row_weights = None if self.row_weights is None else self.row_weights[points]
        return ScalarLikelihood(self.family, design[points], self.y[points], row_weights)

    def weights(self, theta: Array) -> Array:
        """θ as a fit holds it: one vector here, and for softmax a row a class."""
        return theta

    def flat(self, weights: Array) -> Array:
        return weights

    def each_row(self, matrix: Array) -> Array:
        """`matrix`, acting on each row of θ separately."""
        return matrix

    def scores(self, theta: Array) -> Array:
        """z = θᵀφ at each point."""
        return self.design @ theta

    def mean(self, z: Array) -> Array:
        """h at each point."""
        return self.family.link.mean(z)

    def loss(self, z: Array) -> float:
        """The negative log-likelihood, less what does not depend on θ."""
        return glm.loss(self.row_family, z, self.y)

    def worst_loss(self, reach: Array) -> float:
        """The most that the loss can be while each point's |z| is within its reach."""
        ends = self.row_family.loss(reach, self.y), self.row_family.loss(-reach, self.y)
        return float(np.maximum(*ends).sum())

    def gradient(self, h: Array) -> Array:
        return glm.gradient(self.row_family, self.design, h, self.y)

    def hessian(self, h: Array) -> Array:
        return glm.hessian(self.row_family, self.design, h, self.y)

    def hessian_factor(self, h: Array, which: Array | slice = slice(None)) -> Array:
        """The triangular R whose RᵀR is those weights' Hessian, very slightly damped."""
        R = qr_r(self.design[:, which] * np.sqrt(self.row_family.curvature(h, self.y))[:, None])
        damping = 1e-10 * np.linalg.norm(R, axis=0) + 1e-100
        return qr_r(np.vstack([R, np.diag(damping)]))


Likelihood = ScalarLikelihood | SoftmaxLikelihood  # what the solvers need of one, both have
