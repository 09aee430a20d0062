"""The Gaussian basis: φⱼ(x) = exp(−(x − μⱼ)² / 2s²). PRML (3.4)."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from glmviz.models.bases.basis import CentredBasis
from glmviz.numerics.arrays import Array


class Gaussians(CentredBasis):
    label = "Gaussian"
    is_local = True

    def count(self) -> int:
        return 1 + int(self.centres**self.inputs)

    def design(self, X: Array) -> Array:
        # The floor keeps out subnormal numbers, which slow every later product a hundredfold.
        bumps = [np.exp(np.maximum(-0.5 * d * d, -150.0)) for d in self.distances(X)]
        design = self.blank_design(len(X))
        if len(bumps) == 1:
            design[:, 1:] = bumps[0].T
        else:
            # A radial bump is the product of one bump along each axis.
            count = self.centres
            for i, horizontal in enumerate(bumps[0]):
                np.multiply(horizontal, bumps[1], out=design.T[1 + i * count : 1 + (i + 1) * count])
        return design

    def expressions(self, inputs: Sequence[str]) -> tuple[list[str], list[str]]:
        bumps = map(" ".join, product(*map(self.shifted, inputs)))
        return ["", *bumps], ["g(d) = exp(−d²/(2s²))", self.width_definition()]

    def source(self) -> str:
        centres = self.centres_source()
        if self.inputs == 1:
            return f"[np.exp(-(u[0] - a) ** 2 / (2 * {self.s!r} ** 2)) for a in {centres}]"
        bump = f"np.exp(-((u[0] - a) ** 2 + (u[1] - b) ** 2) / (2 * {self.s!r} ** 2))"
        return f"[{bump} for a in {centres} for b in {centres}]"
