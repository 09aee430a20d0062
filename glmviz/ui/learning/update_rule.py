"""The update rule, typeset, with this step's numbers beside it."""

from dataclasses import replace

import numpy as np

from glmviz.analysis.progress import Step, last_step
from glmviz.analysis.snapshot import Snapshot
from glmviz.analysis.wording import number, vector
from glmviz.models.families import GAMMA, GAUSSIAN
from glmviz.models.learning.trace import DescentTrace, Trace
from glmviz.models.model import Model
from glmviz.models.softmax import softmax
from glmviz.ui.drawing.blocks import Block, Column, Formula, Paragraph, Row
from glmviz.ui.presenter import Drawing, Moment
from glmviz.ui.scheduler import Job

RESPONSES = {
    "linear": r"\text{Gaussian: } h = \theta^T\phi",
    "logistic": r"\text{Bernoulli: } h = \sigma(\theta^T\phi)",
    "poisson": r"\text{Poisson: } h = \exp(\theta^T\phi)",
}
ASIDES = {
    "gamma": "Gamma's log link is not canonical, so its error is y/h − 1. "
    "With y − h it would fit Poisson.",
    "softmax": "The same rule for each class k: y is 1 for the point's own class, "
    "and h is the softmax probability.",
}


def rule_latex(rule: str, model: Model, has_rows: bool) -> str:
    if rule == "sequential":
        return r"p(\theta | y_{1:n}) \propto p(y_n | x_n, \theta) \; p(\theta | y_{1:n-1})"
    if rule == "perceptron" and has_rows:
        return (
            r"\theta_y \leftarrow \theta_y + \text{rate} \cdot \phi, \;\;"
            r"\theta_h \leftarrow \theta_h - \text{rate} \cdot \phi"
        )
    error = "(y/h - 1)" if model.family is GAMMA else "(y - h)"
    pull = (r"\beta " if model.has_posterior and model.family is GAUSSIAN else "") + error + r"\phi"
    shrink = ""
    if model.has_posterior:
        shrink = r"\alpha\theta"
    elif model.has_penalty:
        shrink = r"\lambda\theta" if model.penalty.q == 2 else r"\lambda\nabla E_W"
    if rule in ("batch", "newton"):
        pull = rf"\sum {pull}"
        pull = rf"[{pull} - {shrink}]" if shrink else pull
        size = r"\text{rate} \cdot \frac{1}{N}" if rule == "batch" else "H^{-1}"
    else:
        pull = rf"[{pull} - {shrink} / N]" if shrink else pull
        size = r"\text{rate} \cdot"
    return rf"\theta \leftarrow \theta + {size} {pull}"


def _visit(snapshot: Snapshot, trace: Trace, step: Step, row: int) -> str:
    """The visited point's y, and its h before the step."""
    problem = snapshot.best.fit.problem
    point, names = problem.data[row : row + 1], snapshot.shown.split.classes
    z = step.before.reshape(trace.shape) @ trace.basis.design(point.x)[0]
    if problem.has_rows and problem.model.has_likelihood:
        return f"y is {names[point.y[0]]}, h = {vector(softmax(z))}"
    if problem.has_rows:
        return f"y is {names[point.y[0]]}, h is {names[int(z.argmax())]}"
    family = problem.model.family
    h = float(z >= 0) if family is None else float(family.mean(z))
    y = float(replace(problem, data=point).targets()[0])
    return f"y = {number(y)}, h = {number(h)}"


def _listed(facts: list[str]) -> str:
    return ", ".join(facts).replace(" = ", "\u00a0=\u00a0")  # no line breaks inside one


def step_numbers(snapshot: Snapshot) -> tuple[str, str]:
    """What the step looked at, and its sum."""
    trace, step = snapshot.trace, last_step(snapshot)
    assert trace is not None
    weights = vector(snapshot.fit.weights.ravel(), 6)
    if trace.rule == "sequential":
        return f"n = {snapshot.step}", f"Posterior mean: θ = {weights}"
    facts = [] if trace.rate is None else [f"rate = {number(trace.rate)}"]
    facts += [f"N = {len(trace.order):,}"] * (trace.rule in ("batch", "stochastic"))
    if step is None:
        return _listed(facts), f"It starts from θ = {weights}"
    facts += [] if step.row is None else [_visit(snapshot, trace, step, step.row)]
    move, shrink = step.after - step.before, ""
    if isinstance(trace, DescentTrace) and trace.rate and trace.objective.penalty.lam:
        J = trace.objective
        penalty = np.asarray(trace.rate * J.penalty_gradient(step.before) / J.points)
        move, shrink = move + penalty, f" − {vector(penalty, 3)}"
    sums = f"{vector(step.before, 3)} + {vector(move, 3)}{shrink} = {vector(step.after, 3)}"
    return _listed(facts), f"θ ← {sums}"


class UpdateRule(Drawing[Block]):
    def applies(self, now: Moment) -> bool:
        return now.snapshot.trace is not None

    def request(self, now: Moment) -> Job:
        return Job(step_numbers, now.snapshot)

    def draw(self, now: Moment, numbers: tuple[str, str]) -> list[Block]:
        assert now.snapshot.trace is not None
        rule, model = now.snapshot.trace.rule, now.model
        formula = Formula(rule_latex(rule, model, now.fit.problem.has_rows), size=18)
        blocks: list[Block] = [
            Row([Column([formula], share=1.5), Paragraph(numbers[0], "muted", 12)]),
            Paragraph(numbers[1], size=12, lines=1 + (now.fit.coefficients.size > 2)),
        ]
        if rule == "sequential":
            return blocks
        if model.kind in RESPONSES:
            blocks.append(Row([_response(kind, kind == model.kind) for kind in RESPONSES]))
        elif model.kind in ASIDES:
            blocks.append(Paragraph(ASIDES[model.kind], "muted", 12))
        return blocks


def _response(kind: str, is_lit: bool) -> Formula:
    return Formula(RESPONSES[kind], "accent" if is_lit else "muted", 14, 0.5, is_lit)
