"""Functions of two inputs: their centres and widths, or else a tile for each."""

import math
from functools import partial

import numpy as np

from glmviz.analysis.contours import SQUARE, circle
from glmviz.analysis.data_space import basis_functions
from glmviz.fitting import Rect
from glmviz.models.bases.basis import CentredBasis
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout
from glmviz.plots.chart import Chart, ChartAxis, with_equal_scales
from glmviz.plots.marks import Dots, Heatmap, Line, Mark, Region, Segments, Text
from glmviz.plots.theme import NEGATIVE, POSITIVE
from glmviz.plots.viewport import data_axes
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.view import caption


def functions(context: Context, weights: Array | None) -> list[Block]:
    basis = context.basis
    signs = "Blue adds to the score, orange takes away."
    if isinstance(basis, CentredBasis):
        text = "Each step's centre, and a bar one width s from it."
        text = "Each bump's centre, and a ring one width s from it." if basis.is_local else text
        text = text if weights is None else f"{signs} Stronger is larger."
        return [caption(text), ResponsiveLayout(partial(_centres, context, basis, weights))]
    text = "Each function over the frame: blue is above 0, orange below."
    text = text if weights is None else f"Each function times its weight. {signs}"
    return [caption(text), ResponsiveLayout(partial(_tiles, context, weights))]


def _centres(
    context: Context, basis: CentredBasis, weights: Array | None, width: float, height: float
) -> list[Block]:
    frame, centres, s = context.frame, basis.mu, basis.s
    over = with_equal_scales(frame.grown(1.1 + min(s, 1.0)), width, height)
    horizontal, vertical = frame.horizontal.to_data(centres), frame.vertical.to_data(centres)
    middles: list[Mark]
    if basis.is_local:
        shapes = np.array([(a, b) for a in centres for b in centres])[:, None] + s * circle(32)
        x, y = np.repeat(horizontal, len(vertical)), np.tile(vertical, len(vertical))
        middles = [Dots(x, y, 3.5, label="centre μ")]
    else:
        # A bar across each line, staggered so that no two lie on one another.
        bar = SQUARE * (s, 0.25 / len(centres))
        level = np.column_stack([centres, centres + 1 / (len(centres) - 1)])[:, None] + bar
        shapes = np.concatenate([level, level[..., ::-1]])
        middles = [
            Segments(horizontal, over.bottom, horizontal, over.top, width=1.0, label="centre μ"),
            Segments(over.left, vertical, over.right, vertical, width=1.0),
        ]
    origin, halves = np.transpose([frame.horizontal, frame.vertical])
    shapes = shapes * halves + origin
    marks: list[Mark] = []
    if weights is not None:
        shares = weights[1:] / (np.abs(weights[1:]).max() or 1.0) * (0.5 if basis.is_local else 1)
        for shape, share in zip(shapes, shares.tolist(), strict=True):
            colour, alpha = POSITIVE if share > 0 else NEGATIVE, round(abs(share), 2)
            marks += [Region([shape], colour=colour, alpha=alpha)] * (alpha > 0)
    outlines = np.concatenate([shapes, np.full((len(shapes), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    marks.append(Line(*outlines.T, colour="train", width=1.0, alpha=0.7, label="width s"))
    return [Chart(marks + middles, *data_axes(context.names, context.model, over))]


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
    marks: list[Mark] = [Heatmap(np.array([grid, -grid]), [POSITIVE, NEGATIVE], over, alpha=0.85)]
    if min(width / columns, height / rows) > 48:
        for j, name in enumerate(context.terms):
            at = j % columns + 0.48, rows - j // columns - 0.5
            marks.append(Text(*at, name, size=12, has_background=True))
    horizontal, vertical = (f"{name}, in each tile" for name in context.names.axes(context.model))
    axes = ChartAxis(horizontal, (0, columns), ()), ChartAxis(vertical, (0, rows), ())
    return [Chart(marks, *axes, fixed_height=min(height, width * rows / columns))]  # square tiles
