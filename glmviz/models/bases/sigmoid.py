"""The sigmoid basis: φⱼ(x) = σ((x − μⱼ) / s). PRML (3.5)."""

import numpy as np

from glmviz.models.bases.basis import CentredBasis
from glmviz.models.logistic_regression import sigmoid
from glmviz.numerics.arrays import Array
from glmviz.text import tr_noop


class Sigmoids(CentredBasis):
    label = tr_noop("Sigmoid")
    formula = r"\phi_j = \sigma((@ - \mu_j) / s)"

    def functions(self, u: Array) -> Array:
        # The floor keeps out overflow and subnormal numbers.
        return sigmoid(np.maximum(self.distances(u), -150.0))

    def definitions(self) -> list[str]:
        return ["g(d) = 1/(1 + exp(−d/s))", self.width_definition()]

    def functions_source(self) -> str:
        step = f"0.5 + 0.5 * np.tanh((u - a) / (2 * {self.s!r}))"
        return f"[{step} for a in {self.centres_source()}]"
