"""The Gaussian basis: φⱼ(x) = exp(−(x − μⱼ)² / 2s²). PRML (3.4)."""

from itertools import product

import numpy as np

from glmviz.models.bases.basis import CentredBasis
from glmviz.models.bases.terms import Pairs
from glmviz.numerics.arrays import Array
from glmviz.text import tr_noop


class Gaussians(CentredBasis):
    label = tr_noop("Gaussian")
    formula = r"\phi_j = \exp({-}(@ - \mu_j)^2 / 2s^2)"
    is_local = True

    def functions(self, u: Array) -> Array:
        d = self.distances(u)
        # The floor keeps out subnormal numbers, which slow every later product a hundredfold.
        return np.exp(np.maximum(-0.5 * d * d, -150.0))

    def pairs(self) -> Pairs:
        """A radial bump is the product of one bump along each input."""
        bumps = range(1, self.centres + 1)
        return tuple(product(bumps, bumps))

    def definitions(self) -> list[str]:
        return ["g(d) = exp(−d²/(2s²))", self.width_definition()]

    def functions_source(self) -> str:
        return f"[np.exp(-(u - a) ** 2 / (2 * {self.s!r} ** 2)) for a in {self.centres_source()}]"
