"""The basis functions, alone or times their weights; or the design matrix that they fill."""

import math
from functools import partial
from typing import Any

import numpy as np

from glmviz.analysis import terms
from glmviz.analysis.figures import term_names
from glmviz.analysis.terms import Sum
from glmviz.analysis.wording import number
from glmviz.models.bases import Basis
from glmviz.models.bases.basis import CentredBasis
from glmviz.models.data import Array, Frame, Scale
from glmviz.models.families import GAMMA, GAUSSIAN
from glmviz.models.model import Model
from glmviz.models.setting import Setting
from glmviz.ui.drawing.blocks import Block, Formula, Paragraph
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.marks import Arrow, Dots, Line, Mark, Region, Rule, Sticks, Text, Tint
from glmviz.ui.drawing.matrix import NEGATIVE, POSITIVE, Matrix
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.theme import SERIES, series_colour
from glmviz.ui.views.view import View, caption

WEIGHTED = switch("basis-weighted", "Times weights", "Show each function times its weight", False)
MATRIX = switch("basis-matrix", "Design matrix", "Show Φ and the equations that it enters", False)
_TURN = np.linspace(0, 2 * np.pi, 33)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def _class_option(now: Moment) -> Option:
    names = dict(enumerate(now.snapshot.shown.split.classes))
    choices = {str(k): name for k, name in names.items()}
    return Option(
        "basis-class", Setting("Class", "Whose weights to show", str, choices=choices), "0"
    )


def _basis(now: Moment) -> Basis:
    return now.model.basis_on(now.scene.frame)


def _axes(now: Moment, over: Frame) -> tuple[ChartAxis, ChartAxis]:
    names = now.scene.names
    across, up = ("date" if axis.is_date else "number" for axis in (names.across, names.up))
    labels = names.axes(now.model)
    return (
        ChartAxis(labels[0], (over.left, over.right), kind=across),
        ChartAxis(labels[1], (over.bottom, over.top), kind=up),
    )


class BasisView(View):
    def options(self, now: Moment) -> list[Option]:
        if now[MATRIX]:
            return [MATRIX]
        has_rows = now[WEIGHTED] and now.fit.coefficients.ndim == 2 and now.fit.data.classes > 1
        return [MATRIX, WEIGHTED, *([_class_option(now)] if has_rows else [])]

    def request(self, now: Moment) -> Job | None:
        if now[MATRIX]:
            return Job(terms.first_rows, now.fit)
        if now.model.classifies:
            return None
        if now[WEIGHTED]:
            return Job(terms.weighted, now.snapshot.shown)
        return Job(terms.functions, _basis(now), now.scene.frame)

    def draw(self, now: Moment, found: Any) -> list[Block]:
        if now[MATRIX]:
            return _matrix(now, *found)
        if now.model.classifies:
            return _two_inputs(now)
        return _weighted(now, found) if now[WEIGHTED] else _functions(now, *found)


def _coloured(x: Array, rows: Array, names: list[str], width: float) -> list[Mark]:
    """Named in the legend, if there are few enough for each to have its own colour."""
    labels = names if len(rows) <= SERIES else [""] * SERIES
    return [
        Line(x, rows[k::SERIES], colour=series_colour(k), width=width, label=labels[k])
        for k in range(min(len(rows), SERIES))
    ]


def _functions(now: Moment, x: Array, values: Array) -> list[Block]:
    marks = [
        Line(x, values[0], colour="muted", dash="dash", label="φ₀ = 1"),
        *_coloured(x, values[1:], term_names(now.snapshot)[1:], 2.0 if len(values) < 14 else 1.0),
    ]
    what = "curve" if now.model.family is GAUSSIAN else "score"
    says = f"The {what} is a weighted sum of these fixed functions."
    if not now.model.textbook and now.scene.frame.across != Scale():
        says += " They see the frame as −1 to 1."
    up = ChartAxis("φ(x)", round_span([values.min(), values.max(), 0.0]))
    return [caption(says), Chart(marks, _axes(now, now.scene.frame)[0], up)]


