"""A classifier's errors: the confusion matrix, and for two classes the ROC curve."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.snapshot import Result
from glmviz.analysis.statistics.assessment import Assessment
from glmviz.checkpoints import checkpoint
from glmviz.models.logistic_regression import moderated
from glmviz.numerics.arrays import Array


class Roc(NamedTuple):
    """A vertex for each threshold, from calling no point the last class to calling them all."""

    false_rate: Array
    true_rate: Array
    ranked: Array  # the scene's rows, the surest to be the last class first
    called: Array  # how many of them each vertex calls the last class
    area: float


class Confusion(NamedTuple):
    rows: Array  # among the scene's points
    actual: Array  # one past the last class, for a test point of a class that the fit has not met
    predicted: Array
    counts: Array  # a row for each actual class, and a column for each predicted one
    roc: Roc | None  # it needs two classes, and a point of each

    def rows_in(self, actual: int, predicted: int) -> Array:
        found: Array = self.rows[(self.actual == actual) & (self.predicted == predicted)]
        return found


def confusion(result: Result, of_tests: bool) -> Confusion:
    on = result.test if of_tests else result.train
    rows = result.split.test_rows if of_tests else result.rows
    classes = on.data.classes
    actual = np.where(on.data.y < 0, classes, on.data.y).astype(np.intp)
    predicted = on.fit.classes(on.design)
    kinds = classes + bool((actual == classes).any())
    counts = np.bincount(actual * classes + predicted, minlength=kinds * classes)
    counts = counts.reshape(kinds, classes)
    checkpoint()
    roc = None
    if classes == 2 and counts[:2].sum(axis=1).all():
        known = actual < 2
        roc = _roc(_leaning(on)[known], actual[known], rows[known])
    return Confusion(rows, actual, predicted, counts, roc)


def _leaning(on: Assessment) -> Array:
    """It ranks the points as the canvas's probabilities do, but never rounds to 0 or 1."""
    fit = on.fit
    if fit.covariance_factor is not None and fit.coefficients.ndim == 1:
        return moderated(on.scores, fit.score_variance(on.design))
    first, last = fit.decision_function(on.design)
    gap: Array = last - first
    return gap


def _roc(leaning: Array, actual: Array, rows: Array) -> Roc:
    order = np.argsort(-leaning)
    checkpoint()
    # No threshold parts tied points, so they make one slanting step.
    called = np.concatenate([[0], np.flatnonzero(np.diff(leaning[order])) + 1, [len(order)]])
    hits = np.append(0, actual[order].cumsum())[called]
    true_rate, false_rate = hits / hits[-1], (called - hits) / (called[-1] - hits[-1])
    area = float(np.diff(false_rate) @ (true_rate[1:] + true_rate[:-1]) / 2)
    return Roc(false_rate, true_rate, rows[order], called, area)
