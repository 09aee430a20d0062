"""A regression's curve, its bands and its sampled curves."""

from glmviz.analysis.curves import Curves, curves
from glmviz.ui.canvas.layers.layer import (
    SAMPLES,
    Layer,
    has_curve,
    has_sample_colours,
    sample_colour,
)
from glmviz.ui.drawing.marks import Band, Line, Mark
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job

BANDS = switch("bands", "Bands", "How far the curve, and a new point, may stray", True)


class CurveLayer(Layer):
    def applies(self, now: Moment) -> bool:
        return has_curve(now)

    def options(self, now: Moment) -> list[Option]:
        if now.model.has_posterior:
            return [BANDS, SAMPLES]
        return [] if now.model.has_classes else [BANDS]

    def request(self, now: Moment) -> Job:
        return Job(curves, now.snapshot.shown, now.view, now.scene.seed)

    def draw(self, now: Moment, found: Curves) -> list[Mark]:
        marks: list[Mark] = []
        if now[BANDS] and (band := found.of_points):
            marks.append(
                Band(found.x, band.low, band.high, colour="curve", alpha=0.11, label=band.name)
            )
        if now[BANDS] and (band := found.of_mean):
            marks.append(
                Band(found.x, band.low, band.high, 0.22, colour="curve", alpha=0.2, label=band.name)
            )
        if now[SAMPLES] and len(found.samples):
            # Those of one colour are one mark, which is quicker to paint.
            families = found.samples if has_sample_colours(now) else [found.samples]
            for number, y in enumerate(families):
                colour, label = sample_colour(now, number, "muted"), "" if number else "samples"
                marks.append(Line(found.x, y, colour=colour, width=1.0, label=label))
        return [*marks, Line(found.x, found.mean, colour="curve", width=3.2, label=_name(now))]


def _name(now: Moment) -> str:
    if now.model.has_classes:
        return f"p({now.scene.names.levels[-1]} | x)"
    if now.fit.root is None:
        return "fitted mean"
    return "posterior mean" if len(now.fit.data) else "prior mean"
