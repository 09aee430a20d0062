"""The basis functions, alone or times their weights; or the design matrix that they fill."""

import math
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from glmviz.analysis import terms
from glmviz.analysis.terms import Sum
from glmviz.analysis.wording import number
from glmviz.models.bases import Basis
from glmviz.models.bases.basis import CentredBasis
from glmviz.models.data import Array, Frame, Scale
from glmviz.models.families import GAMMA, GAUSSIAN
from glmviz.models.model import Model
from glmviz.models.setting import Setting
from glmviz.scene.scene import Names
from glmviz.ui.drawing.blocks import Block, Formula, Paragraph
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.marks import Arrow, Dots, Line, Mark, Region, Rule, Sticks, Text, Tint
from glmviz.ui.drawing.matrix import NEGATIVE, POSITIVE, Matrix
from glmviz.ui.drawing.proportion import widened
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


class Setup(NamedTuple):
    """All that the bare functions take from the scene. The points are not among it."""

    model: Model
    frame: Frame
    names: Names

    @classmethod
    def of(cls, now: Moment) -> "Setup":
        return cls(now.model, now.scene.frame, now.scene.names)

    @property
    def basis(self) -> Basis:
        return self.model.basis_on(self.frame)

    @property
    def terms(self) -> list[str]:
        inputs = ("x₁", "x₂") if self.model.classifies else "x"
        return [name or "1" for name in self.basis.names(inputs)]

    def axes(self, over: Frame) -> tuple[ChartAxis, ChartAxis]:
        names, labels = self.names, self.names.axes(self.model)
        across, up = ("date" if axis.is_date else "number" for axis in (names.across, names.up))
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
        is_sum = now[WEIGHTED] and not now.model.classifies
        return Job(terms.weighted, now.snapshot.shown) if is_sum else None

    def draw(self, now: Moment, found: Any) -> list[Block]:
        if now[MATRIX]:
            return _matrix(now, *found)
        if not now[WEIGHTED]:
            return _bare(Setup.of(now))
        if not now.model.classifies:
            return _weighted(now, found)
        rows = np.atleast_2d(now.fit.weights)
        return _two_inputs(
            Setup.of(now), rows[int(now[_class_option(now)]) if len(rows) > 1 else 0]
        )


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _bare(setup: Setup) -> list[Block]:
    return _two_inputs(setup, None) if setup.model.classifies else _functions(setup)


def _coloured(x: Array, rows: Array, names: list[str], width: float) -> list[Mark]:
    """The colours come round again, so `names` are for as many rows as have one to themselves."""
    labels = names + [""] * SERIES
    return [
        Line(x, rows[k::SERIES], colour=series_colour(k), width=width, label=labels[k])
        for k in range(min(len(rows), SERIES))
    ]


def _functions(setup: Setup) -> list[Block]:
    model, frame = setup.model, setup.frame
    x, values = terms.functions(setup.basis, frame)
    marks = [
        Line(x, values[0], colour="muted", dash="dash", label="φ₀ = 1"),
        *_coloured(
            x,
            values[1:],
            setup.terms[1:] if len(values) <= SERIES + 1 else [],
            2.0 if len(values) <= 12 else 1.0,
        ),
    ]
    what = "curve" if model.family is GAUSSIAN else "score"
    says = f"The {what} is a weighted sum of these {len(values)} functions."
    says = says if len(values) > 1 else f"The {what} is a weight times this one function."
    across = setup.axes(frame)[0]
    if not model.textbook and frame.across != Scale():
        across = across._replace(label=f"{across.label} (which φ sees as −1 to 1)")
    up = ChartAxis("φ(x)", round_span([values.min(), values.max(), 0.0]))
    return [caption(says), Chart(marks, across, up)]


