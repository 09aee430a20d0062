"""The limits on a model's size, which keep a fit's time and memory within reach."""

from glmviz.errors import InputError
from glmviz.fitting.data import Frame
from glmviz.fitting.model import Model
from glmviz.fitting.setting import settings_of
from glmviz.models.bases import BASES, Basis
from glmviz.models.bases.polynomial import Polynomial
from glmviz.text import tr, tr_noop

MAX_INPUTS = 50
MAX_LEVELS = 50  # of a category
MAX_WEIGHTS = 1000  # of all the classes together
MAX_CELLS = 70_000_000  # of Φ: points times basis functions
# On two numeric inputs, the number of weights grows with the square of these.
TWO_INPUT_LIMITS = {"degree": 8, "centres": 8}
TINY_PENALTY = 4.3e-18  # just above ln λ = −40

_REDUCE = {
    "degree": tr_noop("Lower the degree, or use fewer inputs."),
    "centres": tr_noop("Use fewer centres, or fewer inputs."),
    "inputs": tr_noop("Use fewer inputs, or categories with fewer levels."),
}


def check(model: Model, frame: Frame, classes: int = 0, points: int = 0) -> None:
    """Refuse a model that is too large, with an InputError that says what to reduce."""
    check_basis(model, model.basis_on(frame), classes, points)


def check_basis(model: Model, basis: Basis, classes: int, points: int) -> None:
    if message := _excess(model, basis, classes, points):
        raise InputError(message)


def highest(name: str, model: Model, frame: Frame, classes: int = 0, points: int = 0) -> int:
    """The largest "degree" or "centres" that is within the limits, or else the smallest of all."""
    low, high = map(int, settings_of(Model)[name].limits)
    if frame.numeric_inputs == 2:
        high = TWO_INPUT_LIMITS[name]
    for value in range(high, low, -1):
        trial = model.replace(**{name: value})
        if not _excess(trial, trial.basis_on(frame), classes, points):
            return value
    return low


def within_limits(model: Model, frame: Frame, classes: int = 0, points: int = 0) -> Model:
    """The model, with its degree or centres lowered if they must be."""
    if not _excess(model, model.basis_on(frame), classes, points):
        return model
    name = BASES[model.basis].settings[0]
    return model.replace(**{name: highest(name, model, frame, classes, points)})


def _excess(model: Model, basis: Basis, classes: int, points: int) -> str:
    """The first limit that is passed, in words; empty if none is."""
    terms, name = basis.terms, basis.settings[0]
    if basis.inputs > MAX_INPUTS:
        return tr(
            "{inputs} inputs are past the limit of {limit}. Use fewer inputs.",
            inputs=basis.inputs,
            limit=MAX_INPUTS,
        )
    for number, levels in terms.categories.items():
        if levels > MAX_LEVELS:
            return tr(
                "Input {number} has {levels:,} levels, past the limit of {limit}. Merge some "
                "levels, or leave it out.",
                number=number + 1,
                levels=levels,
                limit=MAX_LEVELS,
            )
    if len(terms.numeric) == 2 and getattr(model, name) > TWO_INPUT_LIMITS[name]:
        return tr(
            "with two inputs, {name} is at most {limit}",
            name=name,
            limit=TWO_INPUT_LIMITS[name],
        )
    weights = basis.size * (max(classes, 1) if model.is_multiclass(classes) else 1)
    is_curved = basis.count() > 1 and 2 * terms.first_indicator > basis.size
    reduce = _REDUCE[name if is_curved else "inputs"]
    if weights > MAX_WEIGHTS:
        return tr(
            "This model has {weights:,} weights, past the limit of {limit:,}. {advice}",
            weights=weights,
            limit=MAX_WEIGHTS,
            advice=tr(reduce),
        )
    if points * basis.size > MAX_CELLS:
        return tr(
            "{points:,} points times {size:,} basis functions is past the limit of {limit:,} "
            "cells. {advice} Fewer points would also do.",
            points=points,
            size=basis.size,
            limit=MAX_CELLS,
            advice=tr(reduce),
        )
    return ""


def feels_tiny_penalties(model: Model) -> bool:
    """Whether λ is worth trying down to TINY_PENALTY, as in PRML figure 1.8.

    Raw powers of x are so nearly dependent that ridge still moves their fit at ln λ = −30.
    """
    is_ridge = model.is_linear_regression and model.has_penalty and model.power == 2
    return is_ridge and model.textbook and BASES[model.basis] is Polynomial
