"""The design matrix and the targets, under the equation that the best weights satisfy."""

from glmviz.analysis.notation.formulae import ROW_WEIGHTS, error_formula, precision_formula
from glmviz.analysis.notation.letters import TRANSPOSE, Letters
from glmviz.fitting import Problem
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Centred, Formula, Matrix, Paragraph
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.theme import HEADING
from glmviz.plots.views.basis.context import terms_of
from glmviz.plots.views.view import caption, warning
from glmviz.text import Notation, maths, tr


def _equation(problem: Problem, letters: Letters) -> tuple[str, list[str]]:
    """What the best weights satisfy, as LaTeX, and remarks on it."""
    model, is_linear = problem.model, problem.model.is_linear_regression
    w, t, design = letters.weights, _bold(letters.target), letters.design
    if not model.has_likelihood:
        return rf"\mathbf{{z}} = {design} {w}", [tr("The perceptron has no normal equations.")]
    vectors = letters._replace(target=t, prediction=_bold(letters.prediction))
    error, transposed = error_formula(model, vectors), design + TRANSPOSE
    if problem.data.weights is not None:
        error, transposed = error.replace("k", "(k/r)"), rf"{transposed} \mathbf{{R}}"
    gradient = rf"{transposed} ({f'{t} - {design} {w}' if is_linear else error})"
    gram, moments = f"{transposed} {design}", f"{transposed} {t}"
    remarks = [tr("The equation holds for each class.")] * (model.family is None)
    if model.is_unpenalised:
        return f"{gram} {w} = {moments}" if is_linear else rf"{gradient} = \mathbf{{0}}", remarks
    if model.has_posterior and is_linear:
        return rf"(\alpha \mathbf{{I}} + \beta {gram}) \mathbf{{m}} = \beta {moments}", remarks
    if model.has_posterior:
        precision = precision_formula(model)
        remarks.append(tr("The posterior's mode solves this."))
        return rf"{precision}{gradient} = \alpha {w}", remarks
    remarks += [tr(r"The intercept is free: its $\lambda$ is 0.")] * model.penalty.free_intercept
    if model.power == 2:
        normal = rf"(\lambda \mathbf{{I}} + {gram}) {w} = {moments}"
        return normal if is_linear else rf"{gradient} = \lambda {w}", remarks
    power = "" if model.power == 1 else rf"q |{w}|^{{q - 1}}"
    slope = rf"\frac{{\lambda}}{{2}} {power} \, \mathrm{{sign}}({w})"
    remarks += [tr("Weights that are zero are exempt.")] * (model.power <= 1)
    return f"{gradient} = {slope}", remarks


def _bold(latex: str) -> str:
    return rf"\mathbf{{{latex}}}"


def matrix(state: RenderState, design: Array, targets: Array) -> Figure:
    points, letters, names = len(state.fit.data), state.symbols.letters, terms_of(state)
    latex, remarks = _equation(state.fit.problem, letters)
    if role := state.scene.role:
        remarks[:0] = tr(r"$\mathbf{R}$ has each $r$ on its diagonal."), tr(ROW_WEIGHTS[role])
    text: list[Block] = [Formula(latex, size=HEADING, align=0.5)]
    notes = [caption(Notation(" ".join(remarks)))] if remarks else []
    if state.snapshot.best.fit.status == "no_maximum":
        text += warning(tr("The likelihood has no maximum, so no weights solve this."))
        notes = []
    panel: Block = Centred([Paragraph(tr("The matrix has no rows yet."), "muted", is_centred=True)])
    if points:
        size = Notation(rf"${letters.design}$, {points:,} × {len(names)}")
        target: str = maths(_bold(letters.target))
        if state.fit.problem.is_multiclass:
            target = tr("{target}, one-hot", target=target)
        panel = Matrix(design, names, targets, (size, Notation(target)), points)
    return Figure([(panel, PanelShape(1.2))], text, notes)
