"""Places a chart's labels. A chart is small and its lines run together, so it has its own order."""

from collections.abc import Sequence

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.labels.candidates import (
    COMPASS,
    GAP,
    Outline,
    PlotGeometry,
    candidates,
    outline_of,
)
from glmviz.plots.labels.label import Label, Measure, lines_of, size_of
from glmviz.plots.labels.placement import FAINT, NOWHERE, Placer, beside, both_sides, nearest
from glmviz.plots.marks import Bars, Dots, Line, Mark, Symbols, as_columns

APART = 22  # pixels from other lines, at which a line cannot be mistaken for them
MAX_ANCHORS, MAX_POINTS = 14, 150
POINT_RADIUS = 4
KEY_ENTRY = 34  # pixels that an entry in the key takes, besides its text


def is_in_key(mark: Mark) -> bool:
    """Whether it is a named set of points or bars, which only a key can name."""
    return bool(mark.label) and isinstance(mark, Symbols | Bars)


def place_chart_labels(
    marks: Sequence[Mark], plot: PlotGeometry, measure: Measure, key_width: float
) -> tuple[list[Label], list[Mark]]:
    """The labels, and the marks that are left for a key, which has this much room."""
    # Faint lines, such as contours, are everywhere: a label lies over them.
    outlines = {mark: outline_of(mark, plot) for mark in marks if mark.label or mark.alpha > FAINT}
    strong = {mark: each.places for mark, each in outlines.items() if not _is_contour(mark)}
    lines = np.concatenate([NOWHERE, *strong.values()])
    placer = Placer(plot.area, _points(marks, plot), POINT_RADIUS * plot.scale)
    may_lie_on_lines = any(map(_is_not_avoided, marks))
    labels, unplaced = [], []
    # A dot has the least choice of place, and a contour the most.
    named = [mark for mark in marks if mark.label]
    for mark in sorted(named, key=lambda each: (not isinstance(each, Dots), _is_contour(each))):
        outline = outlines[mark]
        if not len(outline.places):  # it is out of sight, or it has no one place
            unplaced += [mark] * is_in_key(mark)
            continue
        text = lines_of(mark, measure, np.inf, is_brief=True)
        size = size_of(text)
        if isinstance(mark, Line) and not _is_contour(mark):
            others = [places for other, places in strong.items() if other is not mark]
            centres = _where_apart(outline, np.concatenate([NOWHERE, *others]), plot, size)
        else:
            centres = candidates(mark, outline, plot, size)
            centres = centres[: len(COMPASS)] if isinstance(mark, Dots) else centres
        # Over another line, a name could be that line's. The key is then the truer place for it.
        entry = size.real + KEY_ENTRY * plot.scale
        suits_key = not any(_has_same_swatch(mark, other) for other in named if other is not mark)
        may_cross = (
            not (isinstance(mark, Line) and suits_key) or _is_contour(mark) or entry > key_width
        )
        if placed := placer.place(centres, size, lines, may_cross):
            labels.append(Label(text, placed[0], has_background=placed[1] or may_lie_on_lines))
        elif suits_key:
            unplaced.append(mark)
            key_width -= entry
    return labels, unplaced


def leaves_alone(mark: Mark, labels: Sequence[Label], plot: PlotGeometry) -> bool:
    """Whether labels that were placed without this mark would be placed the same with it.

    A nameless dot only makes the places near it worse, so a best place far from it stays the best.
    """
    if mark.label or not isinstance(mark, Dots) or np.ndim(mark.x):
        return False
    (at,), reach = plot.pixels(mark.x, mark.y).tolist(), (mark.radius + APART + GAP) * plot.scale
    boxes = (label.box.inset(-reach) for label in labels)
    return not any(b.left < at.real < b.right and b.top < at.imag < b.bottom for b in boxes)


def _has_same_swatch(one: Mark, other: Mark) -> bool:
    """Whether a key could not tell the two apart."""
    if one.colour != other.colour or type(one) is not type(other):
        return False
    return all(getattr(one, name, None) == getattr(other, name, None) for name in ("dash", "ring"))


def _is_not_avoided(mark: Mark) -> bool:
    """Whether it is a faint line, or several lines, of which only the first has an outline."""
    return isinstance(mark, Line) and (mark.alpha <= FAINT or mark.y.size > len(mark.x))


def _is_contour(mark: Mark) -> bool:
    return mark.label_style.is_on_line


def _points(marks: Sequence[Mark], plot: PlotGeometry) -> Array:
    """Places on the marks that have no outline."""
    places = [NOWHERE]
    for mark in marks:
        if isinstance(mark, Symbols):
            stride = 1 + len(mark.x) // MAX_POINTS
            places.append(plot.pixels(mark.x[::stride], mark.y[::stride]))
        elif isinstance(mark, Bars):
            x, y, base = as_columns(mark.x, mark.y, mark.base)
            places += [plot.pixels(x, base + share * (y - base)) for share in (0.15, 0.5, 0.85)]
    return np.concatenate(places)


def _where_apart(line: Outline, others: Array, plot: PlotGeometry, size: complex) -> Array:
    """Centres beside a line, first where it is farthest from the others."""
    stride = -1 - len(line.places) // MAX_ANCHORS  # from its end
    places, normals = line.places[::stride], 1j * line.directions[::stride]
    places, normals, gap = places.repeat(2), both_sides(normals), GAP * plot.scale * 0.6
    centres = beside(places, normals, gap, size)
    if not len(others):
        return centres
    distances = nearest(places + 2 * gap * normals, others)
    clearance = np.minimum(distances // (4 * plot.scale), APART // 4)
    ordered: Array = centres[np.argsort(-clearance, kind="stable")]
    return ordered
