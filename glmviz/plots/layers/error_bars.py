"""The points' error bars."""

from dataclasses import dataclass

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.drawn_points import fades, positions
from glmviz.plots.marks import FADES, LineMark, Mark
from glmviz.scene import Scene
from glmviz.text import tr

MAX_CAPPED = 200  # points whose bars have caps to drag them by
MAX_BARS = 1000  # more would bury each other, so an even sample is drawn


@dataclass(eq=False)
class ErrorBars(LineMark):
    """Upright lines from y − sd to y + sd."""

    x: Array
    y: Array
    sd: Array
    cap: float = 0.0  # pixels to either side

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"x": dx, "y": dy, "sd": dy}


def has_error_bars(scene: Scene) -> bool:
    return scene.role == "sd" and not scene.model.has_two_inputs


class ErrorBarsLayer(Layer):
    follows_zoom = False

    def applies(self, state: RenderState) -> bool:
        return has_error_bars(state.scene) and len(state.scene.points) > 0

    def draw(self, state: RenderState, _: None) -> list[Mark]:
        scene = state.scene
        count, sd, (x, y) = len(scene.points), scene.points.weight, positions(scene, state.fit)
        assert sd is not None
        rows = np.arange(0, count, -(-count // MAX_BARS))
        is_few, fade = count <= MAX_CAPPED, fades(scene)
        fade = np.zeros(len(rows), int) if fade is None else fade[rows]
        marks: list[Mark] = []
        for level in np.bincount(fade).nonzero()[0].tolist():  # each fades with its point
            own, alpha = rows[fade == level], (0.9 if is_few else 0.35) * (1 - 0.9 * level / FADES)
            marks.append(
                ErrorBars(
                    x[own],
                    y[own],
                    sd[own],
                    4.0 * is_few,
                    colour="secondary",
                    width=1.0,
                    alpha=alpha,
                )
            )
        is_whole = len(rows) == count
        marks[0].label = (
            tr("error bars")
            if is_whole
            else tr("error bars of {count:,} of the points", count=len(rows))
        )
        return marks
