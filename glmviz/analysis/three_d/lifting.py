"""The points lifted into two or three of their features, in which the model is flat."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.snapshot import Result
from glmviz.analysis.three_d.height_field import MESH, HeightField, floor_grid, inside
from glmviz.analysis.three_d.sample import Sample, extended, range_of, sample_of
from glmviz.analysis.three_d.surfaces import (
    MAX_OVERSHOOT,
    Geometry,
    classifier,
    in_cube,
    link_of,
    misclassified,
    regression,
)
from glmviz.fitting import Fit
from glmviz.models.bases.polynomial import Polynomial
from glmviz.models.bases.scale import Scale
from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.numerics.arrays import Array

MIN_SHARE = 0.3  # of the largest effect on the score, from which a feature's own effect matters
CURVE_STEPS = 96
MESH_LINES, MESH_STEPS = 9, 17  # each way, and along each line


class Lifted(NamedTuple):
    """The points' features, and the score as a linear function of them."""

    sample: Sample
    design: Array
    weights: Array
    scores: Array  # from the fit's own features, which lose fewer digits

    @classmethod
    def of(cls, result: Result, classes: tuple[int, int]) -> "Lifted":
        """With a score for each class, it is the second of `classes` against the first."""
        fit, sample = result.fit, sample_of(result)
        weights, coefficients, scale = fit.weights, fit.coefficients, fit.problem.scale
        if weights.ndim == 2:
            first, second = classes
            sample = sample.where((sample.y == first) | (sample.y == second))
            weights, coefficients = (each[second] - each[first] for each in (weights, coefficients))
        scores = scale.to_data(fit.features.design(sample.X) @ coefficients)
        design = fit.problem.basis.design(sample.X)
        return cls(sample, design, scale.weights_to_data(weights), scores)

    def effects(self) -> Array:
        """How far each feature moves the score among these points: its weight times its sd."""
        spread = self.design.std(axis=0) if len(self.design) else 0.0
        return np.nan_to_num(np.abs(self.weights) * spread)

    def telling_features(self, count: int, first_indicator: int) -> list[int]:
        """The features that matter most, made up to `count` with the basis's first ones.

        An indicator has only two values, so it is the last choice.
        """
        effects = self.effects()[1 : first_indicator if first_indicator > count else None]
        ranks = np.where(effects >= MIN_SHARE * effects.max(), -effects, 0).argsort(kind="stable")
        return sorted((1 + ranks[:count]).tolist())

    def linear_part(self, features: list[int]) -> tuple[Array, Array, float]:
        """The features' values, a row each; their weights; and the rest of the score's mean."""
        values, weights = self.design.T[features], self.weights[features]
        if len(features) + 1 == len(self.weights) or not len(self.scores):
            return values, weights, float(self.weights[0])
        return values, weights, float((self.scores - weights @ values).mean())


def lift(
    result: Result,
    best: Result,
    chosen: tuple[int | None, ...],
    classes: tuple[int, int],
    share: float = 1.0,
) -> tuple[list[int], Geometry]:
    """The features on the axes, and the picture. Those that are not chosen are chosen well.

    With three, the picture is a classifier's boundary. With two, it is the model's surface.
    The choice and the camera follow the `best` fit, so that they stay still while a rule learns.
    Under a boundary's plane, every height is `share` of its whole value.
    """
    lifted, features = Lifted.of(result, classes), list[int]()
    guide = lifted if best is result else Lifted.of(best, classes)
    telling = guide.telling_features(len(chosen), result.fit.problem.basis.terms.first_indicator)
    for axis, own in enumerate(chosen):
        spare = (j for j in (telling[axis], *telling) if j not in (*features, *chosen))
        features.append(next(spare) if own is None or own in features else own)
    if len(features) == 3:
        return features, _boundary_plane(result.fit, lifted, guide, features, share)
    return features, _surface(result.fit, lifted, features, classes[1])


