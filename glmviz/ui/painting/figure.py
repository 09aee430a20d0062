"""Lays out a figure: its panels, and its text under or beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF

from glmviz.plots.blocks import Block, Column, Formula, Paragraph, Statistics
from glmviz.plots.figure import Figure, PanelLayout, arrange, statistics_scale
from glmviz.plots.theme import Theme
from glmviz.text import Notation, literal
from glmviz.ui.painting.blocks import GAP, Placed, block_height, contents, lay_out

# In unscaled pixels.
SIDE_WIDTHS = 190, 300  # the range of the width of text beside the panels
SIDE_GAP = 22
# Text goes beside the panels only in a low, wide figure. In any other, its column is half empty.
MAX_SIDE_HEIGHT, MIN_SIDE_RATIO = 320, 2.3
# A heading leaves the panels at least this high, and a note leaves them this high, and each this.
MIN_HEIGHT, AMPLE_HEIGHT, AMPLE_PANEL = 125, 220, 130


class _Plan(NamedTuple):
    arrangement: PanelLayout
    above: list[Block]
    below: list[Block]
    heights: tuple[float, float]  # of those two
    side_width: float = 0.0  # of the text, if it is all beside the panels


def _extras(figure: Figure) -> Iterator[tuple[Sequence[Block], Sequence[Block]]]:
    """Headings and notes to try, each time with one more."""
    for first in reversed(range(len(figure.heading))):
        yield figure.heading[first:], []
    for count in range(1, len(figure.notes) + 1):
        yield figure.heading, figure.notes[:count]


def _height(blocks: Sequence[Block], theme: Theme, width: float) -> float:
    """The unscaled height of a column of text, with the gap that follows it."""
    heights = (block_height(block, theme, width * theme.scale) or 0.0 for block in blocks)
    return sum(height / theme.scale + GAP for height in heights)


def _arrange(figure: Figure, width: float, height: float) -> PanelLayout:
    return arrange(tuple(shape for _, shape in figure.panels), width, height)


def _run_on(notes: Sequence[Block]) -> list[Block]:
    """The notes, with neighbouring paragraphs made one, so that they fill a wide line."""
    joined: list[Block] = []
    for note in notes:
        if joined and isinstance(last := joined[-1], Paragraph) and isinstance(note, Paragraph):
            joined[-1] = replace(last, text=Notation(f"{literal(last.text)} {literal(note.text)}"))
        else:
            joined.append(note)
    return joined


def _text_under(figure: Figure, theme: Theme, width: float, height: float) -> _Plan:
    spare = height - (text := _height(figure.text, theme, width))
    plan = _Plan(_arrange(figure, width, spare), [], [*figure.text], (0.0, text))
    # The fullest is tried first: where there is room for it, no other need be laid out.
    for above, notes in reversed([*_extras(figure)]):
        left = spare - (heading := _height(above, theme, width))
        if notes and left < AMPLE_HEIGHT:  # without the cost of laying the notes out
            continue
        joined = _run_on(notes)
        left -= (more := _height(joined, theme, width))
        fuller = _arrange(figure, width, left)
        is_ample = left >= AMPLE_HEIGHT and all(c[3] >= AMPLE_PANEL for c in fuller.cells.values())
        has_every_panel = len(fuller.cells) >= len(plan.arrangement.cells)
        if left >= MIN_HEIGHT and (is_ample or not notes) and has_every_panel:
            return _Plan(fuller, [*above], [*figure.text, *joined], (heading, text + more))
    return plan


def _in_a_column(block: Block) -> Block:
    """The block as it is set beside the panels: against the left, and a statistic to a line."""
    match block:
        case Statistics():
            return Statistics(block.items, is_stacked=True)
        case Formula():
            return replace(block, align=0.0)
        case Paragraph(is_centred=True):
            return replace(block, is_centred=False)
    return block


def _text_beside(figure: Figure, theme: Theme, width: float, height: float) -> _Plan | None:
    if height > MAX_SIDE_HEIGHT or width < max(MIN_SIDE_RATIO * height, 2.2 * SIDE_WIDTHS[0]):
        return None
    side, plan = min(max(0.26 * width, SIDE_WIDTHS[0]), SIDE_WIDTHS[1]), None
    for above, notes in [([], []), *_extras(figure)]:
        text = [_in_a_column(block) for block in (*above, *figure.text, *notes)]
        if (tall := _height(text, theme, side)) > height + GAP:
            break
        if text:
            plan = _Plan(
                _arrange(figure, width - side - SIDE_GAP, height), [], text, (0.0, tall), side
            )
    return plan


def _with_statistics_at(figure: Figure, scale: float) -> Figure:
    text, notes = (
        [replace(b, scale=scale) if isinstance(b, Statistics) else b for b in blocks]
        for blocks in (figure.text, figure.notes)
    )
    return replace(figure, text=text, notes=notes)


@contents.register
def _figure_contents(figure: Figure, theme: Theme, rect: QRectF) -> Iterator[Placed]:
    scale = theme.scale
    width, height = rect.width() / scale, rect.height() / scale
    enlarged = _with_statistics_at(figure, statistics_scale(width, height))
    plan = _text_under(enlarged, theme, width, height)
    if beside := _text_beside(figure, theme, width, height):
        plan = max(beside, plan, key=lambda each: each.arrangement.merit)
    cells = plan.arrangement.cells
    used = max((top + tall for _, top, _, tall in cells.values()), default=0.0)
    used_width = max((left + wide for left, _, wide, _ in cells.values()), default=0.0)

    def placed(left: float, top: float, wide: float, tall: float) -> QRectF:
        box = QRectF(left * scale, top * scale, wide * scale, tall * scale)
        return box.translated(rect.topLeft()).toRect().toRectF()

    above, below = plan.heights
    if side := plan.side_width:
        start, tall = (height - used) / 2, below - GAP
        indent = (width - used_width - SIDE_GAP - side) / 2
        after = placed(indent + used_width + SIDE_GAP, (height - tall) / 2, side, tall)
    else:
        start = (height + above - used - below) / 2
        yield from lay_out(plan.above, theme, placed(0, start - above, width, above))
        indent, after = (width - used_width) / 2, placed(0, start + used + GAP, width, 0)
    for number, (left, top, wide, tall) in cells.items():
        cell = placed(indent + left, start + top, wide, tall)
        yield from contents(figure.panels[number][0], theme, cell)
    yield from contents(Column(plan.below), theme, after)
