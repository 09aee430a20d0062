"""The update rule, typeset, with this step's numbers beside it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.learning import Update, last_update
from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting import Model, Problem
from glmviz.fitting.learning.trace import DescentTrace, Trace
from glmviz.fitting.registry import families
from glmviz.models.families.family import Family
from glmviz.models.learning.descent import newton_move
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Column, Formula, Paragraph, Row
from glmviz.plots.drawing import Drawing, RenderState
from glmviz.text import number, vector

SHOWN = 3  # of a vector's entries


class WorkedStep(NamedTuple):
    """The step at the playhead, with every number that it takes to check it by hand."""

    facts: str  # what goes into the rule
    sum: str  # θ before, plus the move, is θ after


def error_latex(problem: Problem, y: str) -> str:
    return error_text(problem, y).replace("−", "-")


def precision_latex(model: Model) -> str:
    """The factor that multiplies the loss under Bayes, if there is one."""
    name = model.family.precision_name if model.family else ""
    return rf"\text{{{name}}} \cdot " if len(name) > 1 else name.replace("β", r"\beta ")


def rule_latex(rule: str, problem: Problem) -> str:
    model, symbols = problem.model, symbols_of(problem)
    theta, y = symbols.weight_latex(r"\theta"), symbols.response
    if rule == "sequential":
        return rf"p({theta} | y_{{1:n}}) \propto p(y_n | x_n, {theta}) \; p({theta} | y_{{1:n-1}})"
    if not model.has_likelihood and problem.is_multiclass:
        return (
            rf"{theta}_y \leftarrow {theta}_y + \text{{rate}} \cdot \phi, \;\;"
            rf"{theta}_h \leftarrow {theta}_h - \text{{rate}} \cdot \phi"
        )
    direction = rf"({error_latex(problem, y)})\phi"
    direction = rf"\sum {direction}" if rule in ("batch", "newton") else direction
    shrink = ""
    if model.has_posterior:
        direction, shrink = precision_latex(model) + direction, rf"\alpha{theta}"
    elif model.has_penalty:
        shrink = rf"\lambda{theta}" if model.power == 2 else r"\lambda\nabla E_W"
    if shrink:
        direction = f"[{direction} - {shrink}{' / N' * (rule == 'stochastic')}]"
    sizes = {"batch": r"\text{rate} \cdot \frac{1}{N}", "newton": r"\text{length} \cdot H^{-1}"}
    size = sizes.get(rule, r"\text{rate} \cdot")
    return rf"{theta} \leftarrow {theta} + {size} {direction}"


class UpdateRule(Drawing[Block]):
    def applies(self, state: RenderState) -> bool:
        return state.snapshot.trace is not None

    def request(self, state: RenderState) -> Job:
        return Job(worked_step, state.snapshot)

    def draw(self, state: RenderState, worked: WorkedStep) -> list[Block]:
        assert state.snapshot.trace is not None
        rule, model, symbols = state.snapshot.trace.rule, state.model, symbols_of(state.fit.problem)
        formula = Formula(rule_latex(rule, state.fit.problem), size=18)
        # Room is kept for the longer steps, so that the canvas keeps its size during a run.
        facts = Paragraph(worked.facts, "muted", 12, lines=1 if rule == "sequential" else 2)
        sums = Paragraph(worked.sum, size=12, lines=1 + (state.fit.coefficients.size > 2))
        blocks: list[Block] = [Row([Column([formula]), facts]), sums]
        if symbols.definitions:
            blocks.append(Paragraph(symbols.sentence, "muted", 12))
        if rule != "sequential" and model.has_likelihood:
            blocks.append(_other_families(state.fit.problem, symbols.weight_latex(r"\theta")))
        return blocks


def _other_families(problem: Problem, theta: str) -> Block:
    """The families that share this rule, or why this one does not."""
    own, canonical = problem.family, [each for each in families().values() if each.is_canonical]
    if own is None:
        text = "The same rule for each class k: y is 1 for the point's own class, and h is its p."
        return Paragraph(text, "muted", 12)
    if own.is_canonical:
        return Row([_response(each, theta, each == own) for each in canonical])
    text = f"This link is not canonical, so the error is {error_text(problem, 'y')}."
    others = [each.name for each in canonical if each.link is own.link]
    text += "".join(f" With y − h it would fit {name}." for name in others)
    return Paragraph(text, "muted", 12)


def _response(family: Family, theta: str, is_own: bool) -> Formula:
    latex = rf"\text{{{family.name}: }} h = " + family.link.latex.format(rf"{theta}^T\phi")
    return Formula(latex, "accent" if is_own else "muted", 14, 0.5, is_own)


def worked_step(snapshot: Snapshot) -> WorkedStep:
    trace, step, fit = snapshot.trace, last_update(snapshot), snapshot.fit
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
            newton_step, length = newton_move(J, step.before)
            why = ", since twice that would not lower J" * (length < 1)
            facts.append(f"length = {_fraction(length)}{why}")
            move = f"{_fraction(length)} × {shown(-newton_step)}"
        elif trace.rate and J.penalty.lam:
            shrink = np.asarray(trace.rate * J.penalty_gradient(step.before) / J.points)
            move = f"{shown(step.after - step.before + shrink)} − {shown(shrink)}"
        if trace.rule == "batch":
            direction = -J.likelihood.gradient(J.likelihood.mean(J.likelihood.scores(step.before)))
            y = symbols_of(fit.problem).response
            error = error_text(fit.problem, y).replace(" ", "\u00a0")
            facts.append(f"Σ({error})φ = {shown(direction)}")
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
        exception = f" (0 for {symbols_of(best.problem).weight('θ')}₀)" * penalty.free_intercept
        facts.append(f"λ = {number(penalty.lam)}{exception}")
    return facts + [f"N = {len(trace.order):,}"] * (trace.rule in ("batch", "stochastic"))


def _fraction(length: float) -> str:
    return f"1/{round(1 / length):,}" if 0 < length < 1 else number(length)


def _visit(snapshot: Snapshot, trace: Trace, step: Update, row: int) -> list[str]:
    """The visited point's y and φ, and its h before the step."""
    problem = snapshot.best.fit.problem
    point, names = problem.data[row : row + 1], snapshot.shown.split.classes
    phi, symbols = trace.basis.design(point.X)[0], symbols_of(problem)
    z = step.before.reshape(trace.shape) @ phi
    if problem.is_multiclass:
        facts = [f"y is {names[point.y[0]]}", f"h is {names[int(z.argmax())]}"]
        if problem.model.has_likelihood:
            facts[1] = f"h = {number(softmax(z)[point.y[0]])}"
    else:
        family = problem.model.family
        h = float(z >= 0) if family is None else float(family.link.mean(z))
        y = float(replace(problem, data=point).targets()[0])
        facts = [f"{symbols.response} = {number(y)}", f"h = {number(h)}"]
    is_held = problem.model.through_origin and not problem.model.has_likelihood
    return [*facts, f"φ = {vector(phi, SHOWN)}", *[f"{symbols.weight('θ')}₀ held"] * is_held]


def _listed(facts: list[str]) -> str:
    return ", ".join(facts).replace(" = ", "\u00a0=\u00a0")  # no line breaks inside one
