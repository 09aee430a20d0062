"""The place on the canvas that a view reads: the cursor, the probe, or else the first point."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.notation.wording import coordinate
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene

HIT_RADIUS = 0.04  # of half the viewport's shorter side: about the size of a point


class Probe(NamedTuple):
    x: float
    y: float
    name: str  # to show: "cursor", "probe" or "first point"
    row: int | None = None  # the scene's point that it is known to be on

    def design(self, fit: Fit) -> Array:
        """φ there, as one row."""
        return fit.features.design(np.array([[self.x, self.y][: fit.model.inputs]]))


def probe_of(scene: Scene, cursor: tuple[float, float] | None) -> Probe | None:
    if cursor is not None:
        return Probe(*cursor, "cursor")
    if scene.look.probe is not None:
        return Probe(*scene.look.probe, "probe")
    if len(scene.points):
        return Probe(float(scene.points.x[0]), float(scene.points.y[0]), "first point", row=0)
    return None


def row_under(scene: Scene, probe: Probe, viewport: Rect) -> int | None:
    """The scene's row of the point under the probe, if there is one."""
    points, frame = scene.points, scene.frame
    if probe.row is not None or not len(points):
        return probe.row
    wide, high = viewport.horizontal.half, viewport.vertical.half
    if scene.model.has_two_inputs:  # the axes are then equal in frame units
        shorter = min(wide / frame.horizontal.half, high / frame.vertical.half)
        wide, high = shorter * frame.horizontal.half, shorter * frame.vertical.half
    squares = ((points.x - probe.x) / wide) ** 2 + ((points.y - probe.y) / high) ** 2
    row = len(points) - 1 - int(squares[::-1].argmin())  # of equals, the one on top
    return row if squares[row] <= HIT_RADIUS**2 else None


def place_in_words(scene: Scene, probe: Probe) -> str:
    """The probe's coordinates: "x = 0.31", or "(0.31, −0.52)" where both axes are inputs."""
    names, frame = scene.names, scene.frame
    x = coordinate(probe.x, names.horizontal, 2 * frame.horizontal.half)
    if not scene.model.has_two_inputs:
        return f"x = {x}"
    return f"({x}, {coordinate(probe.y, names.vertical, 2 * frame.vertical.half)})"
