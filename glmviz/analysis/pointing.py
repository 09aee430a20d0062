"""The place on the canvas that a view reads: the cursor, the probe, or else the first point."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.wording import coordinate
from glmviz.models.data import Array, Frame
from glmviz.models.fit import Fit
from glmviz.scene.scene import Scene

REACH = 0.04  # of half the view's shorter side: about the size of a point


class Spot(NamedTuple):
    x: float
    y: float
    name: str  # "cursor", "probe" or "first point"

    def design(self, fit: Fit) -> Array:
        """φ there, as one row."""
        return fit.features.design((np.array([self.x]), np.array([self.y]))[: fit.model.inputs])


def spot_of(scene: Scene, cursor: tuple[float, float] | None) -> Spot | None:
    if cursor is not None:
        return Spot(*cursor, "cursor")
    if scene.look.probe is not None:
        return Spot(*scene.look.probe, "probe")
    if len(scene.points):
        return Spot(float(scene.points.x[0]), float(scene.points.y[0]), "first point")
    return None


def row_under(scene: Scene, spot: Spot, view: Frame) -> int | None:
    """The point that the spot is on, if it is on one."""
    points, frame = scene.points, scene.frame
    if not len(points):
        return None
    if spot.name == "first point":
        return 0
    wide, high = view.across.half, view.up.half
    if scene.model.classifies:  # the axes are then equal in frame units
        shorter = min(wide / frame.across.half, high / frame.up.half)
        wide, high = shorter * frame.across.half, shorter * frame.up.half
    squares = ((points.x - spot.x) / wide) ** 2 + ((points.y - spot.y) / high) ** 2
    row = len(points) - 1 - int(squares[::-1].argmin())  # of equals, the one on top
    return row if squares[row] <= REACH**2 else None


def place_in_words(scene: Scene, spot: Spot) -> str:
    """Such as "x = 0.31", or "(0.31, −0.52)" where both axes are inputs."""
    names, frame = scene.names, scene.frame
    x = coordinate(spot.x, names.across, 2 * frame.across.half)
    if not scene.model.classifies:
        return f"x = {x}"
    return f"({x}, {coordinate(spot.y, names.up, 2 * frame.up.half)})"
