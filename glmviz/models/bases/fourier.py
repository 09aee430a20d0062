"""The Fourier basis: cos(kπu) and sin(kπu), with u in frame units."""

import numpy as np

from glmviz.models.bases.basis import Basis
from glmviz.numerics.arrays import Array
from glmviz.text import tr_noop


class Fourier(Basis):
    label = tr_noop("Fourier")
    formula = r"\phi_{2k-1} = \cos(k \pi @), \quad \phi_{2k} = \sin(k \pi @)"
    settings = ("degree",)
    degree: int  # the highest harmonic

    def count(self) -> int:
        return 2 * self.degree

    def functions(self, u: Array) -> Array:
        angles = np.pi * np.arange(1, self.degree + 1)[:, None] * u
        waves = np.empty((self.count(), len(u)))
        waves[::2], waves[1::2] = np.cos(angles), np.sin(angles)
        return waves

    def written(self, u: str) -> list[str]:
        harmonics = ["", *range(2, self.degree + 1)][: self.degree]
        return [f"{wave}({k}π{u})" for k in harmonics for wave in ("cos", "sin")]

    def functions_source(self) -> str:
        each = f"for k in range(1, {self.degree + 1}) for wave in (np.cos, np.sin)"
        return f"[wave(np.pi * k * u) {each}]"
