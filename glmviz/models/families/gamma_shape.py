"""The likelihood of Gamma's shape k, given the loss at unit dispersion."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array

BOUNDS = (1e-3, 1e6)  # an exact fit would send it to infinity
HELD = 25.0  # while the points are too few to set it: they then scatter by a fifth of their mean
ENOUGH_POINTS = 8


def lacks_points(points: int, weights: int) -> bool:
    """Whether the points are few, and a curve could pass through them all."""
    return points < ENOUGH_POINTS and points <= weights


class ShapeLikelihood(NamedTuple):
    points: int
    sum_of_logs: float  # Σ ln y

    @classmethod
    def of(cls, y: Array) -> "ShapeLikelihood":
        return cls(len(y), float(np.log(y).sum()))

    def log_base(self, shape: float) -> float:
        """Σ ln b(y). The log-likelihood is this less the shape times the loss."""
        each = shape * math.log(shape) - math.lgamma(shape)
        return self.points * each + (shape - 1) * self.sum_of_logs

    def best(self, loss: float) -> float:
        """The k at which ln k − ψ(k) is half the mean deviance."""
        from scipy.special import digamma

        excess = max((loss - self.sum_of_logs) / self.points - 1, 0.1 / BOUNDS[1])
        shape = 0.5 / excess
        for _ in range(10):  # k (ln k − ψ(k)) lies between ½ and 1, and changes slowly
            shape *= (math.log(shape) - float(digamma(shape))) / excess
        return shape
