"""The polynomial basis: φⱼ(x) = xʲ. On two inputs, every monomial: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from glmviz.models.bases.basis import Basis, Features
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.text import SUPERSCRIPTS

RAW = Scale()


@cache
def exponents(degree: int, inputs: int) -> list[tuple[int, ...]]:
    if inputs == 1:
        return [(j,) for j in range(degree + 1)]
    return [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]


@cache
def _recurrence(degree: int, inputs: int) -> list[tuple[int, int, int]]:
    """Each function after φ₀ is an earlier one times one factor: (earlier, axis, which factor)."""
    powers = exponents(degree, inputs)
    recurrence = []
    for power in powers[1:]:
        axis = 0 if power[0] else 1
        earlier = tuple(p - (a == axis) for a, p in enumerate(power))
        recurrence.append((powers.index(earlier), axis, power[axis] - 1))
    return recurrence


class Polynomial(Basis):
    label = "Polynomial"
    settings = ("degree",)
    degree: int

    @property
    def units(self) -> tuple[Scale, ...]:
        return (RAW,) * self.inputs if self.textbook else self.scales

    def count(self) -> int:
        return len(exponents(self.degree, self.inputs))

    def design(self, X: Array) -> Array:
        u = self.in_frame(X)
        design = self.blank_design(len(u[0]))
        columns = list(design.T)
        for j, (earlier, axis, _) in enumerate(_recurrence(self.degree, len(u)), start=1):
            np.multiply(columns[earlier], u[axis], columns[j])
        return design

    def data_weights_matrix(self) -> Array:
        return in_raw_powers(self.units, self.degree)

    def names(self, inputs: Sequence[str]) -> list[str]:
        return [
            "".join(
                name + (str(p).translate(SUPERSCRIPTS) if p > 1 else "")
                for name, p in zip(inputs, power, strict=True)
                if p
            )
            for power in exponents(self.degree, self.inputs)
        ]

    def expressions(self, inputs: Sequence[str]) -> tuple[list[str], list[str]]:
        return self.names(inputs), []

    def source(self) -> str:
        powers = exponents(self.degree, self.inputs)[1:]
        return f"[np.prod([axis**p for axis, p in zip(u, power)], axis=0) for power in {powers}]"

    def is_bounded_on(self, X: Array) -> bool:
        reach = 100 ** (1 / max(self.degree, 1))  # where the highest power reaches 100
        return all(
            centre - reach * half <= axis.min() and axis.max() <= centre + reach * half
            for axis, (centre, half) in zip(X.T, self.units, strict=True)
            if len(axis)
        )

    def conditioned(self, X: Array) -> Features:
        if not len(X):
            return self
        pairs = zip(X.T, self.scales, strict=True)
        factors = tuple(_leja(axis, self.degree, scale.half) for axis, scale in pairs)
        return NewtonBasis(factors, self.units)


class NewtonBasis(Features):
    """Newton's basis of the polynomials: 1, (x − a)/s, (x − a)(x − b)/st, …

    Powers of x look alike on a cluster of points, and a fit through them loses every digit once
    another point lies far away. With a, b, … chosen among the points, these products stay
    distinct, and each is computed to full precision wherever x is.
    """

    def __init__(self, factors: tuple[tuple[Scale, ...], ...], units: tuple[Scale, ...]) -> None:
        self.factors, self.units, self.key = factors, units, (factors, units)
        self.degree, self.inputs = len(factors[0]), len(factors)
        self.powers = exponents(self.degree, self.inputs)
        self.size = len(self.powers)

    def design(self, X: Array) -> Array:
        design = self.blank_design(len(X))
        for j, (earlier, axis, k) in enumerate(_recurrence(self.degree, self.inputs), start=1):
            factor = self.factors[axis][k].normalise(X[:, axis])
            np.multiply(design[:, earlier], factor, out=design[:, j])
        return design

    def weights_matrix(self) -> Array:
        return self._in_powers_of(self.units)

    def data_weights_matrix(self) -> Array:
        return self._in_powers_of((RAW,) * self.inputs)

    def _in_powers_of(self, units: tuple[Scale, ...]) -> Array:
        """Multiply out the brackets: column j holds the coefficients of product j."""
        powers = np.array(self.powers)
        matrix = np.ones((self.size, self.size))
        for factors, (centre, half), power in zip(self.factors, units, powers.T, strict=True):
            rows = np.eye(len(factors) + 1)
            for k, (root, scale) in enumerate(factors):
                rows[k + 1] = rows[k] * ((centre - root) / scale)
                rows[k + 1, 1:] += rows[k, :-1] * (half / scale)
            matrix *= rows[power][:, power].T
        return matrix


@lru_cache(maxsize=32)
def in_raw_powers(units: tuple[Scale, ...], degree: int) -> Array:
    return NewtonBasis(tuple((scale,) * degree for scale in units), units).data_weights_matrix()


def _leja(x: Array, degree: int, half: float) -> tuple[Scale, ...]:
    """Leja's roots: each next one is the point where the product so far is largest."""
    root = float(x[np.abs(x - x.sum() / len(x)).argmax()])
    product = np.ones(len(x))
    factors = []
    for _ in range(degree):
        product *= x - root
        np.abs(product, out=product)
        largest = product.argmax()
        # With no distinct x left, the product is zero at every point and any scale will do.
        scale = float(product[largest]) or half
        factors.append(Scale(root, scale))
        product /= scale
        root = float(x[largest])
    return tuple(factors)
