"""The Fourier basis: cos(kπu) and sin(kπu) along each axis, with u in frame units."""

from collections.abc import Sequence

import numpy as np

from glmviz.models.bases.basis import Basis
from glmviz.numerics.arrays import Array


class Fourier(Basis):
    label = "Fourier"
    settings = ("degree",)
    degree: int  # the highest harmonic

    def count(self) -> int:
        return 1 + 2 * self.degree * self.inputs

    def design(self, X: Array) -> Array:
        harmonics = np.arange(1, self.degree + 1)[:, None]
        angles = np.concatenate([np.pi * harmonics * u for u in self.in_frame(X)]).T
        design = self.blank_design(len(X))
        design[:, 1::2], design[:, 2::2] = np.cos(angles), np.sin(angles)
        return design

    def expressions(self, inputs: Sequence[str]) -> tuple[list[str], list[str]]:
        harmonics = ["", *range(2, self.degree + 1)][: self.degree]
        waves = [f"{wave}({k}π{u})" for u in inputs for k in harmonics for wave in ("cos", "sin")]
        return ["", *waves], []

    def source(self) -> str:
        each = f"for axis in u for k in range(1, {self.degree + 1})"
        return f"[wave(np.pi * k * axis) {each} for wave in (np.cos, np.sin)]"
