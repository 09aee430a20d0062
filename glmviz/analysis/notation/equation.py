"""The fit as an equation in plain text, with enough digits to draw it again to a pixel."""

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
from glmviz.models.bases.polynomial import NewtonBasis, Polynomial, exponents
from glmviz.numerics.arrays import Array
from glmviz.text import SUBSCRIPTS, digits_within, weighted_sum

PIXELS = 2000  # along the side of a large canvas
DIGITS_SAVED = 4  # that justify a less simple expansion


class Expansion(NamedTuple):
    """The score in the data's units, as a weighted sum of these features."""

    weights: Array  # a row a class, or one row
    features: Features


class Equation(NamedTuple):
    lines: list[str]  # one, or one a class
    where: list[str]  # the definitions of its symbols


def expansions(fit: Fit) -> Iterator[Expansion]:
    """The ways to write the fit, simplest first: powers of x, the basis, then Newton's form.

    Far from zero, as years are, powers of x all but cancel, and so need many digits.
    """
    model, basis, to_data = fit.model, fit.problem.basis, fit.problem.scale.weights_to_data
    if isinstance(basis, Polynomial) and not model.textbook:
        powers_of_x = model.replace(textbook=True).basis_on(fit.problem.frame)
        yield Expansion(np.atleast_2d(fit.data_weights), powers_of_x)
    yield Expansion(np.atleast_2d(to_data(fit.weights)), basis)
    if isinstance((plain := fit.without_preconditioning()).features, NewtonBasis):
        yield Expansion(np.atleast_2d(to_data(plain.coefficients)), plain.features)


def terms_of(features: Features, zoom: float) -> tuple[list[str], list[str]]:
    """What each weight multiplies, and the definitions that those terms need."""
    if isinstance(features, Basis):
        inputs = basis_inputs(features, zoom)
        terms, where = features.expressions(list(inputs))
        return terms, [*where, *filter(None, inputs.values())]
    assert isinstance(features, NewtonBasis)
    where, degree, count = [], features.degree, features.inputs
    for x, letter, factors in zip(numbered("x", count), "PQ", features.factors, strict=False):
        names = ["", *(f"{letter}{k + 1}".translate(SUBSCRIPTS) for k in range(degree))]
        for earlier, name, factor in zip(names, names[1:], factors, strict=False):
            where.append(definition(name, x, factor, zoom=0.0) + f" × {earlier}" * bool(earlier))
    terms = [
        "".join(f"{letter}{k}" for letter, k in zip("PQ", power, strict=False) if k)
        for power in exponents(degree, count)
    ]
    return [term.translate(SUBSCRIPTS) for term in terms], where


def is_short(fit: Fit) -> bool:
    """Whether the equation takes only a few lines. It depends on the model, not the points."""
    return fit.features.size <= 6 and fit.coefficients.size <= 12


def equation(snapshot: Snapshot, viewport: Rect) -> Equation:
    fit = snapshot.fit
    tolerance = _score_tolerance(fit, viewport) / fit.features.size
    candidates = []
    for number, (weights, features) in enumerate(expansions(fit)):
        allowed = tolerance / _largest(features, viewport, fit.model.inputs)  # of each weight
        weights = np.where(np.abs(weights) < 1e-9 * allowed, 0.0, weights)  # rounding error
        digits = digits_within(weights, allowed)
        is_finite = np.isfinite(weights).all()
        cost = digits.max() + DIGITS_SAVED * number if is_finite else np.inf
        candidates.append((cost, weights, digits, features))
        if digits.max() <= 3 + DIGITS_SAVED and is_finite:
            break
    _, weights, digits, features = min(candidates, key=lambda each: each[0])
    terms, where = terms_of(features, zoom_of(viewport, fit.problem.frame, fit.model.inputs))
    rows = zip(left_sides(snapshot), weights.tolist(), digits.tolist(), strict=False)
    lines = [f"{left} = {weighted_sum(row, terms, own)}" for left, row, own in rows]
    axes = snapshot.scene.names.horizontal, snapshot.scene.names.vertical
    for x, axis in zip(numbered("x", fit.model.inputs), axes, strict=False):
        where += [f"{x} is in days since 1970-01-01"] * axis.is_date
    return Equation(lines, where)


def left_sides(snapshot: Snapshot) -> list[str]:
    if snapshot.fit.coefficients.ndim == 2:
        return [f"z({name})" for name in snapshot.shown.split.classes]
    return ["y" if snapshot.model.is_linear_regression else "θᵀφ"]


@lru_cache(maxsize=8)
def _design_over(features: Features, viewport: Rect, inputs: int) -> Array:
    if inputs == 1:
        return features.design(np.linspace(viewport.left, viewport.right, 200)[:, None])
    return features.design(Grid(viewport, 15, 15).places)


@lru_cache(maxsize=8)
def _largest(features: Features, viewport: Rect, inputs: int) -> Array:
    """Each feature's largest absolute value in the viewport."""
    if isinstance(features, Basis) and features.is_local:
        return np.ones(features.size)  # a narrow bump could fall between the places
    return np.abs(_design_over(features, viewport, inputs)).max(axis=0)


def _score_tolerance(fit: Fit, viewport: Rect) -> float:
    """The error in the score that moves the curve, or the boundary, by a pixel."""
    model, height = fit.model, 2 * viewport.vertical.half
    if not model.has_two_inputs:
        # The response function's steepest slope in the viewport: exp's is its own value.
        steepest = np.array(0.5 if model.is_classifier else max(viewport.top, height))
        return height / PIXELS / float(fit.family.link.derivative(steepest))
    z = fit.coefficients @ _design_over(fit.features, viewport, 2).T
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
