"""The note on the canvas, the status bar's reading, and the description for screen readers."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.data_space.places import slice_captions, value_on
from glmviz.analysis.learning import best_loss, last_update
from glmviz.analysis.notation.letters import letters_of
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.statistics.report import intervals, predictions
from glmviz.fitting import Reason, Rect
from glmviz.fitting.learning.trace import Trace
from glmviz.models.bases.basis import CentredBasis
from glmviz.models.families.family import counts_of
from glmviz.numerics.arrays import Array
from glmviz.plots.class_rows import class_rows
from glmviz.plots.drawing import RenderState
from glmviz.plots.header import equation_line
from glmviz.plots.layers.class_curves import ClassCurvesLayer
from glmviz.plots.layers.curve import shown_level
from glmviz.plots.layers.heat_map import HeatMapLayer
from glmviz.plots.statistics import quality
from glmviz.plots.viewport import axis_names
from glmviz.scene import Scene
from glmviz.scene.band_level import percentage
from glmviz.scene.columns import response_values
from glmviz.scene.generators import suited_to
from glmviz.scene.split import rounding_note
from glmviz.text import (
    Notation,
    literal,
    native_keys,
    number,
    spoken,
    tr,
    tr_noop,
    tr_plural,
)

WORKING = tr_noop("Working it out…")
SET_RESPONSE = tr_noop("Shift+drag a point up or down to change its response.")
FIRST_POINTS = 4  # on a heat map, for which that hint shows
WEIGHTS_DRAWN = {
    "sd": tr_noop("Each point has an error bar, and counts for less the longer it is"),
    "trials": tr_noop(
        "Each point is a share of successes, and is drawn larger the more trials it has"
    ),
    "exposure": tr_noop("Each point is a rate, and is drawn larger the more exposure it has"),
}


class Note(NamedTuple):
    text: str = ""
    generator: str = ""  # of data that would suit the model better
    hint: str = ""  # shown instead to someone who can click


def working(share: float | None) -> str:
    """What is said of a picture that is not ready."""
    if share is None:
        return tr(WORKING)
    return tr("Working it out… {share}", share=f"{int(100 * share)}%")


def waiting_note(state: RenderState | None, share: float | None) -> Note:
    """What the canvas says while a slow fit is on its way."""
    if state is None or not state.is_partial:
        return Note(working(share))
    if (step := state.snapshot.step) is None:
        return Note(tr("Still fitting: these weights are not the answer yet."))
    return Note(tr("Still working out the run: this is step {step:,}.", step=step))


def note(snapshot: Snapshot, viewport: Rect) -> Note:
    """What there is to say about the fit."""
    text, generator, hint = _plain_note(snapshot, viewport)
    letters = letters_of(snapshot.scene)
    return Note(text and letters.in_sentence(text), generator, hint)


def _plain_note(snapshot: Snapshot, viewport: Rect) -> Note:
    fit, model = snapshot.fit, snapshot.model
    if class_rows(snapshot.scene) and fit.data.classes == 1:
        return Note(
            fit.message, hint=tr("There is only one class so far. Click in another class's row.")
        )
    if not len(snapshot.scene.points):
        if fit.has_covariance and not model.has_two_inputs:
            hint = tr("This is the prior. Click to place a point.")
            return Note(Reason.PRIOR_ONLY.text, hint=hint)
        return Note(Reason.EMPTY.text, hint=tr("Click to place a point."))
    if snapshot.scene.has_labels and fit.data.classes == 1:
        key = 2 if snapshot.shown.split.labels == (0,) else 1
        hint = tr(
            "There is only one class so far. Press {key}, or pick its chip above, and click.",
            key=key,
        )
        return Note(fit.message, hint=hint)
    if snapshot.trace is not None:
        return Note(_progress_note(snapshot))
    if unsuited := _unsuited(snapshot):
        suits = suited_to(model.kind) if model.family and snapshot.scene.is_plain else ""
        return Note(f"{unsuited} {fit.message if fit.status != 'ok' else ''}".strip(), suits)
    if not len(fit.data):
        return Note(tr("Every point is a test point, so there is nothing to fit."))
    if snapshot.shown.is_by_hand:  # the header says so
        return Note()
    if fit.message and snapshot.scene.is_heat_map and len(snapshot.scene.points) <= FIRST_POINTS:
        return Note(fit.message, hint=native_keys(tr(SET_RESPONSE)))
    if fit.message:
        return Note(fit.message)
    if _shows_false_confidence(snapshot, viewport):
        return Note(
            tr(
                "Beyond the outermost centre the bases die away, so the band levels off. "
                "That is an artefact of the basis, not confidence."
            )
        )
    if snapshot.scene.is_heat_map and len(snapshot.scene.points) <= FIRST_POINTS:
        return Note(hint=native_keys(tr(SET_RESPONSE)))
    is_few_by_choice = snapshot.scene.training_size is not None  # as the panel's title says
    if len(fit.data) < fit.features.size and model.has_likelihood and not is_few_by_choice:
        return Note(_too_few(len(fit.data), fit.features.size, model.has_posterior))
    return Note()


def _too_few(points: int, weights: int, has_prior: bool) -> str:
    if has_prior:
        return tr_plural(
            "{count:,} point cannot fix {weights} weights: the prior does the rest.",
            "{count:,} points cannot fix {weights} weights: the prior does the rest.",
            points,
            weights=weights,
        )
    return tr_plural(
        "{count:,} point cannot fix {weights} weights: the penalty does the rest.",
        "{count:,} points cannot fix {weights} weights: the penalty does the rest.",
        points,
        weights=weights,
    )


def _unsuited(snapshot: Snapshot) -> str:
    model = snapshot.model
    if model.family and (outside := snapshot.shown.split.outside):
        return tr_plural(
            "{model} needs {support}: {count:,} hollow point left out.",
            "{model} needs {support}: {count:,} hollow points left out.",
            outside,
            model=model.label,
            support=tr(model.family.support),
        )
    if model.family and model.family.is_count and not _are_counts(snapshot.scene):
        return tr(Reason.NOT_COUNTS.value, fit=snapshot.fit)
    return rounding_note(snapshot.scene)


def _are_counts(scene: Scene) -> bool:
    counts = counts_of(response_values(scene), scene.points.weight)
    return bool((counts == np.rint(counts)).all())


def _shows_false_confidence(snapshot: Snapshot, viewport: Rect) -> bool:
    basis, frame = snapshot.fit.features, snapshot.scene.frame
    has_band = snapshot.fit.has_covariance and not snapshot.model.has_two_inputs
    has_band = has_band and not snapshot.scene.names.horizontal.levels
    if not (has_band and isinstance(basis, CentredBasis) and basis.is_local):
        return False
    beyond = max(frame.left - viewport.left, viewport.right - frame.right) / frame.horizontal.half
    return beyond > basis.s


_INTERVALS = {
    "mean_interval": tr_noop("mean {low} to {high} ({share})"),
    "interval": tr_noop("new point {low} to {high} ({share})"),
}


def reading_at(state: RenderState, place: tuple[float, float]) -> Notation:
    """The cursor's coordinates, and the prediction there on the slice."""
    scene, viewport = state.scene, state.viewport
    axes, scales = (
        (scene.names.horizontal, scene.names.vertical),
        (viewport.horizontal, viewport.vertical),
    )
    parts = [
        f"{name if isinstance(name, Notation) else literal(name)} = "
        + literal(value_on(axis, value, 2 * scale.half))
        for name, axis, value, scale in zip(axis_names(scene), axes, place, scales, strict=True)
    ]
    if class_rows(scene):  # there y is no coordinate
        del parts[1]
    predicted = _predicted(state.snapshot, at := state.slice.inputs(np.array([place])))
    return Notation("     ".join(parts + predicted + _intervals(state, at)))


