"""The update rule, typeset, with this step's numbers beside it."""

from glmviz.analysis.job import Job
from glmviz.analysis.learning.worked_step import WorkedStep, worked_step
from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting.fit import Problem
from glmviz.models.families import GAMMA, GAUSSIAN
from glmviz.plots.blocks import Block, Column, Formula, Paragraph, Row
from glmviz.plots.drawing import Drawing, RenderState

RESPONSES = {
    "linear": r"\text{{Gaussian: }} h = {0}^T\phi",
    "logistic": r"\text{{Bernoulli: }} h = \sigma({0}^T\phi)",
    "poisson": r"\text{{Poisson: }} h = \exp({0}^T\phi)",
}
ASIDES = {
    "gamma": "Gamma's log link is not canonical, so its error is y/h − 1. "
    "With y − h it would fit Poisson.",
    "softmax": "The same rule for each class k: y is 1 for the point's own class, "
    "and h is the softmax probability.",
}


def rule_latex(rule: str, problem: Problem) -> str:
    model, symbols = problem.model, symbols_of(problem)
    theta, y = symbols.weight_latex(r"\theta"), symbols.response
    if rule == "sequential":
        return rf"p({theta} | y_{{1:n}}) \propto p(y_n | x_n, {theta}) \; p({theta} | y_{{1:n-1}})"
    if rule == "perceptron" and problem.is_multiclass:
        return (
            rf"{theta}_y \leftarrow {theta}_y + \text{{rate}} \cdot \phi, \;\;"
            rf"{theta}_h \leftarrow {theta}_h - \text{{rate}} \cdot \phi"
        )
    pull = (f"({y}/h - 1)" if model.family is GAMMA else f"({y} - h)") + r"\phi"
    pull = rf"\sum {pull}" if rule in ("batch", "newton") else pull
    shrink = ""
    if model.has_posterior:
        factors: dict[object, str] = {GAUSSIAN: r"\beta ", GAMMA: r"\text{shape} \cdot "}
        pull, shrink = factors.get(model.family, "") + pull, rf"\alpha{theta}"
    elif model.has_penalty:
        shrink = rf"\lambda{theta}" if model.penalty.q == 2 else r"\lambda\nabla E_W"
    if shrink:
        pull = f"[{pull} - {shrink}{' / N' * (rule == 'stochastic')}]"
    sizes = {"batch": r"\text{rate} \cdot \frac{1}{N}", "newton": r"\text{length} \cdot H^{-1}"}
    size = sizes.get(rule, r"\text{rate} \cdot")
    return rf"{theta} \leftarrow {theta} + {size} {pull}"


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
        blocks: list[Block] = [
            Row([Column([formula]), facts]),
            Paragraph(worked.sum, size=12, lines=1 + (state.fit.coefficients.size > 2)),
        ]
        if symbols.definitions:
            blocks.append(Paragraph(symbols.sentence, "muted", 12))
        if rule == "sequential":
            return blocks
        if model.kind in RESPONSES:
            theta = symbols.weight_latex(r"\theta")
            blocks.append(Row([_response(kind, theta, kind == model.kind) for kind in RESPONSES]))
        elif model.kind in ASIDES:
            blocks.append(Paragraph(ASIDES[model.kind], "muted", 12))
        return blocks


def _response(kind: str, theta: str, is_highlighted: bool) -> Formula:
    return Formula(
        RESPONSES[kind].format(theta),
        "accent" if is_highlighted else "muted",
        14,
        0.5,
        is_highlighted,
    )
