"""Where the points are drawn, and how faintly, on a canvas that is a slice of many inputs.

The painter, the tools and the layers all ask here, so that they agree.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from glmviz.analysis.data_space.placement import Placement
from glmviz.fitting import Fit
from glmviz.numerics.arrays import Array
from glmviz.plots.class_rows import class_rows
from glmviz.plots.drawing import switch
from glmviz.plots.marks import FADES
from glmviz.scene import Column, Points, Scene
from glmviz.scene.columns import matrix_of
from glmviz.text import tr_noop

_HELP = tr_noop(
    "Move each point onto the slice, with its residual: take out the other inputs' effects"
)
PARTIAL = switch("partial-residuals", tr_noop("Partial residuals"), _HELP, False)
REACH = 0.45  # the distance, in frame units, at which a point has lost two thirds of its colour

Outcome = TypeVar("Outcome")


def _remembering_last(function: Callable[..., Outcome]) -> Callable[..., Outcome]:
    """Skip a call that repeats the last one. Arrays count as equal only if they are shared."""
    last: list[tuple[tuple[Any, ...], Outcome]] = []

    def is_same(one: Any, other: Any) -> bool:
        return one is other or (not isinstance(one, np.ndarray | Points) and one == other)

    @wraps(function)
    def remembering(*arguments: Any) -> Outcome:
        for known, outcome in last[:]:
            if all(map(is_same, known, arguments)):
                return outcome
        last[:] = [(arguments, outcome := function(*arguments))]
        return outcome

    return remembering


def can_show_partial(scene: Scene) -> bool:
    """Whether a regression's curve leaves out an input, other than the one that colours."""
    model = scene.model
    is_curve = not (model.has_two_inputs or model.is_classifier)
    return is_curve and len(scene.others) > (scene.colour_by is not None)


def shows_partial(scene: Scene) -> bool:
    return can_show_partial(scene) and bool(PARTIAL.value_in(scene))


def placement_of(scene: Scene) -> Placement:
    return Placement(scene.slice, scene.frame, scene.colour_by, shows_partial(scene))


def positions(scene: Scene, fit: Fit | None) -> tuple[Array, Array]:
    """Where each of the scene's points is drawn. `fit` may be a little older than the scene."""
    if rows := class_rows(scene):
        return _in_rows(scene.points, placement_of(scene), len(rows.names))
    if scene.is_plain:
        return scene.points.x, scene.points.y
    placement = placement_of(scene)
    is_usable = fit is not None and len(fit.data) and fit.problem.frame == scene.frame_for()
    return placed(scene.points, placement, fit if placement.is_partial and is_usable else None)


@_remembering_last
@np.errstate(all="ignore")
def placed(points: Points, placement: Placement, fit: Fit | None) -> tuple[Array, Array]:
    """The points' positions: as partial residuals, if a fit is given."""
    y = points.y
    if fit is not None:
        y = placement.partial_residuals(fit, matrix_of(points, placement.slice.shown), y)
    return placement.spread(points.x, y)


@_remembering_last
@np.errstate(all="ignore")
def _in_rows(points: Points, placement: Placement, classes: int) -> tuple[Array, Array]:
    y = np.floor(np.clip(points.y + 0.5, 0, classes - 1))  # as `class_numbers` rounds
    return placement.spread_in_rows(points.x, y)


def fades(scene: Scene) -> Array | None:
    """How faint each point is, from 0 on the slice to FADES − 1. None if no point can be off it."""
    if shows_partial(scene):
        return None
    values = scene.slice.values
    held = [(k, values[n]) for k, n in enumerate(scene.hidden) if n != scene.colour_by]
    return _fades(scene.points.others, scene.others, held) if held else None


@_remembering_last
@np.errstate(all="ignore")
def _fades(others: Array, columns: tuple[Column, ...], held: list[tuple[int, float]]) -> Array:
    """The distance is a root mean square, so that ten inputs do not put every point out of reach.

    Another level of a category counts as half the frame.
    """
    squares = np.zeros(len(others), np.float32)
    numeric = sum(not columns[k].axis.levels for k, _ in held)
    for k, value in held:
        if columns[k].axis.levels:
            squares += others[:, k] != value
        else:
            squares += np.square((others[:, k] - value) / (columns[k].scale.half * numeric**0.5))
    fade: Array = np.rint((FADES - 1) * -np.expm1(-squares / REACH**2)).astype(np.uint16)
    return fade
