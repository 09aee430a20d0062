"""The softmax at one place, step by step: scores, exp, probabilities and cross-entropy."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.probing.probe import Probe, row_under
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array

LARGE_SCORE = 9.0  # past this, exp is too long to read, and later too large to hold


class Scores(NamedTuple):
    """The stages of the softmax. Every array has an entry for each class."""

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
    fit, points = snapshot.fit, snapshot.scene.points
    row, label = row_under(snapshot.scene, probe, viewport), None
    if row is not None:
        probe = Probe(float(points.x[row]), float(points.y[row]), probe.name)
        own = int(points.label[row]) if fit.model.has_two_inputs else int(probe.y >= 0.5)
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
    averaged = None if not fit.has_covariance else fit.probabilities(design)[:, 0]
    return Scores(probe, z, shift, exps, exps / exps.sum(), losses, averaged, row, label)
