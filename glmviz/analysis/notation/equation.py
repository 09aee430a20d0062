"""The fit as an equation in LaTeX, with enough digits to draw it again to a pixel."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.contours import Grid
from glmviz.analysis.notation.terms import Naming, Writer, on_screen
from glmviz.analysis.notation.units import basis_inputs, definition, zoom_of
from glmviz.errors import InputError
from glmviz.fitting import Fit, Frame, Rect
from glmviz.models.bases import Basis, Features
from glmviz.models.bases.basis import CentredBasis
from glmviz.models.bases.polynomial import NewtonBasis, Polynomial
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.text import SUBSCRIPTS, digits_within, literal, number, tr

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
    r"\) (?=[\w\ue000-\ue0ff])": r")\\,",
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


def terms_of(
    features: Features, naming: Naming, zoom: float, write: Writer = on_screen
) -> tuple[list[str], list[str]]:
    """What each weight multiplies, and the definitions that those terms need, as LaTeX."""
    terms, where = _expressions(features, naming, zoom)
    numeric = terms[: features.terms.first_indicator]
    terms, where = ([naming.filled(_as_latex(x), write) for x in each] for each in (numeric, where))
    return [*terms, *naming.indicators(features.terms, write)], where


@lru_cache(maxsize=8)
def _short_terms(
    features: Features, naming: Naming, zoom: float, in_days: str
) -> tuple[list[str], list[str]]:
    """The same, with a name for each bump or step, whose expression is long.

    `in_days` is what is said after the symbol of a date.
    """
    terms, where = terms_of(features, naming, zoom)
    dates = [naming.source(n) for n, axis in enumerate(naming.axes) if axis.is_date]
    where += [rf"{naming.filled(x)} \text{{ {literal(in_days)}}}" for x in dates]
    if not isinstance(features, CentredBasis):
        return terms, where
    end = features.terms.first_indicator
    names = [rf"\phi_{{{j}}}" for j in range(1, end)]
    return ["", *names, *terms[end:]], [*map("{} = {}".format, names, terms[1:]), *where]


def _expressions(features: Features, naming: Naming, zoom: float) -> tuple[list[str], list[str]]:
    if isinstance(features, Basis):
        inputs = basis_inputs(features, naming, zoom)
        terms, where = features.expressions(list(inputs))
        return terms, [*where, *filter(None, inputs.values())]
    assert isinstance(features, NewtonBasis)
    numeric, degree = features.terms.numeric, features.degree
    where, functions = [], [list[str]() for _ in naming.axes]
    for i, (n, factors) in enumerate(zip(numeric, features.factors, strict=True)):
        letter, first = ("PQ"[i], 1) if len(numeric) <= 2 else ("P", 1 + i * degree)
        functions[n] = [f"{letter}{first + k}".translate(SUBSCRIPTS) for k in range(degree)]
        for earlier, name, factor in zip(["", *functions[n]], functions[n], factors, strict=False):
            product = f" × {earlier}" * bool(earlier)
            where.append(definition(name, naming.source(n), factor, zoom=0.0) + product)
    return features.terms.written([""] * len(functions), functions, (), ""), where


def equation(snapshot: Snapshot, viewport: Rect) -> Equation:
    """The equation. It holds wherever in the frame the slice lies, and so does not depend on it."""
    fit, scene = snapshot.fit, snapshot.scene
    places = _Places(fit.problem.frame, viewport, scene.shown)
    tolerance = _score_tolerance(fit, places)
    candidates: list[tuple[float, Array, Array, Features]] = []
    for rank, (weights, features) in enumerate(expansions(fit)):
        allowed = tolerance / _sensitivity(features, places)  # of each weight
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
    zoom = zoom_of(viewport, scene.frame, fit.model.inputs)
    terms, where = _short_terms(features, Naming.of(scene), zoom, tr("is in days since 1970-01-01"))
    rows = zip(weights.tolist(), digits.tolist(), strict=True)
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


class _Places(NamedTuple):
    """Where the equation must hold: in the viewport, and across the frame of each other input."""

    frame: Frame
    viewport: Rect
    shown: tuple[int, ...]

    def inputs(self) -> Array:
        if len(self.shown) == 1:
            places = np.linspace(self.viewport.left, self.viewport.right, 200)[:, None]
        else:
            places = Grid(self.viewport, 15, 15).places
        X = np.empty((len(places), len(self.frame.inputs)))
        for n, axis in enumerate(self.frame.inputs):
            if not isinstance(axis, Scale):
                X[:, n] = np.arange(len(X)) % axis
            elif n in self.shown:
                X[:, n] = places[:, self.shown.index(n)]
            else:
                X[:, n] = axis.to_data(np.linspace(-1, 1, len(X)))
        return X


@lru_cache(maxsize=8)
def _design_over(features: Features, places: _Places) -> Array:
    return features.design(places.inputs())


@lru_cache(maxsize=8)
def _sensitivity(features: Features, places: _Places) -> Array:
    """The most that an error in each weight could move the score, if all weights erred alike."""
    sizes = np.abs(_design_over(features, places))
    largest = sizes.max(axis=0)
    if isinstance(features, Basis) and features.is_local:
        largest = np.ones(features.size)  # a narrow bump could fall between the places
    overlap = np.nansum(sizes / np.where(largest > 0, largest, 1.0), axis=1).max()
    return largest * max(overlap, 2.0)


def _score_tolerance(fit: Fit, places: _Places) -> float:
    """The error in the score that moves the curve, or the boundary, by a pixel."""
    model = fit.model
    if model.family and not (model.has_two_inputs and model.is_classifier):
        middle, half = places.frame.response if model.has_two_inputs else places.viewport.vertical
        height = 2 * half
        # The response function's steepest slope in the viewport: exp's is its own value.
        steepest = np.array(0.5 if model.is_classifier else max(middle + half, height))
        return height / PIXELS / float(fit.family.link.derivative(steepest))
    z = fit.coefficients @ _design_over(fit.features, places).T
    gaps = [z] if z.ndim == 1 else [one - other for one, other in combinations(z, 2)]
    rise = max(min(map(np.ptp, gaps)), 1e-4 * np.abs(z).max(), 1e-300)
    # A curved score can be far flatter at the boundary than it is on average.
    return min(float(rise) / (2 * PIXELS) / (1 if fit.features.size <= 3 else 50), 0.01)


def check_fitted(fit: Fit) -> None:
    """Refuse a fit that cannot be written out, as an equation or as a script."""
    if not len(fit.data) and (fit.covariance_factor is None or fit.model.has_two_inputs):
        raise InputError(tr("there is no fit yet, for want of points."))
    if fit.model.is_classifier and fit.data.classes < 2:
        raise InputError(tr("there is only one class, so there is nothing to predict."))
    if not np.isfinite(fit.coefficients).all():
        raise InputError(tr("the weights have overflowed."))
