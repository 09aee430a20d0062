"""The pictures along the eigenvectors: which are well determined, and what each costs.

PRML figures 3.15 and 3.12.
"""

import math
from functools import partial

import numpy as np

from glmviz.analysis.occam.terms import Directions
from glmviz.fitting import Setting
from glmviz.models.evidence import occam_penalty
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import (
    MAIN_LABEL,
    Band,
    Bars,
    Dots,
    Line,
    Mark,
    Region,
    Rule,
    Segments,
    Text,
)
from glmviz.plots.views import sweeping
from glmviz.plots.views.occam.style import (
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    SYMBOL_LABEL,
    alpha_drag,
    gamma_statistic,
)
from glmviz.plots.views.view import caption, frame_units
from glmviz.text import Notation, maths, number, tr, tr_in

_CIRCLE = np.exp(2j * np.pi * np.arange(97) / 96)
BOX = math.sqrt(2 * math.pi)  # sds, the width of a box with a Gaussian's height and area


def count(state: RenderState) -> int:
    """How many directions there are: one for each free weight."""
    U = state.snapshot.best.fit.covariance_factor
    return 0 if U is None else U.shape[1]


def _option(state: RenderState, key: str, label: str, help: str) -> Option:
    choices = {"auto": tr("Automatic")} | {
        str(i + 1): tr("Direction {number}", number=i + 1) for i in range(count(state))
    }
    return Option(f"occam-{key}", Setting(label, help, str, choices=choices), "auto")


def pair_options(state: RenderState) -> list[Option]:
    return [
        _option(state, "across", tr("Horizontal"), tr("The direction on the horizontal axis")),
        _option(state, "up", tr("Vertical"), tr("The direction on the vertical axis")),
    ]


def single_option(state: RenderState) -> Option:
    return _option(state, "direction", tr("Along"), tr("The direction whose widths are drawn"))


def _chosen(state: RenderState, option: Option, automatic: int) -> int:
    return automatic if state[option] == "auto" else int(state[option]) - 1


def _pair(state: RenderState, found: Directions) -> list[int]:
    """Unless they are chosen: the first that the prior sets, and the last that it hardly moves."""
    first_poor = min(max(found.well_determined, 1), len(found.m) - 1)
    last_firm = max(int((found.lambdas[:first_poor] > 5 * found.alpha).sum()) - 1, 0)
    across, up = pair_options(state)
    x, y = _chosen(state, across, first_poor), _chosen(state, up, last_firm)
    return [x, y if y != x else x - 1 if x else 1]


def _highlight(directions: list[int], span: tuple[float, float]) -> Mark:
    """A wash behind the bars of the directions that the other chart draws."""
    return Bars(np.add(directions, 1), span[1], 1.0, span[0], colour="muted", alpha=0.12)


def _notes(state: RenderState, *sentences: str) -> list[Block]:
    laplace = tr("The likelihood is the Gaussian that Laplace's approximation puts in its place.")
    notes = [laplace] * (not state.model.is_linear_regression) + [*sentences]
    return [*(caption(Notation(each)) for each in notes), *frame_units(state)]


def _direction_axis(found: Directions) -> ChartAxis:
    size = len(found.m)
    ticks = tuple((i, str(i)) for i in range(1, size + 1, math.ceil(size / 10)))
    return ChartAxis(tr("direction"), (0.4, size + 0.6), ticks, "category")


def directions_numbers(state: RenderState, found: Directions) -> Statistics:
    well = tr("{part:,} of {whole:,}", part=found.well_determined, whole=len(found.m))
    name = Notation(tr(r"Well determined, with $\lambda_i > \alpha$"))
    return Statistics([Statistic(name, well), gamma_statistic(found.gamma)])


def directions_figure(state: RenderState, found: Directions) -> Figure:
    drawn = _pair(state, found) if len(found.m) > 2 else []
    panels: list[tuple[Block, PanelShape]] = [(_eigenvalues(found, drawn), PanelShape(1.3))]
    notes = [tr(r"$\lambda_i$ is the curvature of the log likelihood along direction $i$.")]
    if len(found.m) > 1:
        contours = ResponsiveLayout(partial(_contours, state, found))
        panels.insert(0, (contours, PanelShape(1.6, priority=1)))
        notes.append(tr("Each outline is one standard deviation from its centre."))
    return Figure(panels, [directions_numbers(state, found)], _notes(state, *notes))


