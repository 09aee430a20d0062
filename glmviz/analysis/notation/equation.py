"""The fit as an equation in LaTeX, with enough digits to draw it again to a pixel."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.contours import Grid
from glmviz.analysis.notation.units import basis_inputs, definition, numbered, zoom_of
from glmviz.errors import InputError
from glmviz.fitting import Fit, Rect
from glmviz.models.bases import Basis, Features
from glmviz.models.bases.basis import CentredBasis
from glmviz.models.bases.polynomial import NewtonBasis, Polynomial
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice
from glmviz.text import SUBSCRIPTS, digits_within, number

PIXELS = 2000  # along the side of a large canvas
DIGITS_SAVED = 4  # that justify a less simple expansion
MAX_DIGITS = 15  # that a calculator can be trusted with
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉−\u00a0", "0123456789-0123456789- ")
_REWRITES = {
    "[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+": r"^{\g<0>}",
    "[₀₁₂₃₄₅₆₇₈₉]+": r"_{\g<0>}",
    r"\s?×\s?": r" \\times ",
    "π": r"\\pi ",
    r"\b(exp|sin|cos|tanh)\b": r"\\\1",
    r"\) (?=\w)": r")\\,",
}


class Expansion(NamedTuple):
    """The score in the data's units, as a weighted sum of these features."""

    weights: Array  # a row a class, or one row
    features: Features


class Equation(NamedTuple):
    sums: list[list[str]]  # the signed terms of the score, or of each class's
    where: list[str]  # the definitions of its symbols


def expansions(fit: Fit) -> Iterator[Expansion]:
    """The ways to write the fit, simplest first: powers of x, the basis, then Newton's form.

    Far from zero, as years are, powers of x all but cancel, and so need many digits.
    """
    model, basis, to_data = fit.model, fit.problem.basis, fit.problem.scale.weights_to_data
    if isinstance(basis, Polynomial) and not model.textbook:
        powers_of_x = Polynomial(basis.scales, True, degree=basis.degree)
        yield Expansion(np.atleast_2d(fit.data_weights), powers_of_x)
    yield Expansion(np.atleast_2d(to_data(fit.weights)), basis)
    if isinstance((plain := fit.without_preconditioning()).features, NewtonBasis):
        yield Expansion(np.atleast_2d(to_data(plain.coefficients)), plain.features)


def _as_latex(expression: str) -> str:
    """One of the program's own plain-text expressions, as LaTeX."""
    for pattern, replacement in _REWRITES.items():
        expression = re.sub(pattern, replacement, expression)
    return expression.translate(_PLAIN)


def terms_of(features: Features, zoom: float) -> tuple[list[str], list[str]]:
    """What each weight multiplies, and the definitions that those terms need, as LaTeX."""
    terms, where = _expressions(features, zoom)
    return list(map(_as_latex, terms)), list(map(_as_latex, where))


@lru_cache(maxsize=8)
def _short_terms(features: Features, zoom: float) -> tuple[list[str], list[str]]:
    """The same, with a name for each bump or step, whose expression is long."""
    terms, where = terms_of(features, zoom)
    if not isinstance(features, CentredBasis):
        return terms, where
    names = ["", *(rf"\phi_{{{j}}}" for j in range(1, features.size))]
    return names, [*map("{} = {}".format, names[1:], terms[1:]), *where]


def _expressions(features: Features, zoom: float) -> tuple[list[str], list[str]]:
    if isinstance(features, Basis):
        inputs = basis_inputs(features, zoom)
        terms, where = features.expressions(list(inputs))
        return terms, [*where, *filter(None, inputs.values())]
    assert isinstance(features, NewtonBasis)
    where, functions, degree, count = [], [], features.degree, features.inputs
    for x, letter, factors in zip(numbered("x", count), "PQ", features.factors, strict=False):
        names = ["", *(f"{letter}{k + 1}".translate(SUBSCRIPTS) for k in range(degree))]
        functions.append(names[1:])
        for earlier, name, factor in zip(names, names[1:], factors, strict=False):
            where.append(definition(name, x, factor, zoom=0.0) + f" × {earlier}" * bool(earlier))
    return features.terms.written(numbered("x", count), functions, (), ""), where


