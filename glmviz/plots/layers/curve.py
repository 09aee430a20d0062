"""A regression's curve, its bands, its sampled curves and its residuals."""

from dataclasses import replace

import numpy as np

from glmviz.analysis import Job, Result
from glmviz.analysis.data_space.curves import Curves, NamedInterval, curves, level_curves
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.drawn_points import PARTIAL, can_show_partial
from glmviz.plots.layers.references import names_among_pins
from glmviz.plots.marks import MAIN_LABEL, Band, LabelStyle, Line, Mark
from glmviz.plots.point_values import band_assumption
from glmviz.plots.theme import class_colour, series_colour, tint_colour
from glmviz.scene import Slice, band_level
from glmviz.scene.edits import default_weight
from glmviz.text import Notation, shortened, tr, tr_noop

PRIOR_ALPHA = 0.13  # of the bands with no points, which then fill most of the plot
BY_HAND = tr_noop("set by hand")
MAX_NAME = 28  # letters of a class's name in a label
LEVEL_LABEL = LabelStyle(is_bold=True, is_minor=False)
BANDS = switch(
    "bands", tr_noop("Bands"), tr_noop("How far the curve, and a new point, may stray"), True
)
MEAN_BAND = switch(
    "mean-band", tr_noop("Curve's band"), tr_noop("Both bands, or only that of a new point"), True
)
LEVEL = Option(band_level.KEY, band_level.LEVEL, band_level.DEFAULT)
SAMPLES = switch(
    "samples", tr_noop("Samples"), tr_noop("Fits drawn at random from the posterior"), True
)


class RegressionLayer(Layer):
    """A layer for one curve over one shown input. It needs a fit to some points, or a prior."""

    def applies(self, state: RenderState) -> bool:
        is_fitted = len(state.fit.data) > 0 or state.fit.has_covariance
        return is_fitted and not state.model.has_two_inputs and state.model.family is not None


def has_sample_colours(state: RenderState) -> bool:
    """Whether each sample has its own colour: it has while weight space shows its weights."""
    return "weights" in state.scene.look.views


def sample_line(state: RenderState, number: int, x: Array, y: Array) -> Line:
    """A sampled curve or boundary. The first is named for all."""
    label = "" if number else tr("samples")
    if has_sample_colours(state):
        style = LabelStyle(colour="muted")
        return Line(x, y, colour=series_colour(number), width=1.0, label=label, label_style=style)
    alpha = 0.45 if len(state.fit.data) else 0.25
    return Line(x, y, colour=curve_colour(state), width=1.0, alpha=alpha, label=label)


def _curves(
    result: Result,
    viewport: Rect,
    slice_: Slice,
    seed: int,
    colour_by: int | None,
    weight: float,
    level: float | None,
) -> tuple[Curves, Array | None]:
    """The curves on the slice; and the mean for each level, if a category colours the points."""
    found = curves(result, viewport, slice_, seed, weight, level)
    if colour_by is None:
        return found, None
    levels = result.fit.problem.basis.terms.categories[colour_by]
    return found, level_curves(result.fit, found.x, slice_, colour_by, levels)


def band_options(state: RenderState, switch: Option = BANDS) -> list[Option]:
    """The bands' switch, and while it is on, their level."""
    return [switch, LEVEL] if state[switch] else [switch]


def shown_level(state: RenderState) -> float | None:
    """The bands' level, or None while they are off."""
    return state[LEVEL] if state[BANDS] else None


class CurveLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        model, scene = state.model, state.scene
        has_mean_band = model.has_posterior or model.is_unpenalised
        bands = band_options(state) * (has_mean_band or not scene.has_classes)
        if has_mean_band and state[BANDS] and MEAN_BAND.key in scene.look.options:
            bands.append(MEAN_BAND)  # only to undo a lesson's choice, as the inspector is full
        return [*bands, *[SAMPLES] * model.has_posterior, *[PARTIAL] * can_show_partial(scene)]

    def request(self, state: RenderState) -> Job:
        scene, shown = state.scene, state.snapshot.shown
        return Job(
            _curves,
            shown,
            state.viewport,
            state.slice,
            scene.seed,
            scene.colour_by,
            state.snapshot.new_weight,
            shown_level(state),
        )

    def draw(self, state: RenderState, result: tuple[Curves, Array | None]) -> list[Mark]:
        (found, by_level), is_by_hand = result, state.snapshot.shown.is_by_hand
        marks = _bands(state, found) if state[BANDS] else []
        if state[SAMPLES] and len(found.samples):
            # Those of one colour are one mark, which is quicker to paint.
            groups = found.samples if has_sample_colours(state) else [found.samples]
            marks += [sample_line(state, number, found.x, y) for number, y in enumerate(groups)]
        name, width = (
            tr(BY_HAND) if is_by_hand else _name(state),
            3.0 if len(state.fit.data) else 1.5,
        )
        if by_level is not None:
            return marks + _level_lines(state, found.x, by_level, name)
        mean = Line(found.x, found.mean, colour="curve", width=width, label=name)
        return [*marks, replace(mean, detail=names_among_pins(state)[0], label_style=MAIN_LABEL)]


