"""The blocks and the columns of a lesson's caption, for the window and for slides."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from glmviz.lessons.lesson import Page, Step
from glmviz.lessons.prose import Prose, plain
from glmviz.plots.blocks import Block, Column, Paragraph
from glmviz.plots.theme import Theme
from glmviz.text import tr
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.painting.blocks import block_height

SIZES = 18.4, 17, 16, 15, 14, 13, 12  # of the text, before the theme's scale
SPLITS = 0.5, 0.42, 0.58, 0.34, 0.66  # the left column's share of the width
TITLE_SIZE = 21  # unless the text is much smaller, or nearly as large
# The plots' share of the height. The text shrinks to leave them the first, and scrolls rather
# than leave them less than the second.
PLOTS_SHARE, MIN_PLOTS_SHARE = 0.575, 0.52
MARGIN, GUTTER = 8, 36
TOP, BOTTOM, TITLE_DROP = 10, 4, 6  # the last is how much lower the right column starts


def prompts(page: Page) -> list[tuple[str, Prose]]:
    """The heading and the words of each passage on the right."""
    step = page.step
    if page.is_pending:
        return [(tr("Predict"), step.question)]
    passages = [(tr("Answer"), step.answer), (tr("Try"), step.to_try)]
    return [(heading, prose) for heading, prose in passages if prose]


def is_answer_bare(step: Step) -> bool:
    """Whether its answer only repeats the right choice or number."""
    if (correct := step.response.correct) is None:
        return False
    if step.response.kind == "choice":
        return plain(step.answer) == plain(step.choices[int(correct) - 1])
    return plain(step.answer) == f"{correct:.10g}".replace("-", "−")


def heading_block(heading: str, size: float, colour: str = "accent") -> Block:
    return Paragraph(heading.upper(), colour, max(0.72 * size, min(size, 11)), bold=True)


def small(size: float) -> float:
    """The size of a quieter line."""
    return max(0.8 * size, min(size, 12))


def left_blocks(page: Page, size: float) -> list[Block]:
    title_size = max(min(1.45 * size, TITLE_SIZE), 1.3 * size)
    return [Passage(page.step.heading, title_size, bold=True), *blocks_of(page.step.text, size)]


def apart(*sections: list[Block]) -> list[Block]:
    """The sections in a column, with a wider gap between them than between their blocks."""
    return [block for section in sections if section for block in (Column(()), *section)][1:]


def right_blocks(page: Page, size: float) -> list[Block]:
    sections = []
    for heading, prose in prompts(page):
        blocks = [heading_block(heading, size)]
        if prose is page.step.answer:  # which may begin with a bare "No."
            blocks += blocks_of(page.step.question, small(size), "muted")
        sections.append(blocks + blocks_of(prose, size))
    return apart(*sections)


def height_of(blocks: Sequence[Block], theme: Theme, width: int) -> int:
    return math.ceil(block_height(Column(blocks), theme, width) or 0)


class Arrangement(NamedTuple):
    height: int
    size: float  # of the text
    left_width: int
    right_width: int


def best_arrangement(
    page: Page,
    theme: Theme,
    width: int,
    max_height: float,
    right_height: Callable[[Page, float, int], int],
    sizes: Sequence[float] = SIZES,
    left_height: Callable[[Page, float, int], int] | None = None,
) -> Arrangement:
    """The best arrangement within `max_height`; or else the lowest.

    It suits a step's question and answer together, so the plots keep their size. `right_height`
    measures the right column of a page, for a size of text and a width. `left_height` measures the
    left, if that has more than the title and the text.
    """
    scale, tried = theme.scale, []
    room = max(width - (MARGIN + GUTTER) * scale, 100)
    # A step away from equal columns counts for a little less than one of size.
    choices = sorted(product(sizes, SPLITS), key=lambda pair: 9 * abs(pair[1] - 0.5) - pair[0])
    for size, split in choices:
        left, right = round(split * room), round((1 - split) * room)
        drop = round(TITLE_DROP * scale)
        heights = [drop + right_height(each, size, right) for each in page.step_pages]
        heights.append(height_of(left_blocks(page, size), theme, left))
        heights += [left_height(each, size, left) for each in page.step_pages if left_height]
        tried.append(Arrangement(round((TOP + BOTTOM) * scale) + max(heights), size, left, right))
        if tried[-1].height <= max_height:
            return tried[-1]
    return min(tried)
