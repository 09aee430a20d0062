"""How the functions of single inputs make up φ(x) on any number of inputs.

First comes φ₀ = 1. Then come each numeric input's functions in turn, or on exactly two numeric
inputs their products, if the basis has any. Last come the indicators: one for each level of a
category but its first.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array

Pairs = tuple[tuple[int, int], ...]
Levels = Sequence[Sequence[str]]  # for each input, the names of its levels: none if it is numeric


class Term(NamedTuple):
    """What one weight multiplies."""

    inputs: tuple[int, ...] = ()  # those that it depends on: none for φ₀, and two for a product
    functions: tuple[int, ...] = ()  # which function of each, from 1: for a polynomial, the power
    level: int | None = None  # where an indicator is 1


class Terms(tuple[Term, ...]):
    """The terms of a basis, in the order of Φ's columns. `terms_for` makes them."""

    numeric: tuple[int, ...]  # the numeric inputs
    categories: dict[int, int]  # each categorical input's number of levels
    pairs: Pairs  # which function of each of two inputs a product has; 0 is the constant 1
    pair_rows: Array  # the same as two rows, with φ₀'s first
    count_each: int  # functions of each numeric input
    first_indicator: int

    def of_input(self, number: int) -> list[int]:
        """The columns of Φ that depend on this input."""
        return [j for j, term in enumerate(self) if number in term.inputs]

    def numeric_rows(self, X: Array) -> Array:
        """The numeric inputs, a row each."""
        return X.T[list(self.numeric)] if self.categories else X.T

    def design(self, X: Array, fill: Callable[[Array, Array], None]) -> Array:
        """Φ. Given `numeric_rows`, `fill` writes their functions: inputs × functions × points."""
        columns = np.empty((len(self), len(X)))  # each is in one piece, as LAPACK likes them
        columns[0] = 1.0
        start = self.first_indicator
        if self.pairs:
            first, second = both = np.empty((2, 1 + self.count_each, len(X)))
            both[:, 0] = 1.0
            fill(self.numeric_rows(X), both[:, 1:])
            if len(X) < 1000:  # one call is then quicker than one for each product
                np.multiply(first[self.pair_rows[0]], second[self.pair_rows[1]], columns[:start])
            else:
                for column, (i, j) in zip(columns[1:], self.pairs, strict=False):
                    np.multiply(first[i], second[j], column)
        elif start > 1:
            shape = len(self.numeric), self.count_each, len(X)
            fill(self.numeric_rows(X), columns[1:start].reshape(shape))
        for number, levels in self.categories.items():
            indicators = X[:, number] == np.arange(1, levels)[:, None]
            columns[start : start + levels - 1] = indicators + 0 * X[:, number]  # a gap stays NaN
            start += levels - 1
        return columns.T

    def change_of_basis(self, matrices: Array) -> Array:
        """The matrix for all the terms, from one for each numeric input's 1, f₁, f₂, …"""
        matrix, end = np.eye(len(self), dtype=matrices.dtype), self.first_indicator
        if self.pairs:
            (first, second), (i, j) = matrices, self.pair_rows
            matrix[:end, :end] = first[i][:, i] * second[j][:, j]
        elif end > 1:
            own = np.arange(1, end).reshape(len(matrices), -1)  # each input's columns
            matrix[0, own] = matrices[:, 0, 1:]
            matrix[own[:, :, None], own[:, None]] = matrices[:, 1:, 1:]
        return matrix

    def written(
        self, inputs: Sequence[str], functions: Sequence[Sequence[str]], levels: Levels, times: str
    ) -> list[str]:
        """Each term as text, given that of each input's `functions`. φ₀'s is empty."""

        def text(term: Term) -> str:
            if term.level is None:
                factors = zip(term.inputs, term.functions, strict=True)
                return times.join(functions[number][k - 1] for number, k in factors)
            (number,) = term.inputs
            return f"[{inputs[number]} = {levels[number][term.level] if levels else term.level}]"

        return list(map(text, self))

    def numeric_source(self) -> str:
        """NumPy that picks the numeric inputs from an array with a row an input."""
        return f"[{list(self.numeric)}]" if self.categories else ""

    def source(self) -> list[str]:
        """NumPy for the list `phi`, given `x` and `functions`: a list for each numeric input."""
        lines = ["phi = [np.ones(len(x)), *(f for each in functions for f in each)]"]
        if self.pairs:
            lines = [
                "first, second = ([np.ones(len(x)), *each] for each in functions)",
                f"phi = [first[i] * second[j] for i, j in {[(0, 0), *self.pairs]}]",
            ]
        for number, levels in self.categories.items():
            lines.append(f"phi += [x[:, {number}] == level for level in range(1, {levels})]")
        return lines


@lru_cache(maxsize=128)
def terms_for(levels: tuple[int | None, ...], count: int, pairs: Pairs) -> Terms:
    """For inputs with so many `levels` (None if numeric), and `count` functions of each."""
    numeric = tuple(number for number, each in enumerate(levels) if each is None)
    categories = {number: max(each, 1) for number, each in enumerate(levels) if each is not None}
    products = [{n: k for n, k in zip(numeric, pair, strict=True) if k} for pair in pairs]
    factors = products or [{number: k + 1} for number in numeric for k in range(count)]
    indicators = [Term((n,), (), k) for n, each in categories.items() for k in range(1, each)]
    terms = Terms([Term(), *(Term((*each,), (*each.values(),)) for each in factors), *indicators])
    terms.numeric, terms.categories = numeric, categories
    terms.pairs, terms.first_indicator = pairs, 1 + len(factors)
    terms.pair_rows, terms.count_each = np.array([(0, 0), *pairs]).T, count
    return terms
