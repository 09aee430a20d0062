"""Where the cards go on the stage: the main ones, with the others under or beside them."""

import math
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from glmviz.fitting import Model
from glmviz.plots.theme import SPACING
from glmviz.scene import Scene

SHARES = [percent / 100 for percent in range(14, 60, 2)]  # of the stage, for the side cards
USUAL_SHARES = 0.34, 0.38  # it leaves this range only for a minimum, or for a great gain
EXCESS_COST = 4  # in legibility, of each share of the stage outside that range
MAX_ASPECT_RATIO = 2.0  # of a card by itself whose picture does not stretch
MIN_LIMITED_WIDTH = 640  # that it keeps all the same, for its header
MAIN_WEIGHT = 2.2  # how much more the main cards count than the side cards
CANVAS, STATISTICS = "canvas", "statistics"  # the names of cards that are not views


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def scaled(self, scale: float) -> "Box":
        return Box(*(length * scale for length in self))


class Shape(NamedTuple):
    """What a card needs in order to be read."""

    aspect_ratio: float  # the width over the height at which it reads best
    min_width: float = 290
    min_height: float = 180
    min_aspect_ratio: float = 0.0
    grows: bool = True  # whether it gains from more than its minimum
    stretches: bool = True  # else its picture keeps `aspect_ratio`, and the rest is margin
    max_aspect_ratio: float = math.inf

    def shortfall(self, box: Box) -> float:
        """By how much the box misses the minimums, as a sum of log ratios; 0 if it meets them."""
        needs = self.min_width, self.min_height, self.min_aspect_ratio, 1 / self.max_aspect_ratio
        has = box.width, box.height, box.width / box.height, box.height / box.width
        return sum(math.log(max(need / own, 1.0)) for need, own in zip(needs, has, strict=True))

    def legibility(self, box: Box) -> float:
        """The log of the box's size, less a penalty for being the wrong shape."""
        distortion = math.log(box.width / box.height / self.aspect_ratio)
        penalty = distortion**2 / 4 if self.stretches else abs(distortion) / 2
        return math.log(box.width * box.height) / 2 - penalty


def staged(view: Shape) -> Shape:
    """A view's shape when it has the stage, where a wide one can also set its charts in rows."""
    return Shape(min(view.aspect_ratio, 1.5), min_height=260)


def canvas_shape(model: Model, is_small: bool = False, is_panel: bool = False) -> Shape:
    if model.has_two_inputs:  # they are drawn at one scale, whatever the shape
        return Shape(1.1, 200, 160, stretches=False)
    if is_panel:
        return Shape(1.4, 220, 140, 1.25, max_aspect_ratio=3.5)
    # A curve is never squeezed to portrait. A small one is squarer, to stand beside another card.
    return Shape(1.4, 220, 140, 1.0) if is_small else Shape(2.0, 260, 145, 1.2)


def panel_cards(scene: Scene) -> list[str]:
    """The names of a comparison's cards; none while a view has the stage."""
    return [] if scene.staged_view else [f"panel-{n}" for n in range(len(scene.panels))]


def card_names(
    scene: Scene, known: Container[str], has_statistics: bool
) -> tuple[list[str], list[str], list[str]]:
    """The main cards, the side cards that are always shown, and the `known` views, oldest first."""
    staged = scene.staged_view
    views = [name for name in dict.fromkeys(scene.look.views) if name in known and name != staged]
    if panels := panel_cards(scene):
        return panels, [STATISTICS] * has_statistics, views
    if staged in known:
        return [staged], [] if scene.is_canvas_hidden else [CANVAS], views
    return [CANVAS], [], views


class Arrangement(NamedTuple):
    main: list[Box]
    side: list[Box]
    shortfall: float
    legibility: float