def _weighted(now: Moment, found: Sum) -> list[Block]:
    x, is_gaussian, rest = found.x, now.model.family is GAUSSIAN, found.total - found.offset
    w = "w" if is_gaussian else "θ"
    marks = _coloured(x, found.terms, [f"each {w}ⱼφⱼ"], 1.0)
    marks += [
        Line(x, rest, dash="dash", label="their sum"),
        Line(x, found.total, colour="curve", width=3.0, label=f"sum + {w}₀"),
    ]
    more, reading = _offset(now, found) if is_gaussian else ([], f"θ₀ = {number(found.offset)}")
    # Terms that cancel can be a million times the curve. They leave the chart; the curve stays.
    heights = np.append(found.total, [0.0, found.mean_target or 0.0])
    reach = 2.5 * max(np.abs(heights).max(), 1e-3)
    others = np.append(rest, [found.terms.min(initial=0), found.terms.max(initial=0)])
    is_mapped = now.fit.problem.scale != Scale()
    label = ("y" + ", frame units" * is_mapped) if is_gaussian else "θᵀφ"
    up = ChartAxis(label, round_span([heights, others.clip(-reach, reach)]))
    return [
        caption(f"The weighted functions add up to the {'curve' if is_gaussian else 'score θᵀφ'}."),
        Chart(marks + more, Setup.of(now).axes(now.scene.frame)[0], up),
        Paragraph(reading, size=12, bold=True, lines=1),
    ]


def _offset(now: Moment, found: Sum) -> tuple[list[Mark], str]:
    """w₀ as the step from the mean of the sum to the mean target. PRML (3.19)."""
    target, below, w0 = found.mean_target, found.mean_rest, number(found.offset)
    if target is None or below is None:
        return [], f"w₀ = {w0}"
    left, reached, is_up = float(found.x[0]), below + found.offset, target >= below
    at = left + 0.9 * (float(found.x[-1]) - left)
    marks: list[Mark] = []
    for level, name, colour, is_top in (
        (target, "mean t", "train", is_up),
        (below, "mean of the sum", "muted", not is_up),
    ):
        marks.append(Rule(y=level, colour=colour, dash="dot"))
        anchor = 0.0, 1.1 if is_top else -0.1
        marks.append(Text(left, level, name, anchor, 11, has_plate=True, colour=colour))
    marks.append(Text(at, (below + reached) / 2, "w₀", (-0.5, 0.5), bold=True, has_plate=True))
    marks.append(Arrow((at, below), (at, reached)))
    if not (cause := _cause_of_gap(now)):
        return marks, f"w₀ = mean t − mean of the sum = {w0}"
    marks.append(Sticks(at, reached, at, target, colour="step", width=6.0, label=cause))
    return marks, f"w₀ = {w0}; {cause}: {number(target - reached, 2)}"


def _cause_of_gap(now: Moment) -> str:
    """Why w₀ is not the whole offset. PRML (3.19) holds for a free w₀ at its optimum."""
    model = now.model
    if now.snapshot.step is not None:
        return "gap"
    is_held_back = model.has_posterior or (model.textbook and not model.is_unpenalised)
    return "shrinkage" if is_held_back else ""


def _two_inputs(setup: Setup, weights: Array | None) -> list[Block]:
    basis = setup.basis
    signs = "Blue adds to the score, orange takes away."
    if isinstance(basis, CentredBasis):
        shape = (
            "Each bump's centre, and a ring" if basis.is_local else "Each step's centre, and a bar"
        )
        says = (
            f"{shape} one width s from it." if weights is None else f"{signs} Stronger is larger."
        )
        return [caption(says), Roomwise(partial(_centres, setup, basis, weights))]
    says = "Each function over the frame: blue is above 0, orange below."
    says = says if weights is None else f"Each function times its weight. {signs}"
    return [caption(says), Roomwise(partial(_tiles, setup, basis, weights))]


