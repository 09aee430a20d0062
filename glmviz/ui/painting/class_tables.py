"""Paints a table of bars, and the cells of a confusion matrix."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.plots.class_tables import HEADER_HEIGHT, BarColumn, BarTable, ConfusionCells
from glmviz.plots.theme import CONTROL_RADIUS, Theme, class_colour
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import draw_symbols
from glmviz.ui.painting.text_layout import elided, text_size


def _fill_rounded(
    painter: Painter, rect: QRectF, colour: str, radius: float, alpha: float = 1.0
) -> None:
    painter.set_brush(colour, alpha)
    painter.qt.drawRoundedRect(rect, radius * painter.scale, radius * painter.scale)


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
        _fill_rounded(painter, row, "tint", CONTROL_RADIUS)
    centres, symbol_width = top + row_height * (np.arange(len(names)) + 0.5), 1.6 * size * scale
    x = np.full(len(names), rect.left() + symbol_width / 2)
    draw_symbols(painter, x, centres, np.array(table.labels), 0.4 * size)
    name_width = min(max(text_size(theme, n, size).width() for n in names), 0.23 * rect.width())
    for name, y in zip(names, centres.tolist(), strict=True):
        name = elided(theme, name, name_width, size)
        painter.draw_text(QPointF(rect.left() + symbol_width, y), name, (0, 0.5), size=size)

    gap, left = table.size * scale, rect.left() + symbol_width + name_width
    unit = (rect.right() - gap / 2 - left) / sum(column.stretch for column in table.columns)
    for column in table.columns:
        body = QRectF(left + gap, top, unit * column.stretch - gap, row_height * len(names))
        _paint_heading(column, painter, body, rect.top(), table.size)
        _paint_bars(table, column, painter, body, size)
        left = body.right()


def _paint_heading(
    column: BarColumn, painter: Painter, body: QRectF, top: float, size: float
) -> None:
    x, line = body.center().x(), 1.3 * size * painter.scale
    painter.draw_text(QPointF(x, top + line / 2), column.heading, (0.5, 0.5), size=size)
    painter.draw_text(QPointF(x, top + 1.55 * line), column.formula, (0.5, 0.5), "muted", size)
    if column.has_arrow:
        at = QPointF(body.left() - size * painter.scale / 2, top + line / 2)
        painter.draw_text(at, "→", (0.5, 0.5), "muted", size)


def _paint_bars(
    table: BarTable, column: BarColumn, painter: Painter, body: QRectF, size: float
) -> None:
    low, high = column.span
    row_height, per_unit = body.height() / len(table.names), body.width() / (high - low)
    zero = round(body.left() - low * per_unit)
    line = 1.3 * size * painter.scale
    is_tall = row_height >= 1.7 * line  # the number is then above its bar, and otherwise on it
    thickness = round(min(0.55 * (row_height - line), 0.7 * line)) if is_tall else row_height - 2
    margin = (row_height - thickness - line * is_tall) / 2
    for k, (value, text) in enumerate(zip(column.values, column.texts, strict=True)):
        top = body.top() + k * row_height + margin
        track = QRectF(body.left(), round(top + (line - 1) * is_tall), body.width(), thickness)
        painter.fill_rect(track, "muted", 0.12)
        if low <= value <= high:
            bar = QRectF(zero, track.top(), value * per_unit, thickness).normalized()
            painter.fill_rect(bar, class_colour(table.labels[k]), 1.0 if is_tall else 0.35)
        if low < 0 and is_tall:
            painter.fill_rect(QRectF(zero, track.top(), 1, thickness), "muted")
        at = QPointF(body.center().x(), top + (line - 2 if is_tall else thickness) / 2)
        painter.draw_text(at, text, (0.5, 0.5), size=size, bold=k == table.highlighted)


@paint_mark.register
def _paint_confusion(cells: ConfusionCells, painter: Painter, transform: Transform) -> None:
    counts, area, (rows, columns) = cells.counts, transform.area, cells.counts.shape
    painter.fill_rect(area.adjusted(0, 0, 1, 1), "background")
    lefts, tops = transform.x(np.arange(columns) - 0.5), transform.y(0.5 - np.arange(rows))
    width, height = transform.x_scale, transform.y_scale
    gap = 3 if min(width, height) > 24 else 1
    characters = len(f"{counts.max():,}")
    size = int(min(max(min(0.55 * height, 1.2 * width / characters) / painter.scale, 9), 20))
    fractions = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    for k, top in enumerate(tops.tolist()):
        for j, left in enumerate(lefts.tolist()):
            cell, count = QRectF(left, top, width - gap, height - gap), int(counts[k, j])
            alpha = round(0.14 + 0.2 * float(fractions[k, j]), 2) if count else 0.05
            _fill_rounded(painter, cell, "wrong" if count and k != j else "muted", gap * 1.5, alpha)
            if (count or columns <= 4) and height >= 9 * painter.scale:
                colour = "foreground" if count else "muted"
                painter.draw_text(cell.center(), f"{count:,}", (0.5, 0.5), colour, size, count > 0)
    x = np.append(np.full(columns, (area.left() + lefts[0]) / 2), lefts + width / 2)
    below = (tops[-1] + height + area.bottom()) / 2
    y = np.append(tops[:columns] + height / 2, np.full(columns, below))
    draw_symbols(painter, x, y, np.tile(cells.labels, 2), 5.0 if height > 14 else 4.0)
