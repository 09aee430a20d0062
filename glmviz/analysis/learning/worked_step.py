"""The learning step at the playhead, with every number that it takes to check it by hand."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.learning.progress import Step, last_step
from glmviz.analysis.notation.units import symbols_of
from glmviz.analysis.snapshot import Snapshot
from glmviz.fitting.learning.trace import DescentTrace, Trace
from glmviz.fitting.problem import Problem
from glmviz.models.learning.descent import newton_move
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.text.numbers import number, vector

SHOWN = 3  # of a vector's entries


class WorkedStep(NamedTuple):
    facts: str  # what goes into the rule
    sum: str  # θ before, plus the move, is θ after


def worked_step(snapshot: Snapshot) -> WorkedStep:
    trace, step, fit = snapshot.trace, last_step(snapshot), snapshot.fit
    assert trace is not None
    theta, row = symbols_of(fit.problem).weight("θ"), 0
    if fit.problem.is_multiclass:  # one class's weights stand for all: the visited point's, if any
        row = 0 if step is None or step.row is None else int(trace.optimum.data.y[step.row])
        theta += f"({snapshot.shown.split.classes[row]})"

    def shown(flat: Array, most: int = SHOWN) -> str:
        return vector(flat.reshape(-1, trace.basis.size)[row], most)

    if trace.rule == "sequential":
        mean = f"Posterior mean: {theta} = {shown(fit.weights, 6)}"
        return WorkedStep(f"n = {snapshot.step}", mean)
    facts = _settings(trace)
    if step is None:
        return WorkedStep(_listed(facts), f"It starts from {theta} = {shown(fit.weights, 6)}")
    move = shown(step.after - step.before)
    if step.row is not None:
        facts += _visit(snapshot, trace, step, step.row)
    if isinstance(trace, DescentTrace):
        J = trace.objective
        if trace.rule == "newton":
            whole, length = newton_move(J, step.before)
            facts.append(_step_length(length))
            move = f"{_fraction(length)} × {shown(-whole)}"
        elif trace.rate and J.penalty.lam:
            shrink = np.asarray(trace.rate * J.penalty_gradient(step.before) / J.points)
            move = f"{shown(step.after - step.before + shrink)} − {shown(shrink)}"
        if trace.rule == "batch":
            pull = -J.likelihood.gradient(J.likelihood.mean(J.likelihood.scores(step.before)))
            y = symbols_of(fit.problem).response
            error = error_text(fit.problem, y).replace(" ", "\u00a0")
            facts.append(f"Σ({error})φ = {shown(pull)}")
    sums = f"{theta} ← {shown(step.before)} + {move} = {shown(step.after)}"
    return WorkedStep(_listed(facts), sums)


def error_text(problem: Problem, y: str) -> str:
    """What multiplies φ in a step, such as "y − h"."""
    return (problem.family.error_text if problem.family else "{y} − h").format(y=y)


def _settings(trace: Trace) -> list[str]:
    best = trace.optimum
    values = {"rate": trace.rate, "α": best.alpha, "β": best.beta, "shape": best.shape}
    values["k"] = best.problem.shape if best.model.family and best.family.has_shape else None
    facts = [f"{name} = {number(value)}" for name, value in values.items() if value]
    if (penalty := best.model.penalty).lam:
        spared = f" (0 for {symbols_of(best.problem).weight('θ')}₀)" * penalty.free_intercept
        facts.append(f"λ = {number(penalty.lam)}{spared}")
    return facts + [f"N = {len(trace.order):,}"] * (trace.rule in ("batch", "stochastic"))


def _fraction(length: float) -> str:
    return f"1/{round(1 / length):,}" if 0 < length < 1 else number(length)


def _step_length(length: float) -> str:
    why = ", since twice that would not lower J" * (length < 1)
    return f"length = {_fraction(length)}{why}"


def _visit(snapshot: Snapshot, trace: Trace, step: Step, row: int) -> list[str]:
    """The visited point's y and φ, and its h before the step."""
    problem = snapshot.best.fit.problem
    point, names = problem.data[row : row + 1], snapshot.shown.split.classes
    phi, symbols = trace.basis.design(point.X)[0], symbols_of(problem)
    z = step.before.reshape(trace.shape) @ phi
    if problem.is_multiclass and problem.model.has_likelihood:
        facts = [f"y is {names[point.y[0]]}", f"h = {number(softmax(z)[point.y[0]])}"]
    elif problem.is_multiclass:
        facts = [f"y is {names[point.y[0]]}", f"h is {names[int(z.argmax())]}"]
    else:
        family = problem.model.family
        h = float(z >= 0) if family is None else float(family.link.mean(z))
        y = float(replace(problem, data=point).targets()[0])
        facts = [f"{symbols.response} = {number(y)}", f"h = {number(h)}"]
    is_held = problem.model.through_origin and not problem.model.has_likelihood
    return [*facts, f"φ = {vector(phi, SHOWN)}", *[f"{symbols.weight('θ')}₀ held"] * is_held]


def _listed(facts: list[str]) -> str:
    return ", ".join(facts).replace(" = ", "\u00a0=\u00a0")  # no line breaks inside one
