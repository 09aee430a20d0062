"""The words of the coefficients view."""

import math

from glmviz.analysis.notation.terms import has_named_terms
from glmviz.analysis.weight_space.coefficients import Coefficients
from glmviz.fitting import Model
from glmviz.plots.blocks import Statistic, Statistics
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.view import in_words
from glmviz.scene.band_level import level_of, percentage
from glmviz.text import Notation, number, spoken, tr, tr_noop

MAX_SPOKEN = 12  # weights that a screen reader lists

# By what is minimised: the name of the fit's own, of the user's, and of a learning run's.
_LOSSES = {
    "loss": (tr_noop("Loss"), tr_noop("Your loss"), tr_noop("Loss now")),
    "penalty": (
        tr_noop("Loss + penalty"),
        tr_noop("Your loss + penalty"),
        tr_noop("Loss + penalty now"),
    ),
    "prior": (
        tr_noop("Loss with prior"),
        tr_noop("Your loss with prior"),
        tr_noop("Loss with prior now"),
    ),
    "mistakes": (tr_noop("Points wrong"), tr_noop("Your mistakes"), tr_noop("Points wrong now")),
}
# By the optimality: the best loss's name, and the same while its weights are the grey bars.
_BEST = {
    "global": (tr_noop("Best"), tr_noop("Best, in grey")),
    "found": (tr_noop("Best found"), tr_noop("Best found, in grey")),
    "none": (tr_noop("Best"), tr_noop("Best")),
}
_INTERVALS = {
    "posterior": tr_noop("Lines: {level} posterior intervals."),
    "confidence": tr_noop("Lines: {level} confidence intervals."),
    "brief": tr_noop("Lines: {level} intervals."),
}
_BOTH_UNITS = (
    tr_noop("Bars: frame units, so that they compare. Numbers: the data's units."),
    tr_noop("Bars: frame units. Numbers: the data's."),
)


def shows_data_units(state: RenderState) -> bool:
    """Whether named bars in frame units have the data's weights beside them.

    Powers of an input mix when its units change, so that a bar would have no such number.
    """
    is_curved = state.model.basis == "polynomial" and state.model.degree > 1
    is_mapped = bool(state.symbols.definitions) and state.fit.features.size > 1
    return has_named_terms(state.scene) and is_mapped and not is_curved


def _told_apart(loss: float, best: float) -> tuple[str, str]:
    """Both numbers, with more digits if they would otherwise look equal."""
    digits = next((n for n in range(3, 7) if number(loss, n) != number(best, n)), 3)
    return number(loss, digits) if math.isfinite(loss) else "∞", number(best, digits)


def losses(state: RenderState, result: Coefficients, is_brief: bool = False) -> Statistics:
    """The loss of the bars, beside the best."""
    shown, model = state.snapshot.shown, state.model
    if shown.visited is not None:  # the loss is then of other points than the optimum's
        return Statistics([Statistic(tr("Points seen"), f"{len(shown.visited):,}")])
    kind = "prior" if model.has_posterior else "loss" if model.is_unpenalised else "penalty"
    kind = "mistakes" if not model.has_likelihood else "loss" if is_brief else kind
    own, by_hand, learning = _LOSSES[kind]
    name = own if shown.is_optimum else by_hand if shown.is_by_hand else learning
    loss, best = _told_apart(result.loss, result.best_loss)
    best_name = _BEST[result.optimality][not (shown.is_optimum or is_brief)]
    mine = Statistic(tr(name), loss, "foreground" if shown.is_optimum else "accent")
    lowest = Statistic(
        tr(best_name), tr("none exists") if result.optimality == "none" else best, "muted"
    )
    return Statistics([mine, lowest])


def key(state: RenderState, result: Coefficients, is_brief: bool = False) -> Notation:
    """What the marks and the units are. No drag changes it, so the chart keeps its place."""
    model, sentences = state.model, []
    if result.intervals:
        kind = "brief" if is_brief else "posterior" if model.has_posterior else "confidence"
        sentences.append(tr(_INTERVALS[kind], level=percentage(level_of(state.scene))))
    if state.snapshot.best.fit.mode is not None and not is_brief:  # the bars show its mean
        sentences.append(tr("Best: the posterior's mode."))
    if has_zeros(model):
        sentences.append(tr("Rings: exactly 0."))
    if shows_data_units(state):
        sentences.append(tr(_BOTH_UNITS[is_brief]))
    elif units := state.symbols.brief_sentence:
        sentences.append(tr("In frame units.") if is_brief else units)
    return Notation(" ".join(sentences))


def has_zeros(model: Model) -> bool:
    """Whether its penalty sets weights to exactly 0."""
    return model.has_penalty and model.power <= 1


def description(state: RenderState, result: Coefficients) -> str:
    values = []
    for j, name in enumerate(state.weight_names[:MAX_SPOKEN]):
        values.append(f"{spoken(name)} = {number(result.weights.flat[j])}")
        if result.intervals and state.snapshot.shown.is_optimum:
            low, high = (number(end.flat[j]) for end in result.intervals)
            interval = tr(
                "{level} interval {low} to {high}",
                level=percentage(level_of(state.scene)),
                low=low,
                high=high,
            )
            values[-1] += f" ({interval})"
    if (more := result.weights.size - MAX_SPOKEN) > 0:
        values.append(tr("and {count:,} more", count=more))
    weights = tr("The weights are {values}.", values=", ".join(values))
    return f"{in_words(losses(state, result))} {weights}"
