"""Φ and the targets, under the equation that the best weights satisfy."""

from glmviz.models.data import Array, Scale
from glmviz.models.families import GAMMA, GAUSSIAN
from glmviz.models.model import Model
from glmviz.ui.drawing.blocks import Block, Formula
from glmviz.ui.drawing.matrix import Matrix
from glmviz.ui.presenter import Moment
from glmviz.ui.views.basis.setup import Setup
from glmviz.ui.views.view import caption, hinted


def _equation(model: Model) -> tuple[str, str]:
    """What the best weights satisfy, as LaTeX, and a remark."""
    if not model.has_likelihood:
        return r"z = \Phi \theta", "The perceptron has no normal equations."
    is_gaussian = model.family is GAUSSIAN
    w, gradient = ("w", r"\Phi^T (t - \Phi w)") if is_gaussian else (r"\theta", r"\Phi^T (y - h)")
    gradient = r"\Phi^T (y / h - 1)" if model.family is GAMMA else gradient
    remark = "The equation holds for each class. " * (model.family is None)
    if model.is_unpenalised:
        return r"\Phi^T \Phi w = \Phi^T t" if is_gaussian else f"{gradient} = 0", remark
    if model.has_posterior:
        normal = r"(\alpha I + \beta \Phi^T \Phi) m = \beta \Phi^T t"
        return normal if is_gaussian else rf"{gradient} = \alpha \theta", remark
    remark += "The intercept is free: its λ is 0. " * model.penalty.free_intercept
    if model.penalty.q == 2:
        normal = r"(\lambda I + \Phi^T \Phi) w = \Phi^T t"
        return normal if is_gaussian else rf"{gradient} = \lambda \theta", remark
    power = "" if model.penalty.q == 1 else rf"q |{w}|^{{q - 1}}"
    slope = rf"\frac{{\lambda}}{{2}} {power} \, \mathrm{{sign}}({w})"
    return f"{gradient} = {slope}", remark + "Weights at 0 are exempt." * (model.penalty.q <= 1)


def matrix(now: Moment, design: Array, targets: Array) -> list[Block]:
    model, points, frame = now.model, len(now.fit.data), now.scene.frame
    latex, remark = _equation(model)
    if now.snapshot.best.fit.status == "no_maximum":
        remark = "The likelihood has no maximum, so no weights solve this."
    is_mapped = not model.textbook and {
        *Setup.of(now).basis.scales,
        model.response_scale(frame),
    } != {Scale()}
    says = "A row a point, a column a function" + ", in frame units" * is_mapped
    blocks = [caption(f"{says}. {remark}".strip()), Formula(latex, align=0.5)]
    if not points:
        return [*blocks, hinted("Φ has no rows yet.", "Click some points onto the canvas.")]
    names = Setup.of(now).terms
    target = "t" if model.family is GAUSSIAN else "y, one-hot" if now.fit.problem.has_rows else "y"
    titles = f"Φ  ({points:,} × {len(names)})", target
    return [*blocks, Matrix(design, names, targets, titles, points)]
