"""Where each kind of mark may be named: its outline in pixels, and the centres to try."""

from functools import singledispatch
from typing import NamedTuple

import numpy as np

from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots import marks
from glmviz.plots.labels.placement import NOWHERE, Box, along, beside, both_sides

GAP = 6  # pixels between a mark and its label
MAX_ANCHORS = 20  # on a line
COMPASS = np.exp(1j * np.radians([0, 180, -45, 45, -135, 135, -90, 90]))
_DOT_GAPS = GAP * np.array([[1], [3], [6]])
_ACROSS = (0, 1, 0.5, 0.25, 0.75, 0.12, 0.88, 0.38, 0.62)
# Shares of the plot area, best first: its corners, then its top and bottom, then the rest.
_LATTICE = np.array(
    [0, 1, 1j, 1 + 1j]
    + [complex(x, y) for y in (0, 1, 0.5, 0.25, 0.75, 0.37, 0.63, 0.12, 0.88) for x in _ACROSS]
)


class PlotGeometry(NamedTuple):
    """A plot area, the part of the plane that it shows, and the theme's scale."""

    area: Box
    viewport: Rect
    scale: float

    def pixels(self, x: Array | float, y: Array | float) -> Array:
        area, view = self.area, self.viewport
        pixels = np.empty(np.broadcast(x, y).shape or 1, complex)
        pixels.real = (x - view.left) * (area.width / (view.right - view.left)) + area.left
        pixels.imag = (view.top - y) * (area.height / (view.top - view.bottom)) + area.top
        return pixels


class Outline(NamedTuple):
    """Places on a mark, in pixels, and its direction at each."""

    places: Array = NOWHERE
    directions: Array = NOWHERE


NO_OUTLINE = Outline()  # of a mark that has no one place; one that is out of view has an empty one


@singledispatch
def outline_of(mark: marks.Mark, plot: PlotGeometry) -> Outline:
    """What other labels keep off. A mark with none is named in the key."""
    return NO_OUTLINE


@outline_of.register
def _line_outline(line: marks.Line, plot: PlotGeometry) -> Outline:
    return Outline(*along(plot.pixels(line.x, np.atleast_2d(line.y)[0]), plot.area))


@outline_of.register
def _band_outline(band: marks.Band, plot: PlotGeometry) -> Outline:
    return Outline(*along(plot.pixels(band.x, band.high), plot.area))


@outline_of.register
def _rule_outline(rule: marks.Rule, plot: PlotGeometry) -> Outline:
    view = plot.viewport
    x = np.array([view.left, view.right] if rule.x is None else [rule.x] * 2)
    y = np.array([view.bottom, view.top] if rule.y is None else [rule.y] * 2)
    return Outline(*along(plot.pixels(x, y), plot.area))


@outline_of.register
def _segments_outline(mark: marks.Segments, plot: PlotGeometry) -> Outline:
    if np.ndim(mark.x):  # no one of them stands for all
        return NO_OUTLINE
    return Outline(*along(plot.pixels(*mark.extent()), plot.area))


@outline_of.register
def _arrow_outline(arrow: marks.Arrow, plot: PlotGeometry) -> Outline:
    return Outline(*along(plot.pixels(*np.array(arrow.extent())), plot.area))


@outline_of.register(marks.Dots)
@outline_of.register(marks.Marker)
def _dot_outline(dot: marks.Dots | marks.Marker, plot: PlotGeometry) -> Outline:
    if np.ndim(dot.x):
        return NO_OUTLINE
    places = plot.pixels(dot.x, dot.y) + dot.radius * plot.scale * COMPASS
    shown = plot.area.holds(places)
    return Outline(places[shown], 1j * COMPASS[shown])


@singledispatch
def candidates(mark: marks.Mark, outline: Outline, plot: PlotGeometry, size: complex) -> Array:
    """The centres at which to try a label of this size, best first.

    A line is named toward its upper right end, which is where it leaves the plot.
    """
    order = (outline.places.imag - outline.places.real).argsort()
    return _on_either_side(mark, outline, order, plot, size)


def _on_either_side(
    mark: marks.Mark, outline: Outline, order: Array, plot: PlotGeometry, size: complex
) -> Array:
    order = order[:: 1 + len(order) // MAX_ANCHORS]
    places, normals = outline.places[order], 1j * outline.directions[order]
    if mark.label_style.is_on_line:
        return places
    return beside(places.repeat(2), both_sides(normals), GAP * plot.scale, size)


@candidates.register
def _rule_candidates(
    rule: marks.Rule, outline: Outline, plot: PlotGeometry, size: complex
) -> Array:
    """From the axis that it is read on."""
    return _on_either_side(rule, outline, np.arange(2, len(outline.places)), plot, size)


@candidates.register(marks.Dots)
@candidates.register(marks.Marker)
def _dot_candidates(dot: marks.Mark, outline: Outline, plot: PlotGeometry, size: complex) -> Array:
    return beside(outline.places, -1j * outline.directions, _DOT_GAPS * plot.scale, size).ravel()


@candidates.register
def _arrow_candidates(
    arrow: marks.Arrow, outline: Outline, plot: PlotGeometry, size: complex
) -> Array:
    tail, tip = plot.pixels(*np.array(arrow.extent())).tolist()
    forward = (tip - tail) / abs(tip - tail) if tip != tail else 1
    gap, share = (GAP + arrow.width + arrow.gap) * plot.scale, arrow.label_share
    if share < 1:  # farther off, it could be taken for the name of another arrow
        anchors = tail + (share + np.array([0, -0.2, 0.2, -0.4]).repeat(2)) * (tip - tail)
        return beside(anchors, forward * np.tile([1j, -1j], 4), gap, size)
    first = [beside(tip, forward * COMPASS, n * gap, size) for n in (1, 2)]
    order = np.arange(len(outline.places))[-3::-1]  # along the shaft, clear of the head
    return np.concatenate([*first, _on_either_side(arrow, outline, order, plot, size)])


@candidates.register
def _area_candidates(area: marks.Area, _: Outline, plot: PlotGeometry, size: complex) -> Array:
    """Those that lie wholly inside it."""
    box, (rows, columns) = plot.area, area.is_inside.shape
    centres = box.inset(min(16 * plot.scale, box.height / 20)).at(_LATTICE, size)
    half = size / 2 + GAP * (1 + 1j)
    corners = centres + np.array([[0], [half], [-half], [half.conjugate()], [-half.conjugate()]])
    row = ((box.bottom - corners.imag) * (rows / box.height)).astype(int).clip(0, rows - 1)
    column = ((corners.real - box.left) * (columns / box.width)).astype(int).clip(0, columns - 1)
    inside: Array = centres[area.is_inside[row, column].all(axis=0)]
    return inside
