"""The sigmoid basis: φⱼ(x) = σ((x − μⱼ) / s), along each axis. PRML (3.5)."""

from collections.abc import Sequence

import numpy as np

from glmviz.models.bases.basis import CentredBasis
from glmviz.models.logistic_regression import sigmoid
from glmviz.numerics.arrays import Array


class Sigmoids(CentredBasis):
    label = "Sigmoid"

    def count(self) -> int:
        return 1 + self.centres * self.inputs

    def design(self, X: Array) -> Array:
        design = self.blank_design(len(X))
        # The floor keeps out overflow and subnormal numbers.
        design[:, 1:] = sigmoid(np.maximum(np.concatenate(self.distances(X)), -150.0)).T
        return design

    def expressions(self, inputs: Sequence[str]) -> tuple[list[str], list[str]]:
        steps = [step for symbol in inputs for step in self.shifted(symbol)]
        return ["", *steps], ["g(d) = 1/(1 + exp(−d/s))", self.width_definition()]

    def source(self) -> str:
        step = f"0.5 + 0.5 * np.tanh((axis - a) / (2 * {self.s!r}))"
        return f"[{step} for axis in u for a in {self.centres_source()}]"
