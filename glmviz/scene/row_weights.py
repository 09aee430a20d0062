"""Edits to the points' error bars, trials or exposure."""

import numpy as np

from glmviz.errors import InputError
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene, edits
from glmviz.scene.columns import response_values
from glmviz.scene.points import check_size
from glmviz.scene.scene import Weighting
from glmviz.tables.weighting import suitable_models
from glmviz.text import tr

FIRST_BAR = 0.15  # of half the response's frame
SMALLEST = 1e-100


def can_have_error_bars(scene: Scene) -> bool:
    is_suited = scene.role in (None, "sd") and scene.model.kind in suitable_models("sd")
    return is_suited and (len(scene.points) > 0 or scene.role == "sd")


def add_error_bars(scene: Scene) -> Scene:
    """Give every point the same error bar. The points are then no longer a generator's."""
    if scene.role == "sd":
        return scene
    if not can_have_error_bars(scene):
        raise InputError(tr("Error bars need some points, and linear regression."))
    points, sd = scene.points, float(f"{FIRST_BAR * scene.response_column.scale.half:.1g}")
    check_size(len(points), points.width + 1)
    points = points.replace(weight=np.full(len(points), sd))
    return scene.replace(points=points, weighting=Weighting("sd"), source=None)


def remove_error_bars(scene: Scene) -> Scene:
    if scene.role != "sd":
        return scene
    return scene.replace(points=scene.points.replace(weight=None), weighting=None)


def scale_weights(scene: Scene, rows: Array, factor: float) -> Scene:
    """Multiply these points' weights. Trials stay whole, and so do the counts out of them."""
    assert scene.points.weight is not None
    old = scene.points.weight[rows]
    new = np.maximum(old * factor, SMALLEST)
    if scene.role == "trials":  # away from the old number, so that a small step is still a step
        new = np.maximum((np.ceil if factor > 1 else np.floor)(new), 1)
    scene = edits.set_weight(scene, rows, new)
    return edits.set_response(
        scene, rows, edits.possible_response(scene, response_values(scene)[rows], new)
    )


def shift_responses(scene: Scene, rows: Array, amount: float | Array) -> Scene:
    """Add to these points' responses. A count, or a share of trials, takes its nearest value."""
    weight = None if scene.points.weight is None else scene.points.weight[rows]
    wanted = response_values(scene)[rows] + amount
    return edits.set_response(scene, rows, edits.possible_response(scene, wanted, weight))
