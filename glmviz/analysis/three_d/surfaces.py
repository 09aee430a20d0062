"""A model as a surface over two inputs, with its points above and below it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.analysis.data_space.regions import boundary
from glmviz.analysis.snapshot import Result
from glmviz.analysis.three_d.height_field import MESH, NO_PLACES, HeightField, Link, floor_grid
from glmviz.analysis.three_d.sample import Sample, extended, sample_of
from glmviz.fitting import Fit, Rect
from glmviz.models.bases import Features
from glmviz.models.bases.scale import Scale
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice

PROBABILITY = Scale(0.5, 0.5)
MAX_OVERSHOOT = 1.8  # the box grows to hold a surface that stays within so many times its range


class Geometry(NamedTuple):
    """All that one picture shows."""

    scales: tuple[Scale, ...]  # from each axis's units to the cube
    height_fields: list[HeightField]
    sample: Sample
    points: Array
    feet: Array | None = None  # the height at which each point's stick meets its surface
    is_wrong: Array | None = None  # of each point that has a class
    boundary: Array = NO_PLACES
    curve: Array = NO_PLACES  # where a single input can be, among its features
    normal: Array | None = None  # of the best fit's boundary, if the picture's is a plane
    adjusted: int | None = None  # the axis along which the features not shown move the points


class StepLink:
    """The perceptron's output, as a ramp too steep to see. It is 1 from a score of 0 up."""

    def __init__(self, scores: Array) -> None:
        self.width = 1e-6 * (float(np.abs(scores).max()) or 1.0)

    def mean(self, z: Array) -> Array:
        return np.clip(1 + z / self.width, 0, 1)

    def score(self, h: Array) -> Array:
        return np.where(h <= 0, -np.inf, np.where(h >= 1, np.inf, (h - 1) * self.width))


def link_of(fit: Fit, scores: Array) -> Link:
    if not fit.model.has_likelihood:
        return StepLink(scores)
    return (fit.model.family or BERNOULLI).link


def _scores(fit: Fit, design: Array) -> Array:
    """A row for each class, or one row: what `link_of` turns into the model's prediction."""
    if fit.coefficients.ndim == 1:
        if fit.has_covariance:  # the prediction is then an average over the posterior
            mean = fit.mean(design)[None]
            return fit.family.link.score(mean.clip(1e-15, 1 - 1e-15) if fit.data.classes else mean)
        return fit.problem.scale.to_data(design @ fit.coefficients)[None]
    z = fit.decision_function(design)
    rival = np.logaddexp if fit.model.has_likelihood else np.maximum
    return np.array([own - rival.reduce(np.delete(z, k, axis=0)) for k, own in enumerate(z)])


@lru_cache(maxsize=2)
def _design(features: Features, slice_: Slice, floor: tuple[Scale, Scale], cells: int) -> Array:
    """Φ on the floor's grid, which a drag seldom changes."""
    centres, halves = np.array(floor).T
    return features.design(slice_.inputs(centres + halves * floor_grid(cells).places))


def surface_over_inputs(result: Result, slice_: Slice, class_number: int | None) -> Geometry:
    """Over the slice's two inputs. Of several classes, it shows one; or with None, them all."""
    fit, sample = result.fit, sample_of(result)
    model, basis = fit.model, fit.problem.basis
    x, y = values = sample.X.T[list(slice_.shown)]
    frame = [each for n in slice_.shown if isinstance(each := basis.scales[n], Scale)]
    floor = extended(frame[0], x), extended(frame[1], y)
    is_flat = model.basis == "polynomial" and model.degree <= 1 and fit.coefficients.ndim == 1
    is_flat &= model.is_linear_regression or not fit.has_covariance
    cells = MESH * (1 if is_flat else 12 if basis.count() > 6 and basis.size < 500 else 6)
    scores = _scores(fit, _design(fit.features, slice_, floor, cells))
    scores = scores.reshape(-1, cells + 1, cells + 1)
    own = link_of(fit, scores).mean(_scores(fit, fit.features.design(sample.X)))
    if not model.is_classifier:
        fitted = on_slice = own[0]
        if not slice_.is_whole:
            on_slice = fit.mean(fit.features.design(slice_.inputs(values.T)))
        return regression(fit, sample, floor, values, scores[0], on_slice, fitted, is_flat)

    heights, feet = sample.y, own[0]
    if len(scores) > 1 and class_number is not None:
        scores, heights, feet = scores[[class_number]], sample.y == class_number, own[class_number]
    elif len(scores) > 1:
        heights, feet = np.ones(len(x)), own[sample.y, np.arange(len(x))]
    geometry = classifier(
        fit, sample, floor, values, scores, heights, feet if slice_.is_whole else None
    )
    if len(scores) > 1:
        (left, right), (bottom, top) = (each.to_data(np.array([-1, 1])).tolist() for each in floor)
        u, v = boundary(fit, Rect(left, right, bottom, top), slice_, (cells + 1, cells + 1)).T
        u, v = floor[0].normalise(u), floor[1].normalise(v)
        z = np.max(
            [height_field.height_at(u, v) for height_field in geometry.height_fields], axis=0
        )
        geometry = geometry._replace(boundary=np.array([u, v, z]))
    return geometry


def in_cube(scales: tuple[Scale, ...], *values: Array) -> Array:
    return np.array([scale.normalise(each) for scale, each in zip(scales, values, strict=True)])


def regression(
    fit: Fit,
    sample: Sample,
    floor: tuple[Scale, Scale],
    values: Array,
    scores: Array,
    on_surface: Array,
    fitted: Array,
    is_flat: bool,
) -> Geometry:
    """Each point keeps its residual from the fit; or under a log link, its ratio to the fit."""
    link, y = fit.family.link, sample.y
    if on_surface is not fitted:
        y = y + (on_surface - fitted) if link.is_identity else y * (on_surface / fitted)
    vertical = extended(fit.problem.frame.response, y)
    ends = link.mean(np.array([scores.min(), scores.max()]))
    vertical = extended(vertical, ends[np.abs(vertical.normalise(ends)) <= MAX_OVERSHOOT])
    height_field = HeightField(scores, link, vertical, is_flat and link.is_identity)
    scales, feet = (*floor, vertical), vertical.normalise(on_surface).clip(-1, 1)
    return Geometry(scales, [height_field], sample, in_cube(scales, *values, y), feet)


def classifier(
    fit: Fit,
    sample: Sample,
    floor: tuple[Scale, Scale],
    values: Array,
    scores: Array,
    heights: Array,
    feet: Array | None,
) -> Geometry:
    """A surface for each grid of `scores`. The boundary is where the first of them is ½."""
    link, scales = link_of(fit, scores), (*floor, PROBABILITY)
    height_fields = [HeightField(each, link, PROBABILITY) for each in scores]
    return Geometry(
        scales,
        height_fields,
        sample,
        in_cube(scales, *values, heights),
        None if feet is None else PROBABILITY.normalise(feet),
        misclassified(fit, sample),
        height_fields[0].contours(*link.score(np.array([0.5]))),
    )


def misclassified(fit: Fit, sample: Sample) -> Array | None:
    return None if fit.data.has_shares else fit.classes(fit.features.design(sample.X)) != sample.y
