"""A figure: panels and their text, arranged to suit the room. Every view is one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from glmviz.plots.blocks import Block

PANEL_GAP = 14
Cell = tuple[float, float, float, float]  # left, top, width and height, in unscaled pixels


class PanelShape(NamedTuple):
    """What a panel asks of the layout."""

    aspect_ratio: float = 2.0  # the width over the height at which it reads best
    priority: int = 0  # where room is short, the lowest gives way first; of equals, the last
    min_size: tuple[float, float] = (190, 110)
    max_stretch: float = 2.4  # how many times wider or taller than that shape it may be made
    share: float = 0.5  # of the room, if it is the last of three and stands beside the other two


@dataclass
class Figure(Block):
    """Panels in a row or a column, whichever shows them larger, with text under or beside them."""

    panels: Sequence[tuple[Block, PanelShape]]
    text: Sequence[Block] = ()  # always shown
    notes: Sequence[Block] = ()  # shown, from the first, while there is room to spare
    heading: Sequence[Block] = ()  # above the panels: shown, from the last, before any note is


def statistics_scale(width: float, height: float) -> float:
    """A large view's numbers are enlarged, to be read from the back of a room."""
    return 1.25 if width >= 520 and height >= 280 else 1.0


class PanelLayout(NamedTuple):
    cells: dict[int, Cell]  # by the number of each panel that is shown
    size: float  # the geometric mean of the areas that the panels have at their own shapes

    @property
    def merit(self) -> tuple[int, float]:
        return len(self.cells), self.size


@lru_cache(maxsize=64)
def arrange(shapes: tuple[PanelShape, ...], width: float, height: float) -> PanelLayout:
    """The best arrangement of as many of the panels as have their minimum sizes, or of one."""
    ranked = sorted(range(len(shapes)), key=lambda number: -shapes[number].priority)
    for count in range(len(shapes), 0, -1):
        numbers = sorted(ranked[:count])
        shown = [shapes[number] for number in numbers]
        fitting = [
            PanelLayout(dict(zip(numbers, cells, strict=True)), _size(shown, cells))
            for cells in _candidates(shown, (0, 0, max(width, 1), max(height, 1)))
            if count == 1 or all(map(_holds, shown, cells))
        ]
        if fitting:
            return max(fitting, key=lambda each: each.size)
    return PanelLayout({}, 0.0)


def _holds(shape: PanelShape, cell: Cell) -> bool:
    return cell[2] >= shape.min_size[0] and cell[3] >= shape.min_size[1]


def _size(shapes: list[PanelShape], cells: list[Cell]) -> float:
    areas = (
        min(width, height * shape.aspect_ratio) ** 2 / shape.aspect_ratio
        for shape, (_, _, width, height) in zip(shapes, cells, strict=True)
    )
    return float(math.prod(areas) ** (1 / len(shapes)))


def _candidates(shapes: list[PanelShape], room: Cell) -> Iterator[list[Cell]]:
    """A row and a column; and with three or more, the last beside or under the others."""
    yield _row(shapes, room)
    yield _column(shapes, room)
    if len(shapes) > 2:
        *others, last = shapes
        shares = [1 - last.share, last.share]
        left, right = _split(room, shares, is_row=True)
        yield [*_column(others, left), right]
        top, bottom = _split(room, shares, is_row=False)
        yield [*_row(others, top), bottom]


def _row(shapes: list[PanelShape], room: Cell) -> list[Cell]:
    ratios = [shape.aspect_ratio for shape in shapes]
    return _split(_limited(room, sum(ratios), shapes), ratios, is_row=True)


def _column(shapes: list[PanelShape], room: Cell) -> list[Cell]:
    ratios = [1 / shape.aspect_ratio for shape in shapes]
    return _split(_limited(room, 1 / sum(ratios), shapes), ratios, is_row=False)


def _limited(room: Cell, aspect_ratio: float, shapes: list[PanelShape]) -> Cell:
    """As much of the room as panels that together have this shape can be stretched over."""
    left, top, width, height = room
    stretch = max(shape.max_stretch for shape in shapes)
    widest, tallest = stretch * height * aspect_ratio, stretch * width / aspect_ratio
    return left, top, min(width, widest), min(height, tallest)


def _split(room: Cell, shares: list[float], is_row: bool) -> list[Cell]:
    left, top, width, height = room
    length = (width if is_row else height) - PANEL_GAP * (len(shares) - 1)
    start, cells = 0.0, list[Cell]()
    for share in shares:
        size = length * share / sum(shares)
        cells.append(
            (left + start, top, size, height) if is_row else (left, top + start, width, size)
        )
        start += size + PANEL_GAP
    return cells
