"""The place that a view reads (the cursor, the probe or the first point), and the scores there."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.data_space.placement import Placement
from glmviz.analysis.data_space.places import value_on
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene
from glmviz.scene.columns import class_numbers, input_values

HIT_RADIUS = 0.04  # of half the viewport's shorter side: about the size of a point
LARGE_SCORE = 9.0  # past this, exp is too long to read, and later too large to hold


class Probe(NamedTuple):
    x: float
    y: float
    name: str  # "cursor", "probe" or "first point"
    row: int | None = None  # the scene's point that it is known to be on
    inputs: tuple[float, ...] = ()  # all the model's, unless they are just its coordinates

    def place(self, fit: Fit) -> Array:
        """The model's inputs there, as one row."""
        return np.array([self.inputs or (self.x, self.y)[: fit.model.inputs]])

    def design(self, fit: Fit) -> Array:
        """φ there, as one row."""
        return fit.features.design(self.place(fit))


def probe_of(scene: Scene, cursor: tuple[float, float] | None) -> Probe | None:
    for place, name in (cursor, "cursor"), (scene.look.probe, "probe"):
        if place is not None:
            inputs = () if scene.is_plain else scene.slice.inputs(np.array([place]))[0].tolist()
            return Probe(*place, name, inputs=tuple(inputs))
    return _on_point(scene, 0, "first point")._replace(row=0) if len(scene.points) else None


def _on_point(scene: Scene, row: int, name: str) -> Probe:
    """A probe with this point's own inputs, which may lie off the slice."""
    inputs = () if scene.is_plain else tuple(float(each[row]) for each in input_values(scene))
    return Probe(float(scene.points.x[row]), float(scene.points.y[row]), name, inputs=inputs)


def _row_under(scene: Scene, probe: Probe, viewport: Rect) -> int | None:
    """The scene's row of the point under the probe, if there is one."""
    points, frame = scene.points, scene.frame
    if probe.row is not None or not len(points):
        return probe.row
    wide, high = viewport.horizontal.half, viewport.vertical.half
    if scene.model.has_two_inputs and not scene.others:  # the axes are then equal in frame units
        shorter = min(wide / frame.horizontal.half, high / frame.vertical.half)
        wide, high = shorter * frame.horizontal.half, shorter * frame.vertical.half
    x, y = Placement(scene.slice, frame).spread(points.x, points.y)
    squares = ((x - probe.x) / wide) ** 2 + ((y - probe.y) / high) ** 2
    row = len(points) - 1 - int(squares[::-1].argmin())  # of equals, the one on top
    return row if squares[row] <= HIT_RADIUS**2 else None


def place_in_words(scene: Scene, probe: Probe) -> str:
    """The probe's coordinates: "x = 0.31", or "(0.31, −0.52)" where both axes are inputs."""
    names, frame = scene.names, scene.frame
    x = value_on(names.horizontal, probe.x, 2 * frame.horizontal.half)
    if scene.model.has_two_inputs:
        return f"({x}, {value_on(names.vertical, probe.y, 2 * frame.vertical.half)})"
    return f"{'x' if scene.is_plain else scene.input_titles[scene.shown[0]]} = {x}"


class Scores(NamedTuple):
    """The stages of the softmax, from scores to cross-entropy. Each array has an entry a class."""

    probe: Probe  # moved onto the point under it, if there is one
    scores: Array  # logistic regression's first class has 0
    shift: float  # taken off every score before exp; it changes no probability
    exps: Array
    probabilities: Array
    losses: Array  # −ln p: the cross-entropy if the label were that class
    averaged: Array | None  # under Bayes, the probabilities that the canvas shows
    row: int | None  # the scene's point there
    label: int | None  # that point's class, if any training point has it


def scores_at(snapshot: Snapshot, probe: Probe, viewport: Rect) -> Scores:
    fit, scene = snapshot.fit, snapshot.scene
    row, label = _row_under(scene, probe, viewport), None
    if row is not None:
        probe = _on_point(scene, row, probe.name)
        own = int(class_numbers(scene)[row]) if scene.has_classes else None
        labels = snapshot.shown.split.labels
        label = labels.index(own) if own in labels else None

    design = probe.design(fit)
    z = fit.coefficients @ design[0]
    z = z if z.ndim else np.array([0.0, z])
    top = float(z.max())
    shift = top if abs(top) > LARGE_SCORE else 0.0
    exps = np.exp(z - shift)
    # The leader's term is exactly 1. Leaving it to log1p keeps the digits of a tiny loss.
    losses = top - z + np.log1p(np.exp(np.sort(z)[:-1] - top).sum())
    averaged = fit.probabilities(design)[:, 0] if fit.has_covariance else None
    return Scores(probe, z, shift, exps, exps / exps.sum(), losses, averaged, row, label)