def _boundary_plane(
    fit: Fit, lifted: Lifted, guide: Lifted, features: list[int], share: float
) -> Geometry:
    values, weights, intercept = lifted.linear_part(features)
    design = _mesh_design(fit, features, (range_of(values[0]), range_of(values[1])))
    mesh, adjusted = design.T[features], None
    if np.delete(lifted.weights, [0, *features]).any():
        # One axis takes up what the other features add to the score, so the plane stays exact.
        effects = lifted.effects()[features]
        adjusted = 2 if effects[2] >= MIN_SHARE * effects.max() else int(effects.argmax())
        if not weights[adjusted]:  # all three are 0, so the axis can show only the rest
            weights[adjusted], values[adjusted], mesh[adjusted] = 1.0, 0.0, 0.0
        for places, scores in (values, lifted.scores), (mesh, design @ lifted.weights):
            places[adjusted] += (scores - weights @ places - intercept) / weights[adjusted]
    x, y, z = map(range_of, values)
    scales = x, y, extended(z, mesh[2, np.abs(z.normalise(mesh[2])) <= MAX_OVERSHOOT])
    centres, halves = np.array(scales).T
    normal, offset = weights * halves, intercept + weights @ centres
    # The points rise from a height of 0, or from the end of the axis that is nearest to it.
    ground = float(scales[2].normalise(np.array(0.0)).clip(-1, 1))
    points, mesh = in_cube(scales, *values), inside(in_cube(scales, *mesh))
    for each in points, mesh:
        each[2] = ground + share * (each[2] - ground)
    has_plane = share > 0 and 0 < np.abs(normal).max() < np.inf
    height_fields = [_plane(normal, offset, ground, share)] if has_plane else []
    return Geometry(
        scales,
        height_fields,
        lifted.sample,
        points,
        feet=np.full(points.shape[1], ground) if mesh.size else None,
        is_wrong=misclassified(fit, lifted.sample),
        normal=normal
        if guide is lifted
        else _boundary_plane(fit, guide, guide, features, 0).normal,
        adjusted=adjusted,
        curve=mesh,
    )


def _mesh_design(fit: Fit, features: list[int], floor: tuple[Scale, Scale]) -> Array:
    """Φ along the lines of a grid over the floor, if that is the plane of the only two inputs."""
    basis = fit.problem.basis
    is_plain = isinstance(basis, Polynomial) and basis.inputs == len(basis.terms.numeric) == 2
    if not is_plain or features[:2] != [1, 2]:
        return np.empty((0, basis.size))
    along = np.append(np.linspace(-1, 1, MESH_STEPS), np.nan)  # the NaN ends a line
    fixed, moving = np.meshgrid(np.linspace(-1, 1, MESH_LINES), along, indexing="ij")
    u, v = np.append(fixed + 0 * moving, moving), np.append(moving, fixed + 0 * moving)
    X = [
        unit.to_data(side.to_data(at))
        for unit, side, at in zip(basis.units, floor, (u, v), strict=True)
    ]
    return basis.design(np.column_stack(X))


def _plane(normal: Array, offset: float, ground: float, share: float) -> HeightField:
    """Where normal · place + offset = 0, raised so far from `ground`.

    An upright plane leans by too little to see.
    """
    grid, least = floor_grid(MESH), 1e-6 * np.abs(normal).max()
    rise = normal[2] if abs(normal[2]) > least else least
    heights = -(offset + normal[0] * grid.x + normal[1] * grid.y) / rise
    return HeightField(ground + share * (heights - ground), GAUSSIAN.link, Scale(), is_plane=True)


def _surface(fit: Fit, lifted: Lifted, features: list[int], class_number: int) -> Geometry:
    values, weights, intercept = lifted.linear_part(features)
    floor, grid = (range_of(values[0]), range_of(values[1])), floor_grid(MESH)
    sample, is_whole = lifted.sample, len(lifted.weights) == 3
    x, y = floor[0].to_data(grid.x), floor[1].to_data(grid.y)
    scores = intercept + weights[0] * x + weights[1] * y
    link = link_of(fit, scores)
    fitted = link.mean(lifted.scores)
    if fit.model.is_classifier:
        heights = sample.y if fit.data.has_shares else sample.y == class_number
        feet = fitted if is_whole else None
        geometry = classifier(fit, sample, floor, values, scores[None], heights, feet)
    else:
        on_surface = fitted if is_whole else link.mean(intercept + weights @ values)
        geometry = regression(fit, sample, floor, values, scores, on_surface, fitted, True)
    basis = fit.problem.basis
    if not (is_whole and basis.inputs == 1 and basis.terms.numeric and len(sample.X)):
        return geometry
    path = np.linspace(sample.X.min(), sample.X.max(), CURVE_STEPS)[:, None]
    u, v = in_cube(floor, *basis.design(path).T[features])
    curve = np.array([u, v, geometry.height_fields[0].height_at(u, v)])
    return geometry._replace(curve=inside(curve))
