"""Lays out a figure, and paints its statistics."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.blocks import Block, Column, Statistic, Statistics
from glmviz.plots.figure import Arrangement, Figure, arrange
from glmviz.plots.theme import BODY, SMALL, Theme
from glmviz.ui.painting.blocks import GAP, Placed, block_height, contents, lay_out, paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

# In unscaled pixels.
SIDE_WIDTHS = 190, 300  # the range of the width of text beside the panels
SIDE_GAP = 22
MIN_HEIGHT, AMPLE_HEIGHT = 130, 240  # which the panels keep, before a heading or a note takes any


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
        is_crowded = height < (MIN_HEIGHT if is_heading else AMPLE_HEIGHT)
        if is_crowded or len(smaller.cells) < len(plan.arrangement.cells):
            break
        plan = plan.with_text(block, is_heading)._replace(arrangement=smaller)
    return plan


def _text_beside(figure: Figure, theme: Theme, width: float, height: float) -> _Plan | None:
    side = min(max(0.26 * width, SIDE_WIDTHS[0]), SIDE_WIDTHS[1])
    spare = height + GAP - _height(figure.text, theme, side)
    if spare < 0 or width < 2.2 * side:
        return None
    plan = _Plan(_arrange(figure, width - side - SIDE_GAP, height), [], list(figure.text), side)
    for block, is_heading in _extras(figure):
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

    def placed(left: float, top: float, wide: float, tall: float) -> QRectF:
        box = QRectF(left * scale, top * scale, wide * scale, tall * scale)
        return box.translated(rect.topLeft()).toRect().toRectF()

    if side := plan.side_width:
        text, start = plan.above + plan.below, (height - used) / 2
        tall = _height(text, theme, side) - GAP
        after = placed(width - side, (height - tall) / 2, side, tall)
    else:
        text, above = plan.below, _height(plan.above, theme, width)
        start = (height + above - used - _height(text, theme, width)) / 2
        yield from lay_out(plan.above, theme, placed(0, start - above, width, above))
        after = placed(0, start + used + GAP, width, 0)
    for number, (left, top, wide, tall) in cells.items():
        yield from contents(figure.panels[number][0], theme, placed(left, start + top, wide, tall))
    yield from contents(Column(text), theme, after)


LINE_HEIGHT, NAME_GAP, ITEM_GAP = 19, 5, 14
MIN_VALUE = "0.000"  # a value takes at least this much room, so that the next one seldom moves


def _flow(block: Statistics, theme: Theme, width: float) -> list[tuple[Statistic, QPointF]]:
    """Each statistic with the middle of its left edge, in rows that wrap at `width`."""
    scale, x, y, placed = theme.scale, 0.0, LINE_HEIGHT / 2 * theme.scale, []
    for item in block.items:
        value = max(text_size(theme, each, BODY, True).width() for each in (item.value, MIN_VALUE))
        name = elided(theme, item.name, width - value - NAME_GAP * scale, SMALL)
        length = text_size(theme, name, SMALL).width() + NAME_GAP * scale + value
        if x and x + length > width:
            x, y = 0.0, y + LINE_HEIGHT * scale
        placed.append((item._replace(name=name), QPointF(x, y)))
        x += length + ITEM_GAP * scale
    return placed


@block_height.register
def _statistics_height(block: Statistics, theme: Theme, width: float) -> float:
    last = max((at.y() for _, at in _flow(block, theme, width)), default=0.0)
    return max(last + LINE_HEIGHT / 2 * theme.scale, LINE_HEIGHT * theme.scale)


@paint_block.register
def _paint_statistics(block: Statistics, painter: Painter, rect: QRectF) -> None:
    for item, offset in _flow(block, painter.theme, rect.width()):
        at = rect.topLeft() + offset
        name = painter.draw_text(at, item.name, (0, 0.5), "muted", SMALL)
        at.setX(name.right() + NAME_GAP * painter.scale)
        painter.draw_text(at, item.value, (0, 0.5), item.colour, BODY, bold=True)