def equation(snapshot: Snapshot, viewport: Rect) -> Equation:
    fit = snapshot.fit
    tolerance = _score_tolerance(fit, viewport, slice_ := snapshot.scene.slice)
    candidates: list[tuple[float, Array, Array, Features]] = []
    for rank, (weights, features) in enumerate(expansions(fit)):
        allowed = tolerance / _sensitivity(features, viewport, slice_)  # of each weight
        weights = np.where(np.abs(weights) < 1e-9 * allowed, 0.0, weights)  # rounding error
        digits = digits_within(weights, allowed)
        is_finite = np.isfinite(weights).all()
        # Newton's form hides the weights, and their size can be the very thing to see.
        if isinstance(features, NewtonBasis) and min(each[0] for each in candidates) <= MAX_DIGITS:
            break
        cost = digits.max() + DIGITS_SAVED * rank if is_finite else np.inf
        candidates.append((cost, weights, digits, features))
        if digits.max() <= 3 + DIGITS_SAVED and is_finite:
            break
    _, weights, digits, features = min(candidates, key=lambda each: each[0])
    terms, where = _short_terms(
        features, zoom_of(viewport, fit.problem.frame.rect(), fit.model.inputs)
    )
    rows = zip(weights.tolist(), digits.tolist(), strict=True)
    axes = snapshot.scene.names.horizontal, snapshot.scene.names.vertical
    dates = [
        x for x, axis in zip(numbered("x", fit.model.inputs), axes, strict=False) if axis.is_date
    ]
    where = where + [rf"{x} \text{{ is in days since 1970-01-01}}" for x in dates]
    return Equation([_signed_terms(row, terms, own) for row, own in rows], where)


def _signed_terms(weights: list[float], terms: list[str], digits: list[int]) -> list[str]:
    """Such as "+ 0.82" and "- 1.27x", without those that are zero."""
    return [
        f"{'-' if weight < 0 else '+'} {_steady(abs(weight), own)}" + (term and rf"\,{term}")
        for weight, term, own in zip(weights, terms, digits, strict=True)
        if weight
    ] or ["0"]


def _steady(value: float, digits: int) -> str:
    """A number with its last zeros, so that it keeps its width in a drag; unless it is exact."""
    text = f"{value:#.{digits}g}"
    if "e" in text or text[-1] == "." or not abs(float(text) - value) > 1e-12 * value:
        return number(value, digits)
    return text


def written_sum(terms: list[str], count: int | None = None) -> str:
    """The sum of signed terms. If it has more than `count`, dots stand for those left out."""
    if count is not None and count < len(terms):
        last = terms[-1:] if count > 2 else []
        terms = [*terms[: count - len(last)], r"+ \cdots", *last]
    return " ".join(terms).removeprefix("+ ")


@lru_cache(maxsize=8)
def _design_over(features: Features, viewport: Rect, slice_: Slice) -> Array:
    if len(slice_.shown) == 1:
        return features.design(slice_.inputs(np.linspace(viewport.left, viewport.right, 200)))
    return features.design(slice_.inputs(Grid(viewport, 15, 15).places))


@lru_cache(maxsize=8)
def _sensitivity(features: Features, viewport: Rect, slice_: Slice) -> Array:
    """The most that an error in each weight could move the score, if all weights erred alike."""
    sizes = np.abs(_design_over(features, viewport, slice_))
    largest = sizes.max(axis=0)
    if isinstance(features, Basis) and features.is_local:
        largest = np.ones(features.size)  # a narrow bump could fall between the places
    overlap = np.nansum(sizes / np.where(largest > 0, largest, 1.0), axis=1).max()
    return largest * max(overlap, 2.0)


def _score_tolerance(fit: Fit, viewport: Rect, slice_: Slice) -> float:
    """The error in the score that moves the curve, or the boundary, by a pixel."""
    model, height = fit.model, 2 * viewport.vertical.half
    if model.family and not model.has_two_inputs:
        # The response function's steepest slope in the viewport: exp's is its own value.
        steepest = np.array(0.5 if model.is_classifier else max(viewport.top, height))
        return height / PIXELS / float(fit.family.link.derivative(steepest))
    z = fit.coefficients @ _design_over(fit.features, viewport, slice_).T
    gaps = [z] if z.ndim == 1 else [one - other for one, other in combinations(z, 2)]
    rise = max(min(map(np.ptp, gaps)), 1e-4 * np.abs(z).max(), 1e-300)
    # A curved score can be far flatter at the boundary than it is on average.
    return min(float(rise) / (2 * PIXELS) / (1 if fit.features.size <= 3 else 50), 0.01)


def check_fitted(fit: Fit) -> None:
    """Refuse a fit that cannot be written out, as an equation or as a script."""
    if not len(fit.data) and (fit.covariance_factor is None or fit.model.has_two_inputs):
        raise InputError("there is no fit yet, for want of points.")
    if fit.model.is_classifier and fit.data.classes < 2:
        raise InputError("there is only one class, so there is nothing to predict.")
    if not np.isfinite(fit.coefficients).all():
        raise InputError("the weights have overflowed.")