def slice_level(state: RenderState) -> int | None:
    """The slice's level of the category that colours the points, if one does."""
    number = state.scene.colour_by
    return None if number is None else int(state.slice.values[number])


def curve_colour(state: RenderState) -> str:
    return "curve" if (level := slice_level(state)) is None else class_colour(level)


def _level_lines(state: RenderState, x: Array, means: Array, name: str) -> list[Mark]:
    """A curve for each level. The slice's own, which the bands belong to, is widest and on top."""
    number, own = state.scene.colour_by, slice_level(state)
    assert number is not None and own is not None
    lines: list[Mark] = [
        Line(
            x, y, colour=class_colour(k), label=shortened(level, MAX_NAME), label_style=LEVEL_LABEL
        )
        for k, (level, y) in enumerate(
            zip(state.scene.inputs[number].axis.levels, means, strict=True)
        )
    ]
    line = lines.pop(own)
    assert isinstance(line, Line)
    return [*lines, replace(line, width=3.0, detail=name, label_style=MAIN_LABEL)]


def _bands(state: RenderState, found: Curves) -> list[Mark]:
    alpha, colour = 1.0 if len(state.fit.data) else PRIOR_ALPHA, curve_colour(state)
    outer, inner = ("outer_band", alpha), ("inner_band", alpha)
    if colour != "curve":
        outer, inner = (tint_colour(colour), alpha), (colour, 0.2 * alpha)
    coverage = found.coverage
    if coverage and state.scene.others:  # the band that is drawn is only the slice's
        coverage = tr("{coverage}, each at its own inputs", coverage=coverage)
    prediction = found.prediction_interval
    if prediction and (amount := default_weight(state.scene)):
        prediction = prediction._replace(
            name=f"{prediction.name}, {band_assumption(state.scene, amount)}"
        )
        if coverage and not state.scene.others:
            coverage = tr("{coverage}, each by its own band", coverage=coverage)
    mean = found.mean_interval if state[MEAN_BAND] or not prediction else None
    marks: list[Mark] = []
    for x, interval, (fill, opacity), text_colour, detail in (
        (found.prediction_x, prediction, outer, "muted", coverage),
        (found.x, mean, inner, colour, ""),
    ):
        if interval and (pieces := _pieces(x, interval)):
            name, low, high = interval
            marks += [Band(x[at], low[at], high[at], colour=fill, alpha=opacity) for at in pieces]
            style = LabelStyle(colour=text_colour, is_minor=mean is not None)
            marks[-1] = replace(marks[-1], label=name, detail=detail, label_style=style)
    if marks and prediction and not mean:  # alone, so pale a band would be lost on a projector
        edges = np.array([prediction.low, prediction.high])
        marks.append(Line(found.prediction_x, edges, colour=colour, width=1.0, alpha=0.3))
    return marks


def _pieces(x: Array, interval: NamedInterval) -> list[slice]:
    """The stretches over which a band is known. On a category's axis, each level has one."""
    is_known = ~(np.isnan(x) | np.isnan(interval.low) | np.isnan(interval.high))
    ends = np.flatnonzero(np.diff(is_known, prepend=False, append=False)).reshape(-1, 2)
    return [slice(start, stop) for start, stop in ends.tolist() if x[stop - 1] > x[start]]


def _name(state: RenderState) -> str:
    if state.scene.role == "trials":
        return tr("probability of a success")
    if state.model.is_classifier:
        if (level := state.scene.names.levels[-1]) != "1":
            return tr("probability of “{level}”", level=shortened(level, MAX_NAME))
        return Notation(tr("probability of ${target} = 1$", target=state.letters.target))
    if not state.fit.has_covariance:
        is_final = state.snapshot.trace is None and not state.is_partial
        return tr("fitted mean") if is_final else tr("current fit")
    return tr("posterior mean") if len(state.fit.data) else tr("prior mean")
