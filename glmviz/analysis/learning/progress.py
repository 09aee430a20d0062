"""How a learning run is going, and the numbers of the step at the playhead."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.snapshot import Result, Snapshot
from glmviz.fitting.learning.objective import objective_of
from glmviz.fitting.learning.trace import Trace
from glmviz.fitting.reasons import Reason
from glmviz.numerics.arrays import Array
from glmviz.text.formatting import counted
from glmviz.text.numbers import number


class Step(NamedTuple):
    """The step that led to the playhead. Weights are flat, in the units the rate acts in."""

    before: Array
    after: Array
    row: int | None  # the training point that it visited

    @property
    def changed(self) -> bool:
        return bool((self.before != self.after).any())


def last_step(snapshot: Snapshot) -> Step | None:
    trace, step = snapshot.trace, snapshot.step
    if trace is None or not step:
        return None
    after = snapshot.fit.weights.ravel()
    # Each posterior stands alone, and the one before would cost a whole fit.
    before = after if trace.rule == "sequential" else trace.theta_at(step - 1)
    return Step(before, after, trace.point_visited(step))


def objective(result: Result) -> float:
    """J, or for the perceptron the number of misclassified points."""
    fit, train = result.fit, result.train
    if not fit.model.has_likelihood:
        return int(np.count_nonzero(train.wrong))
    if fit.shape is not None:  # which multiplies Gamma's loss, and changes its constant
        return objective_of(fit.problem, fit).value(fit.weights)
    prior = fit.alpha * float((fit.weights**2).sum()) / 2 if fit.alpha else None
    return (fit.beta or 1.0) * (train.loss or 0.0) + (prior or train.penalty or 0.0)


def best_loss(snapshot: Snapshot) -> float | None:
    """The optimum's level, where there is one."""
    is_optimum = snapshot.best.fit.status in ("ok", "underdetermined")
    best = snapshot.best
    if best.fit.mode is not None:  # J is least at a posterior's mode, not at its mean
        best = Result.of(best.split, best.fit.at_mode)
    return objective(best) if is_optimum else None


def progress_note(snapshot: Snapshot) -> str:
    trace, step = snapshot.trace, snapshot.step
    assert trace is not None and step is not None
    if snapshot.fit.status == "diverged":
        return snapshot.fit.message
    if not snapshot.model.has_likelihood:
        return _perceptron_note(snapshot, trace, step)
    if trace.rule == "sequential":
        if not step:
            return "Before any point is seen, this is what the prior alone expects."
        return (
            f"After {step:,} of {counted(trace.length, 'point')}: each posterior is the next prior."
        )
    return _descent_note(trace, step, best_loss(snapshot)) if step else ""


def _perceptron_note(snapshot: Snapshot, trace: Trace, step: int) -> str:
    if step == trace.length:
        if trace.has_stopped:
            return f"Converged after {counted(trace.updates, 'update')}: every point is now right."
        if trace.optimum.status == "not_separable":
            return "No separator exists, so the perceptron would go on updating for ever."
        return f"A separator exists, but {counted(trace.updates, 'update')} have not found it yet."
    if (last := last_step(snapshot)) is None:
        return ""
    if last.changed:
        return "The visited point was wrong, so θ takes a step."
    return "The visited point is right, so nothing changes."


def _descent_note(trace: Trace, step: int, best: float | None) -> str:
    if trace.has_diverged:
        return "The steps overshoot the valley, and J is growing. Try a smaller rate."
    losses = trace.losses
    tail = losses[len(losses) // 2 :]
    whole = abs(losses[0] - (tail.min() if best is None else best)) + 1e-12 * abs(losses[0])
    is_bouncing = np.diff(tail).max(initial=0) > 1e-3 * whole
    if (
        trace.rule == "stochastic"
        and tail.mean() > losses[0]
        and is_bouncing
        and trace.is_rate_high
    ):
        return "At this rate each point throws the weights about. Try a smaller rate."
    if trace.rule == "batch" and is_bouncing and trace.is_rate_high:
        return "The rate is too large: θ keeps bouncing across the valley. Try a smaller one."
    if trace.optimum.status == "no_maximum":
        return "The likelihood has no maximum here, so the weights grow for ever. Try a penalty."
    if best is None:
        return Reason.NOT_CONVERGED.value
    gap = tail[-1] - best
    if trace.rule == "stochastic" and (is_bouncing or gap < 0.02 * whole):
        return "Each step follows one point, so θ gets close and then hovers round the optimum."
    if gap > 1e-3 * whole and gap > 0.01 * abs(best):
        return _crawling(trace) if trace.rule != "newton" else ""
    if step < trace.length:
        return ""
    if trace.has_stopped:
        # The last steps may lower J by rounding alone.
        needed = trace.steps[int(np.argmax(losses - losses[-1] <= 1e-13 * whole))]
        return f"Converged after {counted(needed, 'step')}: J can fall no further."
    if gap < 1e-9 * whole:  # its digits would be rounding error
        return f"After {counted(step, 'step')}, J is at its optimum."
    return f"After {counted(step, 'step')}, J is within {number(gap, 2)} of its optimum."


def _crawling(trace: Trace) -> str:
    if trace.is_rate_low:
        return "At so small a rate, descent crawls. Try a larger one."
    return (
        "J is steep one way and almost flat another, so any safe rate crawls along the valley. "
        "Try Newton's method, or fewer weights."
    )
