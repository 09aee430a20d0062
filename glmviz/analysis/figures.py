"""The figures beside the canvas: first the objective by its lecture name, then how good it is."""

from collections.abc import Callable
from typing import NamedTuple

from glmviz.analysis.assessment import Assessment
from glmviz.analysis.snapshot import Result, Snapshot
from glmviz.analysis.wording import Notation, number, percent, weighted_sum
from glmviz.models.families import GAMMA, GAUSSIAN


class Figure(NamedTuple):
    name: str
    train: str
    test: str = ""


def _both(result: Result, name: str, show: Callable[[Assessment], str]) -> Figure:
    return Figure(name, show(result.train), show(result.test) if len(result.test.data) else "")


def _misfit(on: Assessment, value: float | None) -> str:
    """A curve through every point misses them by 0, not by the arithmetic's rounding."""
    return number(0.0 if on.is_exact else value)


def _objective(result: Result) -> list[Figure]:
    model, train = result.fit.model, result.train
    if not model.has_likelihood:
        return [_both(result, "Misclassified", lambda on: f"{int(on.wrong.sum()):,}")]
    if model.family is GAUSSIAN:
        # Unless it says so, it would seem to disagree with the RMSE, which is in the data's units.
        name: str = Notation("E_{D}" + ", frame units" * (result.fit.problem.scale.half != 1))
        rows, total = [_both(result, name, lambda on: _misfit(on, on.loss))], "E_{D}"
    elif model.has_classes:
        rows, total = [_both(result, "Cross-entropy", lambda on: number(on.loss))], "Cross-entropy"
    else:
        name = "Log-likelihood" + ", shape 1" * (model.family is GAMMA)
        rows, total = [_both(result, name, lambda on: number(on.loss and -on.loss))], "−ln L"
    if model.has_penalty:
        loss, penalty = train.loss, train.penalty
        both = None if loss is None or penalty is None else loss + penalty
        rows.append(Figure(Notation("λE_{W}"), number(penalty)))
        rows.append(Figure(Notation(total + " + λE_{W}"), number(both)))
    return rows


def quality(result: Result) -> Figure:
    """The one figure by which to compare fits."""
    if result.fit.model.has_classes:
        return _both(result, "Accuracy", lambda on: percent(on.accuracy))
    return _both(result, "RMSE", lambda on: _misfit(on, on.rmse))


def key_figures(result: Result) -> list[Figure]:
    fit, rows = result.fit, _objective(result)
    if fit.model.family is GAUSSIAN and fit.model.is_unpenalised and result.is_optimum:
        rows.append(Figure(Notation("β_{ML}"), number(result.train.beta_ml)))
    if fit.model.family is GAMMA:
        dispersion = result.train.dispersion
        rows.append(Figure("Shape", number(1 / dispersion if dispersion else None)))
    if fit.model.has_posterior:
        rows.append(Figure("Log evidence", number(fit.log_evidence, 4)))
    return [*rows, quality(result)]


def further_figures(result: Result) -> list[Figure]:
    model, rows = result.fit.model, []
    if model.family is GAUSSIAN:
        rows.append(_both(result, "R²", lambda on: number(on.r2, 4)))
        if model.is_unpenalised:
            rows.append(Figure("Noise sd", number(result.train.noise_sd)))
    if model.has_likelihood:
        rows.append(_both(result, "Deviance", lambda on: number(on.deviance, 4)))
    return rows


def term_names(snapshot: Snapshot) -> list[str]:
    """What each weight multiplies. The constant's name is empty."""
    model = snapshot.model
    return model.basis_on(snapshot.scene.frame).names(("x₁", "x₂") if model.classifies else "x")


def equations(snapshot: Snapshot, most_terms: int = 5) -> list[str]:
    """The fit with its numbers, in the data's units: one line, or one a class."""
    fit, terms, key = snapshot.fit, term_names(snapshot), ""
    if _powers_cancel(snapshot):
        weights = fit.problem.scale.weights_to_data(fit.weights)
        terms, key = [term.replace("x", "u") for term in terms], ", where u is x in frame units"
    else:
        weights = fit.data_weights
    if weights.ndim == 2:
        rows = zip(snapshot.shown.split.classes, weights, strict=False)
        *lines, last = (f"z({name}) = {weighted_sum(row, terms, 3)}" for name, row in rows)
        return [*lines, last + key]
    left = "y" if fit.model.family is GAUSSIAN else "θᵀφ"
    return [f"{left} = {weighted_sum(weights, terms, most_terms)}{key}"]


def _powers_cancel(snapshot: Snapshot) -> bool:
    """Far from zero, as years are, powers of x all but cancel: rounded weights would be false."""
    model, frame = snapshot.model, snapshot.scene.frame
    if model.basis != "polynomial" or model.degree < 2 or model.textbook:
        return False
    return any(abs(centre) > 10 * half for centre, half in (frame.across, frame.up)[: model.inputs])
