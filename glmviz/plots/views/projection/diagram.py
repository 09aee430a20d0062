"""The projection view's picture: the span as the floor, and the vectors on and above it."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import circle
from glmviz.analysis.three_d.projection import NEGLIGIBLE, Section
from glmviz.numerics.arrays import Array
from glmviz.plots.caching import cached_in_language
from glmviz.plots.layers.bases import basis_colour
from glmviz.plots.marks import Arrow, Dots, LabelStyle, Line, Mark, Region, Segments
from glmviz.plots.theme import TITLE
from glmviz.plots.three_d.camera import Camera
from glmviz.plots.views.projection.names import GAP, RESIDUAL, SPAN, Names, T, Y, column
from glmviz.text import Notation, maths, number, tr

LARGE, MEDIUM = LabelStyle(20), LabelStyle(TITLE + 1)
ORIGIN, GAP_IN_LINE, CIRCLE = np.zeros(3), np.full(3, np.nan), circle(72)
BELOW = 0.55  # the alpha of a vector under the floor
MARGIN = 1.15  # the floor's radius, over that of what lies on it
AXIS, CORNER = 0.65, 0.1  # a point's axis, over φ₀; and the right angle's mark, over the radius


class Picture(NamedTuple):
    section: Section
    names: Names
    axis_names: list[str]
    factors: list[float]  # by which each column is drawn longer, to suit the targets' units
    unit: float  # φ₀'s length as it is drawn, which does not change during a drag
    show: str

    def floor(self) -> tuple[Array, float]:
        """The centre and the radius of the part of S that is drawn. They change smoothly."""
        if self.show == "targets":
            return ORIGIN, self.unit
        section = self.section
        places = np.array([ORIGIN, section.y, section.y_ml, *(section.columns.T * self.factors).T])
        centre = (places.min(axis=0) + places.max(axis=0)) / 2
        reach = np.linalg.norm(places - centre, axis=1).max()
        return centre, MARGIN * max(reach, self.unit / 3)

    def marks(self, camera: Camera, is_large: bool = True) -> list[Mark]:
        section, pen = self.section, _Pen(camera.axes(height=1.0)[:2], *self.floor())
        dimensions = section.rank if len(section.axes) else min(section.rank, 2)
        marks = [] if self.show == "targets" else [*_span(dimensions, camera)]
        marks += self._axes(pen)
        if self.show == "targets":
            marks += [*self._coordinates(pen), self._target(pen)]
        elif self.show == "span":
            marks += [*self._columns(pen), *self._sum(pen), self._fitted(pen)]
        else:
            marks += [*self._columns(pen), *self._triangle(pen)]
        return marks if is_large else [*map(_with_smaller_name, marks)]

    def _axes(self, pen: "_Pen") -> list[Mark]:
        tips = self.unit * self.section.axes * (1.0 if self.show == "targets" else AXIS)
        style = MEDIUM._replace(colour="muted")
        is_main = self.show == "targets"
        colour, width = ("muted", 1.5) if is_main else ("disabled", 1.0)
        return [
            pen.arrow(-0.6 * tip * is_main, tip, name, colour, width, style)
            for tip, name in zip(tips, self.axis_names, strict=True)
        ]

    def _coordinates(self, pen: "_Pen") -> list[Mark]:
        """The edges of the box whose far corner is t, and each entry's value on its axis."""
        axes, t = self.section.axes, self.section.t
        entries = self.section.entries(t)
        steps = entries[:, None] * axes
        edges = [
            place
            for n, one in enumerate(steps)
            for k, other in enumerate(steps)
            if k != n
            for place in (one, one + other, *[t] * (k > n), GAP_IN_LINE)
        ]
        marks: list[Mark] = [pen.line([ORIGIN, GAP_IN_LINE, *edges], "disabled", 1.0, "dash")]
        for step, name, entry in zip(steps, self.axis_names, entries.tolist(), strict=True):
            label = maths(f"{name} = {number(entry)}")
            marks.append(Dots(*pen.at(step), 4.0, label=label, label_style=MEDIUM))
        return marks

    def _columns(self, pen: "_Pen") -> list[Mark]:
        marks: list[Mark] = []
        for j, (tip, factor) in enumerate(zip(self.section.columns, self.factors, strict=True)):
            name = column(j) if factor == 1 else rf"{number(factor)} \, {column(j)}"
            marks.append(pen.arrow(ORIGIN, factor * tip, name, basis_colour(j), 2.0, MEDIUM))
        return marks

    def _sum(self, pen: "_Pen") -> list[Mark]:
        """The parallelogram in which multiples of the first two columns add up to y."""
        columns, y = self.section.columns, self.section.y
        if self.section.rank != 2 or len(columns) != 2:
            return []
        weights = np.linalg.lstsq(columns.T, y)[0]
        return [pen.line([ORIGIN, weights[j] * columns[j], y], Y, 1.0, "dash") for j in range(2)]

    def _target(self, pen: "_Pen") -> Mark:
        return pen.arrow(ORIGIN, self.section.t, self.names.t + self.names.origin, T, 3.5)

    def _fitted(self, pen: "_Pen", name: str = "") -> Mark:
        return pen.arrow(ORIGIN, self.section.y, name or self.names.y + self.names.origin, Y, 3.5)

    def _triangle(self, pen: "_Pen") -> list[Mark]:
        section, names, tiny = self.section, self.names, NEGLIGIBLE * pen.radius
        t, y, foot = section.t, section.y, section.y_ml
        if math.dist(t, y) <= tiny:
            return [self._fitted(pen, f"{names.y}{names.origin} = {names.t}{names.origin}")]
        marks = pen.right_angle(foot, t, ORIGIN if section.is_projection else y)
        if not section.is_projection:
            marks += [pen.line([y, foot], GAP, 2.5), pen.line([foot, t], "secondary", 1.5, "dash")]
            label = maths(names.y_ml + names.origin)
            marks.append(
                Dots(*pen.at(foot), 4.0, colour="secondary", label=label, label_style=MEDIUM)
            )
        residual = pen.arrow(y, t, f"{names.t} - {names.y}", RESIDUAL, 3.0)
        # One that leans lies between two other lines, with no room beside it.
        residual.label_share = 0.55 if section.is_projection else 1.0
        target = self._target(pen)
        if section.rank == 2 and t[2] < 0:  # they are seen through the floor
            residual.alpha = target.alpha = BELOW
        return [*marks, residual, self._fitted(pen), target]


