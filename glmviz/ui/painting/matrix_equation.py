"""Paints a row of matrices whose rows are the classes'."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.class_tables import Bracketed, MatrixEquation
from glmviz.plots.theme import CONTROL_RADIUS, SMALL, Theme, class_colour
from glmviz.ui.painting.blocks import paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import polygon
from glmviz.ui.painting.symbols import draw_symbols
from glmviz.ui.painting.text_layout import text_size

MIN_SIZE, MAX_SIZE = 9, 24  # of the numbers
FEW_COLUMNS = 4  # with more, some are left out before the numbers are made smaller than SMALL
# Lengths in ems.
SYMBOL_WIDTH, SIGN_WIDTH, PADDING, HEADER_HEIGHT, ROW_HEIGHTS = 1.4, 1.5, 0.7, 2.7, (1.2, 2.0)


class _Layout(NamedTuple):
    matrices: Sequence[Bracketed]
    size: int
    name_width: float  # in ems, as the next is
    columns: list[list[float]]  # each matrix's widths

    @property
    def width(self) -> float:
        return self.name_width + sum(sum(each) + SIGN_WIDTH for each in self.columns) - 0.6

    @property
    def rows(self) -> int:
        return max(len(matrix.entries) for matrix in self.matrices)


def _column_width(texts: Sequence[str]) -> float:
    """Digits are all as wide, and a sign always has room, so that the columns stay still."""
    digits = max(len(text.lstrip("−")) - 0.5 * ("." in text) for text in texts)
    return 0.64 * (digits + (digits > 1)) + PADDING


def _lay_out(equation: MatrixEquation, theme: Theme, width: float, height: float) -> _Layout:
    names = max(text_size(theme, name, SMALL).width() for name in equation.names)
    for matrices in equation.versions:
        columns = [[*map(_column_width, zip(*each.entries, strict=True))] for each in matrices]
        layout = _Layout(matrices, 0, SYMBOL_WIDTH + names / (SMALL * theme.scale), columns)
        size = min(width / layout.width, height / (HEADER_HEIGHT + ROW_HEIGHTS[0] * layout.rows))
        least = SMALL if len(columns[0]) > FEW_COLUMNS else MIN_SIZE
        # With no more rows than classes, fewer columns would make it no lower.
        if size >= least or (width / layout.width >= least and layout.rows == len(equation.names)):
            break
    return layout._replace(size=int(min(max(size, MIN_SIZE), MAX_SIZE)))


@paint_block.register
def _paint_equation(equation: MatrixEquation, painter: Painter, rect: QRectF) -> None:
    scale, classes = painter.scale, len(equation.names)
    layout = _lay_out(equation, painter.theme, rect.width() / scale, rect.height() / scale)
    size, em = layout.size, layout.size * scale
    line = min((rect.height() - HEADER_HEIGHT * em) / layout.rows, ROW_HEIGHTS[1] * em)
    left = max(rect.center().x() - layout.width * em / 2, rect.left())
    middle = rect.center().y() + HEADER_HEIGHT * em / 2
    header = middle - line * layout.rows / 2 - HEADER_HEIGHT * em

    def centres(count: int) -> list[float]:
        return [middle + line * (row - (count - 1) / 2) for row in range(count)]

    colours = [class_colour(label) for label in equation.labels]
    x, y = np.full(classes, left + SYMBOL_WIDTH * em / 2), np.array(centres(classes))
    draw_symbols(painter, x, y, np.array(equation.labels), 0.36 * size)
    for name, colour, at_y in zip(equation.names, colours, centres(classes), strict=True):
        painter.draw_text(QPointF(left + SYMBOL_WIDTH * em, at_y), name, (0, 0.5), colour, size)
    left += (layout.name_width - 0.8) * em
    for matrix, widths in zip(layout.matrices, layout.columns, strict=True):
        sign = QPointF(left + SIGN_WIDTH * em / 2, middle)
        painter.draw_text(sign, matrix.before, (0.5, 0.5), "secondary", size)
        left, rows = left + SIGN_WIDTH * em, len(matrix.entries)
        box = QRectF(left, middle - line * rows / 2, sum(widths) * em, line * rows)
        at = QPointF(box.center().x(), header + 0.65 * em)
        painter.draw_text(at, matrix.symbol, (0.5, 0.5), size=1.15 * size)
        at.setY(header + 1.9 * em)
        painter.draw_text(at, matrix.words, (0.5, 0.5), "muted", min(size, max(0.75 * size, 11)))
        for row, (texts, at_y) in enumerate(zip(matrix.entries, centres(rows), strict=True)):
            colour = colours[row] if matrix.is_by_class else "foreground"
            if matrix.is_by_class:
                painter.set_brush(f"{colour}-tint")
                band = QRectF(left + 3, at_y - line / 2 + 1.5, box.width() - 6, line - 3)
                painter.qt.drawRoundedRect(band, CONTROL_RADIUS / 2, CONTROL_RADIUS / 2)
            is_bold = matrix.is_by_class and row == equation.highlighted
            for text, right in zip(texts, np.cumsum(widths).tolist(), strict=True):
                at = QPointF(left + (right - PADDING / 2) * em, at_y)
                painter.draw_text(at, text, (1, 0.5), colour, size, is_bold)
        _paint_brackets(painter, box, 0.3 * em)
        left = box.right()


def _paint_brackets(painter: Painter, box: QRectF, serif: float) -> None:
    painter.set_pen("secondary", 1.25)
    y = np.array([box.top() - 1, box.bottom() + 1]).repeat(2)
    for x, inward in (box.left(), serif), (box.right(), -serif):
        painter.qt.drawPolyline(polygon(x + inward * np.array([1, 0, 0, 1]), y))
