"""What every basis provides."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import ClassVar

import numpy as np

from glmviz.models.bases.scale import Scale
from glmviz.models.bases.terms import Levels, Pairs, Terms, terms_for
from glmviz.numerics.arrays import Array
from glmviz.text import SUBSCRIPTS


class Features(ABC):
    """Functions to fit with: a basis, or a better conditioned one with the same span."""

    size: int  # M, the constant included
    terms: Terms
    key: Hashable  # equal keys mean equal functions
    starts_with_constant: ClassVar[bool] = True

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @abstractmethod
    def design(self, X: Array) -> Array:
        """Φ: a row a point, a column a function."""

    def scores(self, X: Array, coefficients: Array) -> Array:
        """z = θᵀφ(x): one a point, or a row for each row of `coefficients`."""
        return coefficients @ self.design(X).T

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


class Basis(Features):
    """A basis defines its functions of one input, and `Terms` extends them to any inputs."""

    label: ClassVar[str]  # in English
    settings: ClassVar[tuple[str, ...]]  # the Model fields that it reads; the first sets its size
    formula: ClassVar[str] = ""  # of its functions of one input, as LaTeX with @ for the input
    is_local: ClassVar[bool] = False  # every function but φ₀ dies away outside the frame

    def __init__(self, scales: tuple[Scale | int, ...], textbook: bool, **settings: float) -> None:
        """Each input has a scale, or a number of levels. The `settings` become attributes."""
        self.scales, self.inputs, self.textbook = scales, len(scales), textbook
        vars(self).update(settings)
        self.key = (scales, textbook, *settings.values())
        levels = tuple([None if isinstance(each, Scale) else each for each in scales])
        pairs = self.pairs() if levels.count(None) == 2 else ()
        self.terms = terms_for(levels, self.count(), pairs)
        self.size = len(self.terms)
        self._units = tuple([each if isinstance(each, Scale) else Scale() for each in scales])

    @abstractmethod
    def count(self) -> int:
        """How many functions each input has, without the constant."""

    @abstractmethod
    def functions(self, u: Array) -> Array:
        """Their values at one input in frame units, a row a function."""

    @abstractmethod
    def written(self, u: str) -> list[str]:
        """Each of them as text, in this symbol."""

    @abstractmethod
    def functions_source(self) -> str:
        """NumPy for the list of them, given `u`."""

    def definitions(self) -> list[str]:
        """Of the symbols that `written` uses."""
        return []

    def pairs(self) -> Pairs:
        """The products to take on two inputs, in place of each input's functions in turn."""
        return ()

    @property
    def units(self) -> tuple[Scale, ...]:
        """The maps from the inputs to what the functions read. A category is not mapped."""
        return self._units

    def design(self, X: Array) -> Array:
        return self.terms.design(X, self.fill)

    def fill(self, x: Array, out: Array) -> None:
        """Write the functions of each numeric input, given those inputs as rows."""
        for i, number in enumerate(self.terms.numeric):
            out[i] = self.functions(self.units[number].normalise(x[i]))

    def expressions(
        self, inputs: Sequence[str], levels: Levels = ()
    ) -> tuple[list[str], list[str]]:
        """Each φⱼ as text in these symbols, with "" for φ₀; and the definitions that they use."""
        written = self.terms.written(
            inputs, [*map(self.written, inputs)], levels, self.times(inputs)
        )
        return written, self.definitions() if self.terms.numeric else []

    def times(self, inputs: Sequence[str]) -> str:
        """What stands between the factors of a product."""
        return " "

    def source(self) -> list[str]:
        """NumPy for the list `phi`, given `x`, and `CENTRE` and `HALF` of the `units`."""
        return [
            f"inputs = ((x - CENTRE) / HALF).T{self.terms.numeric_source()}",
            f"functions = [{self.functions_source()} for u in inputs]",
            *self.terms.source(),
        ]

    def log_volume(self) -> float:
        return 0.0

    def along_weights(self, design: Array) -> Array:
        return design

    def names(self, inputs: Sequence[str], levels: Levels = ()) -> list[str]:
        """What each weight multiplies, for an equation. The constant's name is empty."""
        names = self.expressions(inputs, levels)[0]
        says_input = self.inputs > 2 or bool(self.terms.categories)
        for j in range(1, self.terms.first_indicator):
            own = ", ".join(inputs[number] for number in self.terms[j].inputs)
            names[j] = f"φ{j}".translate(SUBSCRIPTS) + f"({own})" * says_input
        return names

    @property
    def is_wide(self) -> bool:
        """Whether it has many inputs but few functions of each, which seldom loses digits."""
        return (self.inputs > 2 or bool(self.terms.categories)) and self.count() <= 3

    def conditioned(self, X: Array) -> Features:
        """Functions with the same span, whose Φ is well conditioned at these points."""
        return self

    def is_bounded_on(self, X: Array) -> bool:
        """Whether Φ's entries are modest at these points, so a penalised fit can use Φ itself."""
        return True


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

    def count(self) -> int:
        return self.centres

    def distances(self, u: Array) -> Array:
        """(u − μⱼ) / s, a row a centre."""
        return (u - self.mu[:, None]) / self.s

    def written(self, u: str) -> list[str]:
        """g(u − μⱼ), for each centre. Fractions keep it exact."""
        centres = (Fraction(2 * j, self.centres - 1) - 1 for j in range(self.centres))
        shifts = (f" {'−' if mu > 0 else '+'} {abs(mu)}" if mu else "" for mu in centres)
        return [f"g({u}{shift})" for shift in shifts]

    def width_definition(self) -> str:
        times = "" if self.width == 1 else f"{float(self.width)!r} × "
        return f"s = {times}{Fraction(2, self.centres - 1)}"

    def centres_source(self) -> str:
        return f"np.linspace(-1, 1, {self.centres})"
