"""Paints a table of bars, and the cells of a confusion matrix."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.plots.class_tables import HEADER_HEIGHT, BarColumn, BarTable, ConfusionCells
from glmviz.plots.theme import Theme, class_colour
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import draw_symbols
from glmviz.ui.painting.text_layout import elided, text_size


def _header_height(table: BarTable, theme: Theme) -> float:
    return round(HEADER_HEIGHT * table.size * theme.scale)


@block_height.register
def _table_height(table: BarTable, theme: Theme, width: float) -> float:
    return _header_height(table, theme) + int(table.row_height * theme.scale) * len(table.names)


@paint_block.register
def _paint_table(table: BarTable, painter: Painter, rect: QRectF) -> None:
    theme, scale, names = painter.theme, painter.scale, table.names
    row_height, top = int(table.row_height * scale), rect.top() + _header_height(table, theme)
    size = min(table.size, max(table.row_height - 2, 9))
    if table.highlighted is not None:
        row = QRectF(rect.left(), top + table.highlighted * row_height, rect.width(), row_height)
        painter.fill_rect(row, "accent", 0.12)
    centres, symbol_width = top + row_height * (np.arange(len(names)) + 0.5), 1.6 * size * scale
    x = np.full(len(names), rect.left() + symbol_width / 2)
    draw_symbols(painter, x, centres, np.array(table.labels), 0.4 * size)
    name_width = min(max(text_size(theme, n, size).width() for n in names), 0.23 * rect.width())
    for name, y in zip(names, centres.tolist(), strict=True):
        name = elided(theme, name, name_width, size)
        painter.draw_text(QPointF(rect.left() + symbol_width, y), name, (0, 0.5), size=size)

    gap, left = table.size * scale, rect.left() + symbol_width + name_width
    unit = (rect.right() - left) / sum(column.stretch for column in table.columns)
    for column in table.columns:
        body = QRectF(left + gap, top, unit * column.stretch - gap, row_height * len(names))
        _paint_heading(column, painter, body, rect.top(), table.size)
        _paint_bars(table, column, painter, body, size)
        left = body.right()


def _paint_heading(
    column: BarColumn, painter: Painter, body: QRectF, top: float, size: float
) -> None:
    x, line = body.center().x(), 1.25 * size * painter.scale
    painter.draw_text(QPointF(x, top), column.heading, (0.5, 0), size=size - 1, bold=True)
    painter.draw_text(QPointF(x, top + line), column.formula, (0.5, 0), "muted", size - 1)
    if column.has_arrow:
        at = QPointF(body.left() - size * painter.scale / 2, body.center().y())
        painter.draw_text(at, "→", (0.5, 0.5), "muted", size)


def _paint_bars(
    table: BarTable, column: BarColumn, painter: Painter, body: QRectF, size: float
) -> None:
    low, high = column.span
    row_height, per_unit = body.height() / len(table.names), body.width() / (high - low)
    zero = round(body.left() - low * per_unit)
    is_tall = row_height >= 2.6 * size * painter.scale  # the number is then above its bar
    above = 1.5 * size * painter.scale if is_tall else 1.0
    thickness = row_height - above - (0.14 * row_height if is_tall else 1.0)
    for k, (value, text) in enumerate(zip(column.values, column.texts, strict=True)):
        y = body.top() + k * row_height
        painter.fill_rect(QRectF(body.left(), y + above, body.width(), thickness), "grid")
        if low <= value <= high:
            bar = QRectF(zero, y + above, value * per_unit, thickness).normalized()
            painter.fill_rect(bar, class_colour(table.labels[k]), 1.0 if is_tall else 0.5)
        at = QPointF(body.center().x(), y + (above + 1 if is_tall else row_height) / 2)
        painter.draw_text(at, text, (0.5, 0.5), size=size, bold=k == table.highlighted)
        if low < 0 and is_tall:
            painter.fill_rect(QRectF(zero, y + above - 1, 1, thickness + 2), "foreground")
    if low < 0 and not is_tall:
        painter.set_pen("muted", 1.0, 0.35)
        painter.qt.drawLine(QLineF(zero, body.top(), zero, body.bottom()))


@paint_mark.register
def _paint_confusion(cells: ConfusionCells, painter: Painter, transform: Transform) -> None:
    counts, area, (rows, columns) = cells.counts, transform.area, cells.counts.shape
    painter.fill_rect(area, "background")
    lefts, tops = transform.x(np.arange(columns) - 0.5), transform.y(0.5 - np.arange(rows))
    width, height = transform.x_scale, transform.y_scale
    characters = len(f"{counts.max():,}")
    size = int(min(max(min(0.45 * height, 1.3 * width / characters) / painter.scale, 9), 28))
    fractions = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    for k, top in enumerate(tops.tolist()):
        for j, left in enumerate(lefts.tolist()):
            cell, count = QRectF(left, top, width - 1, height - 1), int(counts[k, j])
            if count:
                alpha = round(0.16 + 0.4 * float(fractions[k, j]), 2)
                painter.fill_rect(cell, "train" if k == j else "wrong", alpha)
            else:
                painter.fill_rect(cell, "grid", 0.6)
            if count or columns <= 4:
                colour = "foreground" if count else "muted"
                painter.draw_text(cell.center(), f"{count:,}", (0.5, 0.5), colour, size, count > 0)
    x = np.append(np.full(columns, (area.left() + lefts[0]) / 2), lefts + width / 2)
    below = (tops[-1] + height + area.bottom()) / 2
    y = np.append(tops[:columns] + height / 2, np.full(columns, below))
    draw_symbols(painter, x, y, np.tile(cells.labels, 2), 5.0 if height > 14 else 4.0)