def _ellipse(centre: Array, radii: Array, colour: str, label: str) -> list[Mark]:
    ring = centre + radii * np.column_stack([_CIRCLE.real, _CIRCLE.imag])
    line = Line(*ring.T, colour=colour, label=label, label_style=MAIN_LABEL)
    return [Region([ring], colour=colour, alpha=0.1), line]


def _contours(state: RenderState, found: Directions, width: float, height: float) -> list[Block]:
    pair, radius = _pair(state, found), found.alpha**-0.5
    lambdas, m, w_ml = found.lambdas[pair], found.m[pair], found.w_ml[pair]
    # The likelihood's peak is in view unless it is so far off that the rest would be a speck.
    reach = 8 * max(radius, m.max())
    far = np.fmax(np.fmin(w_ml + lambdas**-0.5, reach) * (w_ml < reach), m + radius).clip(radius)
    # The chart widens this square along the longer side of its plot area.
    sides = np.maximum([width - 70, height - 70], 1)
    extent = ((far + radius) * sides.min() / sides).max()
    half = 2 ** (math.ceil(6 * math.log2(0.58 * extent)) / 6)  # it changes in steps
    centres = np.round((far - radius) / 2 / half * 8) * half / 8
    letter = state.symbols.letters.weights
    marks: list[Mark] = [
        Rule(x=0.0, colour="outline", width=1.0),
        Rule(y=0.0, colour="outline", width=1.0),
        *_ellipse(np.zeros(2), np.full(2, radius), PRIOR, tr("prior")),
        *_ellipse(
            np.nan_to_num(w_ml), np.fmin(lambdas**-0.5, 1e6 * half), LIKELIHOOD, tr("likelihood")
        ),
    ]
    if np.isfinite(w_ml).all():
        name = maths(rf"{letter}_\text{{ML}}") if state.model.is_linear_regression else ""
        marks.append(Segments(*w_ml, *m, colour="muted", width=1.0, dash="dash"))
        marks.append(Dots(*w_ml, colour=LIKELIHOOD, label=name, label_style=SYMBOL_LABEL))
    name = maths(rf"{letter}_\text{{MAP}}")
    marks.append(Dots(*m, colour=POSTERIOR, label=name, label_style=SYMBOL_LABEL))
    horizontal, vertical = (
        ChartAxis(
            tr("weight along direction {number}", number=i + 1), (centre - half, centre + half)
        )
        for i, centre in zip(pair, centres.tolist(), strict=True)
    )
    return [Chart(marks, horizontal, vertical, has_equal_scales=True)]


def _eigenvalues(found: Directions, drawn: list[int]) -> Chart:
    logs, level, well = np.log(found.lambdas), math.log(found.alpha), found.well_determined
    floor = max(min(logs.min(), level) - 3, level - 12)  # below that, a bar is out of sight
    span = round_span([floor, logs[0] + 1, level + 1])
    x, tops = np.arange(1, len(logs) + 1), np.fmax(logs, span[0])
    kinds = (
        (slice(well), LIKELIHOOD, tr("set by the points")),
        (slice(well, None), PRIOR, tr("set by the prior")),
    )
    marks: list[Mark] = [
        Bars(x[part], tops[part], 0.7, span[0], colour=colour, alpha=0.8, label=name)
        for part, colour, name in kinds
        if len(x[part])
    ]
    name, end = maths(r"\ln \alpha"), 1.14 * len(x) + 0.6  # clear of the bars
    marks = [
        *[_highlight(drawn, span)] * bool(drawn),
        *marks,
        Rule(y=level, colour=sweeping.MARKER, width=1.5),
        Text(end, level, name, (1, 1.1), SYMBOL_LABEL.size),
    ]
    vertical = ChartAxis(maths(r"\ln \lambda_i"), span)
    drag = alpha_drag("eigenvalues", lambda _, y: y)
    return Chart(marks, _direction_axis(found)._replace(span=(0.4, end)), vertical, drag=drag)


def _width_names(state: RenderState) -> tuple[str, str]:
    letter = state.symbols.letters.weight
    prior, posterior = tr_in("a subscript", "prior"), tr_in("a subscript", "posterior")
    return rf"\Delta {letter}_\text{{{prior}}}", rf"\Delta {letter}_\text{{{posterior}}}"


