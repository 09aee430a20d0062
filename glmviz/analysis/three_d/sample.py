"""The points that a picture in three dimensions shows, and the ranges that hold them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.analysis.snapshot import Result
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array

MAX_SHOWN = 1500  # more would hide each other and the surface


class Sample(NamedTuple):
    X: Array
    y: Array
    rows: Array  # in the scene
    is_test: Array
    total: int  # how many points it was taken from

    def where(self, is_kept: Array) -> "Sample":
        X, y, rows, is_test = (each[is_kept] for each in self[:4])
        return Sample(X, y, rows, is_test, self.total)


@lru_cache(maxsize=4)
def _chosen(total: int) -> Array:
    return np.sort(np.random.default_rng(0).choice(total, min(total, MAX_SHOWN), replace=False))


def sample_of(result: Result) -> Sample:
    """The fitted points and the test points; or of very many, a fixed random sample."""
    train, test = result.fit.data, result.split.test
    chosen = _chosen(total := len(train) + len(test))
    is_test = chosen >= len(train)
    fitted, held_out = chosen[~is_test], chosen[is_test] - len(train)
    X = np.concatenate([train.X[fitted], test.X[held_out]])
    y = np.concatenate([train.y[fitted], test.y[held_out]])
    rows = np.concatenate([result.rows[fitted], result.split.test_rows[held_out]])
    sample = Sample(X, y, rows, is_test, total)
    # A test point's class may be one that the fit has never seen.
    return sample.where(y >= 0) if len(test) and train.classes else sample


def _ends(values: Array) -> tuple[float, float]:
    finite = values[np.abs(values) < 1e150]
    return float(finite.min(initial=np.inf)), float(finite.max(initial=-np.inf))


def extended(scale: Scale, values: Array) -> Scale:
    """The range, grown to hold the values. It grows in steps, so that a drag seldom moves it."""
    low, high = _ends(scale.normalise(values))
    low, high = math.floor(4 * min(low, -1.0)) / 4, math.ceil(4 * max(high, 1.0)) / 4
    return Scale(scale.centre + scale.half * (low + high) / 2, scale.half * (high - low) / 2)


def range_of(values: Array) -> Scale:
    """A range that holds the values, whose ends also move in steps."""
    low, high = _ends(values)
    if not high - low > max(1e-9 * abs(high), 1e-150):
        return Scale(high, abs(high) or 1.0) if math.isfinite(high) else Scale()
    step = 2.0 ** math.floor(math.log2((high - low) / 8))
    low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    return Scale((low + high) / 2, (high - low) / 2)
