"""The distribution p(y | x), drawn sideways at a few x and at the cursor."""

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.distributions import Distribution, distributions
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.layers.curve import RegressionLayer
from glmviz.plots.marks import Bars, Dots, Line, Mark, Region, Segments, Text
from glmviz.scene.slice import nearest_level
from glmviz.text import Notation, chance, tr, tr_noop

_HELP = tr_noop("The distribution of y at a few x, and at the cursor")
DISTRIBUTIONS = switch(
    "slices", tr_noop("Distributions"), _HELP, False
)  # scenes and lessons use this key
LENGTH = 0.2  # of half the viewport's width, at a distribution's peak


class DistributionsLayer(RegressionLayer):
    colour, is_named = "series2", True

    def options(self, state: RenderState) -> list[Option]:
        return [DISTRIBUTIONS]

    def places(self, state: RenderState) -> tuple[float, ...]:
        if levels := state.slice.levels[0]:
            return tuple(map(float, range(0, levels, 1 + levels // 9)))
        centre, half = state.viewport.horizontal
        return tuple(centre + half * share for share in (-0.75, -0.3, 0.15, 0.6))

    def request(self, state: RenderState) -> Job | None:
        if not (state[DISTRIBUTIONS] and (places := self.places(state))):
            return None
        return Job(
            distributions, state.snapshot.shown, state.slice, places, state.snapshot.new_weight
        )

    def draw(self, state: RenderState, result: list[Distribution] | None) -> list[Mark]:
        marks = [mark for each in result or [] for mark in self._marks(state, each)]
        if marks and self.is_named:
            baseline, target = marks[-2], state.letters.target
            baseline.label = Notation(tr("distribution of ${target}$", target=target))
        return marks

    def _marks(self, state: RenderState, each: Distribution) -> list[Mark]:
        """One distribution's marks: its area, its outline, its vertical baseline and its mean."""
        (x, mean, y, density, is_discrete), colour = each, self.colour
        is_classifier = state.model.is_classifier
        peak = 1.0 if is_classifier else density.max()
        length = LENGTH * state.viewport.horizontal.half * density / peak
        marks: list[Mark]
        if is_discrete:
            # Thick enough to show from behind the points, which stand on the same whole numbers.
            half = min(
                0.055 * state.viewport.vertical.half, 0.38 * (y[1] - y[0] if y[1:].size else 1)
            )
            marks = [Bars(x + length / 2, y + half, length, y - half, colour=colour, alpha=0.45)]
            ends = y[0] - half, y[-1] + half
            if is_classifier:
                marks += [
                    Text(x, at, chance(p), (-0.2, side), has_background=True, colour=colour)
                    for at, p, side in zip((half, 1 - half), density, (1.05, -0.05), strict=True)
                ]
        else:
            ends = y[0], y[-1]
            shape = np.column_stack([np.r_[x, x + length, x], np.r_[y[0], y, y[-1]]])
            marks = [
                Region([shape], colour=colour, alpha=0.16),
                Line(x + length, y, colour=colour, width=1.5),
            ]
        baseline = Segments(x, ends[0], x, ends[1], colour=colour, width=1.0)
        return [*marks, baseline, Dots(x, mean, 3.5, colour=colour)]


class CursorDistributionLayer(DistributionsLayer):
    follows_cursor = True
    colour, is_named = "foreground", False

    def options(self, state: RenderState) -> list[Option]:
        return []

    def places(self, state: RenderState) -> tuple[float, ...]:
        if state.cursor is None:
            return ()
        return (float(nearest_level(np.array(state.cursor[0]), state.slice.levels[0])),)
