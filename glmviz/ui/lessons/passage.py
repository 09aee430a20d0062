"""Blocks for a lesson's sentences, whose lines are further apart than a label's."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from glmviz.lessons.prose import Prose, Span, notation, parts
from glmviz.plots.blocks import Block, Formula
from glmviz.plots.theme import Theme
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.notation_layout import MATHS_SCALE, NotationLayout, Run
from glmviz.ui.painting.painter import Painter

LEADING = 1.36  # ems between baselines
INDENT = 1.4  # ems, of an item of a list


@dataclass(unsafe_hash=True)
class Passage(Block):
    """A paragraph with inline formulae, or an item of a list."""

    prose: Prose
    size: float
    colour: str = "foreground"
    bold: bool = False
    marker: str = ""  # an item's bullet or number

    def indent(self, theme: Theme) -> float:
        return INDENT * self.size * theme.scale if self.marker else 0.0


@lru_cache(maxsize=64)
def lay_out_passage(passage: Passage, theme: Theme, width: float) -> NotationLayout:
    runs = [Run(notation((span,)), span.bold, span.italic) for span in passage.prose]
    wrap = max(int(width - passage.indent(theme)), 1)
    return NotationLayout(runs, theme, passage.size, passage.bold, wrap, False, LEADING)


@block_height.register
def _passage_height(passage: Passage, theme: Theme, width: float) -> float:
    return lay_out_passage(passage, theme, width).size.height()


@paint_block.register
def _paint_passage(passage: Passage, painter: Painter, rect: QRectF) -> None:
    theme, corner = painter.theme, rect.topLeft().toPoint().toPointF()
    layout = lay_out_passage(passage, theme, rect.width())
    layout.draw(painter.qt, corner + QPointF(passage.indent(theme), 0), passage.colour)
    if passage.marker:
        marker = Passage((Span("words", passage.marker),), passage.size)
        beside = lay_out_passage(marker, theme, rect.width())
        drop = layout.baselines[0] - beside.baselines[0]
        beside.draw(painter.qt, corner + QPointF(0, drop), passage.colour)


def blocks_of(prose: Prose, size: float, colour: str = "foreground") -> list[Block]:
    """A passage for each paragraph and item, and a line for each displayed formula."""
    return [
        Formula(part.spans[0].text, colour, MATHS_SCALE * size, 0.5)
        if part.is_displayed
        else Passage(part.spans, size, colour, marker=part.marker)
        for part in parts(prose)
    ]
