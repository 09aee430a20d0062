"""Blocks for a lesson's sentences: words with typeset formulae on the same baseline."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption

from glmviz.lessons.prose import Prose
from glmviz.plots.blocks import Block, Column, Formula, Paragraph
from glmviz.plots.theme import Theme
from glmviz.ui.painting.blocks import block_height, paint_block, paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.painting.typesetting import draw_formula, formula_bounds

SIZE = 15
FORMULA_SCALE = 1.16  # times the words' size, since the formulae's typeface looks smaller
LEADING = 1.36
PADDING = 8
# A transparent letter, stretched to a formula's width, so that Qt wraps round it.
_PLACEHOLDER = "x"


class PassageLayout(NamedTuple):
    words: QTextLayout
    formulae: list[tuple[str, QRectF]]
    baselines: list[float]
    height: float


def _placeholder_format(at: int, width: float, font: QFont) -> QTextLayout.FormatRange:
    style = QTextCharFormat()
    style.setForeground(Qt.GlobalColor.transparent)
    style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    style.setFontLetterSpacing(width - QFontMetricsF(font).horizontalAdvance(_PLACEHOLDER))
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = at, 1, style
    return span


@lru_cache(maxsize=32)
def lay_out_passage(prose: Prose, theme: Theme, width: float) -> PassageLayout:
    font, text = qfont(theme, SIZE), ""
    em = font.pixelSize()
    boxes: dict[int, tuple[str, QRectF]] = {}
    for kind, source in prose:
        if kind != "words":
            box = formula_bounds(source)
            zoom = min(FORMULA_SCALE * em, 0.95 * width / max(box.width(), 0.01))
            at = len(text.encode("utf-16-le")) // 2  # as Qt counts
            boxes[at] = source, QRectF(box.topLeft() * zoom, box.size() * zoom)
        text += source if kind == "words" else _PLACEHOLDER
    words, option = QTextLayout(text.rstrip(), font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    words.setTextOption(option)
    words.setFormats([_placeholder_format(at, box.width(), font) for at, (_, box) in boxes.items()])

    baselines, top = [], 0.0
    words.beginLayout()
    while (line := words.createLine()).isValid():
        line.setLineWidth(width)
        positions = range(line.textStart(), line.textStart() + line.textLength())
        here = {at: box for at, (_, box) in boxes.items() if at in positions}
        baseline = round(top + max([1.04 * em, *(-box.top() for box in here.values())]))
        top = baseline + max([(LEADING - 1.04) * em, *(box.bottom() - 1 for box in here.values())])
        line.setPosition(QPointF(0, baseline - line.ascent()))
        baselines.append(float(baseline))
        for at, box in here.items():
            edges = line.cursorToX(at)[0], line.cursorToX(at + 1)[0]  # type: ignore[index]
            box.moveTo(min(edges), baseline + box.top())
    words.endLayout()
    return PassageLayout(words, list(boxes.values()), baselines, top)


@dataclass
class Passage(Block):
    """A paragraph with inline formulae."""

    prose: Prose
    colour: str = "foreground"


@block_height.register
def _passage_height(passage: Passage, theme: Theme, width: float) -> float:
    return lay_out_passage(passage.prose, theme, width).height


@paint_block.register
def _paint_passage(passage: Passage, painter: Painter, rect: QRectF) -> None:
    layout = lay_out_passage(passage.prose, painter.theme, rect.width())
    corner = rect.topLeft().toPoint()
    painter.qt.setPen(qcolor(painter.theme, passage.colour))
    layout.words.draw(painter.qt, corner)
    for latex, box in layout.formulae:
        draw_formula(painter, latex, box.translated(corner), passage.colour)


def blocks_of(prose: Prose, colour: str = "foreground") -> list[Block]:
    blocks: list[Block] = []
    for is_displayed, group in groupby(prose, lambda span: span.kind == "displayed"):
        first, *rest = group
        if is_displayed:
            blocks += [Formula(span.text, colour, 1.2 * SIZE, 0.5) for span in (first, *rest)]
        elif rest or first.text.strip():
            blocks.append(Passage((first._replace(text=first.text.lstrip()), *rest), colour))
    return blocks


@dataclass
class Callout(Block):
    """A tinted box with a heading: the question, the answer, or something to try."""

    heading: str
    prose: Prose
    colour: str

    @property
    def blocks(self) -> list[Block]:
        return [Paragraph(self.heading, self.colour, 12, True), *blocks_of(self.prose)]


@block_height.register
def _callout_height(callout: Callout, theme: Theme, width: float) -> float:
    padding = PADDING * theme.scale
    return (block_height(Column(callout.blocks), theme, width - 2 * padding) or 0) + 1.4 * padding


@paint_block.register
def _paint_callout(callout: Callout, painter: Painter, rect: QRectF) -> None:
    padding = PADDING * painter.scale
    painter.set_brush(callout.colour, 0.11)
    painter.qt.drawRoundedRect(rect, 0.7 * padding, 0.7 * padding)
    paint_blocks(callout.blocks, painter, rect.adjusted(padding, 0.7 * padding, -padding, 0))
