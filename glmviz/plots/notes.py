"""The one sentence on the canvas, and what can be said of the place under the cursor."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.learning.progress import progress_note
from glmviz.analysis.notation.equation import equation, is_short
from glmviz.analysis.notation.wording import coordinate, describe_model
from glmviz.analysis.snapshot import Snapshot
from glmviz.analysis.statistics.report import predictions
from glmviz.fitting.data import Frame
from glmviz.fitting.reasons import Reason
from glmviz.models.bases.basis import CentredBasis
from glmviz.plots.statistics import quality
from glmviz.scene.generators import suited_to
from glmviz.scene.split import rounding_note
from glmviz.text.formatting import counted
from glmviz.text.numbers import number

WORKING = "Working it out…"


class Note(NamedTuple):
    text: str = ""
    generator: str = ""  # of data that would suit the model better
    hint: str = ""  # said instead to someone who can click


def note(snapshot: Snapshot, view: Frame) -> Note:
    fit, model = snapshot.fit, snapshot.model
    if not len(snapshot.scene.points):
        if fit.covariance_factor is not None and not model.has_two_inputs:
            hint = "Click to place a point. Until then, this is what the prior expects."
            return Note(Reason.PRIOR_ONLY.value, hint=hint)
        return Note(Reason.EMPTY.value, hint="Click to place a point.")
    if model.has_two_inputs and fit.data.classes == 1:
        key = 2 if snapshot.shown.split.labels == (0,) else 1
        hint = f"There is only one class so far. Press {key}, or pick its chip above, and click."
        return Note(fit.message, hint=hint)
    unsuited = _unsuited(snapshot)
    if snapshot.trace is not None:
        return Note(progress_note(snapshot))
    if unsuited:
        suits = suited_to(model.kind)
        return Note(f"{unsuited} {fit.message if fit.status != 'ok' else ''}".strip(), suits)
    if not len(fit.data):
        return Note("Every point is a test point, so there is nothing to fit.")
    if fit.message:
        return Note(fit.message)
    if _shows_false_confidence(snapshot, view):
        return Note(
            "Beyond the outermost centre the bases die away, so the band levels off. "
            "That is an artefact of the basis, not confidence."
        )
    if len(fit.data) < fit.features.size and model.has_likelihood:
        settles = "prior" if model.has_posterior else "penalty"
        points = counted(len(fit.data), "point")
        return Note(
            f"{points} cannot fix {fit.features.size} weights: the {settles} does the rest."
        )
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


def _shows_false_confidence(snapshot: Snapshot, view: Frame) -> bool:
    basis, frame = snapshot.fit.features, snapshot.scene.frame
    if snapshot.fit.covariance_factor is None or snapshot.model.has_two_inputs:
        return False
    if not isinstance(basis, CentredBasis) or not basis.is_local:
        return False
    beyond = max(frame.left - view.left, view.right - frame.right) / frame.horizontal.half
    return beyond > basis.s


def reading(snapshot: Snapshot, place: tuple[float, float], view: Frame) -> str:
    """The cursor's coordinates, and the prediction there."""
    model, names = snapshot.model, snapshot.scene.names
    horizontal, vertical = names.axes(model)
    parts = [
        f"{horizontal} = {coordinate(place[0], names.horizontal, 2 * view.horizontal.half)}",
        f"{vertical} = {coordinate(place[1], names.vertical, 2 * view.vertical.half)}",
    ]
    classes = snapshot.shown.split.classes
    if (snapshot.fit.status == "empty" and snapshot.fit.covariance_factor is None) or (
        model.is_classifier and not classes
    ):
        return "    ".join(parts)
    at = np.array([place[: model.inputs]])
    found = {name: column[0] for name, column in predictions(snapshot, at).items()}
    if "mean" in found:
        spread = f" ± {number(found['sd'])}" if "sd" in found else ""
        parts.append(f"predicted {number(found['mean'], 4)}{spread}")
    elif "probabilities" in found:
        likeliest = np.sort(np.argsort(-found["probabilities"])[:3])
        parts += [f"p({classes[k]} | x) = {number(found['probabilities'][k])}" for k in likeliest]
    else:
        parts.append(f"predicted {found['class']}")
    return "    ".join(parts)


def description(snapshot: Snapshot, view: Frame) -> str:
    """The picture in words, for a screen reader."""
    said = [describe_model(snapshot.model), counted(len(snapshot.scene.points), "point")]
    if len(snapshot.fit.data):
        name, value, _ = quality(snapshot.shown)
        if is_short(snapshot.fit) and snapshot.fit.data.classes != 1:
            said += [line for part in equation(snapshot, view) for line in part]
        said.append(f"{name} {value}")
    return ". ".join([*said, note(snapshot, view).text]).strip()
