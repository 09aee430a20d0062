"""A regression's residuals: as lines to the curve, and as the squares that least squares adds."""

from dataclasses import dataclass

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.curves import residual_segments
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.layers.curve import RegressionLayer
from glmviz.plots.marks import Mark, Segments
from glmviz.scene import Slice

RESIDUALS = switch("residuals", "Residuals", "A line from each point to the curve", False)
_HELP = "Each residual as the side of a square: least squares makes their total area smallest"
SQUARES = switch("squares", "Squares", _HELP, False)
COLOUR = "wrong"
MAX_SQUARES = 100  # more would bury each other


class ResidualsLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        return [RESIDUALS]

    def request(self, state: RenderState) -> Job | None:
        shown = state.snapshot.shown
        return (
            Job(residual_segments, shown, state.viewport, state.slice) if state[RESIDUALS] else None
        )

    def draw(self, state: RenderState, ends: tuple[Array, Array, Array] | None) -> list[Mark]:
        if ends is None:
            return []
        x, low, high = ends
        width, label = 1.5 if len(x) <= 100 else 1.0, "residuals"
        return [Segments(x, low, x, high, colour=COLOUR, width=width, alpha=0.7, label=label)]


@dataclass(eq=False)
class Squares(Mark):
    """Squares in pixels, each with an upright side at `x` from `y` to `y_end`."""

    x: Array
    y: Array
    y_end: Array
    sides: Array  # 1 where the square lies to the right of that side, and −1 to its left

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"x": dx, "y": dy, "y_end": dy, "sides": 0}


def squares_of(fit: Fit, frame: Rect, slice_: Slice) -> tuple[Array, Array, Array, Array]:
    """The fields of `Squares`, for the points or an even sample of them."""
    count = len(fit.data)
    data = fit.data[np.linspace(0, count - 1, min(count, MAX_SQUARES)).round().astype(np.intp)]
    X, number = np.tile(data.X, (3, 1)), slice_.shown[0]
    X[:, number] += np.repeat([-0.02, 0, 0.02], len(data)) * frame.horizontal.half
    x, (before, fitted, after) = data.X[:, number], fit.mean(fit.features.design(X)).reshape(3, -1)
    # Each lies on the side where the curve moves away from it.
    return x, data.y, fitted, np.where((after > before) == (data.y > fitted), -1, 1)


class SquaresLayer(RegressionLayer):
    follows_zoom = False

    def applies(self, state: RenderState) -> bool:
        """Only where the loss is a sum of squares."""
        return super().applies(state) and state.model.is_linear_regression

    def options(self, state: RenderState) -> list[Option]:
        return [SQUARES]

    def request(self, state: RenderState) -> Job | None:
        is_shown = state[SQUARES] and len(state.fit.data)
        return Job(squares_of, state.fit, state.scene.frame, state.slice) if is_shown else None

    def draw(
        self, state: RenderState, fields: tuple[Array, Array, Array, Array] | None
    ) -> list[Mark]:
        if fields is None:
            return []
        shown, count = len(fields[0]), len(state.fit.data)
        label = "squared residuals" if shown == count else f"squares of {shown} of {count:,} points"
        return [Squares(*fields, colour=COLOUR, alpha=0.12 if shown <= 30 else 0.05, label=label)]
