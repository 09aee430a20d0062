"""Paints named numbers: statistics in a row, and tables."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.blocks import Statistic, Statistics, Table
from glmviz.plots.theme import BODY, SMALL, Theme
from glmviz.ui.painting.blocks import GAP, block_height, paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

LINE_HEIGHT, NAME_GAP, ITEM_GAP = 19, 5, 12
# A fraction takes at least this much room, so that what follows it seldom moves during a drag.
MIN_FRACTION = "0.000"
MAX_SPREAD = 1.5  # times the width that a table with a heading needs


def _width(text: str, theme: Theme, size: float, bold: bool = False) -> float:
    texts = (text, MIN_FRACTION) if "." in text else (text,)
    return max(text_size(theme, each, size, bold).width() for each in texts)


def _flow(block: Statistics, theme: Theme, width: float) -> list[tuple[Statistic, QPointF]]:
    """Each statistic with the middle of its left edge, in rows that wrap at `width`."""
    scale, x, y, placed = theme.scale, 0.0, LINE_HEIGHT / 2 * theme.scale, []
    for item in block.items:
        value = _width(item.value, theme, BODY, bold=True) + NAME_GAP * scale
        name = elided(theme, item.name, width - value, SMALL)
        length = text_size(theme, name, SMALL).width() + value
        if x and (block.is_stacked or x + length > width):
            x, y = 0.0, y + LINE_HEIGHT * scale
        placed.append((item._replace(name=name), QPointF(x, y)))
        x += length + ITEM_GAP * scale
    return placed


@block_height.register
def _statistics_height(block: Statistics, theme: Theme, width: float) -> float:
    theme = theme.scaled(theme.scale * block.scale)
    last = max((at.y() for _, at in _flow(block, theme, width)), default=0.0)
    return max(last + LINE_HEIGHT / 2 * theme.scale, LINE_HEIGHT * theme.scale)


@paint_block.register
def _paint_statistics(block: Statistics, painter: Painter, rect: QRectF) -> None:
    painter = Painter(painter.qt, theme := painter.theme.scaled(painter.scale * block.scale))
    placed = _flow(block, theme, rect.width())
    gap, ends = NAME_GAP * painter.scale, []
    for item, offset in placed:
        at = rect.topLeft() + offset
        ends.append(painter.draw_text(at, item.name, (0, 0.5), "muted", SMALL).right() + gap)
    valued = [(each, end) for each, end in zip(placed, ends, strict=True) if each[0].value]
    for (item, offset), left in valued:
        if block.is_stacked:  # the values line up, where they can
            last = rect.right() - text_size(theme, item.value, BODY, True).width()
            left = max(min(max(end for _, end in valued) + gap, last), left)
        at = QPointF(left, rect.top() + offset.y())
        painter.draw_text(at, item.value, (0, 0.5), item.colour, BODY, bold=True)


def _line_height(table: Table, theme: Theme) -> float:
    return round(1.45 * table.size * theme.scale)


@block_height.register
def _table_height(table: Table, theme: Theme, width: float) -> float:
    return _line_height(table, theme) * (len(table.rows) + bool(table.heading))


def _column_ends(
    table: Table, rows: Sequence[Sequence[str]], theme: Theme, width: float
) -> dict[int, float]:
    """The right edge of each column of numbers. Where they do not all fit, the first give way."""
    gap = table.size * theme.scale
    names, *widths = (
        max((_width(row[k], theme, table.size) for row in rows if k < len(row)), default=0.0)
        for k in range(max(map(len, rows), default=1))
    )
    columns = {k: own + gap for k, own in enumerate(widths, start=1)}
    while len(columns) > 1 and sum(columns.values()) + min(names, width / 3) > width:
        del columns[min(columns)]
    needed, spare = names + sum(columns.values()), 0.0
    if table.heading and columns:  # its numbers stay near their names
        width = min(width, MAX_SPREAD * needed)
        spare = max(width - needed, 0.0) / len(columns)
    ends = {}
    for k in reversed(columns):
        ends[k], width = width, width - columns[k] - spare
    return ends


@paint_block.register
def _paint_table(table: Table, painter: Painter, rect: QRectF) -> None:
    theme, size = painter.theme, table.size
    rows = [table.heading, *table.rows] if table.heading else table.rows
    ends = _column_ends(table, rows, theme, rect.width())
    for number, row in enumerate(rows, start=-bool(table.heading)):
        y = rect.top() + (number + bool(table.heading) + 0.1) * _line_height(table, theme)
        colour, right = "muted" if number < 0 else "foreground", rect.right()
        for column, end in ends.items():
            if column < len(row) and row[column]:
                at = QPointF(rect.left() + end, y)
                right = painter.draw_text(at, row[column], (1, 0), colour, size).left() - GAP
        colour = table.colours[number] if 0 <= number < len(table.colours) else "muted"
        name = elided(theme, row[0], right - rect.left(), size)
        painter.draw_text(QPointF(rect.left(), y), name, (0, 0), colour, size)
