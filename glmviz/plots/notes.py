"""The note on the canvas, the status bar's reading, and the description for screen readers."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.equation import equation, is_short
from glmviz.analysis.notation.wording import coordinate, describe_model
from glmviz.analysis.statistics.report import predictions
from glmviz.fitting import Reason, Rect
from glmviz.models.bases.basis import CentredBasis
from glmviz.plots.progress_notes import progress_note
from glmviz.plots.statistics import quality
from glmviz.scene.generators import suited_to
from glmviz.scene.split import rounding_note
from glmviz.text import counted, number

WORKING = "Working it out…"


class Note(NamedTuple):
    text: str = ""
    generator: str = ""  # of data that would suit the model better
    hint: str = ""  # shown instead to someone who can click


def note(snapshot: Snapshot, viewport: Rect) -> Note:
    fit, model = snapshot.fit, snapshot.model
    if not len(snapshot.scene.points):
        if fit.has_covariance and not model.has_two_inputs:
            hint = "Click to place a point. Until then, this is what the prior expects."
            return Note(Reason.PRIOR_ONLY.value, hint=hint)
        return Note(Reason.EMPTY.value, hint="Click to place a point.")
    if model.has_two_inputs and fit.data.classes == 1:
        key = 2 if snapshot.shown.split.labels == (0,) else 1
        hint = f"There is only one class so far. Press {key}, or pick its chip above, and click."
        return Note(fit.message, hint=hint)
    if snapshot.trace is not None:
        return Note(progress_note(snapshot))
    if unsuited := _unsuited(snapshot):
        suits = suited_to(model.kind)
        return Note(f"{unsuited} {fit.message if fit.status != 'ok' else ''}".strip(), suits)
    if not len(fit.data):
        return Note("Every point is a test point, so there is nothing to fit.")
    if fit.message:
        return Note(fit.message)
    if _shows_false_confidence(snapshot, viewport):
        return Note(
            "Beyond the outermost centre the bases die away, so the band levels off. "
            "That is an artefact of the basis, not confidence."
        )
    if len(fit.data) < fit.features.size and model.has_likelihood:
        counts = counted(len(fit.data), "point"), fit.features.size
        if model.has_posterior:
            return Note("{} cannot fix {} weights: the prior does the rest.".format(*counts))
        return Note("{} cannot fix {} weights: the penalty does the rest.".format(*counts))
    return Note()


def _unsuited(snapshot: Snapshot) -> str:
    model, y = snapshot.model, snapshot.scene.points.y
    if model.family is None or model.has_two_inputs:
        return ""
    if outside := snapshot.shown.split.outside:
        needs = f"{model.label} needs {model.family.support}"
        return f"{needs}: {counted(outside, 'hollow point')} left out."
    if model.family.is_count and (y != np.rint(y)).any():
        return Reason.NOT_COUNTS.value.format(fit=snapshot.fit)
    return rounding_note(snapshot.scene)


def _shows_false_confidence(snapshot: Snapshot, viewport: Rect) -> bool:
    basis, frame = snapshot.fit.features, snapshot.scene.frame
    has_band = snapshot.fit.has_covariance and not snapshot.model.has_two_inputs
    if not (has_band and isinstance(basis, CentredBasis) and basis.is_local):
        return False
    beyond = max(frame.left - viewport.left, viewport.right - frame.right) / frame.horizontal.half
    return beyond > basis.s


def reading(snapshot: Snapshot, place: tuple[float, float], viewport: Rect) -> str:
    """The cursor's coordinates, and the prediction there."""
    fit, model, names = snapshot.fit, snapshot.model, snapshot.scene.names
    horizontal, vertical = names.axes(model)
    x = coordinate(place[0], names.horizontal, 2 * viewport.horizontal.half)
    y = coordinate(place[1], names.vertical, 2 * viewport.vertical.half)
    parts, classes = [f"{horizontal} = {x}", f"{vertical} = {y}"], snapshot.shown.split.classes
    if (fit.status == "empty" and not fit.has_covariance) or (model.is_classifier and not classes):
        return "    ".join(parts)
    at = np.array([place[: model.inputs]])
    predicted = {name: column[0] for name, column in predictions(snapshot, at).items()}
    if "mean" in predicted:
        spread = f" ± {number(predicted['sd'])}" if "sd" in predicted else ""
        parts.append(f"predicted {number(predicted['mean'], 4)}{spread}")
    elif (p := predicted.get("probabilities")) is not None:  # of the three likeliest classes
        parts += [f"p({classes[k]} | x) = {number(p[k])}" for k in np.sort(np.argsort(-p)[:3])]
    else:
        parts.append(f"predicted {predicted['class']}")
    return "    ".join(parts)


def description(snapshot: Snapshot, viewport: Rect) -> str:
    """The picture in words, for a screen reader."""
    parts = [describe_model(snapshot.model), counted(len(snapshot.scene.points), "point")]
    if len(snapshot.fit.data):
        name, value, _ = quality(snapshot.shown)
        if is_short(snapshot.fit) and snapshot.fit.data.classes != 1:
            parts += [line for part in equation(snapshot, viewport) for line in part]
        parts.append(f"{name} {value}")
    return ". ".join([*parts, note(snapshot, viewport).text]).strip()