def arrange(
    width: float, height: float, main: Sequence[Shape], side: Sequence[Shape]
) -> Arrangement:
    """The most legible arrangement, of those that come nearest to every card's minimum."""
    stage = Box(0, 0, max(width, 100), max(height, 100))
    if len(main) == 1 and not (side or main[0].stretches):  # more width would be only empty plane
        used = min(stage.width, max(MAX_ASPECT_RATIO * stage.height, MIN_LIMITED_WIDTH))
        return _best_grid(Box((stage.width - used) / 2, 0, used, stage.height), main)
    candidates = list(_candidates(stage, main, side))
    if len(main) % 2 and len(main) > 1 and side:  # the first side card could fill the odd cell
        for each in _candidates(stage, [*main, side[0]], side[1:]):
            candidates.append(each._replace(main=each.main[:-1], side=each.main[-1:] + each.side))
    best = min(candidates, key=_cost)
    is_sliver = best.main[0].width > main[0].max_aspect_ratio * best.main[0].height
    if len(main) % 2 and len(main) > 1 and not side and is_sliver:  # rather leave a cell empty
        padded = _best_grid(stage, [*main, main[-1]], is_even=True)
        return padded._replace(main=padded.main[:-1])
    return best


def arrange_newest(
    width: float,
    height: float,
    main: Sequence[Shape],
    side: Sequence[Shape],
    views: Sequence[Shape],
    tabs_height: float = 0,
) -> tuple[Arrangement, int]:
    """An arrangement, and how many of the views it keeps. Tabs stand for the rest.

    The oldest views give way until the others can be read. The newest always shows.
    """
    kept = len(views)
    while True:
        room = height - tabs_height * (kept < len(views))
        arrangement = arrange(width, room, main, [*side, *views[len(views) - kept :]])
        if kept <= 1 or not arrangement.shortfall:
            return arrangement, kept
        kept -= 1


def _candidates(stage: Box, main: Sequence[Shape], side: Sequence[Shape]) -> Iterator[Arrangement]:
    for main_box, side_box in _splits(stage.width, stage.height) if side else [(stage, stage)]:
        one, other = _best_grid(main_box, main, is_even=True), _best_grid(side_box, side)
        share = 1 - main_box.width * main_box.height / (stage.width * stage.height)
        least = USUAL_SHARES[0] if any(shape.grows for shape in side) else 0.0
        excess = max(share - USUAL_SHARES[1], least - share, 0.0)
        legibility = MAIN_WEIGHT * one.legibility + other.legibility - EXCESS_COST * excess
        shortfall = MAIN_WEIGHT * one.shortfall + other.shortfall
        yield Arrangement(one.main, other.main, shortfall, legibility)


def _cost(arrangement: Arrangement) -> tuple[float, float]:
    return arrangement.shortfall, -arrangement.legibility


def _splits(width: float, height: float) -> Iterator[tuple[Box, Box]]:
    """Each way to part the stage in two: the side cards under the main ones, or beside them."""
    for share in SHARES:
        top, left = round((1 - share) * height), round((1 - share) * width)
        yield Box(0, 0, width, top - SPACING), Box(0, top, width, height - top)
        yield Box(0, 0, left - SPACING, height), Box(left, 0, width - left, height)


def _best_grid(box: Box, shapes: Sequence[Shape], is_even: bool = False) -> Arrangement:
    """The best of the grids in `box`. In an even one the cells are all of one size."""
    candidates = []
    for rows in range(1, len(shapes) + 1):
        if is_even and len(shapes) % rows:
            continue
        boxes = list(_grid(box, len(shapes), rows))
        pairs = list(zip(shapes, boxes, strict=True))
        scores = [shape.legibility(own) for shape, own in pairs if shape.grows]
        shortfall = sum(shape.shortfall(own) for shape, own in pairs)
        candidates.append(Arrangement(boxes, [], shortfall, sum(scores) / max(len(scores), 1)))
    return min(candidates, key=_cost, default=Arrangement([], [], 0.0, 0.0))


def _grid(box: Box, count: int, rows: int) -> Iterator[Box]:
    """Cells in reading order. Each row is filled, so a shorter row has wider cells."""
    for row, (top, height) in enumerate(_parts(box.top, box.height, rows)):
        columns = count // rows + (row < count % rows)
        for left, width in _parts(box.left, box.width, columns):
            yield Box(left, top, width, height)


def _parts(start: float, length: float, count: int) -> Iterator[tuple[float, float]]:
    """The start and length of `count` equal parts, with SPACING between them."""
    step = (length + SPACING) / count
    for number in range(count):
        yield start + number * step, max(step - SPACING, 1.0)
