"""The words of the coefficients view."""

import math

from glmviz.analysis.weight_space.coefficients import LEVEL, Coefficients
from glmviz.plots.blocks import Statistic, Statistics
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.view import in_words
from glmviz.text import Notation, number, spoken

MAX_SPOKEN = 12  # weights that a screen reader lists

# By what is minimised: the name of the fit's own, of the user's, and of a learning run's.
_LOSSES = {
    "loss": ("Loss", "Your loss", "Loss now"),
    "penalty": ("Loss + penalty", "Your loss + penalty", "Loss + penalty now"),
    "prior": ("Loss with prior", "Your loss with prior", "Loss with prior now"),
    "mistakes": ("Points wrong", "Your points wrong", "Points wrong now"),
}


def _told_apart(loss: float, best: float) -> tuple[str, str]:
    """Both numbers, with more digits if they would otherwise look equal."""
    digits = next((n for n in range(3, 7) if number(loss, n) != number(best, n)), 3)
    return number(loss, digits) if math.isfinite(loss) else "∞", number(best, digits)


def losses(state: RenderState, result: Coefficients) -> Statistics:
    """The loss of the bars, beside the best."""
    shown, model = state.snapshot.shown, state.model
    if shown.visited is not None:  # the loss is then of other points than the optimum's
        return Statistics([Statistic("Points seen", f"{len(shown.visited):,}")])
    kind = "prior" if model.has_posterior else "loss" if model.is_unpenalised else "penalty"
    own, by_hand, learning = _LOSSES[kind if model.has_likelihood else "mistakes"]
    name = own if shown.is_optimum else by_hand if shown.is_by_hand else learning
    loss, best = _told_apart(result.loss, result.best_loss)
    mine = Statistic(name, loss, "foreground" if shown.is_optimum else "accent")
    best = "none exists" if result.optimality == "none" else best
    return Statistics(
        [mine, Statistic("Best found" if result.optimality == "found" else "Best", best, "muted")]
    )


def key(state: RenderState, result: Coefficients) -> Notation:
    """What the marks and the units are. No drag changes it, so the chart keeps its place."""
    sentences = []
    if result.intervals:
        posterior, confidence = (
            "Lines: {:.0%} posterior intervals.",
            "Lines: {:.0%} confidence intervals.",
        )
        sentences.append((posterior if state.model.has_posterior else confidence).format(LEVEL))
    if state.snapshot.best.fit.mode is not None:  # the bars show its mean
        sentences.append("Best: the posterior's mode.")
    if state.model.has_penalty and state.model.power <= 1:
        sentences.append("Rings: exactly 0.")
    return Notation(" ".join([*sentences, state.symbols.sentence]).strip())


def description(state: RenderState, result: Coefficients) -> str:
    values = []
    for j, name in enumerate(state.weight_names[:MAX_SPOKEN]):
        values.append(f"{spoken(name)} = {number(result.weights.flat[j])}")
        if result.intervals and state.snapshot.shown.is_optimum:
            low, high = (number(end.flat[j]) for end in result.intervals)
            values[-1] += f" ({LEVEL:.0%} interval {low} to {high})"
    if (more := result.weights.size - MAX_SPOKEN) > 0:
        values.append(f"and {more} more")
    return f"{in_words(losses(state, result))} The weights are {', '.join(values)}."
