"""The parallel projection of the cube [−1, 1]³ onto the screen."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.labels.placement import Box

HEIGHT = 0.75  # of the box as it is drawn, over its width
MAX_STRETCH = 1.9, 1.35  # by which it is made wider, or taller, to fill its room


class Camera(NamedTuple):
    """In degrees. At an azimuth of 0, x runs to the right and y away; at 90 up, it looks down."""

    azimuth: float = 35.0
    elevation: float = 25.0

    def turned(self, right: float, down: float, lowest: float = 0.0) -> "Camera":
        """After the box's near side is pulled so many degrees."""
        return Camera((self.azimuth + right) % 360, min(max(self.elevation + down, lowest), 90.0))

    def axes(self, height: float = HEIGHT) -> Array:
        """The rows that give how far right, how far up and how near a place in the cube is.

        At a `height` of 1 they are a rotation.
        """
        azimuth, elevation = math.radians(self.azimuth), math.radians(self.elevation)
        sin, cos = math.sin(azimuth), math.cos(azimuth)
        rise, run = math.sin(elevation), math.cos(elevation)
        right, up = (cos, -sin, 0.0), (sin * rise, cos * rise, height * run)
        return np.array([right, up, (-sin * run, -cos * run, height * rise)])

    def line_of_sight(self) -> Array:
        """The direction in the cube along which a place comes nearer, and stays on its pixel."""
        direction: Array = self.axes()[2] / (1, 1, HEIGHT**2)
        return direction


class Projection:
    """From the cube to pixels. The box stays inside `room` at one size, whatever the azimuth."""

    def __init__(self, camera: Camera, room: Box) -> None:
        self.camera, axes = camera, camera.axes()
        height = math.sqrt(2) * math.hypot(*axes[1, :2]) + axes[1, 2]
        wide, tall = max(room.width, 1) / math.sqrt(8), max(room.height, 1) / (2 * height)
        wide, tall = min(wide, MAX_STRETCH[0] * tall), min(tall, MAX_STRETCH[1] * wide)
        self.size = math.sqrt(wide * tall)  # pixels to a unit, roughly
        self._matrix = axes * [[wide], [-tall], [1.0]]
        self._centre = np.array([[room.left + room.width / 2], [room.top + room.height / 2], [0]])

    def __call__(self, places: Array) -> Array:
        """The rows x and y, in pixels, and nearness; for a column (x, y, z) for each place."""
        projected: Array = self._matrix @ places + self._centre
        return projected


def camera_along(normal: Array) -> Camera:
    """A camera that sees a plane nearly edge on, so that its two sides are apart on the screen."""
    azimuths, elevations = np.meshgrid(np.arange(0, 360, 5.0), np.arange(6, 31, 4.0))
    turn, rise = np.radians(azimuths), np.radians(elevations)
    x, y, z = np.nan_to_num(normal / (1, 1, HEIGHT) / np.linalg.norm(normal / (1, 1, HEIGHT)))
    tilt = np.degrees(z * np.sin(rise) - (x * np.sin(turn) + y * np.cos(turn)) * np.cos(rise))
    usual = Camera()
    cost = np.abs(np.abs(tilt) - 7) + 0.15 * np.abs(elevations - usual.elevation)
    cost += 0.02 * np.abs((azimuths - usual.azimuth + 180) % 360 - 180)
    cost += 0.4 * np.maximum(np.abs(azimuths % 90 - 45) - 25, 0)  # an axis would be seen end on
    best = cost.argmin()
    return Camera(float(azimuths.flat[best]), float(elevations.flat[best]))
