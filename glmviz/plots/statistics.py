"""The statistics beside the canvas: the objective by its lecture name, then the fit's quality."""

import math
from collections.abc import Callable
from typing import NamedTuple

from glmviz.analysis import Assessment, Result
from glmviz.text import Notation, number, percent


class Statistic(NamedTuple):
    name: str
    train: str
    test: str = ""


def _both(result: Result, name: str, show: Callable[[Assessment], str]) -> Statistic:
    return Statistic(name, show(result.train), show(result.test) if len(result.test.data) else "")


def _error(on: Assessment, value: float | None) -> str:
    """An error as text: 0 for an exact fit, in place of its rounding error."""
    return number(0.0 if on.is_exact else value)


def _in_frame_units(name: str, result: Result) -> Notation:
    """The name, marked if its units are not the data's, as the RMSE's are."""
    return Notation(name + ", frame units" * (result.fit.problem.scale.half != 1))


def _objective(result: Result) -> list[Statistic]:
    model, train = result.fit.model, result.train
    if not model.has_likelihood:
        return [_both(result, "Misclassified", lambda on: f"{int(on.wrong.sum()):,}")]
    if model.is_linear_regression:
        name: str = _in_frame_units("$E_D$", result)
        rows, total = [_both(result, name, lambda on: _error(on, on.loss))], "$E_D$"
    elif model.is_classifier:
        rows, total = [_both(result, "Cross-entropy", lambda on: number(on.loss))], "Cross-entropy"
    else:
        family = result.fit.family
        name = "Log-likelihood" + f", {family.precision_name} 1" * family.has_dispersion
        rows, total = [_both(result, name, lambda on: number(on.loss and -on.loss))], "−ln L"
    if model.has_penalty:
        loss, penalty = train.loss, train.penalty
        both = None if loss is None or penalty is None else loss + penalty
        rows.append(Statistic(Notation(r"$\lambda E_W$"), number(penalty)))
        rows.append(Statistic(Notation(total + r" + $\lambda E_W$"), number(both)))
    return rows


def quality(result: Result) -> Statistic:
    """The one statistic by which to compare fits."""
    if result.fit.model.is_classifier:
        return _both(result, "Accuracy", lambda on: percent(on.accuracy))
    return _both(result, "RMSE", lambda on: _error(on, on.rmse))


def main_statistics(result: Result) -> list[Statistic]:
    fit, rows = result.fit, _objective(result)
    if fit.model.is_linear_regression and fit.model.is_unpenalised and result.is_optimum:
        # In the units of the setting β, so that typing it there gives the same noise.
        beta, half = result.train.beta_ml, fit.problem.scale.half
        value = number(beta and beta * half * half)
        rows.append(Statistic(_in_frame_units(r"$\beta_\mathrm{ML}$", result), value))
    if (family := fit.model.family) and family.has_shape:
        is_infinite = fit.problem.shape == math.inf
        rows.append(Statistic("Shape k", "∞" if is_infinite else number(result.train.shape)))
    elif family and family.has_dispersion and not family.is_least_squares:
        rows.append(Statistic(family.precision_name.capitalize(), number(result.train.shape)))
    if fit.model.has_posterior:
        rows.append(Statistic(_in_frame_units("Log evidence", result), number(fit.log_evidence, 4)))
    return [*rows, quality(result)]


def further_statistics(result: Result) -> list[Statistic]:
    model, rows = result.fit.model, []
    if model.is_linear_regression:
        rows.append(_both(result, "R²", lambda on: number(on.r2, 4)))
        variance = result.train.dispersion
        rows.append(Statistic("Noise sd", number(variance and variance**0.5)))
    if model.has_likelihood:
        rows.append(_both(result, "Deviance", lambda on: number(on.deviance, 4)))
    return rows
