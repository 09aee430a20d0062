"""PRML figure 3.7: a row of likelihood, posterior and sampled fits, as the points arrive."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import SQUARE
from glmviz.analysis.data_space.curves import SAMPLES
from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.analysis.weight_space.surfaces import PriorAndPosterior, prior_and_posterior
from glmviz.fitting import Fit, Rect, solver
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Centred, Column, Paragraph, ResponsiveLayout, Row
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.drawing import RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.layers.references import Outline
from glmviz.plots.marks import Heatmap, Line, Mark, Rule, Symbols, Text
from glmviz.plots.point_styles import point_styles
from glmviz.plots.theme import SMALL, series_colour
from glmviz.plots.viewport import axis_names
from glmviz.plots.views.weights.marks import ellipse_marks, sample_dots, truth_marks
from glmviz.scene import Slice
from glmviz.text import spoken, text_length, tr, tr_noop, tr_plural

FIRST = (0, 1, 2)  # the numbers of points in the rows before the last
HEADINGS = "", tr_noop("Last point's likelihood"), tr_noop("Posterior"), tr_noop("Sampled fits")
BRIEF_HEADINGS = "", tr_noop("Last likelihood"), tr_noop("Posterior"), tr_noop("Samples")
# In pixels.
MIN_SIDE, MIN_TITLED = 80, 120  # of a chart, and of one under the longer headings
NAME_WIDTH, COLUMN_GAP, HEADING_HEIGHT, ROW_PADDING = 60, 12, 28, 21
WORD_EMS = 5  # the width of a heading's longest word
MAX_LETTERS = 7  # of an axis's name that fits inside a chart
MAX_POINTS = 400  # that are drawn


class Update(NamedTuple):
    points: int
    densities: PriorAndPosterior
    fits: list[tuple[Array, Array]]  # each sample's line on the canvas


def updates(
    fit: Fit, pair: Pair, over: Rect, seed: int, outline: Outline, viewport: Rect, slice_: Slice
) -> list[Update]:
    """After the first few of the fit's points, and after all. α and β stay at the fit's."""
    problem = fit.settled_problem
    fits = [solver.fit(replace(problem, data=fit.data[:n])) for n in FIRST if n < len(fit.data)]
    found = []
    for each in (*fits, fit):
        samples = (
            replace(each, coefficients=sample, covariance_factor=None)
            for sample in each.samples(SAMPLES, seed)
        )
        lines = [outline(sample, viewport, slice_) for sample in samples]
        found.append(Update(len(each.data), prior_and_posterior(each, pair, over, seed), lines))
    return found


def _chart(marks: list[Mark], over: Rect, names: Sequence[str]) -> Chart:
    """So many charts have no room for ticks: each has an outline, with its axes' names inside."""
    x, y = over.horizontal.to_data(SQUARE[:, 0]), over.vertical.to_data(SQUARE[:, 1])
    frame: list[Mark] = [Line(x, y, colour="outline", width=1.0)]
    if max(text_length(spoken(name)) for name in names) <= MAX_LETTERS:
        frame.append(Text(over.right, over.bottom, names[0], (1, 1), SMALL))
        frame.append(Text(over.left, over.top, names[1], (0, 0), SMALL))
    horizontal = ChartAxis(span=(over.left, over.right), ticks=())
    return Chart([*marks, *frame], horizontal, horizontal._replace(span=(over.bottom, over.top)))


def _row(state: RenderState, pair: Pair, update: Update, points: Symbols) -> list[Block]:
    count, densities = update.points, update.densities
    over, truth = densities.grid.over, truth_marks(state, pair)
    names = [state.weight_names[weight] for weight in pair]
    axes = [
        Rule(x, y, colour="foreground", alpha=0.1, width=1.0) for x, y in ((0, None), (None, 0))
    ]
    # With no point there is no likelihood, and its place names the cross.
    key = Paragraph(tr("× true weights"), "truth", SMALL, bold=True, is_centred=True)
    likelihood: Block = Centred([key] * len(truth))
    if densities.likelihood is not None:
        heatmap = Heatmap(densities.likelihood, ["muted"], over, alpha=0.6)
        likelihood = _chart([heatmap, *axes, *truth], over, names)
    marks = [*ellipse_marks(densities.posterior, "curve"), *sample_dots(densities.samples, 2.5)]
    marks += truth
    if not count:
        marks.append(Text(over.right, over.top, tr("prior"), (1, 0), SMALL, bold=True))
    lines: list[Mark] = [
        Line(x, y, colour=series_colour(n), width=1.5) for n, (x, y) in enumerate(update.fits)
    ]
    seen = slice(0, count, 1 + count // MAX_POINTS)
    lines.append(Symbols(np.asarray(points.style)[seen], points.x[seen], points.y[seen]))
    name = tr_plural("{count:,} point", "{count:,} points", count) if count else tr("No points")
    return [
        Centred([Paragraph(name, size=SMALL, bold=True, is_centred=True)]),
        likelihood,
        _chart([*axes, *marks], over, names),
        _chart(lines, state.viewport, axis_names(state.scene)),
    ]


def _arranged(rows: list[list[Block]], width: float, height: float) -> list[Block]:
    """Rows go one under another, or two abreast if they are then much larger.

    Where there is no room for all, the earliest give way.
    """

    def side(slots: int, abreast: int) -> float:
        """Of a square chart."""
        tall = (height - HEADING_HEIGHT) / (slots // abreast) - ROW_PADDING
        return min((width / abreast - NAME_WIDTH - 5 * COLUMN_GAP) / 3, tall)

    options = [(len(FIRST) + 1, 1), (len(FIRST) + 1, 2), (2, 1), (2, 2)]
    fitting = [option for option in options if side(*option) >= MIN_SIDE] or [(1, 1)]
    slots, abreast = max(fitting, key=lambda each: (each[0], side(*each) / each[1] ** 0.4))
    size = max(side(slots, abreast), 1.0)
    spare = max(width / abreast - NAME_WIDTH - 5 * COLUMN_GAP - 3 * size, 0.0)
    widths = NAME_WIDTH, size, size, size + min(spare, 0.8 * size)
    margin = Column([], (spare + size - widths[-1]) * abreast / 2 + 1e-6)

    def across(groups: list[list[Block]]) -> Row:
        cells = [Column([b], wide) for row in groups for b, wide in zip(row, widths, strict=True)]
        return Row([margin, *cells, margin])

    # Rows that are yet to come keep their room, so that the others stay where they are.
    shown = rows[-slots:] + [[Centred([])] * len(widths)] * max(slots - len(rows), 0)
    titles = HEADINGS if size >= MIN_TITLED else BRIEF_HEADINGS
    font_size = max(min(SMALL, size // WORD_EMS), 8)
    headings: list[Block] = [Paragraph(tr(t), size=font_size, is_centred=True) for t in titles]
    table = [across(shown[start : start + abreast]) for start in range(0, slots, abreast)]
    slack = max(height - HEADING_HEIGHT - len(table) * (size + ROW_PADDING), 0.0)
    gap = Column([Centred([])], slack / 2 + 1e-6)
    return [gap, across([headings] * abreast), Column(table, height - slack), gap]


def rows_block(state: RenderState, pair: Pair, found: list[Update]) -> Block:
    shown = state.snapshot.shown if state.fit.has_covariance else state.snapshot.best
    x, y = positions(state.scene, shown.fit)
    rows = shown.rows
    points = Symbols(point_styles(state.scene, None, [])[0][rows], x[rows], y[rows])
    return ResponsiveLayout(partial(_arranged, [_row(state, pair, each, points) for each in found]))
