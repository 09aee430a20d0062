"""The path's lines, each named at its left end, where the weak penalty leaves them apart."""

from dataclasses import replace

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.chart import Chart
from glmviz.plots.marks import Line, Mark, Segments, Text
from glmviz.plots.theme import SERIES, SMALL, series_colour
from glmviz.plots.ticks import ticks
from glmviz.plots.views.view import LETTER_WIDTH
from glmviz.text import shortened, text_length

# In pixels.
LINE_HEIGHT, EDGE, LEADER = 13.5, 9, 16
AXES_WIDTH, AXES_HEIGHT, HEADING_HEIGHT = 42, 45, 15
MIN_HEADED = 260  # a lower chart gives its heading's line to the names
DASHES = "", "dash", "dot"  # once the colours have run out
MAX_NAMED = SERIES * len(DASHES)


def spread(wanted: Array, gap: float, low: float, high: float) -> Array:
    """Places near rising values that are `gap` apart, and between `low` and `high`."""
    steps = gap * np.arange(len(wanted))
    # Without the steps, the places need only rise.
    values = wanted - steps
    rising: Array = (np.maximum.accumulate(values) + np.minimum.accumulate(values[::-1])[::-1]) / 2
    return np.asarray(rising.clip(low, max(high - steps.max(initial=0), low)) + steps)


def with_named_lines(
    chart: Chart,
    places: Array,
    lines: Array,
    names: list[str],
    is_penalised: Array,
    width: float,
    height: float,
) -> list[Block]:
    """The chart with the lines. If not all have room for a name, those that last longest do."""
    over = chart.viewport()
    start = max(over.left, places[0])  # a partial path has not reached the left edge
    x = np.append(start, places[places > start])
    lines = np.array([np.interp(x, places, line) for line in lines])
    has_heading = height >= MIN_HEADED
    plot_height = max(height - AXES_HEIGHT - HEADING_HEIGHT * has_heading, 20)
    plot_width = max(width - AXES_WIDTH, 40)
    room = max(min(1 + int((plot_height - 2 * EDGE) // LINE_HEIGHT), MAX_NAMED), 1)
    # By the area under each line, with the free intercepts last.
    ranked = np.argsort(-np.trapezoid(np.abs(lines), x) * is_penalised, kind="stable")
    named, others = ranked[:room], ranked[room:]

    letters = min(
        max(text_length(names[j]) for j in named), max(int(0.4 * plot_width / LETTER_WIDTH), 4)
    )
    names_width = min(LETTER_WIDTH * letters + LEADER + 8, 0.7 * plot_width)
    pixel = (over.right - over.left) / (plot_width - names_width)
    gap, edge = ((over.top - over.bottom) * each / plot_height for each in (LINE_HEIGHT, EDGE))
    named = named[np.argsort(lines[named, 0])]
    heights = spread(lines[named, 0], gap, over.bottom + edge, over.top - edge)

    marks: list[Mark] = [Line(x, lines[others], colour="muted", width=1.0, alpha=0.35)] * bool(
        len(others)
    )
    end = start - LEADER * pixel
    styles = {j: k for k, j in enumerate(sorted(j for j in named.tolist() if is_penalised[j]))}
    for j, y in zip(named.tolist(), heights.tolist(), strict=True):
        colour, dash = "muted", "dash"
        if j in styles:
            colour, dash = series_colour(styles[j]), DASHES[styles[j] // SERIES]
        marks += [
            Line(x, lines[j], colour=colour, width=2.0 if j in styles else 1.0, dash=dash),
            Segments(end + 2 * pixel, y, start, lines[j, 0], colour=colour, width=1.0, alpha=0.5),
            Text(end, y, shortened(names[j], letters), (1, 0.5), SMALL, colour=colour),
        ]
    scale = ticks(over.left, over.right, max(int((plot_width - names_width) // 60), 3), "whole")
    span = over.left - names_width * pixel, over.right
    horizontal = chart.horizontal._replace(span=span, ticks=scale)
    vertical = chart.vertical._replace(label=chart.vertical.label * has_heading)
    zero = Segments(over.left, 0.0, over.right, 0.0, colour="outline", width=1.0)
    return [
        replace(chart, marks=[zero, *marks, *chart.marks], horizontal=horizontal, vertical=vertical)
    ]
