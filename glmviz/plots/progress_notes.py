"""The sentence that says how a learning run is going."""

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.learning import best_loss, last_update
from glmviz.fitting import Reason
from glmviz.fitting.learning.trace import Trace
from glmviz.text import counted, number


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
        points = counted(trace.length, "point")
        return f"After {step:,} of {points}: each posterior is the next prior."
    return _descent_note(trace, step, best_loss(snapshot)) if step else ""


def _perceptron_note(snapshot: Snapshot, trace: Trace, step: int) -> str:
    if step == trace.length:
        if trace.has_stopped:
            return f"Converged after {counted(trace.updates, 'update')}: every point is now right."
        if trace.optimum.status == "not_separable":
            return "No separator exists, so the perceptron would go on updating for ever."
        return f"A separator exists, but {counted(trace.updates, 'update')} have not found it yet."
    if (last := last_update(snapshot)) is None:
        return ""
    if last.changed:
        return "The visited point was wrong, so θ takes a step."
    return "The visited point is right, so nothing changes."


def _descent_note(trace: Trace, step: int, best: float | None) -> str:
    if trace.has_diverged:
        return "The steps overshoot the valley, and J is growing. Try a smaller rate."
    losses = trace.losses
    tail = losses[len(losses) // 2 :]
    total_fall = abs(losses[0] - (tail.min() if best is None else best)) + 1e-12 * abs(losses[0])
    is_bouncing = np.diff(tail).max(initial=0) > 1e-3 * total_fall
    overshoots = is_bouncing and trace.is_rate_high
    if trace.rule == "stochastic" and overshoots and tail.mean() > losses[0]:
        return "At this rate each point throws the weights about. Try a smaller rate."
    if trace.rule == "batch" and overshoots:
        return "The rate is too large: θ keeps bouncing across the valley. Try a smaller one."
    if trace.optimum.status == "no_maximum":
        return "The likelihood has no maximum here, so the weights grow for ever. Try a penalty."
    if best is None:
        return Reason.NOT_CONVERGED.value
    gap = tail[-1] - best
    if trace.rule == "stochastic" and (is_bouncing or gap < 0.02 * total_fall):
        return "Each step follows one point, so θ gets close and then hovers round the optimum."
    if gap > 1e-3 * total_fall and gap > 0.01 * abs(best):
        return _slow_descent_note(trace) if trace.rule != "newton" else ""
    if step < trace.length:
        return ""
    if trace.has_stopped:
        # The last steps may lower J by rounding alone.
        needed = trace.steps[int(np.argmax(losses - losses[-1] <= 1e-13 * total_fall))]
        return f"Converged after {counted(needed, 'step')}: J can fall no further."
    if gap < 1e-9 * total_fall:  # its digits would be rounding error
        return f"After {counted(step, 'step')}, J is at its optimum."
    return f"After {counted(step, 'step')}, J is within {number(gap, 2)} of its optimum."


def _slow_descent_note(trace: Trace) -> str:
    if trace.is_rate_low:
        return "At so small a rate, descent crawls. Try a larger one."
    return (
        "J is steep one way and almost flat another, so any safe rate crawls along the valley. "
        "Try Newton's method, or fewer weights."
    )