def _with_smaller_name(mark: Mark) -> Mark:
    style = mark.label_style
    return replace(mark, label_style=style._replace(size=0.8 * style.size)) if mark.label else mark


class _Pen(NamedTuple):
    """Makes marks on the screen's plane from places in the section."""

    matrix: Array
    centre: Array
    radius: float

    def flat(self, places: Array | list[Array]) -> Array:
        """Each row's (x, y)."""
        flat: Array = (np.asarray(places) - self.centre) @ self.matrix.T / self.radius
        return flat

    def at(self, place: Array) -> tuple[float, float]:
        x, y = self.flat(place).tolist()
        return x, y

    def arrow(
        self,
        tail: Array,
        tip: Array,
        latex: str,
        colour: str,
        width: float,
        style: LabelStyle = LARGE,
    ) -> Arrow:
        ends = self.at(tail), self.at(tip)
        return Arrow(*ends, colour=colour, width=width, label=maths(latex), label_style=style)

    def line(self, places: list[Array], colour: str, width: float, dash: str = "") -> Line:
        return Line(*self.flat(places).T, colour=colour, width=width, dash=dash)

    def right_angle(self, corner: Array, *ends: Array) -> list[Mark]:
        """Its mark, which shrinks with the shorter side."""
        lengths = [math.dist(end, corner) for end in ends]
        size = min(CORNER * self.radius, 0.45 * min(lengths))
        if size <= NEGLIGIBLE * self.radius:
            return []
        one, other = ((end - corner) * size / own for end, own in zip(ends, lengths, strict=True))
        square = [corner + one, corner + one + other, corner + other]
        inside = Region([self.flat([corner, *square])], colour=RESIDUAL, alpha=0.18)
        return [inside, self.line(square, RESIDUAL, 1.5)]


@cached_in_language
def _span(dimensions: int, camera: Camera) -> tuple[Mark, ...]:
    """A line, a disc of the floor with a grid, or a ball. Its radius is 1."""
    matrix, name = camera.axes(height=1.0)[:2, :2], Notation(tr("span ${span}$", span=SPAN))
    edge = partial(Line, colour="inner_band", label=name, label_style=MEDIUM._replace(colour=Y))
    if dimensions == 1:
        return (edge(*matrix @ np.array([[-1.0, 1.0], [0.0, 0.0]]), width=9.0),)
    if dimensions == 3:
        equator = Line(*matrix @ CIRCLE.T, colour="inner_band", width=1.0, alpha=0.7)
        return Region([CIRCLE], colour="outer_band"), equator, edge(*CIRCLE.T, width=1.0)
    at, rim = np.linspace(-0.8, 0.8, 9), CIRCLE @ matrix.T
    chords = np.array([at, np.sqrt(1 - at**2)])
    starts = np.hstack([chords, chords[::-1]])
    ends = np.hstack([chords * [[1], [-1]], chords[::-1] * [[-1], [1]]])
    grid = Segments(*matrix @ starts, *matrix @ ends, colour="inner_band", width=0.8, alpha=0.7)
    # Only the near edge is named: the vectors rise over the far one, and could take its name.
    near = np.where(rim[:, 1:] <= 0.6 * rim[:, 1].min(), rim, np.nan)
    whole = Line(*rim.T, colour="inner_band", width=1.0)
    return Region([rim], colour="outer_band"), grid, whole, edge(*near.T, width=1.0)
