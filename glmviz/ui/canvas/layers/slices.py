"""Slices of p(y | x), standing sideways on the curve."""

import numpy as np

from glmviz.analysis.brevity import chance
from glmviz.analysis.slices import Slice, slices
from glmviz.ui.canvas.layers.layer import Layer, has_curve
from glmviz.ui.drawing.marks import Bars, Dots, Line, Mark, Region, Sticks, Text
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job

SLICES = switch("slices", "Slices", "The distribution of y at a few x, and at the cursor", False)
LENGTH = 0.2  # of half the view's width, at a slice's peak


class SlicesLayer(Layer):
    colour, is_named = "step", True

    def applies(self, now: Moment) -> bool:
        return has_curve(now)

    def options(self, now: Moment) -> list[Option]:
        return [SLICES]

    def places(self, now: Moment) -> tuple[float, ...]:
        centre, half = now.view.across
        return tuple(centre + half * share for share in (-0.75, -0.3, 0.15, 0.6))

    def request(self, now: Moment) -> Job | None:
        return Job(slices, now.snapshot.shown, self.places(now)) if now[SLICES] else None

    def draw(self, now: Moment, found: list[Slice] | None) -> list[Mark]:
        marks = [mark for each in found or [] for mark in self._standing(now, each)]
        if marks and self.is_named:
            marks[0].label = _name(now)
        return marks

    def _standing(self, now: Moment, found: Slice) -> list[Mark]:
        """Its body, then its outline, the upright that it stands on, and its mean."""
        (x, mean, y, density, is_discrete), colour = found, self.colour
        has_classes = now.model.has_classes
        out = LENGTH * now.view.across.half * density / (1.0 if has_classes else density.max())
        marks: list[Mark]
        if is_discrete:
            # Thick enough to show from behind the points, which stand on the same whole numbers.
            half = min(0.055 * now.view.up.half, 0.38)
            marks = [Bars(x + out / 2, y + half, out, y - half, colour=colour, alpha=0.45)]
            ends = y[0] - half, y[-1] + half
            if has_classes:
                marks += [
                    Text(x, at, chance(p), (-0.2, side), has_plate=True, colour=colour)
                    for at, p, side in zip((half, 1 - half), density, (1.05, -0.05), strict=True)
                ]
        else:
            ends = y[0], y[-1]
            shape = np.column_stack([np.r_[x, x + out, x], np.r_[y[0], y, y[-1]]])
            marks = [Region([shape], colour=colour, alpha=0.22), Line(x + out, y, colour=colour)]
        upright = Sticks(x, ends[0], x, ends[1], colour=colour, width=1.0)
        return [*marks, upright, Dots(x, mean, 3.5, colour=colour)]


def _name(now: Moment) -> str:
    return "p(y | x)" if now.model.has_classes else "p(y | x), scaled"


class CursorSliceLayer(SlicesLayer):
    follows_cursor = True
    colour, is_named = "ink", False

    def options(self, now: Moment) -> list[Option]:
        return []

    def places(self, now: Moment) -> tuple[float, ...]:
        return now.cursor[:1] if now.cursor else ()