def _single(state: RenderState, found: Directions) -> int:
    """Unless it is chosen, the direction that does most for the fit, whatever α is."""
    gains = np.nan_to_num(found.lambdas * found.w_ml**2)
    return _chosen(state, single_option(state), int(gains.argmax()))


def factor_numbers(state: RenderState, found: Directions) -> Statistics:
    prior, posterior = _width_names(state)
    wide = BOX * found.alpha**-0.5
    narrow = BOX * (found.alpha + found.lambdas[_single(state, found)]) ** -0.5
    return Statistics(
        [
            Statistic(maths(posterior), number(narrow), POSTERIOR),
            Statistic(Notation(f"÷ ${prior}$"), number(wide), PRIOR),
            Statistic(tr("= Occam factor"), number(narrow / wide, 2)),
        ]
    )


def factor_figure(state: RenderState, found: Directions) -> Figure:
    panels = [(_widths(state, found), PanelShape(1.7, priority=1))]
    notes = [tr("Each width is that of a box with the curve's height and area.")]
    if len(found.m) > 1:
        panels.append((_costs(state, found), PanelShape(1.3)))
        cost = tr(
            r"Narrowing costs $-\ln$ of the Occam factor. The peak's offset from 0 costs more."
        )
        notes.insert(0, cost)
    return Figure(panels, [factor_numbers(state, found)], _notes(state, *notes))


def _widths(state: RenderState, found: Directions) -> Chart:
    i = _single(state, found)
    m, wide = float(found.m[i]), found.alpha**-0.5
    narrow = (found.alpha + found.lambdas[i]) ** -0.5
    # The axis changes in large steps, so that a change of α is seen to change the prior's width.
    end = 3.0 ** math.ceil(math.log(max(2.2 * wide, abs(m) + 3 * narrow), 3))
    z, marks = np.linspace(-4, 4, 81), list[Mark]([Rule(y=0.0, colour="outline", width=1.0)])
    curves = ((0.0, wide, PRIOR), (m, narrow, POSTERIOR))
    for (centre, sd, colour), symbol in zip(curves, _width_names(state), strict=True):
        x, p = centre + sd * z, np.exp(-(z**2) / 2) / (BOX * sd)
        # At this height the curve is exactly as wide as its box.
        height, half = math.exp(-math.pi / 4) / (BOX * sd), BOX * sd / 2
        ends = centre + np.array([-half, half])
        marks += [
            Band(x, 0 * p, p, colour=colour, alpha=0.12),
            Line(x, p, colour=colour, width=2.5),
            Line(ends, np.full(2, height), colour=colour, width=1.5),
            Dots(ends[0], height, 3.0, colour=colour),
            Dots(
                ends[1], height, 3.0, colour=colour, label=maths(symbol), label_style=SYMBOL_LABEL
            ),
        ]
    names = state.weight_names
    horizontal = ChartAxis(
        tr("weight along direction {number}", number=i + 1) if names[1:] else names[0], (-end, end)
    )
    vertical = ChartAxis(tr("probability density"), round_span([0.0, 1.05 / (BOX * narrow)]))
    drag = alpha_drag("prior", lambda x, _: -2 * math.log(max(abs(x), 0.01 * wide) * 2 / BOX))
    return Chart(marks, horizontal, vertical, drag=drag)


def _costs(state: RenderState, found: Directions) -> Chart:
    narrowing, distance = occam_penalty(found.lambdas, found.m, found.alpha)
    x, total = np.arange(1, len(found.m) + 1), narrowing + distance
    span = round_span([0.0, 1.1 * total, 1.0])
    marks: list[Mark] = [
        _highlight([_single(state, found)], span),
        Bars(x, narrowing, 0.7, colour=PRIOR, alpha=0.8, label=tr("narrowing")),
        Bars(x, total, 0.7, narrowing, colour=PRIOR, alpha=0.35, label=tr("offset")),
        Text(
            x[-1] + 0.6,
            span[1],
            tr("total {total}", total=number(total.sum())),
            (1, 0),
            bold=True,
            colour=PRIOR,
        ),
    ]
    return Chart(marks, _direction_axis(found), ChartAxis(tr("Occam penalty"), span))
