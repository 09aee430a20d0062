"""Slices of p(y | x), standing sideways on the curve."""

import numpy as np

from glmviz.analysis.slices import Slice, slices
from glmviz.ui.canvas.layers.layer import Layer, has_curve
from glmviz.ui.drawing.marks import Line, Mark, Region, Sticks
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job

SLICES = switch("slices", "Slices", "The distribution of y at a few x, and at the cursor", False)


class SlicesLayer(Layer):
    colour, label = "step", "p(y | x), scaled"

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
        marks: list[Mark] = []
        for x, y, density, is_discrete in found or []:
            tallest = 1.0 if now.model.has_classes else density.max()
            out = x + 0.2 * now.view.across.half * density / tallest
            colour, label = self.colour, "" if marks else self.label
            marks.append(Sticks(x, y[0], x, y[-1], colour=colour, width=1.0))
            if is_discrete:
                width = 6.0 if len(y) * 15 < 60 else 3.0
                marks.append(Sticks(x, y, out, y, colour=colour, width=width, label=label))
            else:
                shape = np.column_stack([np.r_[x, out, x], np.r_[y[0], y, y[-1]]])
                marks.append(Region([shape], colour=colour, alpha=0.22, label=label))
                marks.append(Line(out, y, colour=colour))
        return marks


class CursorSliceLayer(SlicesLayer):
    follows_cursor = True
    colour, label = "ink", ""

    def options(self, now: Moment) -> list[Option]:
        return []

    def places(self, now: Moment) -> tuple[float, ...]:
        return now.cursor[:1] if now.cursor else ()
