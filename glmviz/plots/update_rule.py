"""The update rule, typeset, with this step's numbers beside it."""

from glmviz.analysis.job import Job
from glmviz.analysis.learning.worked_step import WorkedStep, error_text, worked_step
from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.fitting.registry import (
    families,
)
from glmviz.models.families.family import Family
from glmviz.plots.blocks import Block, Column, Formula, Paragraph, Row
from glmviz.plots.drawing import Drawing, RenderState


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
    pull = rf"({error_latex(problem, y)})\phi"
    pull = rf"\sum {pull}" if rule in ("batch", "newton") else pull
    shrink = ""
    if model.has_posterior:
        pull, shrink = precision_latex(model) + pull, rf"\alpha{theta}"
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
    others = [
        f"With y − h it would fit {each.name}." for each in canonical if each.link is own.link
    ]
    return Paragraph(" ".join([text, *others]), "muted", 12)


def _response(family: Family, theta: str, is_own: bool) -> Formula:
    latex = rf"\text{{{family.name}: }} h = " + family.link.latex.format(rf"{theta}^T\phi")
    return Formula(latex, "accent" if is_own else "muted", 14, 0.5, is_own)
