"""Functions of two inputs: their centres and widths, or else a tile for each."""

import math
from functools import partial

import numpy as np

from glmviz.analysis.contours import circle
from glmviz.analysis.data_space import basis_functions
from glmviz.fitting.data import Frame
from glmviz.models.bases import Basis
from glmviz.models.bases.basis import CentredBasis
from glmviz.numerics.arrays import Array
from glmviz.plots.aspect import with_equal_scales
from glmviz.plots.blocks import Block
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.marks import Dots, Heatmap, Line, Mark, Region, Segments, Text
from glmviz.plots.matrix import NEGATIVE, POSITIVE
from glmviz.plots.responsive import ResponsiveLayout
from glmviz.plots.views.basis.setup import Setup
from glmviz.plots.views.view import caption


def functions(setup: Setup, weights: Array | None) -> list[Block]:
    basis = setup.basis
    signs = "Blue adds to the score, orange takes away."
    if isinstance(basis, CentredBasis):
        shape = (
            "Each bump's centre, and a ring" if basis.is_local else "Each step's centre, and a bar"
        )
        says = (
            f"{shape} one width s from it." if weights is None else f"{signs} Stronger is larger."
        )
        return [caption(says), ResponsiveLayout(partial(_centres, setup, basis, weights))]
    says = "Each function over the frame: blue is above 0, orange below."
    says = says if weights is None else f"Each function times its weight. {signs}"
    return [caption(says), ResponsiveLayout(partial(_tiles, setup, basis, weights))]


def _centres(
    setup: Setup, basis: CentredBasis, weights: Array | None, width: float, height: float
) -> list[Block]:
    frame, centres, s = setup.frame, basis.mu, basis.s
    over = with_equal_scales(frame.grown(1.1 + min(s, 1.0)), width, height)
    horizontal, vertical = frame.horizontal.to_data(centres), frame.vertical.to_data(centres)
    middles: list[Mark]
    if basis.is_local:
        shapes = np.array([(a, b) for a in centres for b in centres])[:, None] + s * circle(32)
        middles = [
            Dots(
                np.repeat(horizontal, len(vertical)),
                np.tile(vertical, len(vertical)),
                3.5,
                label="centre μ",
            )
        ]
    else:
        # A bar across each line, staggered so that no two lie on one another.
        bar = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]) * (s, 0.25 / len(centres))
        level = np.column_stack([centres, centres + 1 / (len(centres) - 1)])[:, None] + bar
        shapes = np.concatenate([level, level[..., ::-1]])
        middles = [
            Segments(horizontal, over.bottom, horizontal, over.top, width=1.0, label="centre μ"),
            Segments(over.left, vertical, over.right, vertical, width=1.0),
        ]
    shapes = shapes * (frame.horizontal.half, frame.vertical.half) + (
        frame.horizontal.centre,
        frame.vertical.centre,
    )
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
    pictures = basis_functions.tiles(basis, setup.frame)
    if weights is None:
        pictures = pictures / np.abs(pictures).max(axis=(1, 2), keepdims=True).clip(1e-9)
    else:
        pictures = pictures * weights[:, None, None]
        pictures = pictures / (np.abs(pictures).max() or 1.0)
    count = len(pictures)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / math.ceil(count / n)))
    rows, grid = math.ceil(count / columns), basis_functions.mosaic(pictures, columns)
    over = Frame(0, columns, 0, rows)
    marks: list[Mark] = [Heatmap(np.array([grid, -grid]), [POSITIVE, NEGATIVE], over, alpha=0.85)]
    if min(width / columns, height / rows) > 48:
        for j, name in enumerate(setup.terms):
            at = j % columns + 0.48, rows - j // columns - 0.5
            marks.append(Text(*at, name, size=12, has_background=True))
    horizontal, vertical = (f"{name}, in each tile" for name in setup.names.axes(setup.model))
    axes = ChartAxis(horizontal, (0, columns), ()), ChartAxis(vertical, (0, rows), ())
    return [Chart(marks, *axes, fixed_height=min(height, width * rows / columns))]  # square tiles