def _centres(
    setup: Setup, basis: CentredBasis, weights: Array | None, width: float, height: float
) -> list[Block]:
    frame, centres, s = setup.frame, basis.centres, basis.width
    over = widened(frame.grown(1.1 + min(s, 1.0)), width, height)
    across, up = frame.across.to_data(centres), frame.up.to_data(centres)
    middles: list[Mark]
    if basis.is_local:
        shapes = np.array([(a, b) for a in centres for b in centres])[:, None] + s * _CIRCLE
        middles = [Dots(np.repeat(across, len(up)), np.tile(up, len(up)), 3.5, label="centre μ")]
    else:
        # A bar across each line, staggered so that no two lie on one another.
        bar = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]) * (s, 0.25 / len(centres))
        level = np.column_stack([centres, centres + 1 / (len(centres) - 1)])[:, None] + bar
        shapes = np.concatenate([level, level[..., ::-1]])
        middles = [
            Sticks(across, over.bottom, across, over.top, width=1.0, label="centre μ"),
            Sticks(over.left, up, over.right, up, width=1.0),
        ]
    shapes = shapes * (frame.across.half, frame.up.half) + (frame.across.centre, frame.up.centre)
    marks: list[Mark] = []
    if weights is not None:
        shares = weights[1:] / (np.abs(weights[1:]).max() or 1.0) * (0.5 if basis.is_local else 1)
        marks += [
            Region([shape], colour=POSITIVE if share > 0 else NEGATIVE, alpha=alpha)
            for shape, share in zip(shapes, shares.tolist(), strict=True)
            if (alpha := round(abs(share), 2)) > 0
        ]
    outlines = np.concatenate([shapes, np.full((len(shapes), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    marks.append(Line(*outlines.T, colour="train", width=1.0, alpha=0.7, label="width s"))
    return [Chart(marks + middles, *setup.axes(over))]


def _tiles(
    setup: Setup, basis: Basis, weights: Array | None, width: float, height: float
) -> list[Block]:
    pictures = terms.tiles(basis, setup.frame)
    if weights is None:
        pictures = pictures / np.abs(pictures).max(axis=(1, 2), keepdims=True).clip(1e-9)
    else:
        pictures = pictures * weights[:, None, None]
        pictures = pictures / (np.abs(pictures).max() or 1.0)
    count = len(pictures)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / math.ceil(count / n)))
    rows, grid = math.ceil(count / columns), terms.mosaic(pictures, columns)
    over = Frame(0, columns, 0, rows)
    marks: list[Mark] = [Tint(np.array([grid, -grid]), [POSITIVE, NEGATIVE], over, alpha=0.85)]
    if min(width / columns, height / rows) > 48:
        for j, name in enumerate(setup.terms):
            at = j % columns + 0.48, rows - j // columns - 0.5
            marks.append(Text(*at, name, size=12, has_plate=True))
    across, up = (f"{name}, in each tile" for name in setup.names.axes(setup.model))
    return [Chart(marks, ChartAxis(across, (0, columns), ()), ChartAxis(up, (0, rows), ()))]


def _equation(model: Model) -> tuple[str, str]:
    """What the best weights satisfy, as LaTeX, and a remark."""
    if not model.has_likelihood:
        return r"z = \Phi \theta", "The perceptron has no normal equations."
    is_gaussian = model.family is GAUSSIAN
    w, pull = ("w", r"\Phi^T (t - \Phi w)") if is_gaussian else (r"\theta", r"\Phi^T (y - h)")
    pull = r"\Phi^T (y / h - 1)" if model.family is GAMMA else pull
    remark = "The equation holds for each class. " * (model.family is None)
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
    return f"{pull} = {slope}", remark + "Weights at 0 are exempt." * (model.penalty.q <= 1)


def _matrix(now: Moment, design: Array, targets: Array) -> list[Block]:
    model, points, frame = now.model, len(now.fit.data), now.scene.frame
    latex, remark = _equation(model)
    is_mapped = not model.textbook and {
        *Setup.of(now).basis.scales,
        model.response_scale(frame),
    } != {Scale()}
    says = "A row a point, a column a function" + ", in frame units" * is_mapped
    blocks = [caption(f"{says}. {remark}".strip()), Formula(latex, align=0.5)]
    if not points:
        return [*blocks, Paragraph("Φ has no rows yet. Click some points onto the canvas.")]
    names = Setup.of(now).terms
    target = "t" if model.family is GAUSSIAN else "y, one-hot" if now.fit.problem.has_rows else "y"
    titles = f"Φ  ({points:,} × {len(names)})", target
    return [*blocks, Matrix(design, names, targets, titles, points)]


VIEW = BasisView()
