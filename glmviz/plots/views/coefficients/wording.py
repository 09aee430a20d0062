"""The words of the coefficients view."""

import math

import numpy as np

from glmviz.analysis.weight_space.coefficients import LEVEL, Coefficients
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import RenderState
from glmviz.text import number, spoken

MAX_SPOKEN = 12  # weights that a screen reader lists

# By what is minimised: the fit's own, the user's, and a learning run's.
_LOSSES = {
    "loss": ("Loss {}", "Your loss {}", "Loss now {}"),
    "penalty": ("Loss with penalty {}", "Your loss with penalty {}", "Loss with penalty now {}"),
    "prior": ("Loss with prior {}", "Your loss with prior {}", "Loss with prior now {}"),
    "mistakes": ("Points wrong {}", "Your points wrong {}", "Points wrong now {}"),
}
# By the optimality: for the fit's own weights, and for others.
_COMPARISONS = {
    "global": ("{loss}, the best possible", "{loss}, best {best}"),
    "found": ("{loss}, the best found", "{loss}, best found {best}"),
    "none": ("{loss}, and it can always fall", "{loss}, and it can always fall"),
}


def _told_apart(loss: float, best: float) -> tuple[str, str]:
    """Both numbers, with more digits if they would otherwise look equal."""
    digits = next((n for n in range(3, 7) if number(loss, n) != number(best, n)), 3)
    return number(loss, digits) if math.isfinite(loss) else "∞", number(best, digits)


def loss_line(state: RenderState, result: Coefficients) -> str:
    shown, model = state.snapshot.shown, state.model
    if shown.visited is not None:  # the loss is then of other points than the optimum's
        return f"Points seen {len(shown.visited):,}"
    kind = "prior" if model.has_posterior else "loss" if model.is_unpenalised else "penalty"
    own, by_hand, learning = _LOSSES[kind if model.has_likelihood else "mistakes"]
    alone, beside = _COMPARISONS[result.optimality]
    if shown.is_optimum:
        return alone.format(loss=own.format(number(result.best_loss)))
    loss, best = _told_apart(result.loss, result.best_loss)
    return beside.format(loss=(by_hand if shown.is_by_hand else learning).format(loss), best=best)


def has_ghosts(state: RenderState) -> bool:
    """Whether the bars are other weights than a fit's, whose own then stand behind them."""
    return not state.snapshot.shown.is_optimum and state.snapshot.shown.visited is None


def exact_zeros(state: RenderState, result: Coefficients) -> Array:
    """True at each weight that the penalty has removed."""
    is_sparse = state.model.has_penalty and state.model.power <= 1
    return np.asarray((result.weights == 0) & is_sparse)


def key(state: RenderState, result: Coefficients) -> str:
    """What the marks other than the bars mean."""
    parts = []
    if has_ghosts(state):
        parts.append("grey: the best weights" if result.optimality != "none" else "grey: the fit")
    if result.intervals:
        kind = "posterior" if state.model.has_posterior else "confidence"
        parts.append(f"lines: {LEVEL:.0%} {kind} intervals")
    if zeros := int(exact_zeros(state, result).sum()):
        parts.append(f"rings: exactly 0 ({zeros} of {result.weights.size})")
    return "; ".join(parts)


def description(state: RenderState, result: Coefficients) -> str:
    values = []
    for j, name in enumerate(state.weight_names[:MAX_SPOKEN]):
        values.append(f"{spoken(name)} = {number(result.weights.flat[j])}")
        if result.intervals and not has_ghosts(state):
            low, high = (number(end.flat[j]) for end in result.intervals)
            values[-1] += f" ({LEVEL:.0%} interval {low} to {high})"
    if (more := result.weights.size - MAX_SPOKEN) > 0:
        values.append(f"and {more} more")
    return f"{loss_line(state, result)}. The weights are {', '.join(values)}."
