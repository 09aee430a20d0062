"""Numbers by class: a table of bars, and the cells of a confusion matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.marks import Mark

HEADER_HEIGHT = 2.9  # of a BarTable, in font sizes


class BarColumn(NamedTuple):
    heading: str
    formula: str  # under the heading
    values: Sequence[float]
    texts: Sequence[str]
    span: tuple[float, float]
    stretch: float = 1.0
    has_arrow: bool = False  # from the column before


@dataclass
class BarTable(Block):
    """A table with a row for each class, and in each cell a number with its bar."""

    names: Sequence[str]
    labels: Sequence[int]
    columns: Sequence[BarColumn]
    highlighted: int | None
    row_height: float
    size: float = 12


@dataclass(eq=False)
class ConfusionCells(Mark):
    """Counts in unit squares: row k is centred on y = −k, and column j on x = j.

    The classes' symbols are in whatever space the chart leaves to the left and below.
    """

    counts: Array
    labels: Sequence[int]
