"""Lays out a figure: its panels, and its text under or beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF

from glmviz.plots.blocks import Block, Column, Formula, Paragraph, Statistics
from glmviz.plots.figure import Arrangement, Figure, arrange
from glmviz.plots.theme import Theme
from glmviz.ui.painting.blocks import GAP, Placed, block_height, contents, lay_out

# In unscaled pixels.
SIDE_WIDTHS = 190, 300  # the range of the width of text beside the panels
SIDE_GAP = 22
MAX_SIDE_HEIGHT = 320  # of a figure whose text is beside it; a higher one would be half empty there
# A heading leaves the panels at least this high, and a note leaves them this high, and each this.
MIN_HEIGHT, AMPLE_HEIGHT, AMPLE_PANEL = 125, 220, 130


class _Plan(NamedTuple):
    arrangement: Arrangement
    above: list[Block]
    below: list[Block]
    side_width: float = 0.0  # of the text, if it is all beside the panels

    def with_text(self, block: Block, is_heading: bool) -> "_Plan":
        if is_heading:
            return self._replace(above=[block, *self.above])
        return self._replace(below=[*self.below, block])


def _extras(figure: Figure) -> list[tuple[Block, bool]]:
    """The text that may give way, most wanted first, each with whether it is a heading."""
    return [(each, True) for each in figure.heading[::-1]] + [
        (each, False) for each in figure.notes
    ]


def _height(blocks: Sequence[Block], theme: Theme, width: float) -> float:
    """The unscaled height of a column of text, with the gap that follows it."""
    heights = (block_height(block, theme, width * theme.scale) or 0.0 for block in blocks)
    return sum(height / theme.scale + GAP for height in heights)


def _arrange(figure: Figure, width: float, height: float) -> Arrangement:
    return arrange(tuple(shape for _, shape in figure.panels), width, height)


def _text_under(figure: Figure, theme: Theme, width: float, height: float) -> _Plan:
    height -= _height(figure.text, theme, width)
    plan = _Plan(_arrange(figure, width, height), [], list(figure.text))
    for block, is_heading in _extras(figure):
        height -= _height([block], theme, width)
        smaller = _arrange(figure, width, height)
        lowest = min(tall for *_, tall in smaller.cells.values())
        is_ample = height >= AMPLE_HEIGHT and lowest >= AMPLE_PANEL
        is_crowded = height < MIN_HEIGHT or not (is_heading or is_ample)
        if is_crowded or len(smaller.cells) < len(plan.arrangement.cells):
            break
        plan = plan.with_text(block, is_heading)._replace(arrangement=smaller)
    return plan


def _in_a_column(block: Block) -> Block:
    """The block as it is set beside the panels: against the left, and a statistic to a line."""
    match block:
        case Statistics():
            return Statistics(block.items, is_stacked=True)
        case Formula():
            return replace(block, align=0.0)
        case Paragraph(is_centred=True):
            return replace(block, is_centred=False)
    return block


def _text_beside(figure: Figure, theme: Theme, width: float, height: float) -> _Plan | None:
    side = min(max(0.26 * width, SIDE_WIDTHS[0]), SIDE_WIDTHS[1])
    text = [*map(_in_a_column, figure.text)]
    spare = height + GAP - _height(text, theme, side)
    if spare < 0 or width < 2.2 * side or height > MAX_SIDE_HEIGHT:
        return None
    plan = _Plan(_arrange(figure, width - side - SIDE_GAP, height), [], text, side)
    for block, is_heading in _extras(figure):
        block = _in_a_column(block)
        if (spare := spare - _height([block], theme, side)) < 0:
            break
        plan = plan.with_text(block, is_heading)
    return plan


@contents.register
def _figure_contents(figure: Figure, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    scale = theme.scale
    width, height = rect.width() / scale, rect.height() / scale
    plan = _text_under(figure, theme, width, height)
    beside = _text_beside(figure, theme, width, height)
    if beside and (beside.above or beside.below):
        plan = max(beside, plan, key=lambda each: each.arrangement.merit)
    cells = plan.arrangement.cells
    used = max((top + tall for _, top, _, tall in cells.values()), default=0.0)
    used_width = max((left + wide for left, _, wide, _ in cells.values()), default=0.0)

    def placed(left: float, top: float, wide: float, tall: float) -> QRectF:
        box = QRectF(left * scale, top * scale, wide * scale, tall * scale)
        return box.translated(rect.topLeft()).toRect().toRectF()

    if side := plan.side_width:
        text, start = plan.above + plan.below, (height - used) / 2
        tall = _height(text, theme, side) - GAP
        indent = (width - used_width - SIDE_GAP - side) / 2
        after = placed(indent + used_width + SIDE_GAP, (height - tall) / 2, side, tall)
    else:
        text, above = plan.below, _height(plan.above, theme, width)
        start = (height + above - used - _height(text, theme, width)) / 2
        yield from lay_out(plan.above, theme, placed(0, start - above, width, above))
        indent, after = (width - used_width) / 2, placed(0, start + used + GAP, width, 0)
    for number, (left, top, wide, tall) in cells.items():
        cell = placed(indent + left, start + top, wide, tall)
        yield from contents(figure.panels[number][0], theme, cell)
    yield from contents(Column(text), theme, after)
