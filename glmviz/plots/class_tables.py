"""Numbers by class: a table of bars, an equation of matrices, and a confusion matrix."""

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


class Bracketed(NamedTuple):
    """A matrix or a column vector of numbers, under its name."""

    symbol: str
    words: str  # under the symbol
    entries: Sequence[Sequence[str]]  # by row
    is_by_class: bool = True  # each row is then a class's, and has its colour
    before: str = ""  # the sign between it and the one on its left


@dataclass(eq=False)
class MatrixEquation(Block):
    """Matrices in a row, as large as fits, after the names of the classes whose rows they have."""

    names: Sequence[str]
    labels: Sequence[int]
    versions: Sequence[Sequence[Bracketed]]  # the fullest first; the first that fits is shown
    highlighted: int | None


@dataclass(eq=False)
class ConfusionCells(Mark):
    """Counts in unit squares: row k is centred on y = −k, and column j on x = j.

    The classes' symbols are in whatever space the chart leaves to the left and below.
    """

    counts: Array
    labels: Sequence[int]
