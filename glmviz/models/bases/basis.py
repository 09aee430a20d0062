"""What every basis provides."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import ClassVar

import numpy as np

from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.text import SUBSCRIPTS


class Features(ABC):
    """Functions to fit with: a basis, or a better conditioned one with the same span."""

    size: int  # M, the constant included
    key: Hashable  # equal keys mean equal functions
    starts_with_constant: ClassVar[bool] = True

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @abstractmethod
    def design(self, X: Array) -> Array:
        """Φ: a row a point, a column a function."""

    def weights_matrix(self) -> Array:
        """The matrix that turns coefficients of these functions into the basis's weights."""
        return np.eye(self.size)

    def data_weights_matrix(self) -> Array:
        """The same, into the weights that are reported: for a polynomial, those of raw powers."""
        return self.weights_matrix()

    def log_volume(self) -> float:
        """ln |det| of `weights_matrix`, which the evidence needs. That is usually triangular."""
        return float(np.log(self.weights_matrix().diagonal()).sum())

    def along_weights(self, design: Array) -> Array:
        """Φ of an orthonormal basis of the weights, from these functions' Φ."""
        return design @ np.linalg.inv(self.weights_matrix())

    def blank_design(self, points: int) -> Array:
        """An empty Φ, with φ₀ = 1 filled in. Columns are contiguous, as LAPACK likes them."""
        design = np.empty((points, self.size), order="F")
        design[:, 0] = 1.0
        return design


class Basis(Features):
    label: ClassVar[str]
    settings: ClassVar[tuple[str, ...]]  # the Model fields that it reads; the first sets its size
    is_local: ClassVar[bool] = False  # every function but φ₀ dies away outside the frame

    def __init__(self, scales: tuple[Scale, ...], textbook: bool, **settings: float) -> None:
        """There is a scale for each input. Each of `settings` becomes an attribute."""
        self.scales, self.inputs, self.textbook = scales, len(scales), textbook
        vars(self).update(settings)
        self.key = (scales, textbook, *settings.values())
        self.size = self.count()

    @abstractmethod
    def count(self) -> int:
        """M, the constant included."""

    @abstractmethod
    def source(self) -> str:
        """NumPy for the list of φ₁, φ₂, …, given `u`: the list of inputs in frame units."""

    @abstractmethod
    def expressions(self, inputs: Sequence[str]) -> tuple[list[str], list[str]]:
        """Each φⱼ as text in these symbols, with "" for φ₀; and the definitions that they use."""

    @property
    def units(self) -> tuple[Scale, ...]:
        """The maps from the inputs to what the functions read."""
        return self.scales

    def log_volume(self) -> float:
        return 0.0

    def along_weights(self, design: Array) -> Array:
        return design

    def names(self, inputs: Sequence[str]) -> list[str]:
        """What each weight multiplies, for an equation. The constant's name is empty."""
        return ["", *[f"φ{j}".translate(SUBSCRIPTS) for j in range(1, self.size)]]

    def conditioned(self, X: Array) -> Features:
        """Functions with the same span, whose Φ is well conditioned at these points."""
        return self

    def is_bounded_on(self, X: Array) -> bool:
        """Whether Φ's entries are modest at these points, so a penalised fit can use Φ itself."""
        return True

    def in_frame(self, X: Array) -> list[Array]:
        return [scale.normalise(axis) for scale, axis in zip(self.units, X.T, strict=True)]


class CentredBasis(Basis):
    """Copies of one shape, at centres that run evenly across the frame."""

    settings = ("centres", "width")
    centres: int  # how many, along each input
    width: float  # as a multiple of their spacing

    @property
    def mu(self) -> Array:
        """The centres μⱼ, in frame units."""
        return np.arange(self.centres) * 2 / (self.centres - 1) - 1

    @property
    def s(self) -> float:
        """The width s, in frame units."""
        return self.width * 2 / (self.centres - 1)

    def distances(self, X: Array) -> list[Array]:
        """(x − μⱼ) / s along each axis, a row a centre."""
        return [(u - self.mu[:, None]) / self.s for u in self.in_frame(X)]

    def shifted(self, symbol: str) -> list[str]:
        """g(u − μⱼ) as text, for each centre. Fractions keep it exact."""
        centres = (Fraction(2 * j, self.centres - 1) - 1 for j in range(self.centres))
        shifts = (f" {'−' if mu > 0 else '+'} {abs(mu)}" if mu else "" for mu in centres)
        return [f"g({symbol}{shift})" for shift in shifts]

    def width_definition(self) -> str:
        times = "" if self.width == 1 else f"{float(self.width)!r} × "
        return f"s = {times}{Fraction(2, self.centres - 1)}"

    def centres_source(self) -> str:
        return f"np.linspace(-1, 1, {self.centres})"
