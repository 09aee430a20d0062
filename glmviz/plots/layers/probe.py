"""The pinned probe, which views read when there is no cursor, and the curve's height there."""

import numpy as np

from glmviz.analysis.data_space.places import value_on
from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.marks import PLAIN_LABEL, Dots, LabelStyle, Mark, Marker, Rule
from glmviz.plots.theme import TITLE
from glmviz.scene.slice import nearest_level
from glmviz.text import digits_within, maths, number, tr

HEIGHT_LABEL = LabelStyle(TITLE, is_minor=False, has_key_entry=False)


def probe_ring(x: float, y: float) -> Dots:
    """The mark where the probe meets the curve."""
    return Dots(x, y, 6, ring=2.5, colour="probe")


def _height_text(state: RenderState, height: float) -> str:
    """To about a pixel; and a probability to as many digits as tell it from 1."""
    tolerance = state.viewport.vertical.half / 100
    if state.model.is_classifier:
        tolerance = min(tolerance, (1 - height) / 2)
    elif state.model.is_linear_regression and abs(height) < 1e-8 * tolerance:  # only rounding
        return "0"
    return number(height, int(digits_within(np.array(height), tolerance)))


def _curve_marks(state: RenderState, x: float) -> list[Mark]:
    """A ring on the curve at x, with its height. There is none unless there is one curve."""
    fit = state.fit
    if state.model.family is None or not (len(fit.data) or fit.has_covariance):
        return []
    design = fit.features.design(state.slice.inputs(np.array([x])))
    height = float(fit.mean(design)[0])
    ring = probe_ring(x, height)
    ring.label = maths(f"{state.letters.prediction} = {_height_text(state, height)}")
    ring.label_style = HEIGHT_LABEL
    return [ring]


class ProbeLayer(Layer):
    is_over_points = True

    def applies(self, state: RenderState) -> bool:
        return state.scene.look.probe is not None

    def draw(self, state: RenderState, _: None) -> list[Mark]:
        assert state.scene.look.probe is not None
        x, y = state.scene.look.probe
        if state.model.has_two_inputs:  # where the probe's own colour could be a class's
            return [Marker(x, y, "crosshair", label=tr("probe"), label_style=PLAIN_LABEL)]
        if levels := state.slice.levels[0]:
            x = float(nearest_level(np.array(x), levels))
        at = value_on(state.scene.names.horizontal, x, 2 * state.viewport.horizontal.half)
        name = tr("probe at {at}", at=at)
        rule = Rule(x=x, colour="probe", width=1.5, dash="dot", label=name, label_style=PLAIN_LABEL)
        # The crosshair says which point's label is read.
        crosshair = [Marker(x, y, "crosshair", colour="probe")] * state.model.is_classifier
        return [rule, *crosshair, *_curve_marks(state, x)]
