"""Blocks: the text, formulae, tables and charts that a view stacks into a column."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.theme import Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.painting.typesetting import draw_formula, formula_size

GAP = 6


class Block(ABC):
    stretch: float = 1.0  # of the room left over, for a block with no height of its own

    @abstractmethod
    def height(self, theme: Theme, width: float) -> float | None:
        """None takes whatever room is left."""

    @abstractmethod
    def paint(self, easel: Painter, rect: QRectF) -> None: ...

    def placed(self, theme: Theme, rect: QRectF) -> Iterator[tuple["Block", QRectF]]:
        """The blocks that actually paint, each with its place."""
        yield self, rect


@dataclass
class Paragraph(Block):
    text: str
    colour: str = "foreground"
    size: float = 13
    bold: bool = False
    lines: int = 0  # room to keep, so that changing numbers do not make what follows jump

    def height(self, theme: Theme, width: float) -> float:
        needs = text_size(theme, self.text, self.size, self.bold, max(width, 1)).height()
        return max(needs, self.lines * text_size(theme, "x", self.size).height())

    def paint(self, easel: Painter, rect: QRectF) -> None:
        wrap = max(rect.width(), 1)
        easel.text(rect.topLeft(), self.text, (0, 0), self.colour, self.size, self.bold, wrap)


@dataclass
class Link(Paragraph):
    """A click on it turns the drawing option called `switch` to `value`."""

    colour: str = "accent"
    switch: str = ""
    value: bool = True


@dataclass
class Formula(Block):
    """Typeset LaTeX, shrunk if it does not fit. Empty, it keeps the room of one line."""

    latex: str
    colour: str = "foreground"
    size: float = 17
    align: float = 0.0  # 0 is left, 0.5 centred
    is_highlighted: bool = False

    def _box(self, theme: Theme, width: float) -> QRectF:
        size = formula_size(self.latex, self.size * theme.scale)
        return QRectF(QPointF(), size * min(1.0, width / max(size.width(), 1.0)))

    def height(self, theme: Theme, width: float) -> float:
        return max(
            1.5 * self.size * theme.scale, self._box(theme, width).height() if self.latex else 0
        )

    def paint(self, easel: Painter, rect: QRectF) -> None:
        if self.is_highlighted:
            easel.painter.fillRect(rect, qcolor(easel.theme, self.colour, 0.14))
        if self.latex:
            box = self._box(easel.theme, rect.width())
            left = rect.left() + self.align * (rect.width() - box.width())
            box.moveTo(left, rect.center().y() - box.height() / 2)
            draw_formula(easel, self.latex, box, self.colour)


@dataclass
class Table(Block):
    """Names down the left, and numbers aligned on the right."""

    rows: Sequence[Sequence[str]]
    heading: Sequence[str] = ()
    size: float = 13
    colours: Sequence[str] = ()  # of each row's name

    def _row(self, theme: Theme) -> float:
        return round(1.45 * self.size * theme.scale)

    def height(self, theme: Theme, width: float) -> float:
        return self._row(theme) * (len(self.rows) + bool(self.heading))

    def paint(self, easel: Painter, rect: QRectF) -> None:
        theme, size = easel.theme, self.size
        rows = [self.heading, *self.rows] if self.heading else self.rows
        columns = max(map(len, rows), default=1)
        wide = min(5.8 * size * easel.scale, rect.width() / columns)
        for number, (name, *cells) in enumerate(rows, start=-bool(self.heading)):
            y = rect.top() + (number + bool(self.heading) + 0.2) * self._row(theme)
            colour, right = "muted" if number < 0 else "foreground", rect.right()
            for column, cell in reversed(list(enumerate(cells, start=2))):
                if cell:
                    at = QPointF(rect.right() - (columns - column) * wide, y)
                    right = easel.text(at, cell, (1, 0), colour, size).left() - GAP
            colour = self.colours[number] if 0 <= number < len(self.colours) else "muted"
            name = elided(theme, name, right - rect.left(), size)
            easel.text(QPointF(rect.left(), y), name, (0, 0), colour, size)


@dataclass
class Group(Block):
    blocks: Sequence[Block]
    stretch: float = 1.0

    def paint(self, easel: Painter, rect: QRectF) -> None:
        for block, place in self.placed(easel.theme, rect):
            block.paint(easel, place)


class Column(Group):
    def height(self, theme: Theme, width: float) -> float | None:
        heights = [block.height(theme, width) for block in self.blocks]
        if None in heights:
            return None
        return sum(filter(None, heights)) + GAP * theme.scale * max(len(heights) - 1, 0)

    def placed(self, theme: Theme, rect: QRectF) -> Iterator[tuple[Block, QRectF]]:
        heights = [block.height(theme, rect.width()) for block in self.blocks]
        gap = GAP * theme.scale
        spare = rect.height() - sum(filter(None, heights)) - gap * (len(heights) - 1)
        shares = sum(b.stretch for b, h in zip(self.blocks, heights, strict=True) if h is None)
        top = rect.top()
        for block, own in zip(self.blocks, heights, strict=True):
            height = max(spare * block.stretch / shares, 0.0) if own is None else own
            yield from block.placed(theme, QRectF(rect.left(), top, rect.width(), height))
            top += height + gap


class Row(Group):
    def _widths(self, theme: Theme, width: float) -> list[float]:
        room = width - 2 * GAP * theme.scale * (len(self.blocks) - 1)
        return [room * block.stretch / sum(b.stretch for b in self.blocks) for block in self.blocks]

    def height(self, theme: Theme, width: float) -> float | None:
        pairs = zip(self.blocks, self._widths(theme, width), strict=True)
        heights = [block.height(theme, own) for block, own in pairs]
        return None if None in heights else max(filter(None, heights), default=0.0)

    def placed(self, theme: Theme, rect: QRectF) -> Iterator[tuple[Block, QRectF]]:
        left = rect.left()
        for block, width in zip(self.blocks, self._widths(theme, rect.width()), strict=True):
            yield from block.placed(theme, QRectF(left, rect.top(), width, rect.height()))
            left += width + 2 * GAP * theme.scale
