"""A regression's curve, its bands, its sampled curves and its residuals."""

from glmviz.analysis import Job
from glmviz.analysis.data_space.curves import Curves, curves, residual_segments
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.marks import Band, Line, Mark, Segments
from glmviz.plots.theme import series_colour

BANDS = switch("bands", "Bands", "How far the curve, and a new point, may stray", True)
SAMPLES = switch("samples", "Samples", "Fits drawn at random from the posterior", True)
RESIDUALS = switch("residuals", "Residuals", "A line from each point to the curve", False)


class RegressionLayer(Layer):
    """A layer for one input. It needs a fit to some points, or a prior."""

    def applies(self, state: RenderState) -> bool:
        is_fitted = len(state.fit.data) > 0 or state.fit.has_covariance
        return is_fitted and not state.model.has_two_inputs


def has_sample_colours(state: RenderState) -> bool:
    """Whether each sample has its own colour: it has while weight space shows its weights."""
    return "weights" in state.scene.look.views


def sample_colour(state: RenderState, number: int, plain: str) -> str:
    return series_colour(number) if has_sample_colours(state) else plain


class CurveLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        if state.model.has_posterior:
            return [BANDS, SAMPLES]
        return [] if state.model.is_classifier else [BANDS]

    def request(self, state: RenderState) -> Job:
        return Job(curves, state.snapshot.shown, state.viewport, state.scene.seed)

    def draw(self, state: RenderState, result: Curves) -> list[Mark]:
        x, marks = result.x, list[Mark]()
        bands = (result.prediction_interval, 0.09), (result.mean_interval, 0.15)
        for band, alpha in bands:
            if state[BANDS] and band:
                name, low, high = band
                marks.append(Band(x, low, high, colour="curve", alpha=alpha, label=name))
        if state[SAMPLES] and len(result.samples):
            # Those of one colour are one mark, which is quicker to paint.
            groups = result.samples if has_sample_colours(state) else [result.samples]
            for number, y in enumerate(groups):
                colour, label = sample_colour(state, number, "curve"), "" if number else "samples"
                marks.append(Line(x, y, colour=colour, width=1.0, alpha=0.45, label=label))
        return [*marks, Line(x, result.mean, colour="curve", width=3.0, label=_name(state))]


def _name(state: RenderState) -> str:
    if state.model.is_classifier:
        return f"p({state.scene.names.levels[-1]} | x)"
    if not state.fit.has_covariance:
        return "fitted mean"
    return "posterior mean" if len(state.fit.data) else "prior mean"


class ResidualsLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        return [RESIDUALS]

    def request(self, state: RenderState) -> Job | None:
        shown = state.snapshot.shown
        return Job(residual_segments, shown, state.viewport) if state[RESIDUALS] else None

    def draw(self, state: RenderState, ends: tuple[Array, Array, Array] | None) -> list[Mark]:
        if ends is None:
            return []
        x, low, high = ends
        width, label = 2.0 if len(x) <= 100 else 1.0, "residuals"
        return [Segments(x, low, x, high, colour="train", width=width, alpha=0.7, label=label)]
