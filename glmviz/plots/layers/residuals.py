"""A regression's residuals: as lines to the curve, and as the squares that least squares adds."""

from dataclasses import dataclass

import numpy as np

from glmviz.analysis import Job, Result
from glmviz.analysis.data_space.placement import Placement
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.drawn_points import placed, placement_of, shows_partial
from glmviz.plots.layers.curve import RegressionLayer
from glmviz.plots.marks import Mark, Segments
from glmviz.scene import Points
from glmviz.text import tr, tr_noop

RESIDUALS = switch(
    "residuals", tr_noop("Residuals"), tr_noop("A line from each point to the curve"), False
)
_HELP = tr_noop(
    "Each residual as the side of a square: least squares makes their total area smallest"
)
SQUARES = switch("squares", tr_noop("Squares"), _HELP, False)
COLOUR = "wrong"
MAX_SQUARES = 100  # more would bury each other
COLUMNS = 2000  # of pixels, in a large canvas


def _residual_inputs(state: RenderState) -> tuple[Result, Points, Placement]:
    return state.snapshot.shown, state.scene.points, placement_of(state.scene)


def _end_on_curve(state: RenderState) -> bool:
    scene = state.scene
    return len(scene.others) == (scene.colour_by is not None) or shows_partial(scene)


def residuals(result: Result, points: Points, placement: Placement) -> tuple[Array, Array, Array]:
    """Each training point's x and y as it is drawn, and the other end of its residual."""
    fit, rows = result.fit, result.rows
    x, y = placed(points, placement, fit if placement.is_partial and len(fit.data) else None)
    if placement.is_partial:
        return x[rows], y[rows], placement.curve_at(fit, fit.data.X)
    return x[rows], fit.data.y, result.train.fitted


def residual_segments(
    result: Result, points: Points, placement: Placement, viewport: Rect
) -> tuple[Array, Array, Array]:
    """Each residual's x and two ends. Of many points, those in one pixel column are merged."""
    x, y, fitted = residuals(result, points, placement)
    if len(x) <= COLUMNS:
        return x, y, fitted
    visible = (x >= viewport.left) & (x <= viewport.right)
    per_unit = (COLUMNS - 1) / (viewport.right - viewport.left)
    column = np.rint((x[visible] - viewport.left) * per_unit).astype(int)
    low, high = np.full(COLUMNS, np.nan), np.full(COLUMNS, np.nan)
    np.fmin.at(low, column, np.minimum(y, fitted)[visible])
    np.fmax.at(high, column, np.maximum(y, fitted)[visible])
    return np.linspace(viewport.left, viewport.right, COLUMNS), low, high


class ResidualsLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        return [RESIDUALS]

    def request(self, state: RenderState) -> Job | None:
        if not state[RESIDUALS]:
            return None
        return Job(residual_segments, *_residual_inputs(state), state.viewport)

    def draw(self, state: RenderState, ends: tuple[Array, Array, Array] | None) -> list[Mark]:
        if ends is None:
            return []
        x, low, high = ends
        width, label = 1.5 if len(x) <= 100 else 1.0, tr("residuals")
        if not _end_on_curve(state):
            label = tr("residuals, each to its own fit")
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


def squares_of(
    result: Result, points: Points, placement: Placement
) -> tuple[Array, Array, Array, Array]:
    """The fields of `Squares`, for the points or an even sample of them."""
    fit, count = result.fit, len(result.fit.data)
    sample = np.linspace(0, count - 1, min(count, MAX_SQUARES)).round().astype(np.intp)
    x, y, fitted = (each[sample] for each in residuals(result, points, placement))
    X, step = np.tile(fit.data.X[sample], (2, 1)), 0.02 * placement.frame.horizontal.half
    X[:, placement.slice.shown[0]] += np.repeat([-step, step], len(sample))
    before, after = placement.curve_at(fit, X).reshape(2, -1)
    # Each lies on the side where the curve moves away from it.
    return x, y, fitted, np.where((after > before) == (y > fitted), -1, 1)


class SquaresLayer(RegressionLayer):
    follows_zoom = False

    def applies(self, state: RenderState) -> bool:
        """Only where the loss is a sum of squares."""
        return super().applies(state) and state.model.is_linear_regression

    def options(self, state: RenderState) -> list[Option]:
        return [SQUARES]

    def request(self, state: RenderState) -> Job | None:
        is_shown = state[SQUARES] and len(state.fit.data)
        return Job(squares_of, *_residual_inputs(state)) if is_shown else None

    def draw(
        self, state: RenderState, fields: tuple[Array, Array, Array, Array] | None
    ) -> list[Mark]:
        if fields is None:
            return []
        shown, count = len(fields[0]), len(state.fit.data)
        label = (
            tr("squared residuals")
            if shown == count
            else tr("squares of {shown} of {count:,} points", shown=shown, count=count)
        )
        return [Squares(*fields, colour=COLOUR, alpha=0.12 if shown <= 30 else 0.05, label=label)]
