"""While the kernel view is open: how much each point counts in the prediction at the probe."""

from dataclasses import dataclass

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.places import value_on
from glmviz.analysis.probing.kernel import WeightedSum, kernel_probe, smoother, weighted_sum
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.layers.probe import probe_ring
from glmviz.plots.marks import EMPTY, PLAIN_LABEL, Mark, Marker, Rule, Text
from glmviz.plots.theme import SMALL
from glmviz.text import tr

FOR, AGAINST = "probe", "series2"  # the colours of k > 0 and k < 0. Blue would be lost in a band.
MAX_TRIANGLES = 250  # of more points, an even sample has them
MAX_HEIGHT, MIN_HEIGHT = 42.0, 5.0  # pixels; a lower triangle would be hidden by its point


@dataclass(eq=False)
class Triangles(Mark):
    """Triangles whose bases are centred on places. `heights` are in pixels."""

    x: Array
    y: Array
    heights: Array
    points_up: bool


def drawn_rows(count: int) -> slice:
    """Which of so many training points show their k."""
    return slice(0, count, 1 + (count - 1) // MAX_TRIANGLES if count else 1)


class KernelKeyLayer(Layer):
    """The triangles' entries in the key, which leaves out any mark that follows the cursor."""

    def applies(self, state: RenderState) -> bool:
        is_open = "kernel" in state.scene.look.views
        return is_open and state.model.is_quadratic and len(smoother(state.snapshot).fit.data) > 0

    def draw(self, state: RenderState, _: WeightedSum) -> list[Mark]:
        return [
            Triangles(EMPTY, EMPTY, EMPTY, up, colour=colour, label=label, label_style=PLAIN_LABEL)
            for up, colour, label in (
                (False, AGAINST, tr("counts negatively")),
                (True, FOR, tr("counts positively")),
            )
        ]


class KernelLayer(KernelKeyLayer):
    follows_cursor = True

    def request(self, state: RenderState) -> Job:
        return Job(weighted_sum, smoother(state.snapshot), kernel_probe(state.scene, state.cursor))

    def draw(self, state: RenderState, found: WeightedSum) -> list[Mark]:
        drawn = drawn_rows(len(found.k))
        rows, k = smoother(state.snapshot).rows[drawn], found.k[drawn]
        x, y = (each[rows] for each in positions(state.scene, state.fit))
        tallest = MAX_HEIGHT * min(30 / len(k), 1) ** 0.4  # so that they seldom bury each other
        # Each one's area is in proportion to |k|. A k that is nothing but rounding gets none.
        heights = tallest * np.sqrt(np.abs(k) / max(np.abs(k).max(), 1e-9))
        marks: list[Mark] = []
        for up, colour in (False, AGAINST), (True, FOR):
            own = (heights >= MIN_HEIGHT) & ((k > 0) == up)
            marks.append(Triangles(x[own], y[own], heights[own], up, colour=colour))
        return marks + _probe_marks(state, found.prediction)


def _probe_marks(state: RenderState, prediction: float) -> list[Mark]:
    """Where the prediction is made. A pinned probe draws itself."""
    scene, probe = state.scene, kernel_probe(state.scene, state.cursor)
    if state.cursor is None and scene.look.probe is not None:
        return []
    if state.model.has_two_inputs:
        return [Marker(probe.x, probe.y, "crosshair")]
    viewport = state.viewport
    at = value_on(scene.names.horizontal, probe.x, 2 * viewport.horizontal.half)
    anchor = -0.08 if probe.x <= viewport.horizontal.centre else 1.08, 1.3  # toward the middle
    name = Text(probe.x, viewport.bottom, tr("probe at {at}", at=at), anchor, SMALL, colour="probe")
    return [
        Rule(x=probe.x, colour="probe", width=1.5, dash="dot"),
        name,
        probe_ring(probe.x, prediction),
    ]
