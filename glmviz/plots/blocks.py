"""Blocks: plain descriptions of the text, formulae, tables and charts that a view is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from glmviz.numerics.arrays import Array


class Block:
    stretch: float = 1.0  # its stretch factor: in a row, or in a column if it has no own height


@dataclass
class Paragraph(Block):
    text: str
    colour: str = "foreground"
    size: float = 13
    bold: bool = False
    lines: int = 0  # its minimum height, so that changing numbers do not move what follows
    is_centred: bool = False


@dataclass
class Formula(Block):
    """Typeset LaTeX, shrunk if it does not fit. An empty one is one line high."""

    latex: str
    colour: str = "foreground"
    size: float = 17
    align: float = 0.0  # 0 is left, 0.5 centred
    shorter: Sequence[str] = ()  # versions, longest first, for where it would be too small to read


@dataclass
class Table(Block):
    """Rows of a left-aligned name and right-aligned numbers."""

    rows: Sequence[Sequence[str]]
    heading: Sequence[str] = ()
    size: float = 13
    colours: Sequence[str] = ()  # of each row's name


class Statistic(NamedTuple):
    name: str
    value: str
    colour: str = "foreground"  # of the value


@dataclass
class Statistics(Block):
    """Named numbers in a row, which wraps if it must."""

    items: Sequence[Statistic]
    is_stacked: bool = False  # each then has a line to itself
    scale: float = 1.0  # of its text, on top of the theme's


@dataclass
class Centred(Block):
    """A column of text in the middle of the room that it is given."""

    blocks: Sequence[Block]
    max_width: float = 420


@dataclass
class Column(Block):
    blocks: Sequence[Block]
    stretch: float = 1.0


@dataclass
class Row(Block):
    blocks: Sequence[Block]
    stretch: float = 1.0


@dataclass(eq=False)
class ResponsiveLayout(Block):
    """A column that `arrange(width, height)` builds once its size is known, in unscaled pixels."""

    arrange: Callable[[float, float], list[Block]]
    _cache: dict[tuple[float, float], list[Block]] = field(default_factory=dict)

    def blocks_for(self, width: float, height: float) -> list[Block]:
        if (width, height) not in self._cache:
            self._cache = {(width, height): self.arrange(width, height)}
        return self._cache[width, height]


@dataclass(eq=False)
class Matrix(Block):
    """A matrix beside its targets. Each entry is shaded by its value, and written if it fits."""

    values: Array  # a row a point
    names: Sequence[str]  # of its columns
    targets: Array  # one column, or one a class
    titles: tuple[str, str]  # of the matrix and the targets
    rows: int  # how many there are in all; `values` may be only the first of them
