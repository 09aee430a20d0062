"""Names curves and bands in the margin at the right of a plot, level with where they end."""

import numpy as np

from glmviz.plots.labels.candidates import PlotGeometry
from glmviz.plots.labels.label import Label, Measure, lines_of, size_of
from glmviz.plots.labels.placement import Box, stacked
from glmviz.plots.marks import Band, Line, Mark

INDENT, SPACING = 12, 3  # pixels: before a label, for its leader, and between labels
REACH = 0.1  # the share of the plot's width within which a line must end


def _end_of(mark: Mark, plot: PlotGeometry) -> complex | None:
    """Where the mark meets the plot's right edge. A line that ends elsewhere is named there."""
    area = plot.area
    if isinstance(mark, Band) and len(mark.x):
        high, low = plot.pixels(mark.x[-1], np.array([mark.high[-1], mark.low[-1]])).imag.tolist()
        edge = low if high < area.top and low < area.bottom else high
        return complex(area.right, edge) if np.isfinite(edge) else None
    if isinstance(mark, Line) and len(mark.x):
        ends = plot.pixels(mark.x[-1], mark.y[..., -1]).tolist()
        left = area.right - REACH * area.width
        shown = [
            z for z in ends if left < z.real < area.right + 1 and area.top < z.imag < area.bottom
        ]
        # Of several the lowest, since bands are named at their tops.
        return max(shown, key=lambda end: end.imag, default=None)
    return None


def gutter_labels(
    marks: list[Mark], plot: PlotGeometry, width: float, measure: Measure
) -> dict[Mark, Label]:
    """Labels for the marks that reach the gutter, for as long as it has room."""
    area, indent, spacing = plot.area, INDENT * plot.scale, SPACING * plot.scale
    entries, room = [], area.height
    for mark in marks:
        if (end := _end_of(mark, plot)) is not None:
            lines = lines_of(mark, measure, width - indent - 2, is_brief=False)
            size = size_of(lines)
            if (height := size.imag + spacing) <= room and size.real <= width - indent:
                room -= height
                entries.append((end, height, mark, lines))
    entries.sort(key=lambda entry: entry[0].imag)
    # One that is out of sight must not push the others along with it.
    wanted = [
        min(max(end.imag, area.top), area.bottom) - lines[0].size.imag / 2
        for end, _, _, lines in entries
    ]
    tops = stacked(wanted, [height for _, height, _, _ in entries], area.top, area.bottom)
    labels = {}
    for (end, _, mark, lines), top in zip(entries, tops, strict=True):
        size, is_shown = (
            size_of(lines),
            area.top <= end.imag <= area.bottom and end.real > area.right - 1,
        )
        box = Box(round(area.right + indent), round(top), size.real, size.imag)
        labels[mark] = Label(
            lines, box, leader=complex(area.right, round(end.imag)) if is_shown else None
        )
    return labels
