"""Blocks for a lesson's sentences, whose lines are further apart than a label's."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QRectF

from glmviz.lessons.prose import Prose, notation
from glmviz.plots.blocks import Block, Formula
from glmviz.plots.theme import Theme
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.notation_layout import MATHS_SCALE, NotationLayout
from glmviz.ui.painting.painter import Painter

LEADING = 1.36  # ems between baselines


@dataclass(unsafe_hash=True)
class Passage(Block):
    """A paragraph with inline formulae."""

    prose: Prose
    size: float
    colour: str = "foreground"
    bold: bool = False


@lru_cache(maxsize=64)
def lay_out_passage(passage: Passage, theme: Theme, width: float) -> NotationLayout:
    text, wrap = notation(passage.prose), max(int(width), 1)
    return NotationLayout(text, theme, passage.size, passage.bold, wrap, False, LEADING)


@block_height.register
def _passage_height(passage: Passage, theme: Theme, width: float) -> float:
    return lay_out_passage(passage, theme, width).size.height()


@paint_block.register
def _paint_passage(passage: Passage, painter: Painter, rect: QRectF) -> None:
    layout = lay_out_passage(passage, painter.theme, rect.width())
    layout.draw(painter.qt, rect.topLeft().toPoint().toPointF(), passage.colour)


def blocks_of(prose: Prose, size: float, colour: str = "foreground") -> list[Block]:
    """A passage for each run of words, and a line for each displayed formula."""
    blocks: list[Block] = []
    for is_displayed, group in groupby(prose, lambda span: span.kind == "displayed"):
        first, *rest = group
        if is_displayed:
            blocks += [Formula(s.text, colour, MATHS_SCALE * size, 0.5) for s in (first, *rest)]
        elif rest or first.text.strip():
            blocks.append(Passage((first._replace(text=first.text.lstrip()), *rest), size, colour))
    return blocks
