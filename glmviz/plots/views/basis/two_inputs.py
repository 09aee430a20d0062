"""Functions of two inputs: their centres and widths, or else a tile for each."""

import math
from functools import partial

import numpy as np

from glmviz.analysis.contours import SQUARE, circle, joined
from glmviz.analysis.data_space import basis_functions
from glmviz.fitting import Rect
from glmviz.models.bases.basis import Basis, CentredBasis
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import NO_CLASS, Dots, Heatmap, Line, Mark, Region, Rule, Symbols, Text
from glmviz.plots.theme import NEGATIVE, POSITIVE
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.view import caption
from glmviz.text import Notation, tr


def summary(basis: Basis) -> str:
    if not isinstance(basis, CentredBasis):
        return tr("Each tile is one function")
    return (
        tr("Each bump's centre and width") if basis.is_local else tr("Each step's centre and width")
    )


def functions(context: Context, weights: Array | None) -> Figure:
    signs = tr("Blue adds to the score, and orange takes away.")
    if isinstance(basis := context.basis, CentredBasis):
        panel = _centres(context, basis, weights), PanelShape(1.2, max_stretch=1.6)
        return Figure([panel], [] if weights is None else [caption(signs)])
    signs = tr("Blue is above zero, and orange below.") if weights is None else signs
    tiles = ResponsiveLayout(partial(_tiles, context, weights))
    return Figure([(tiles, PanelShape(1.5))], [caption(signs)])


def coverage(context: Context, is_used: Array, points: Array) -> Figure:
    """The bumps that reach a point, and those that reach none."""
    frame, basis = context.frame, context.basis
    assert isinstance(basis, CentredBasis)
    origin, halves = np.transpose([frame.horizontal, frame.vertical])
    centres = np.array([(a, b) for a in basis.mu for b in basis.mu])
    radius = min(basis.s, 0.9 / (basis.centres - 1))  # so that no two discs overlap
    discs = (centres[:, None] + radius * circle(24)) * halves + origin
    marks: list[Mark] = [Region([*discs[is_used]], colour="inner_band")]
    for chosen, colour in ((is_used, "curve"), (~is_used, "disabled")):
        marks += [Line(*joined([*discs[chosen]]).T, colour=colour, width=1.0)] * bool(chosen.any())
    marks.append(Symbols(NO_CLASS, *points.T))
    chart = _on_frame(context, marks, 1.05 + radius)
    used, idle = int(is_used.sum()), int((~is_used).sum())
    counts = [
        Statistic(tr("Bumps in use"), str(used), "curve"),
        Statistic(tr("Idle"), str(idle), "muted"),
    ]
    note = caption(
        tr(
            "An idle bump has no point within {reach} widths of its centre.",
            reach=basis_functions.REACH,
        )
    )
    return Figure([(chart, PanelShape(1.2, max_stretch=1.3))], [Statistics(counts)], [note])


def _on_frame(context: Context, marks: list[Mark], growth: float) -> Chart:
    over = context.frame.grown(growth)
    x_axis, y_axis = context.axes
    spans = (over.left, over.right), (over.bottom, over.top)
    return Chart(
        marks, x_axis._replace(span=spans[0]), y_axis._replace(span=spans[1]), has_equal_scales=True
    )


def _centres(context: Context, basis: CentredBasis, weights: Array | None) -> Chart:
    frame, centres, s = context.frame, basis.mu, basis.s
    horizontal, vertical = frame.horizontal.to_data(centres), frame.vertical.to_data(centres)
    middles: list[Mark]
    centre = Notation(tr(r"centre $\mu$"))
    if basis.is_local:
        shapes = np.array([(a, b) for a in centres for b in centres])[:, None] + s * circle(32)
        x, y = np.repeat(horizontal, len(vertical)), np.tile(vertical, len(vertical))
        middles = [Dots(x, y, 3.0), Dots(x[-1], y[-1], 3.0, label=centre)]
    else:
        # A bar across each line, staggered so that no two lie on one another.
        bar = SQUARE * (s, 0.25 / len(centres))
        level = np.column_stack([centres, centres + 1 / (len(centres) - 1)])[:, None] + bar
        shapes = np.concatenate([level, level[..., ::-1]])
        middles = [Rule(x=x, width=1.0) for x in horizontal]
        middles += [Rule(y=y, width=1.0) for y in vertical]
        middles[-1].label = centre
    origin, halves = np.transpose([frame.horizontal, frame.vertical])
    shapes = shapes * halves + origin
    marks: list[Mark] = []
    if weights is not None:
        shares = weights[1:] / (np.abs(weights[1:]).max() or 1.0) * (0.5 if basis.is_local else 1)
        for shape, share in zip(shapes, shares.tolist(), strict=True):
            colour, alpha = POSITIVE if share > 0 else NEGATIVE, round(abs(share), 2)
            marks += [Region([shape], colour=colour, alpha=alpha)] * (alpha > 0)
    outlines = np.concatenate([shapes, np.full((len(shapes), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    marks.append(
        Line(*outlines.T, colour="muted", width=1.0, alpha=0.6, label=Notation(tr("width $s$")))
    )
    return _on_frame(context, marks + middles, 1.1 + min(s, 1.0))


def _tiles(context: Context, weights: Array | None, width: float, height: float) -> list[Block]:
    pictures = basis_functions.tiles(context.basis, context.frame)
    if weights is None:
        pictures = pictures / np.abs(pictures).max(axis=(1, 2), keepdims=True).clip(1e-9)
    else:
        pictures = pictures * weights[:, None, None]
        pictures = pictures / (np.abs(pictures).max() or 1.0)
    count = len(pictures)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / math.ceil(count / n)))
    rows, grid = math.ceil(count / columns), basis_functions.mosaic(pictures, columns)
    over = Rect(0, columns, 0, rows)
    marks: list[Mark] = [Heatmap(np.array([grid, -grid]), [POSITIVE, NEGATIVE], over, alpha=0.7)]
    if min(width / columns, height / rows) > 48:
        for j, name in enumerate(context.terms):
            at = j % columns + 0.48, rows - j // columns - 0.5
            marks.append(Text(*at, name, size=12, has_background=True))
    # The tiles stay square, in the middle of the panel.
    side = min(width / columns, height / rows)
    x, y = (
        max(length / side - count, 0) / 2 for length, count in ((width, columns), (height, rows))
    )
    return [Chart(marks, ChartAxis("", (-x, columns + x), ()), ChartAxis("", (-y, rows + y), ()))]
