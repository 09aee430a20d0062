"""Measures, lays out and paints blocks."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.blocks import (
    Block,
    Centred,
    Column,
    Formula,
    Paragraph,
    ResponsiveLayout,
    Row,
)
from glmviz.plots.theme import BODY, Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.painting.typesetting import draw_formula, formula_bounds

GAP = 6
Placed = tuple[Block, QRectF]


@singledispatch
def block_height(block: Block, theme: Theme, width: float) -> float | None:
    """A block's height at this width, or None if it stretches to fill the space that is left."""
    return None


@singledispatch
def paint_block(block: Block, painter: Painter, rect: QRectF) -> None:
    raise TypeError(f"no function is registered with paint_block for {type(block).__name__}")


def paint_blocks(blocks: Sequence[Block], painter: Painter, rect: QRectF) -> None:
    with np.errstate(all="ignore"):  # marks leave out what is not a number
        for block, block_rect in lay_out(blocks, painter.theme, rect):
            paint_block(block, painter, block_rect)


def lay_out(blocks: Sequence[Block], theme: Theme, rect: QRectF) -> Iterator[Placed]:
    """Each block of a column with its rectangle. Containers are replaced by their contents."""
    heights, gap = [block_height(block, theme, rect.width()) for block in blocks], GAP * theme.scale
    spare = rect.height() - sum(filter(None, heights)) - gap * (len(heights) - 1)
    stretch = sum(b.stretch for b, h in zip(blocks, heights, strict=True) if h is None)
    top = rect.top()
    for block, own in zip(blocks, heights, strict=True):
        height = max(spare * block.stretch / stretch, 0.0) if own is None else own
        yield from contents(block, theme, QRectF(rect.left(), top, rect.width(), height))
        top += height + gap


@singledispatch
def contents(block: Block, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    """The block with its rectangle; or for a container, the blocks in it with theirs."""
    yield block, rect


@contents.register
def _column_contents(column: Column, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    return lay_out(column.blocks, theme, rect)


@contents.register
def _responsive_contents(block: ResponsiveLayout, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    blocks = block.blocks_for(rect.width() / theme.scale, rect.height() / theme.scale)
    return lay_out(blocks, theme, rect)


@contents.register
def _row_contents(row: Row, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    left = rect.left()
    for child, width in _widths(row, theme, rect.width()):
        yield from contents(child, theme, QRectF(left, rect.top(), width, rect.height()))
        left += width + 2 * GAP * theme.scale


@contents.register
def _centred_contents(block: Centred, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    width = min(rect.width(), block.max_width * theme.scale)
    inside = QRectF(0, 0, width, block_height(Column(block.blocks), theme, width) or 0.0)
    inside.moveCenter(rect.center())
    return lay_out(block.blocks, theme, inside)


def _widths(row: Row, theme: Theme, width: float) -> list[tuple[Block, float]]:
    available = width - 2 * GAP * theme.scale * (len(row.blocks) - 1)
    stretch = sum(block.stretch for block in row.blocks)
    return [(block, available * block.stretch / stretch) for block in row.blocks]


@block_height.register
def _column_height(column: Column, theme: Theme, width: float) -> float | None:
    heights = [block_height(block, theme, width) for block in column.blocks]
    if None in heights:
        return None
    return sum(filter(None, heights)) + GAP * theme.scale * max(len(heights) - 1, 0)


@block_height.register
def _row_height(row: Row, theme: Theme, width: float) -> float | None:
    heights = [block_height(block, theme, own) for block, own in _widths(row, theme, width)]
    return None if None in heights else max(filter(None, heights), default=0.0)


@block_height.register
def _paragraph_height(block: Paragraph, theme: Theme, width: float) -> float:
    height = text_size(theme, block.text, block.size, block.bold, max(width, 1)).height()
    return max(height, block.lines * text_size(theme, "x", block.size).height())


@paint_block.register
def _paint_paragraph(block: Paragraph, painter: Painter, rect: QRectF) -> None:
    align, wrap = 0.5 * block.is_centred, max(rect.width(), 1)
    at = QPointF(rect.left() + align * wrap, rect.top())
    painter.draw_text(at, block.text, (align, 0), block.colour, block.size, block.bold, wrap)


def shown_latex(formula: Formula, theme: Theme, width: float) -> str:
    """The first version that fits at the size of body text, or else the last."""
    latex = formula.latex
    for shorter in formula.shorter:
        if formula_bounds(latex).width() * BODY * theme.scale <= width:
            break
        latex = shorter
    return latex


def _formula_rect(latex: str, em: float, width: float) -> QRectF:
    size = formula_bounds(latex).size() * em
    return QRectF(QPointF(), size * min(1.0, width / max(size.width(), 1.0)))


@block_height.register
def _formula_height(formula: Formula, theme: Theme, width: float) -> float:
    latex = shown_latex(formula, theme, width)
    height = _formula_rect(latex, formula.size * theme.scale, width).height() if latex else 0
    return max(1.5 * formula.size * theme.scale, height)


@paint_block.register
def _paint_formula(formula: Formula, painter: Painter, rect: QRectF) -> None:
    if formula.latex:
        latex = shown_latex(formula, painter.theme, rect.width())
        target = _formula_rect(latex, formula.size * painter.scale, rect.width())
        left = rect.left() + formula.align * (rect.width() - target.width())
        target.moveTo(left, rect.center().y() - target.height() / 2)
        draw_formula(painter, latex, target, formula.colour)
