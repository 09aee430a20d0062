"""Places all of a plot's labels. The result depends on the marks and the points alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.labels.candidates import NO_OUTLINE, PlotGeometry, candidates, outline_of
from glmviz.plots.labels.gutter import gutter_labels
from glmviz.plots.labels.label import Label, Measure, TextLine, lines_of, size_of
from glmviz.plots.labels.placement import FAINT, NOWHERE, Box, Placer
from glmviz.plots.marks import (
    Area,
    Arrow,
    ColourKey,
    Line,
    Mark,
    Marker,
    Segments,
    Shading,
)
from glmviz.plots.theme import BODY, SMALL

MAX_AVOIDED = 300  # points; of more, a sample shows where they are thick
MAX_STICKS = 30
POINT_RADIUS, INSET = 9, 8  # pixels
MAX_WIDTH = 220  # pixels, of a label inside the plot
NOTE_PADDING, MAX_NOTE_WIDTH = 24 + 10j, 760
MAX_NOTE_SHARE = 0.3  # of the plot's height; a note that needs more would hide the picture
_FIRST: dict[type[Mark], int] = {ColourKey: 0, Arrow: 0, Marker: 1, Area: 2}
# The edges come first. The rest are for curves that run along the top, over rows of points.
_NOTE_PLACES = np.array([0.5 + 1j, 0.5, 1j, 1 + 1j, 0, 1, 0.5 + 0.16j, 0.5 + 0.28j, 0.2j, 1 + 0.2j])


class LabelLayout(NamedTuple):
    labels: dict[Mark, Label]
    unplaced: list[Mark]  # for a key
    note: Label | None

    def looks_like(self, other: "LabelLayout") -> bool:
        mine, theirs = (
            [*each.labels.values(), each.note, *(mark.label for mark in each.unplaced)]
            for each in (self, other)
        )
        return mine == theirs


def place_labels(
    marks: Sequence[Mark],
    plot: PlotGeometry,
    measure: Measure,
    points: tuple[Array, Array] = (NOWHERE.real, NOWHERE.real),
    gutter: float = 0,
    is_small: bool = False,
    note: str = "",
    button: Box | None = None,
    taken: Sequence[Box] = (),
) -> LabelLayout:
    """Names each mark in the gutter, if it has this width, or else beside the mark.

    A plot that `is_small` leaves out the minor labels, and any text that would hide a point.
    No label lies on a box that is `taken`. The `note` is a sentence to lay over the plot, just
    above its `button` if it has one.
    """
    named = [mark for mark in marks if mark.label or mark.hint]
    named = [mark for mark in named if not (is_small and mark.label_style.is_minor)]
    # Those with the least choice of place go first.
    named.sort(key=lambda mark: (mark.label_style.is_minor, _FIRST.get(type(mark), len(_FIRST))))
    labels = gutter_labels(named, plot, gutter, measure) if gutter else {}
    outlines = {mark: outline_of(mark, plot) for mark in named if mark not in labels}
    rest = [m for m, own in outlines.items() if own is not NO_OUTLINE or isinstance(m, Area)]
    keyed = [mark for mark in outlines if mark not in rest and _has_key_entry(mark)]
    layout = LabelLayout(labels, keyed, None)
    if not (rest or note) or min(plot.area.width, plot.area.height) < 1:
        return layout

    stride = 1 + len(points[0]) // MAX_AVOIDED
    pixels = plot.pixels(points[0][::stride], points[1][::stride])
    placer = Placer(plot.area.inset(3), pixels, POINT_RADIUS * plot.scale)
    placer.taken += [*taken, *filter(None, [button])]
    others = (m for m in marks if m in labels or (m not in outlines and _is_avoided(m)))
    outlines |= {mark: outline_of(mark, plot) for mark in others}
    # An arrow is short, and what the picture is about, so it counts three times.
    arrows = [own.places for mark, own in outlines.items() if isinstance(mark, Arrow)] * 2
    sticks = [_along_sticks(mark, plot) for mark in marks if isinstance(mark, Segments)]
    lines = np.concatenate([NOWHERE, *(own.places for own in outlines.values()), *arrows, *sticks])
    if note:
        layout = layout._replace(
            note=_place_note(note, button, plot, measure, placer, lines, is_small)
        )
    width = min(MAX_WIDTH * plot.scale, plot.area.width / 2)
    needs_ground = any(map(_is_unavoidable, marks))
    for mark in rest:
        style, text = mark.label_style, lines_of(mark, measure, width, is_small)
        size, avoided = size_of(text), lines
        if style.is_on_line:
            avoided = np.concatenate(
                [NOWHERE, *(o.places for m, o in outlines.items() if m != mark)]
            )
        may_cover = not (is_small or style.is_minor)
        may_cross = not (style.is_on_line and style.is_minor)
        centres = candidates(mark, outlines[mark], plot, size)
        if len(centres) and (placed := placer.place(centres, size, avoided, may_cross, may_cover)):
            labels[mark] = Label(
                text, placed[0], has_background=placed[1] or style.is_on_line or needs_ground
            )
        elif _has_key_entry(mark) and (isinstance(mark, Area) or len(outlines[mark].places)):
            layout.unplaced.append(mark)
    # A short key leaves out its last entries, so the names of classes and curves go first.
    layout.unplaced.sort(key=lambda mark: not mark.label_style.is_bold)
    return layout


def _along_sticks(mark: Segments, plot: PlotGeometry) -> Array:
    """Places on each of a few segments, such as residuals. Among many, a label has a ground."""
    if not 1 < np.size(mark.x) <= MAX_STICKS:
        return NOWHERE
    starts, ends = plot.pixels(mark.x, mark.y), plot.pixels(mark.x_end, mark.y_end)
    places: Array = np.linspace(starts, ends, 12).ravel()
    return places


def _has_key_entry(mark: Mark) -> bool:
    return bool(mark.label) and mark.label_style.has_key_entry


def _is_avoided(mark: Mark) -> bool:
    """Whether labels keep off it even if it has none of its own."""
    if isinstance(mark, Line):
        return bool(mark.dash) or mark.alpha > FAINT
    return type(mark) in _FIRST


def _is_unavoidable(mark: Mark) -> bool:
    """Whether it is a shading, or so many lines that labels do not look for a way round them."""
    if isinstance(mark, Line):
        return mark.y.ndim == 2 and not mark.label
    if isinstance(mark, Segments):
        return np.ndim(mark.x) > 0 and bool(mark.label)
    return isinstance(mark, Shading)


def _place_note(
    note: str,
    button: Box | None,
    plot: PlotGeometry,
    measure: Measure,
    placer: Placer,
    lines: Array,
    is_small: bool,
) -> Label | None:
    """As wide as it may be; or narrower, if it then hides nothing."""
    inside, padding = plot.area.inset(INSET), NOTE_PADDING * plot.scale
    widest, places = min(inside.width, MAX_NOTE_WIDTH * plot.scale), _NOTE_PLACES
    if button:
        inside, places = inside._replace(height=button.top - 5 - inside.top), places[:1]
    font_size, may_cover = SMALL if is_small else BODY, not is_small or button is not None
    tries = [(share, False) for share in (1, 0.5, 0.28)] + [(1, True)]
    for share, may_hide in tries:
        width = share * widest - padding.real
        line = TextLine.measured(measure, width, note, "secondary", font_size, False)
        size = line.size + padding
        if size.imag > MAX_NOTE_SHARE * plot.area.height:
            continue
        centres = inside.at(places, size)
        if placed := placer.place(centres, size, lines[::4], may_hide, may_hide and may_cover):
            return Label((line,), placed[0])
    return None
