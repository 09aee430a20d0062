"""A regression's curve, its bands, its sampled curves and its residuals."""

from dataclasses import replace

from glmviz.analysis import Job
from glmviz.analysis.data_space.curves import Curves, curves
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.marks import MAIN_LABEL, Band, LabelStyle, Line, Mark
from glmviz.plots.theme import series_colour
from glmviz.text import Notation, shortened

PRIOR_ALPHA = 0.2  # of the bands with no points, which then fill most of the plot
BY_HAND = "set by hand"
MAX_NAME = 28  # letters of a class's name in a label
BANDS = switch("bands", "Bands", "How far the curve, and a new point, may stray", True)
SAMPLES = switch("samples", "Samples", "Fits drawn at random from the posterior", True)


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
    label = "" if number else "samples"
    if has_sample_colours(state):
        style = LabelStyle(colour="muted")
        return Line(x, y, colour=series_colour(number), width=1.0, label=label, label_style=style)
    alpha = 0.45 if len(state.fit.data) else 0.25
    return Line(x, y, colour="curve", width=1.0, alpha=alpha, label=label)


class CurveLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        if state.model.has_posterior:
            return [BANDS, SAMPLES]
        return [] if state.model.is_classifier else [BANDS]

    def request(self, state: RenderState) -> Job:
        return Job(curves, state.snapshot.shown, state.viewport, state.slice, state.scene.seed)

    def draw(self, state: RenderState, result: Curves) -> list[Mark]:
        x, marks = result.x, list[Mark]()
        if state.snapshot.shown.is_by_hand:  # bands and samples belong to a fit
            return [
                Line(
                    x, result.mean, colour="curve", width=3.0, label=BY_HAND, label_style=MAIN_LABEL
                )
            ]
        alpha = 1.0 if len(state.fit.data) else PRIOR_ALPHA
        bands = (
            (result.prediction_interval, "outer_band", "muted", result.coverage),
            (result.mean_interval, "inner_band", "curve", ""),
        )
        for interval, colour, text_colour, detail in bands:
            if state[BANDS] and interval:
                band = Band(
                    x, interval.low, interval.high, colour=colour, alpha=alpha, label=interval.name
                )
                marks.append(
                    replace(band, detail=detail, label_style=LabelStyle(colour=text_colour))
                )
        if state[SAMPLES] and len(result.samples):
            # Those of one colour are one mark, which is quicker to paint.
            groups = result.samples if has_sample_colours(state) else [result.samples]
            marks += [sample_line(state, number, x, y) for number, y in enumerate(groups)]
        name, width = _name(state), 3.0 if len(state.fit.data) else 1.5
        return [
            *marks,
            Line(x, result.mean, colour="curve", width=width, label=name, label_style=MAIN_LABEL),
        ]


def _name(state: RenderState) -> str:
    if state.model.is_classifier:
        if (level := state.scene.names.levels[-1]) != "1":
            return f"probability of “{shortened(level, MAX_NAME)}”"
        return Notation(f"probability of ${state.letters.target} = 1$")
    if not state.fit.has_covariance:
        return "fitted mean"
    return "posterior mean" if len(state.fit.data) else "prior mean"
