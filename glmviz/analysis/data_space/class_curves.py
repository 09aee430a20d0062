"""A classifier along one shown input: each class's probability, and where each is predicted."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.data_space.curves import SAMPLES, places
from glmviz.fitting import Fit, Rect
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice


class Stretches(NamedTuple):
    """The parts of the horizontal axis in which one class is predicted."""

    starts: Array
    ends: Array
    classes: Array

    @property
    def boundaries(self) -> Array:
        return self.ends[:-1][self.ends[:-1] == self.starts[1:]]


class ClassCurves(NamedTuple):
    x: Array
    probabilities: Array  # a row a class; the perceptron's are 0 or 1
    samples: Array  # by class, sample and x
    stretches: Stretches


def _design(fit: Fit, x: Array, slice_: Slice) -> Array:
    return fit.features.design(slice_.inputs(np.nan_to_num(x)))  # NaN parts a category's levels


def _stretches(x: Array, scores: Array, has_levels: bool) -> Stretches:
    winners = scores.argmax(axis=0)
    if len(scores) == 2:  # a score of 0 is the second class
        winners = (scores[1] >= scores[0]).astype(np.intp)
    if has_levels:
        return Stretches(x[::3], x[1::3], winners[::3])
    at = np.flatnonzero(np.diff(winners))
    before, after = (scores[winners[at], k] - scores[winners[at + 1], k] for k in (at, at + 1))
    ties = x[at] + (x[at + 1] - x[at]) * np.nan_to_num(before / (before - after)).clip(0, 1)
    return Stretches(np.append(x[0], ties), np.append(ties, x[-1]), winners[np.append(0, at + 1)])


def stretches(fit: Fit, viewport: Rect, slice_: Slice) -> Stretches:
    x = places(fit, viewport, slice_)
    return _stretches(x, fit.decision_function(_design(fit, x, slice_)), bool(slice_.levels[0]))


def boundary_outline(fit: Fit, viewport: Rect, slice_: Slice) -> tuple[Array, Array]:
    """A classifier's boundaries as one broken, upright line: x and y. A regression has none."""
    x = stretches(fit, viewport, slice_).boundaries if fit.data.classes > 1 else np.empty(0)
    return x.repeat(3), np.tile([viewport.bottom, viewport.top, np.nan], len(x))


def class_curves(fit: Fit, viewport: Rect, slice_: Slice, seed: int, samples: bool) -> ClassCurves:
    x, classes, has_levels = places(fit, viewport, slice_), fit.data.classes, any(slice_.levels)
    design = _design(fit, x, slice_)
    scores = fit.decision_function(design) if classes > 1 else np.zeros((1, len(x)))
    found, sampled = _stretches(x, scores, has_levels), np.empty((classes, 0, len(x)))
    if not fit.model.has_likelihood:
        x = x if has_levels else np.column_stack([found.starts, found.ends]).ravel()
        winners = found.classes.repeat(3 if has_levels else 2)[: len(x)]
        return ClassCurves(x, (winners == np.arange(classes)[:, None]) * 1.0, sampled, found)
    if samples and fit.has_covariance and classes > 1:
        drawn = fit.samples(SAMPLES, seed) @ design.T
        sampled = np.stack([softmax(each) for each in drawn], axis=1)
    return ClassCurves(x, softmax(scores), sampled, found)
