"""What lies in front of what. The camera is never below the floor, so higher is nearer."""

from collections.abc import Sequence

import numpy as np

from glmviz.analysis.three_d.height_field import HeightField
from glmviz.numerics.arrays import Array
from glmviz.plots.three_d.camera import Camera, Projection
from glmviz.plots.three_d.chart import Surface
from glmviz.plots.three_d.marks import Faces
from glmviz.plots.three_d.shading import shaded

SHARES = np.linspace(0, 1, 6)[:, None]  # of the line of sight, where a surface is looked for
CLEARANCE = 0.06  # by which a line is taken off the surface that it lies on


def is_hidden(places: Array, height_field: HeightField, camera: Camera) -> Array:
    """Whether the line from each place to the camera crosses the surface inside the cube."""
    sight = camera.line_of_sight()[:, None]
    reach = ((1 - np.sign(sight) * places) / np.maximum(np.abs(sight), 1e-9)).min(axis=0)
    shares = SHARES[[0, -1]] if height_field.is_plane else SHARES
    x, y, z = places[:, None] + sight[:, None] * (shares * np.maximum(reach, 0))
    is_above = z + 1e-9 >= height_field.height_at(x, y)
    is_above[0] |= z[0] == -1  # a surface that lies along the floor must not hide what is on it
    hidden: Array = (is_above != is_above[0]).any(axis=0)
    return hidden


def is_hidden_by(places: Array, surfaces: Sequence[Surface], camera: Camera) -> Array:
    hidden = np.zeros(places.shape[1], dtype=bool)
    for surface in surfaces:
        hidden |= is_hidden(places, surface.height_field, camera)
    return hidden


def visible_part(line: Array, surfaces: Sequence[Surface], camera: Camera) -> Array:
    """A line that lies on the surfaces, broken where one of them is in front of it."""
    if all(surface.height_field.is_flat for surface in surfaces):
        return line
    nearer = line + CLEARANCE * camera.line_of_sight()[:, None]
    return np.where(is_hidden_by(nearer, surfaces, camera), np.nan, line)


def faces_from_the_back(surfaces: Sequence[Surface], project: Projection) -> Faces:
    """The bands of all the surfaces, the lowest first."""
    faces, start = [], 0
    for surface in surfaces:
        for height, rings in surface.height_field.bands:
            moved = [slice(r.start + start, r.stop + start) for r in rings] if start else rings
            faces.append((height, shaded(surface, height, moved)))
        start += surface.height_field.corners.shape[1]
    x, y, _ = project(np.concatenate([each.height_field.corners for each in surfaces], axis=1))
    return Faces(x, y, [face for _, face in sorted(faces, key=lambda pair: pair[0]) if face.alpha])
