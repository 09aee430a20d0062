"""The polynomial basis: φⱼ(x) = xʲ. On two inputs, every monomial: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from glmviz.models.bases.basis import Basis, Features
from glmviz.models.bases.scale import Scale
from glmviz.models.bases.terms import Levels, Pairs, Terms
from glmviz.numerics.arrays import Array
from glmviz.text import SUPERSCRIPTS, tr_noop

RAW = Scale()


class Polynomial(Basis):
    label = tr_noop("Polynomial")
    formula = r"\phi_j = @^j"
    settings = ("degree",)
    degree: int

    def count(self) -> int:
        return self.degree

    def functions(self, u: Array) -> Array:
        return u ** np.arange(1, self.degree + 1)[:, None]

    def fill(self, x: Array, out: Array) -> None:
        """The same for all the inputs at once, each power from the one before."""
        centres, halves = _columns_of(self.units, self.terms.numeric)
        u = np.divide(np.subtract(x, centres, out[:, 0]), halves, out[:, 0])
        for j in range(1, self.degree):
            np.multiply(out[:, j - 1], u, out[:, j])

    def scores(self, X: Array, coefficients: Array) -> Array:
        """A plane needs no Φ, unless the frame is so far from 0 that its terms would cancel."""
        if self.degree == 1 and self.inputs > 2 and not self.terms.categories:
            centres, halves = (each[:, 0] for each in _columns_of(self.units, self.terms.numeric))
            if (np.abs(centres) < 100 * halves).all():
                slopes = coefficients[..., 1:] / halves
                return slopes @ X.T + (coefficients[..., 0] - slopes @ centres)[..., None]
        return super().scores(X, coefficients)

    def pairs(self) -> Pairs:
        return _monomials(self.degree) if self.degree > 1 else ()  # a plane has no products

    def written(self, u: str) -> list[str]:
        return [u + str(j).translate(SUPERSCRIPTS) * (j > 1) for j in range(1, self.degree + 1)]

    def times(self, inputs: Sequence[str]) -> str:
        """Nothing between symbols, as in x₁x₂; but a sign between words."""
        return "" if all(re.fullmatch(r"\w[₀-₉]*", name) for name in inputs) else " × "

    def names(self, inputs: Sequence[str], levels: Levels = ()) -> list[str]:
        return self.expressions(inputs, levels)[0]

    def functions_source(self) -> str:
        return f"[u**j for j in range(1, {self.degree + 1})]"

    @property
    def units(self) -> tuple[Scale, ...]:
        return (RAW,) * self.inputs if self.textbook else super().units

    def data_weights_matrix(self) -> Array:
        return in_raw_powers(self.terms, self.units, self.degree)

    def is_bounded_on(self, X: Array) -> bool:
        reach = 100 ** (1 / max(self.degree, 1))  # where the highest power reaches 100
        if not (x := self.terms.numeric_rows(X)).size:
            return True
        units = [self.units[number] for number in self.terms.numeric]
        ends = zip(x.min(axis=1).tolist(), x.max(axis=1).tolist(), units, strict=True)
        return all(max(mid - low, high - mid) <= reach * half for low, high, (mid, half) in ends)

    def conditioned(self, X: Array) -> Features:
        if not len(X) or not self.terms.numeric:
            return self
        axes = zip(X.T, self.scales, strict=True)
        factors = [_leja(x, self.degree, each.half) for x, each in axes if isinstance(each, Scale)]
        return NewtonBasis(self.terms, tuple(factors), self.units)


@lru_cache(maxsize=8)
def _columns_of(units: tuple[Scale, ...], numeric: tuple[int, ...]) -> tuple[Array, Array]:
    """The numeric inputs' centres and half widths, each as a column."""
    flat = np.array([value for number in numeric for value in units[number]])
    return flat[::2, None], flat[1::2, None]


@cache
def _monomials(degree: int) -> Pairs:
    return tuple((total - j, j) for total in range(1, degree + 1) for j in range(total + 1))


class NewtonBasis(Features):
    """Newton's basis of the polynomials: 1, (x − a)/s, (x − a)(x − b)/st, …

    Powers of x look alike on a cluster of points, and a fit through them loses every digit once
    another point lies far away. With a, b, … chosen among the points, these products stay
    distinct, and each is computed to full precision wherever x is.
    """

    def __init__(
        self, terms: Terms, factors: tuple[tuple[Scale, ...], ...], units: tuple[Scale, ...]
    ) -> None:
        """There are `factors` for each numeric input, and `units` for every input."""
        self.terms, self.factors, self.units = terms, factors, units
        self.key, self.size = (factors, units, terms), len(terms)
        self.degree, self.inputs = len(factors[0]) if factors else 0, len(units)

    def design(self, X: Array) -> Array:
        return self.terms.design(X, self._fill)

    def _fill(self, x: Array, out: Array) -> None:
        for own, factors, products in zip(x, self.factors, out, strict=True):
            for k, factor in enumerate(factors):
                np.multiply(factor.normalise(own), products[k - 1] if k else 1.0, products[k])

    def source(self) -> list[str]:
        """NumPy for the list `phi`, given `x`, and `ROOTS` and `SCALES` of the `factors`."""
        return [
            "# Newton's form, 1, (x - a)/s, (x - a)(x - b)/st, ..., loses fewer digits.",
            "functions = [",
            "    np.cumprod((axis - a[:, None]) / s[:, None], axis=0)",
            f"    for axis, a, s in zip(x.T{self.terms.numeric_source()}, ROOTS, SCALES)",
            "]",
            *self.terms.source(),
        ]

    def weights_matrix(self) -> Array:
        return self._in_powers_of(self.units)

    def data_weights_matrix(self) -> Array:
        return self._in_powers_of((RAW,) * self.inputs)

    def _in_powers_of(self, units: tuple[Scale, ...]) -> Array:
        """Multiply out the brackets: column j holds the coefficients of product j."""
        numeric = self.terms.numeric
        centres, halves = _columns_of(units, numeric)
        roots, scales = np.array(self.factors).reshape(len(numeric), self.degree, 2).T.mT
        shifts, stretches = (centres - roots) / scales, halves / scales
        rows = np.zeros((len(numeric), self.degree + 1, self.degree + 1))  # a matrix an input
        rows[:, 0, 0] = 1.0
        for k in range(self.degree):
            rows[:, k + 1] = rows[:, k] * shifts[:, k, None]
            rows[:, k + 1, 1:] += rows[:, k, :-1] * stretches[:, k, None]
        return self.terms.change_of_basis(rows.mT)


@lru_cache(maxsize=8)
def in_raw_powers(terms: Terms, units: tuple[Scale, ...], degree: int) -> Array:
    factors = tuple((units[number],) * degree for number in terms.numeric)
    return NewtonBasis(terms, factors, units).data_weights_matrix()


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