def _intervals(state: RenderState, at: Array) -> list[str]:
    """The ends of the bands at the cursor."""
    if (level := shown_level(state)) is None or (
        state.model.is_classifier and state.model.has_two_inputs
    ):
        return []
    found, share = (
        intervals(state.snapshot, at, level, state.snapshot.new_weight),
        percentage(level),
    )
    return [
        tr(_INTERVALS[name], low=number(low), high=number(high), share=share)
        for name, ((low, high),) in found.items()
        if not np.isnan(low + high)
    ]


def _predicted(snapshot: Snapshot, at: Array) -> list[str]:
    fit, classes = snapshot.fit, snapshot.shown.split.classes
    if (fit.status == "empty" and not fit.has_covariance) or (
        fit.model.is_classifier and not classes
    ):
        return []
    predicted = {name: column[0] for name, column in predictions(snapshot, at).items()}
    if "mean" in predicted:
        return [tr("predicted {value}", value=number(predicted["mean"], 4))]
    if (p := predicted.get("probabilities")) is None:
        return [tr("predicted {value}", value=literal(str(predicted["class"])))]
    if snapshot.scene.role == "trials":
        return [tr("probability of a success {probability}", probability=number(p[-1]))]
    given = letters_of(snapshot.scene).input
    return [
        rf"$p(\text{{{literal(classes[k])}}} \mid {given})$ = {number(p[k])}"
        for k in np.sort(np.argsort(-p)[:3])  # the three likeliest classes
    ]


