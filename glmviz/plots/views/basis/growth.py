"""How many bumps a grid needs on one input, two and three. PRML 3.6."""

import numpy as np

from glmviz.plots.blocks import Block, Column, Formula, Paragraph
from glmviz.plots.caching import cached_in_language
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Dots, Line
from glmviz.plots.theme import HEADING, TITLE
from glmviz.plots.three_d.camera import Camera
from glmviz.plots.views.view import caption
from glmviz.text import maths, tr, tr_in
from glmviz.text.notation import as_formula

MAX_DRAWN = 8  # centres along an input
MANY = 10  # inputs, for the last count

# Where each input's direction goes on the screen.
DIRECTIONS = np.eye(2)[:, :1], np.eye(2), 0.66 * Camera(24, 17).axes(height=1.0)[:2]


def _lattice(centres: int, inputs: int) -> Chart:
    """A dot at each centre, and a line through each row of them."""
    side = np.linspace(-1, 1, centres)
    grid = (
        np.stack(np.meshgrid(*[side] * inputs, indexing="ij"), axis=-1) @ DIRECTIONS[inputs - 1].T
    )
    ends = np.concatenate(
        [np.moveaxis(grid, axis, -2).reshape(-1, centres, 2)[:, [0, -1]] for axis in range(inputs)]
    )
    lines = np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
    radius = min(5.0, 16 / centres) if inputs == 3 else 5.0
    dots = Dots(grid[..., 0].ravel(), grid[..., 1].ravel(), radius, colour="curve")
    axis = ChartAxis("", (-1.12, 1.12), ())
    return Chart(
        [Line(*lines.T, colour="outline", width=1.0), dots], axis, axis, has_equal_scales=True
    )


def count(centres: int, inputs: int) -> str:
    """The number of bumps, as LaTeX."""
    return rf"{centres}^{{{inputs}}} = \text{{{centres**inputs:,}}}"


@cached_in_language
def growth(centres: int) -> Figure:
    drawn, panels = min(centres, MAX_DRAWN), []
    titles = tr("One input"), tr_in("how many there are", "Two inputs"), tr("Three inputs")
    for inputs, title in enumerate(titles, start=1):
        heading = Paragraph(title, size=TITLE, bold=True, is_centred=True)
        total = Formula(
            as_formula(tr("{count} bumps", count=maths(count(centres, inputs)))),
            size=HEADING,
            align=0.5,
        )
        panel = Column([heading, _lattice(drawn, inputs), total])
        panels.append((panel, PanelShape(0.9, inputs, (130, 130))))
    many = maths(count(centres, MANY))
    latex = as_formula(tr("{inputs} inputs: {count} bumps", inputs=MANY, count=many))
    text: list[Block] = [Formula(latex, size=HEADING, align=0.5)]
    text += [caption(tr("Only {drawn} centres along each input are drawn.", drawn=drawn))] * (
        drawn < centres
    )
    return Figure(panels, text)
