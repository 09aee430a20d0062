"""Blocks for a lesson's sentences: words with typeset formulae on the same baseline."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtSvg import QSvgRenderer

from glmviz.lessons.prose import Prose
from glmviz.plots.blocks import Block, Column, Formula, Paragraph
from glmviz.plots.theme import Theme
from glmviz.plots.typesetting import EM, svg_of
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.painting.typesetting import draw_formula

SIZE = 15
MATHS = 1.16  # times the words' size, since the formulae's typeface looks smaller
LEADING = 1.36
PAD = 8
_STAND_IN = "x"  # an unseen letter, stretched to a formula's width, so that Qt wraps round it


@lru_cache(maxsize=512)
def extent(latex: str) -> QRectF:
    """About the start of its baseline, in ems."""
    box = QSvgRenderer(svg_of(latex).encode()).viewBoxF()
    return QRectF(box.topLeft() / EM, box.size() / EM)


class Typeset(NamedTuple):
    words: QTextLayout
    formulae: list[tuple[str, QRectF]]
    baselines: list[float]
    height: float


def _gap(at: int, width: float, font: QFont) -> QTextLayout.FormatRange:
    look = QTextCharFormat()
    look.setForeground(Qt.GlobalColor.transparent)
    look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    look.setFontLetterSpacing(width - QFontMetricsF(font).horizontalAdvance(_STAND_IN))
    gap = QTextLayout.FormatRange()
    gap.start, gap.length, gap.format = at, 1, look
    return gap


@lru_cache(maxsize=32)
def set_out(prose: Prose, theme: Theme, width: float) -> Typeset:
    font, text = qfont(theme, SIZE), ""
    em = font.pixelSize()
    boxes: dict[int, tuple[str, QRectF]] = {}
    for kind, source in prose:
        if kind != "words":
            box = extent(source)
            zoom = min(MATHS * em, 0.95 * width / max(box.width(), 0.01))
            at = len(text.encode("utf-16-le")) // 2  # as Qt counts
            boxes[at] = source, QRectF(box.topLeft() * zoom, box.size() * zoom)
        text += source if kind == "words" else _STAND_IN
    words, option = QTextLayout(text.rstrip(), font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    words.setTextOption(option)
    words.setFormats([_gap(at, box.width(), font) for at, (_, box) in boxes.items()])

    baselines, top = [], 0.0
    words.beginLayout()
    while (line := words.createLine()).isValid():
        line.setLineWidth(width)
        here = {
            at: box
            for at, (_, box) in boxes.items()
            if 0 <= at - line.textStart() < line.textLength()
        }
        baseline = round(top + max([1.04 * em, *(-box.top() for box in here.values())]))
        top = baseline + max([(LEADING - 1.04) * em, *(box.bottom() - 1 for box in here.values())])
        line.setPosition(QPointF(0, baseline - line.ascent()))
        baselines.append(float(baseline))
        for at, box in here.items():
            edges = line.cursorToX(at)[0], line.cursorToX(at + 1)[0]  # type: ignore[index]
            box.moveTo(min(edges), baseline + box.top())
    words.endLayout()
    return Typeset(words, list(boxes.values()), baselines, top)


@dataclass
class Passage(Block):
    prose: Prose
    colour: str = "foreground"

    def height(self, theme: Theme, width: float) -> float:
        return set_out(self.prose, theme, width).height

    def paint(self, easel: Painter, rect: QRectF) -> None:
        found, corner = set_out(self.prose, easel.theme, rect.width()), rect.topLeft().toPoint()
        easel.painter.setPen(qcolor(easel.theme, self.colour))
        found.words.draw(easel.painter, corner)
        for latex, box in found.formulae:
            draw_formula(easel, latex, box.translated(corner), self.colour)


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
    def _inside(self) -> Column:
        return Column([Paragraph(self.heading, self.colour, 12, True), *blocks_of(self.prose)])

    def height(self, theme: Theme, width: float) -> float:
        pad = PAD * theme.scale
        return (self._inside.height(theme, width - 2 * pad) or 0) + 1.4 * pad

    def paint(self, easel: Painter, rect: QRectF) -> None:
        pad = PAD * easel.scale
        easel.brush(self.colour, 0.11)
        easel.painter.drawRoundedRect(rect, 0.7 * pad, 0.7 * pad)
        self._inside.paint(easel, rect.adjusted(pad, 0.7 * pad, -pad, 0))
