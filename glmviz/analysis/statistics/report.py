"""A fit as plain data: what `glmviz fit --json` prints."""

import math
from typing import Any

import numpy as np

from glmviz.analysis import Assessment, Snapshot
from glmviz.analysis.statistics import bands
from glmviz.analysis.statistics.effective_parameters import effective_parameters
from glmviz.analysis.statistics.weight_intervals import half_widths
from glmviz.numerics.arrays import Array
from glmviz.scene.band_level import level_of
from glmviz.scene.inputs import term_names

_METRICS = ("rmse", "r2", "noise_sd", "beta_ml", "deviance", "accuracy", "shape")


def strict(value: Any) -> Any:
    """The value as strict JSON: lists for arrays, and None for what is not a finite number."""
    if isinstance(value, np.ndarray):
        return strict(value.tolist())
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    if isinstance(value, dict):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, float):
        return float(value) + 0.0 if math.isfinite(value) else None
    return value


def metrics(assessment: Assessment) -> dict[str, float]:
    """The statistics that apply, by their names in the JSON."""
    fit = assessment.fit
    fields = {name: getattr(assessment, name) for name in _METRICS}
    if assessment.is_training:
        fields |= {"alpha": fit.alpha, "beta": fit.beta, "log_evidence": fit.log_evidence}
        fields["effective_parameters"] = effective_parameters(assessment)
    return {name: value for name, value in strict(fields).items() if value is not None}


def terms(snapshot: Snapshot) -> list[str]:
    """What each weight multiplies, by name."""
    return ["intercept", *term_names(snapshot.scene, snapshot.fit.problem.basis)[1:]]


def weight_intervals(snapshot: Snapshot, level: float | None = None) -> Array | None:
    """Each weight's central interval in the data's units, with its two ends on the last axis."""
    level = level or level_of(snapshot.scene)
    half = half_widths(snapshot.best, level, True) if snapshot.shown.is_optimum else None
    if half is None:
        return None
    weights = snapshot.fit.data_weights
    return weights[..., None] + half.reshape(*weights.shape, 1) * [-1, 1]


def standard_errors(snapshot: Snapshot) -> Array | None:
    return snapshot.best.train.standard_errors if snapshot.shown.is_optimum else None


def predictions(snapshot: Snapshot, X: Array) -> dict[str, Any]:
    """Columns of predictions, one entry for each row of `X`."""
    fit, names = snapshot.fit, snapshot.shown.split.classes
    design = fit.features.design(X)
    if not fit.model.is_classifier:
        if fit.status == "empty" and not fit.has_covariance:
            return {"mean": [None] * len(design)}
        sd = fit.predictive_sd(design)
        return {"mean": fit.mean(design)} | ({} if sd is None else {"sd": sd})
    columns: dict[str, Any] = {"class": np.array(names or [None], object)[fit.classes(design)]}
    if fit.model.has_likelihood:
        columns["probabilities"] = fit.probabilities(design).T
    return columns


def intervals(
    snapshot: Snapshot, X: Array, level: float, weights: Array | float | None = None
) -> dict[str, Array]:
    """Those that exist of the mean's and a new point's, each with a row [low, high] a row of `X`.

    `weights` are the new points' row weights, which are 1 if left out. Trials must be given.
    """
    shown, design = snapshot.shown, snapshot.fit.features.design(X)
    found = {"mean_interval": bands.mean_interval(shown, design, level)}
    if weights is not None or snapshot.scene.role != "trials":
        weights = 1.0 if weights is None else weights
        found["interval"] = bands.prediction_interval(shown, design, level, weights)
    return {name: np.column_stack(ends) for name, ends in found.items() if ends}


def report(snapshot: Snapshot, skipped: int = 0, at: Array | None = None) -> dict[str, Any]:
    fit, points = snapshot.fit, snapshot.shown.split
    fields: dict[str, Any] = {
        "status": fit.status,
        "message": fit.message,
        "model": fit.model.kind,
        "n": len(fit.data),
        "skipped": skipped + points.outside,
        "terms": terms(snapshot),
        "weights": fit.data_weights,
        "standard_errors": standard_errors(snapshot),
        "metrics": metrics(snapshot.shown.train),
        "level": level_of(snapshot.scene),
        "predictions": [],
    }
    if snapshot.shown.is_by_hand:
        fields["weights_set_by_hand"] = True
    if fit.model.is_classifier:
        fields["classes"] = points.classes
    if len(points.test):
        fields |= {"n_test": len(points.test), "test_metrics": metrics(snapshot.shown.test)}
    if at is not None and len(at):
        columns = predictions(snapshot, at)
        for name, ends in intervals(snapshot, at, fields["level"]).items():
            columns[name] = [
                None if np.isnan(pair).any() or np.isinf(pair[0]) else pair for pair in ends
            ]
        rows = zip(*columns.values(), strict=True)
        fields["predictions"] = [dict(zip(columns, row, strict=True)) for row in rows]
    return {key: strict(value) for key, value in fields.items()}
