"""A classifier's errors: the confusion matrix, and for two classes the ROC curve."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment, Result
from glmviz.checkpoints import checkpoint
from glmviz.models.logistic_regression import moderated
from glmviz.numerics.arrays import Array


class Roc(NamedTuple):
    """An ROC curve: a vertex for each threshold, from no point predicted positive to all."""

    false_rate: Array
    true_rate: Array
    ranked: Array  # the scene's rows, by falling probability of the last class
    positives: Array  # how many of them each vertex predicts to be the last class
    area: float


class Confusion(NamedTuple):
    rows: Array  # among the scene's points
    actual: Array  # one past the last class, for a test point of a class with no training point
    predicted: Array
    counts: Array  # a row for each actual class, and a column for each predicted one
    roc: Roc | None  # it needs two classes, and a point of each

    def rows_in(self, actual: int, predicted: int) -> Array:
        return np.extract((self.actual == actual) & (self.predicted == predicted), self.rows)


def confusion(result: Result, of_tests: bool) -> Confusion:
    assessment = result.test if of_tests else result.train
    rows = result.split.test_rows if of_tests else result.rows
    data, source = assessment.data.outcomes()  # with trials, each one counts
    classes, rows = data.classes, rows[source]
    actual = np.where(data.y < 0, classes, data.y).astype(np.intp)
    predicted = assessment.fit.classes(assessment.design)[source]
    actual_classes = classes + bool((actual == classes).any())
    counts = np.bincount(actual * classes + predicted, data.weights, actual_classes * classes)
    counts = counts.round().astype(np.intp).reshape(actual_classes, classes)
    checkpoint()
    roc = None
    if classes == 2 and counts[:2].sum(axis=1).all():
        known = actual < 2
        weights = (np.ones(len(data)) if data.weights is None else data.weights)[known]
        roc = _roc(_log_odds(assessment)[source][known], actual[known], rows[known], weights)
    return Confusion(rows, actual, predicted, counts, roc)


def _log_odds(assessment: Assessment) -> Array:
    """Each point's log odds: ranked as the canvas's probabilities are, but never rounded."""
    fit = assessment.fit
    if fit.has_covariance and fit.coefficients.ndim == 1:
        return moderated(assessment.scores, fit.score_variance(assessment.design))
    return np.diff(fit.decision_function(assessment.design), axis=0).ravel()


def _roc(log_odds: Array, actual: Array, rows: Array, weights: Array) -> Roc:
    order = np.argsort(-log_odds)
    checkpoint()
    # No threshold separates tied points, so they make one slanting step.
    positives = np.concatenate([[0], np.flatnonzero(np.diff(log_odds[order])) + 1, [len(order)]])
    hits = np.append(0, (weights * actual)[order].cumsum())[positives]
    misses = np.append(0, (weights * (1 - actual))[order].cumsum())[positives]
    true_rate, false_rate = hits / hits[-1], misses / misses[-1]
    area = float(np.diff(false_rate) @ (true_rate[1:] + true_rate[:-1]) / 2)
    return Roc(false_rate, true_rate, rows[order], positives, area)
