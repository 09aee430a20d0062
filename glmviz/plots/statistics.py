"""A fit's statistics by name: those of the canvas's header, and those of the inspector."""

import math
from collections.abc import Callable
from typing import NamedTuple

from glmviz.analysis import Assessment, Result, Snapshot
from glmviz.analysis.learning import best_loss, objective
from glmviz.analysis.notation.letters import Letters
from glmviz.text import Notation, number, percent, tr, tr_in, tr_noop

FOOTNOTE = "†"  # marks what is in frame units
_RMSES, _ACCURACIES = (
    (tr_noop("Training RMSE"), tr_noop("Test RMSE")),
    (tr_noop("Training accuracy"), tr_noop("Test accuracy")),
)
_WEIGHTED_RMSES = tr_noop("Weighted training RMSE"), tr_noop("Weighted test RMSE")


class StatisticRow(NamedTuple):
    name: str
    train: str
    test: str = ""


def _both(result: Result, name: str, show: Callable[[Assessment], str]) -> StatisticRow:
    return StatisticRow(
        name, show(result.train), show(result.test) if len(result.test.data) else ""
    )


def _is_weighted(result: Result) -> bool:
    return result.fit.data.weights is not None


def _error(on: Assessment, value: float | None) -> str:
    """An error as text: 0 for an exact fit, in place of its rounding error."""
    return number(0.0 if on.is_exact else value)


def _in_frame_units(name: str, result: Result) -> Notation:
    """The name, with a footnote's mark if its units are not the data's, as the RMSE's are."""
    return Notation(name + f" {FOOTNOTE}" * (result.fit.problem.scale.half != 1))


def _objective(result: Result, letters: Letters) -> list[StatisticRow]:
    """The terms of what fitting minimises. PRML has a symbol for each, and CS229 for their sum."""
    model, train, is_prml = result.fit.model, result.train, letters.name == "PRML"
    if not model.has_likelihood:
        return [_both(result, tr("Misclassified"), lambda on: f"{int(on.wrong.sum()):,}")]
    symbol = " $E_D$" if is_prml else f" ${letters.loss}$" * model.is_unpenalised
    if model.is_linear_regression:
        name = tr("Weighted squared error") if _is_weighted(result) else tr("Squared error")
        name = _in_frame_units(name + symbol, result)
        rows = [_both(result, name, lambda on: _error(on, on.loss))]
    elif model.is_classifier and not result.fit.data.has_shares:
        rows = [_both(result, Notation(tr("Cross-entropy") + symbol), lambda on: number(on.loss))]
    else:
        name = (
            tr("Log-likelihood at shape 1")
            if result.fit.family.has_dispersion
            else tr("Log-likelihood")
        )
        rows = [_both(result, name, lambda on: number(on.loss and -on.loss))]
    if model.has_penalty:
        loss, penalty = train.loss, train.penalty
        both = None if loss is None or penalty is None else loss + penalty
        name = _in_frame_units(
            tr_in("a term of the loss", "Penalty") + r" $\lambda E_W$" * is_prml, result
        )
        rows.append(StatisticRow(name, number(penalty)))
        rows.append(
            StatisticRow(
                _in_frame_units(tr("Total loss ${loss}$", loss=letters.loss), result), number(both)
            )
        )
    return rows


def _shape(result: Result) -> list[StatisticRow]:
    """The family's shape, if it has one to fit."""
    fit, family = result.fit, result.fit.model.family
    if family and family.has_shape:
        value = "∞" if fit.problem.shape == math.inf else number(result.train.shape)
        return [StatisticRow(Notation(tr("Shape $k$")), value)]
    if family and family.has_dispersion and not family.is_least_squares:
        return [StatisticRow(tr_in("of a distribution", "Shape"), number(result.train.shape))]
    return []


def headline_statistics(snapshot: Snapshot) -> list[StatisticRow]:
    """The two or three that say most about what is shown, with the most telling last."""
    shown, trace = snapshot.shown, snapshot.trace
    points = StatisticRow(tr("Points"), f"{len(shown.fit.data):,}")
    if not len(shown.fit.data) or shown.fit.data.classes == 1:
        return [points] if len(snapshot.scene.points) else []
    name, train, test = quality(shown)
    if shown.is_by_hand and shown.fit.model.has_likelihood:
        best = StatisticRow(tr("Best loss"), _error(snapshot.best.train, best_loss(snapshot)))
        return [StatisticRow(name, train), best, StatisticRow(tr("Loss"), number(objective(shown)))]
    first = [points, *_shape(shown)][-1 if test else 0 :]
    if not (shown.is_optimum or shown.fit.model.has_likelihood):
        first = [StatisticRow(tr("Misclassified"), f"{objective(shown):,}")]
    elif trace is not None and trace.rule != "sequential":
        first = [StatisticRow(tr("Loss"), _error(shown.train, objective(shown)))]
    if not test:
        return [*first, StatisticRow(name, train)]
    errors = _WEIGHTED_RMSES if _is_weighted(shown) else _RMSES
    names = _ACCURACIES if shown.fit.model.is_classifier else errors
    return [*first, StatisticRow(tr(names[0]), train), StatisticRow(tr(names[1]), test)]


def quality(result: Result) -> StatisticRow:
    """The one statistic by which to compare fits."""
    if result.fit.model.is_classifier:
        name = tr("Accuracy on the trials") if result.fit.data.has_shares else tr("Accuracy")
        return _both(result, name, lambda on: percent(on.accuracy))
    name = tr("Weighted RMSE") if _is_weighted(result) else "RMSE"
    return _both(result, name, lambda on: _error(on, on.rmse))


def main_statistics(result: Result, letters: Letters) -> list[StatisticRow]:
    fit, rows = result.fit, _objective(result, letters)
    if fit.model.is_linear_regression and fit.model.is_unpenalised and result.is_optimum:
        # In the units of the setting β, so that typing it there gives the same noise.
        beta, half = result.train.beta_ml, fit.problem.scale.half
        value = number(beta and beta * half * half)
        rows.append(
            StatisticRow(_in_frame_units(tr(r"Noise precision $\beta_\mathrm{ML}$"), result), value)
        )
    rows += _shape(result)
    if fit.model.has_posterior and not result.is_by_hand:
        rows.append(
            StatisticRow(_in_frame_units(tr("Log evidence"), result), number(fit.log_evidence, 4))
        )
    return [*rows, quality(result)]


def further_statistics(result: Result) -> list[StatisticRow]:
    model, rows = result.fit.model, []
    if model.is_linear_regression:
        rows.append(_both(result, Notation("$R^2$"), lambda on: number(on.r2, 4)))
        variance = result.train.dispersion
        name = (
            tr("Noise at row weight 1") if _is_weighted(result) else tr("Noise standard deviation")
        )
        rows.append(StatisticRow(name, number(variance and variance**0.5)))
    if model.has_likelihood:
        rows.append(_both(result, tr("Deviance"), lambda on: number(on.deviance, 4)))
    return rows
