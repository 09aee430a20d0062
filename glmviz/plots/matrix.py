"""The block that shows a design matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block

POSITIVE, NEGATIVE = "train", "test"  # the colour of each sign


@dataclass(eq=False)
class Matrix(Block):
    """A matrix beside its targets. Each entry is shaded by its value, and written if it fits."""

    values: Array  # a row a point
    names: Sequence[str]  # of its columns
    targets: Array  # one column, or one a class
    titles: tuple[str, str]  # of the matrix and the targets
    rows: int  # how many there are in all; `values` may be only the first of them