def _weighted(now: Moment, found: Sum) -> list[Block]:
    model, x = now.model, found.x
    w, is_gaussian = ("w", True) if model.family is GAUSSIAN else ("θ", False)
    marks = _coloured(x, found.terms, [""] * SERIES, 1.0 if len(found.terms) > SERIES else 2.0)
    if marks:
        marks[0].label = f"each {w}ⱼφⱼ"
    rest = found.total - found.offset
    marks += [
        Line(x, rest, colour="ink", dash="dash", label="their sum"),
        Line(x, found.total, colour="curve", label=f"sum + {w}₀"),
    ]
    says = f"The weighted functions add up to the {'curve' if is_gaussian else 'score θᵀφ'}."
    offset, levels = f"{w}₀ = {number(found.offset)}", [0.0]
    middle = float(x[0] + 0.9 * (x[-1] - x[0]))
    if found.mean_target is not None and found.mean_rest is not None:
        target, below = found.mean_target, found.mean_rest
        reached, levels = below + found.offset, [target, below]
        marks += [
            Rule(y=target, colour="train", width=1.0, label="mean t"),
            Rule(y=below, colour="muted", width=1.0, label="mean of the sum"),
            Arrow((middle, below), (middle, reached), colour="ink"),
            Text(middle, (below + reached) / 2, "w₀", (1.5, 0.5), bold=True, has_plate=True),
        ]
        offset = f"mean t − mean of the sum = {number(target - below)}; {offset}"
        if cause := _cause_of_gap(now):
            gap = Sticks(middle, reached, middle, target, colour="wrong", width=5.0, label=cause)
            marks.append(gap)
            offset += f"; {cause} {number(target - reached, 2)}"
    # Terms that cancel can be a million times the curve. They leave the chart; the curve stays.
    heights = np.concatenate([found.total, [0.0]])
    reach = 4 * max(np.abs(heights).max(), 1e-3)
    others = np.concatenate(
        [rest, levels, [found.terms.min(initial=0), found.terms.max(initial=0)]]
    )
    is_mapped = now.fit.problem.scale != Scale()
    label = ("y" + ", in frame units" * is_mapped) if is_gaussian else "θᵀφ"
    up = ChartAxis(label, round_span([heights, others.clip(-reach, reach)]))
    chart = Chart(marks, _axes(now, now.scene.frame)[0], up)
    return [caption(says), chart, Paragraph(offset, size=12, bold=True, lines=1)]


def _cause_of_gap(now: Moment) -> str:
    """Why w₀ is not the whole offset. PRML (3.19) holds for a free w₀ at its optimum."""
    model = now.model
    if now.snapshot.step is not None:
        return "gap"
    is_held_back = model.has_posterior or (model.textbook and not model.is_unpenalised)
    return "shrinkage" if is_held_back else ""


def _two_inputs(now: Moment) -> list[Block]:
    basis, weights = _basis(now), None
    if now[WEIGHTED]:
        rows = np.atleast_2d(now.fit.weights)
        weights = rows[int(now[_class_option(now)]) if len(rows) > 1 else 0]
    signs = "Blue adds to the score, orange takes away."
    if isinstance(basis, CentredBasis):
        shape = (
            "Each bump's centre, and a ring" if basis.is_local else "Each step's centre, and a band"
        )
        says = f"{shape} one width s from it." if weights is None else f"{signs} Deeper is larger."
        return [caption(says), _centres(now, basis, weights)]
    says = "Each function over the frame: blue is above 0, orange below."
    says = says if weights is None else f"Each function times its weight. {signs}"
    return [caption(says), Roomwise(partial(_tiles, now, basis, weights))]


def _centres(now: Moment, basis: CentredBasis, weights: Array | None) -> Chart:
    frame, centres, s = now.scene.frame, basis.centres, basis.width
    (x, wide), (y, high) = frame.across, frame.up
    over = frame.grown(1.1 + min(s, 1.0) * (1.0 if basis.is_local else 0.5))
    if basis.is_local:
        places = np.array([(a, b) for a in centres for b in centres])
        shapes = places[:, None] + s * _CIRCLE
    else:
        box = np.array([(-s, -9), (s, -9), (s, 9), (-s, 9), (-s, -9)])
        upright = box + np.outer(centres, (1, 0))[:, None]
        shapes = np.concatenate([upright, upright[..., ::-1]])
    shapes = shapes * (wide, high) + (x, y)
    marks: list[Mark] = []
    if weights is not None:
        shares = np.nan_to_num(weights[1:] / np.abs(weights[1:]).max())
        marks += [
            Region([shape], colour=POSITIVE if share > 0 else NEGATIVE, alpha=alpha)
            for shape, share in zip(shapes, shares, strict=True)
            if (alpha := round(0.5 * abs(share), 2))
        ]
    gaps = np.full((len(shapes), 1, 2), np.nan)
    outlines = np.concatenate([shapes, gaps], axis=1).reshape(-1, 2)
    marks.append(Line(*outlines.T, colour="muted", width=1.0, alpha=0.55, label="width s"))
    across, up = frame.across.to_data(centres), frame.up.to_data(centres)
    if basis.is_local:
        marks.append(Dots(np.repeat(across, len(up)), np.tile(up, len(up)), 3.5, label="centre μ"))
    else:
        marks.append(Sticks(across, over.bottom, across, over.top, label="centre μ"))
        marks.append(Sticks(over.left, up, over.right, up))
    return Chart(marks, *_axes(now, over))


