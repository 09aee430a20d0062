"""A regression on two inputs: a heat map of its mean, with contours and a key to the colours."""

from glmviz.analysis import Job
from glmviz.analysis.data_space.response_surface import (
    ResponseSurface,
    doubt_limit,
    response_surface,
)
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.layers.curve import LEVEL, band_options, shown_level
from glmviz.plots.marks import PLAIN_LABEL, ColourKey, LabelStyle, Line, Mark, Segments, Shading
from glmviz.plots.point_values import ColourScale, response_name, response_text
from glmviz.plots.viewport import axis_title
from glmviz.scene.band_level import percentage
from glmviz.text import number, spoken, tr, tr_noop

CONTOURS = switch(
    "contours", tr_noop("Contours"), tr_noop("Lines along which the fitted mean is the same"), True
)
DOUBT = switch(
    "bands", tr_noop("Uncertainty"), tr_noop("Hatching where the band of the mean is wide"), True
)
CONTOUR_LABEL = LabelStyle(11, is_minor=False, is_on_line=True, has_key_entry=False)


class Hatching(Segments):
    """Segments that stand for the area that they cross."""

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"x": dx, "y": dy, "x_end": dx, "y_end": dy}


class HeatMapLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return state.scene.is_heat_map

    def options(self, state: RenderState) -> list[Option]:
        has_band = state.model.has_posterior or state.model.is_unpenalised
        return [CONTOURS, *band_options(state, DOUBT) * has_band]

    def request(self, state: RenderState) -> Job | None:
        if not len(state.fit.data):
            return None
        shown = state[CONTOURS], shown_level(state)
        return Job(response_surface, state.snapshot.shown, state.viewport, state.slice, *shown)

    def draw(self, state: RenderState, surface: ResponseSurface | None) -> list[Mark]:
        scene, key = state.scene, _colour_key(state)
        if surface is None:
            return [key]
        shares = ColourScale.of(scene.response).shares(surface.mean)
        marks = [Shading(shares[None], (), state.viewport, is_under_grid=True), key]
        if len(surface.hatching):
            limit = number(doubt_limit(state.fit), 2)
            label = tr(
                "mean unsure by over ±{limit}, at {level}",
                limit=limit,
                level=percentage(state[LEVEL]),
            )
            marks.append(
                Hatching(
                    *surface.hatching.T, width=1.0, alpha=0.16, label=label, label_style=PLAIN_LABEL
                )
            )
        return marks + [
            Line(
                *line.T,
                width=1.0,
                alpha=0.6,
                label=response_text(scene, level),
                label_style=CONTOUR_LABEL,
            )
            for level, line in surface.contours.items()
        ]

    def description(self, state: RenderState) -> str:
        text = tr("A heat map of {response}", response=spoken(response_name(state.scene)))
        if not len(state.fit.data):
            return text
        mean = response_surface(state.snapshot.shown, state.viewport, state.slice, False, None).mean
        low, high = (number(float(value)) for value in (mean.min(), mean.max()))
        row, column = divmod(int(mean.argmax()), mean.shape[1])
        place = _PLACES[3 * row // mean.shape[0]][3 * column // mean.shape[1]]
        extent = tr("In view, the fitted mean runs from {low} to {high}", low=low, high=high)
        return ". ".join([text, extent, *[tr(place)] * (low != high)])


_PLACES = (
    (
        tr_noop("It is highest at the lower left"),
        tr_noop("It is highest at the bottom"),
        tr_noop("It is highest at the lower right"),
    ),
    (
        tr_noop("It is highest at the left"),
        tr_noop("It is highest in the middle"),
        tr_noop("It is highest at the right"),
    ),
    (
        tr_noop("It is highest at the upper left"),
        tr_noop("It is highest at the top"),
        tr_noop("It is highest at the upper right"),
    ),
)


def _colour_key(state: RenderState) -> ColourKey:
    """An end's colour also stands for whatever the family allows beyond it."""
    scene, family = state.scene, state.fit.family
    low, high = ColourScale.of(scene.response)
    return ColourKey(
        "≤\u2009" * (low > family.lowest) + response_text(scene, low),
        "≥\u2009" * (high < family.highest) + response_text(scene, high),
        label=axis_title(response_name(scene), scene.response.axis),
        label_style=PLAIN_LABEL,
    )