def description(state: RenderState) -> str:
    """The picture in words, for a screen reader."""
    snapshot, viewport = state.snapshot, state.viewport
    parts = [
        describe_model(state.model, state.fit.problem.frame),
        tr_plural("{count:,} point", "{count:,} points", len(state.scene.points)),
    ]
    parts += slice_captions(state.scene)[:1]
    parts += [tr(WEIGHTS_DRAWN[state.scene.role])] if state.scene.role else []
    for layer in (HeatMapLayer(), ClassCurvesLayer()):
        parts += filter(None, [layer.description(state)] if layer.applies(state) else [])
    if state.has_fit:
        parts.append(spoken(equation_line(state)))
    if len(state.fit.data):
        name, value, _ = quality(snapshot.shown)
        parts.append(f"{name} {value}")
    return ". ".join([*parts, spoken(note(snapshot, viewport).text)]).strip()


def _progress_note(snapshot: Snapshot) -> str:
    """The sentence that says how a learning run is going."""
    trace, step = snapshot.trace, snapshot.step
    assert trace is not None and step is not None
    if snapshot.fit.status == "diverged":
        return snapshot.fit.message
    if not snapshot.model.has_likelihood:
        return _perceptron_note(snapshot, trace, step)
    if trace.rule == "sequential":
        if not step:
            return tr("Before any point is seen, this is what the prior alone expects.")
        return tr_plural(
            "After {step:,} of {count:,} point: each posterior is the next prior.",
            "After {step:,} of {count:,} points: each posterior is the next prior.",
            trace.length,
            step=step,
        )
    return _descent_note(trace, step, best_loss(snapshot)) if step else ""


def _perceptron_note(snapshot: Snapshot, trace: Trace, step: int) -> str:
    if step == trace.length:
        if trace.has_stopped:
            return tr_plural(
                "Converged after {count:,} update: every point is now right.",
                "Converged after {count:,} updates: every point is now right.",
                trace.updates,
            )
        if trace.optimum.status == "not_separable":
            return tr("No separator exists, so the perceptron would go on updating for ever.")
        return tr_plural(
            "A separator exists, but {count:,} update has not found it yet.",
            "A separator exists, but {count:,} updates have not found it yet.",
            trace.updates,
        )
    if (last := last_update(snapshot)) is None:
        return ""
    if last.changed:
        return tr("The visited point was wrong, so the weights take a step.")
    return tr("The visited point is right, so nothing changes.")


def _descent_note(trace: Trace, step: int, best: float | None) -> str:
    if trace.has_diverged:
        return tr("The steps overshoot the optimum, and the loss is growing. Try a smaller rate.")
    losses = trace.losses
    tail = losses[len(losses) // 2 :]
    total_fall = abs(losses[0] - (tail.min() if best is None else best)) + 1e-12 * abs(losses[0])
    is_bouncing = np.diff(tail).max(initial=0) > 1e-3 * total_fall
    overshoots = is_bouncing and trace.is_rate_high
    if trace.rule == "stochastic" and overshoots and tail.mean() > losses[0]:
        return tr("At this rate each point throws the weights about. Try a smaller rate.")
    if trace.rule == "batch" and overshoots:
        return tr(
            "The rate is too large: the steps keep overshooting the optimum. Try a smaller one."
        )
    if trace.optimum.status == "no_maximum":
        return tr(
            "The likelihood has no maximum here, so the weights grow for ever. Try a penalty."
        )
    if best is None:
        return Reason.NOT_CONVERGED.text
    gap = tail[-1] - best
    # Single points make the loss bounce on its way down too, while the optimum is still far off.
    is_near = gap < (0.25 if is_bouncing else 0.02) * total_fall
    if trace.rule == "stochastic" and is_near:
        return tr("Each step follows one point, so the weights get close to the optimum and hover.")
    if trace.rule == "stochastic" and overshoots:
        return tr("At this rate each point throws the weights about. Try a smaller rate.")
    if gap > 1e-3 * total_fall and gap > 0.01 * abs(best):
        return _slow_descent_note(trace) if trace.rule != "newton" else ""
    if step < trace.length:
        return ""
    if trace.has_stopped:
        # The last steps may lower J by rounding alone.
        needed = trace.steps[int(np.argmax(losses - losses[-1] <= 1e-13 * total_fall))]
        return tr_plural(
            "Converged after {count:,} step: the loss can fall no further.",
            "Converged after {count:,} steps: the loss can fall no further.",
            int(needed),
        )
    if gap < 1e-9 * total_fall:  # its digits would be rounding error
        return tr_plural(
            "After {count:,} step, the loss is at its optimum.",
            "After {count:,} steps, the loss is at its optimum.",
            step,
        )
    return tr_plural(
        "After {count:,} step, the loss is within {gap} of its optimum.",
        "After {count:,} steps, the loss is within {gap} of its optimum.",
        step,
        gap=number(gap, 2),
    )


def _slow_descent_note(trace: Trace) -> str:
    if trace.is_rate_low:
        return tr("At so small a rate, learning crawls. Try a larger one.")
    return tr(
        "The loss is steep one way and almost flat another, so any safe rate crawls along the "
        "valley. Try Newton's method, or fewer weights."
    )
