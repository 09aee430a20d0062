"""A regression's curve, its bands and its sampled curves."""

from glmviz.analysis.data_space.curves import Curves, curves
from glmviz.analysis.job import Job
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.layers.layer import SAMPLES, Layer, has_curve, has_sample_colours, sample_colour
from glmviz.plots.marks import Band, Line, Mark

BANDS = switch("bands", "Bands", "How far the curve, and a new point, may stray", True)


class CurveLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return has_curve(state)

    def options(self, state: RenderState) -> list[Option]:
        if state.model.has_posterior:
            return [BANDS, SAMPLES]
        return [] if state.model.is_classifier else [BANDS]

    def request(self, state: RenderState) -> Job:
        return Job(curves, state.snapshot.shown, state.viewport, state.scene.seed)

    def draw(self, state: RenderState, found: Curves) -> list[Mark]:
        marks: list[Mark] = []
        if state[BANDS] and (band := found.of_points):
            marks.append(
                Band(found.x, band.low, band.high, colour="curve", alpha=0.11, label=band.name)
            )
        if state[BANDS] and (band := found.of_mean):
            marks.append(
                Band(found.x, band.low, band.high, 0.22, colour="curve", alpha=0.2, label=band.name)
            )
        if state[SAMPLES] and len(found.samples):
            # Those of one colour are one mark, which is quicker to paint.
            families = found.samples if has_sample_colours(state) else [found.samples]
            for number, y in enumerate(families):
                colour, label = sample_colour(state, number, "muted"), "" if number else "samples"
                marks.append(Line(found.x, y, colour=colour, width=1.0, label=label))
        return [*marks, Line(found.x, found.mean, colour="curve", width=3.2, label=_name(state))]


def _name(state: RenderState) -> str:
    if state.model.is_classifier:
        return f"p({state.scene.names.levels[-1]} | x)"
    if state.fit.covariance_factor is None:
        return "fitted mean"
    return "posterior mean" if len(state.fit.data) else "prior mean"
