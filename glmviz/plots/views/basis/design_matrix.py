"""Φ and the targets, under the equation that the best weights satisfy."""

from glmviz.analysis.notation.units import Symbols
from glmviz.fitting import Model, Problem
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Formula, Matrix
from glmviz.plots.drawing import RenderState
from glmviz.plots.update_rule import error_latex, precision_latex
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.view import caption, hinted


def _equation(problem: Problem, symbols: Symbols) -> tuple[str, str]:
    """What the best weights satisfy, as LaTeX, and a remark."""
    model, is_linear_regression = problem.model, problem.model.is_linear_regression
    w, y = symbols.weight_latex("w" if is_linear_regression else r"\theta"), _target(model, symbols)
    if not model.has_likelihood:
        return rf"z = \Phi {w}", "The perceptron has no normal equations."
    error = rf"{y} - \Phi {w}" if is_linear_regression else error_latex(problem, y)
    gradient = rf"\Phi^T ({error})"
    remark = "The equation holds for each class. " * (model.family is None)
    if model.is_unpenalised:
        normal = rf"\Phi^T \Phi {w} = \Phi^T {y}"
        return normal if is_linear_regression else f"{gradient} = 0", remark
    if model.has_posterior and is_linear_regression:
        return rf"(\alpha I + \beta \Phi^T \Phi) m = \beta \Phi^T {y}", remark
    if model.has_posterior:
        remark += "The posterior's mode solves this."
        return rf"{precision_latex(model)}{gradient} = \alpha {w}", remark
    remark += "The intercept is free: its λ is 0. " * model.penalty.free_intercept
    if model.power == 2:
        normal = rf"(\lambda I + \Phi^T \Phi) {w} = \Phi^T {y}"
        return normal if is_linear_regression else rf"{gradient} = \lambda {w}", remark
    power = "" if model.power == 1 else rf"q |{w}|^{{q - 1}}"
    slope = rf"\frac{{\lambda}}{{2}} {power} \, \mathrm{{sign}}({w})"
    return f"{gradient} = {slope}", remark + "Weights at 0 are exempt." * (model.power <= 1)


def _target(model: Model, symbols: Symbols) -> str:
    return symbols.target if model.is_linear_regression else symbols.response


def matrix(state: RenderState, design: Array, targets: Array) -> list[Block]:
    points, context = len(state.fit.data), Context.of(state)
    symbols, names = context.symbols, context.terms
    latex, remark = _equation(state.fit.problem, symbols)
    if state.snapshot.best.fit.status == "no_maximum":
        remark = "The likelihood has no maximum, so no weights solve this."
    text = f"A row a point, a column a function. {remark}".strip()
    blocks = [caption(text), Formula(latex, align=0.5)]
    if not points:
        return [*blocks, hinted("Φ has no rows yet.", "Click some points onto the canvas.")]
    target = _target(state.model, symbols) + ", one-hot" * state.fit.problem.is_multiclass
    titles = f"Φ  ({points:,} × {len(names)})", target
    return [*blocks, Matrix(design, names, targets, titles, points)]