def _tiles(
    now: Moment, basis: Basis, weights: Array | None, width: float, height: float
) -> list[Block]:
    pictures = terms.tiles(basis, now.scene.frame)
    if weights is None:
        pictures = pictures / np.abs(pictures).max(axis=(1, 2), keepdims=True)
    else:
        pictures = pictures * weights[:, None, None]
        pictures = pictures / np.abs(pictures).max()
    count = len(pictures)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / math.ceil(count / n)))
    rows, grid = math.ceil(count / columns), terms.mosaic(pictures, columns)
    over = Frame(0, columns, 0, rows)
    marks: list[Mark] = [Tint(np.array([grid, -grid]), [POSITIVE, NEGATIVE], over, alpha=0.85)]
    if min(width / columns, height / rows) > 48:
        for j, name in enumerate(term_names(now.snapshot)):
            at = j % columns + 0.48, rows - j // columns - 0.5
            marks.append(Text(*at, name or "1", size=12, has_plate=True))
    across, up = (f"{name}, in each tile" for name in now.scene.names.axes(now.model))
    return [Chart(marks, ChartAxis(across, (0, columns), ()), ChartAxis(up, (0, rows), ()))]


def _equation(model: Model) -> tuple[str, str]:
    """What the best weights satisfy, as LaTeX, and a remark."""
    if not model.has_likelihood:
        return r"z = \Phi \theta", "The perceptron has no normal equations."
    is_gaussian = model.family is GAUSSIAN
    w, pull = ("w", r"\Phi^T (t - \Phi w)") if is_gaussian else (r"\theta", r"\Phi^T (y - h)")
    pull = r"\Phi^T (y / h - 1)" if model.family is GAMMA else pull
    remark = "For each class, with y one-hot. " * (model.family is None)
    if model.is_unpenalised:
        return r"\Phi^T \Phi w = \Phi^T t" if is_gaussian else f"{pull} = 0", remark
    if model.has_posterior:
        normal = r"(\alpha I + \beta \Phi^T \Phi) m = \beta \Phi^T t"
        return normal if is_gaussian else rf"{pull} = \alpha \theta", remark
    remark += "The intercept is free: its λ is 0. " * model.penalty.free_intercept
    if model.penalty.q == 2:
        normal = r"(\lambda I + \Phi^T \Phi) w = \Phi^T t"
        return normal if is_gaussian else rf"{pull} = \lambda \theta", remark
    power = "" if model.penalty.q == 1 else rf"q |{w}|^{{q - 1}}"
    slope = rf"\frac{{\lambda}}{{2}} {power} \, \mathrm{{sign}}({w})"
    return f"{pull} = {slope}", remark + "It holds for each weight that is not 0."


def _matrix(now: Moment, design: Array, targets: Array) -> list[Block]:
    model, points, frame = now.model, len(now.fit.data), now.scene.frame
    latex, remark = _equation(model)
    is_mapped = not model.textbook and {*_basis(now).scales, model.response_scale(frame)} != {
        Scale()
    }
    says = "A row a point, a column a function" + ", in frame units" * is_mapped
    blocks = [caption(f"{says}. {remark}".strip()), Formula(latex, align=0.5)]
    if not points:
        return [*blocks, Paragraph("Φ has no rows yet. Click some points onto the canvas.")]
    names = [name or "1" for name in term_names(now.snapshot)]
    target = "t" if model.family is GAUSSIAN else "class" if now.fit.problem.has_rows else "y"
    titles = f"Φ  ({points:,} × {len(names)})", target
    return [*blocks, Matrix(design, names, targets, titles, points)]


VIEW = BasisView()
