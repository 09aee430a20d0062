"""Blocks for what a page asks: a row of controls, a remark, and a challenge's goals."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize

from glmviz.lessons.prose import Prose, Span
from glmviz.plots.blocks import Block
from glmviz.plots.theme import Theme, text_colour
from glmviz.ui.lessons.passage import LEADING, Passage, lay_out_passage
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import text_size

# In ems: round a button's label, between controls, and the room of an icon.
PADDING, PADDING_ABOVE, GAP, ICON = 0.85, 0.34, 0.5, 1.5
MIN_BOX = 8
MIN_SIZE = 9  # of a goal that is too long for its column


def words(text: str, bold: bool = False) -> Prose:
    return (Span("words", text, bold),)


def flowed(sizes: list[QSize], width: float, gap: float, row_gap: float) -> list[QRect]:
    """Rectangles of these sizes from left to right, in as many rows as they need."""
    places, x, top, bottom = [], 0, 0, 0
    for size in sizes:
        if x and x + size.width() > width:
            x, top = 0, bottom + round(row_gap)
        places.append(QRect(x, top, size.width(), size.height()))
        x, bottom = x + size.width() + round(gap), max(bottom, top + size.height())
    return places


def _bottom(places: list[QRect]) -> int:
    return max((place.y() + place.height() for place in places), default=0)


def button_size(label: Prose, size: float, theme: Theme, max_width: float) -> QSize:
    em = size * theme.scale
    padding = round(PADDING * em)
    text = lay_out_passage(Passage(label, size), theme, max_width - 2 * padding - 2).size
    width = math.ceil(text.width()) + 2 * padding + 2
    return QSize(width, math.ceil(text.height() + 2 * PADDING_ABOVE * em))


@dataclass
class ControlRow(Block):
    """Room for a text box, if it is some ems wide, and then for buttons. Widgets go over it."""

    labels: tuple[Prose, ...]
    size: float
    box: float = 0.0

    def places(self, theme: Theme, width: float) -> list[QRect]:
        em = self.size * theme.scale
        sizes = [button_size(label, self.size, theme, width) for label in self.labels]
        if self.box:
            spare = width - sum(size.width() + GAP * em + 1 for size in sizes)
            box = min(max(spare, MIN_BOX * em), self.box * em, width)
            sizes.insert(0, QSize(int(box), sizes[0].height()))
        return flowed(sizes, width, GAP * em, GAP * em / 1.5)


@block_height.register
def _row_height(row: ControlRow, theme: Theme, width: float) -> float:
    return _bottom(row.places(theme, width))


@paint_block.register
def _paint_row(row: ControlRow, painter: Painter, rect: QRectF) -> None:
    """Its widgets paint themselves."""


@dataclass
class Remark(Block):
    """A sentence or two after an icon, with room after them for a button."""

    prose: Prose
    size: float
    colour: str = "muted"
    icon: str = ""
    button: Prose = ()
    icon_colour: str = ""  # if not that of the words

    @property
    def passage(self) -> Passage:
        return Passage(self.prose, self.size, text_colour(self.colour))

    def places(self, theme: Theme, width: float) -> tuple[QRectF, QRect]:
        """The rectangles of its words and of its button."""
        em = self.size * theme.scale
        button = button_size(self.button, self.size, theme, width) if self.button else QSize(0, 0)
        left, gap = ICON * em * bool(self.icon), 2 * GAP * em * bool(self.button)
        room = max(width - left - button.width() - gap, 4 * em)
        text = lay_out_passage(self.passage, theme, room).size
        height = max(text.height(), button.height())
        at = QPointF(left + text.width() + gap, (height - button.height()) / 2).toPoint()
        return QRectF(left, (height - text.height()) / 2, room, text.height()), QRect(at, button)


@block_height.register
def _remark_height(remark: Remark, theme: Theme, width: float) -> float:
    text, button = remark.places(theme, width)
    return max(text.height(), button.height())


@paint_block.register
def _paint_remark(remark: Remark, painter: Painter, rect: QRectF) -> None:
    text = remark.places(painter.theme, rect.width())[0].translated(rect.topLeft())
    paint_block(remark.passage, painter, text)
    if remark.icon:
        colour = remark.icon_colour or remark.colour
        _draw_icon(painter, remark.icon, QPointF(rect.left(), text.top()), remark.size, colour)


def _draw_icon(painter: Painter, name: str, corner: QPointF, size: float, colour: str) -> None:
    """An icon at the start of the line of text that has this corner."""
    centre = corner + QPointF(0.5, LEADING / 2) * size * painter.scale
    draw_icon(painter, name, centre, 1.25 * size, text_colour(colour))


class GoalText(NamedTuple):
    label: str
    value: str
    target: str
    is_met: bool


@dataclass
class Goals(Block):
    """A row for each goal, with its value beside its target. None moves as the values change."""

    goals: tuple[GoalText, ...]
    size: float
    widest_value: str

    def fitted(self, theme: Theme, width: float) -> tuple[float, list[float]]:
        """The size of text at which a row fits, and the widths of its icon, label and value."""
        size = self.size
        while True:
            em = size * theme.scale
            labels = max(text_size(theme, goal.label, size).width() for goal in self.goals)
            targets = max(text_size(theme, goal.target, size).width() for goal in self.goals)
            value = text_size(theme, self.widest_value, size, True).width()
            widths = [ICON * em, labels + 1.5 * GAP * em, value + GAP * em]
            if sum(widths) + targets <= width or size <= MIN_SIZE:
                return size, widths
            size -= 1


@block_height.register
def _goals_height(block: Goals, theme: Theme, width: float) -> float:
    return len(block.goals) * round(LEADING * block.fitted(theme, width)[0] * theme.scale)


@paint_block.register
def _paint_goals(block: Goals, painter: Painter, rect: QRectF) -> None:
    size, (indent, label, value) = block.fitted(painter.theme, rect.width())
    height = rect.height() / len(block.goals)
    for row, goal in enumerate(block.goals):
        corner = rect.topLeft() + QPointF(0, row * height)
        icon, colour = ("check-circle-fill", "truth") if goal.is_met else ("circle", "muted")
        _draw_icon(painter, icon, corner, size, colour)
        at = corner + QPointF(indent, height / 2)
        painter.draw_text(at, goal.label, (0, 0.5), "foreground", size)
        at += QPointF(label, 0)
        colour = "truth" if goal.is_met else "foreground"
        written = painter.draw_text(at, goal.value, (0, 0.5), colour, size, bold=True).width()
        at += QPointF(max(value, written + GAP * size * painter.scale), 0)
        painter.draw_text(at, goal.target, (0, 0.5), "muted", size)
