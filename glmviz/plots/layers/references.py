"""Reference marks: the truth, the optimum that descent seeks, and pinned models."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glmviz.analysis import Job, Result
from glmviz.analysis.data_space.class_curves import boundary_outline
from glmviz.analysis.data_space.regions import outline
from glmviz.analysis.data_space.response_surface import contour_outline
from glmviz.analysis.data_space.truth import true_boundary
from glmviz.analysis.notation.wording import distinguishing_names
from glmviz.fitting import Fit, Model, Rect
from glmviz.models.learning.descent import STEP_OF
from glmviz.numerics.arrays import Array
from glmviz.plots.class_rows import class_rows
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.marks import PLAIN_LABEL, Line, Mark
from glmviz.scene import Slice
from glmviz.scene.generators import extent_of, has_truth, truth_of
from glmviz.text import tr, tr_noop

_HELP = tr_noop("The curve or surface that the points are drawn about, or the best boundary")
TRUTH = switch("truth", tr_noop("Truth"), _HELP, True)
# Each pin's colour and dash.
STYLES = (("series2", "dashdot"), ("series3", ""), ("series4", "dot"), ("series0", "dash"))


Outline = Callable[[Fit, Rect, Slice], tuple[Array, Array]]


def outline_for(state: RenderState, model: Model) -> Outline:
    """What gives a fit of this model as one line on the scene's canvas."""
    if state.scene.is_heat_map:
        return contour_outline
    has_curves = not model.has_two_inputs and model.family is None
    return boundary_outline if has_curves or class_rows(state.scene) else outline


def _width(state: RenderState) -> float:
    """Contours are many, and so thinner."""
    return 1.25 if state.scene.is_heat_map else 2.0


class TruthLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return has_truth(state.scene) and not class_rows(state.scene)

    def options(self, state: RenderState) -> list[Option]:
        return [TRUTH]

    def request(self, state: RenderState) -> Job | None:
        if not (state[TRUTH] and state.model.has_two_inputs and (source := state.scene.source)):
            return None
        return Job(true_boundary, source.name, source.noise, state.viewport)

    def draw(self, state: RenderState, boundary: Array | None) -> list[Mark]:
        source = state.scene.source
        if boundary is not None:
            x, y = boundary.T
            label = tr("true contours") if state.scene.is_heat_map else tr("true boundary")
        elif state[TRUTH] and source and (truth := truth_of(source)):
            (left, right), viewport = extent_of(source), state.viewport
            if viewport.left < right and left < viewport.right:  # so that zooming finds no corners
                left, right = max(left, viewport.left), min(right, viewport.right)
            x = np.linspace(left, right, 400)
            y, label = truth(x), tr("truth")
        else:
            return []
        return [
            Line(
                x,
                y,
                colour="truth",
                width=_width(state),
                dash="dash",
                label=label,
                label_style=PLAIN_LABEL,
            )
        ]


class OptimumLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        if state.snapshot.shown.is_by_hand:
            return True
        trace = state.snapshot.trace
        is_descent = trace is not None and trace.rule in STEP_OF
        return is_descent and state.snapshot.best.fit.has_optimum

    def request(self, state: RenderState) -> Job:
        outline = outline_for(state, state.model)
        return Job(_mode_outline, outline, state.snapshot.best.fit, state.viewport, state.slice)

    def draw(self, state: RenderState, line: tuple[Array, Array]) -> list[Mark]:
        label = tr("best fit") if state.snapshot.shown.is_by_hand else tr("optimum")
        return [Line(*line, colour="muted", dash="dot", label=label, label_style=PLAIN_LABEL)]


def _mode_outline(outline: Outline, fit: Fit, viewport: Rect, slice_: Slice) -> tuple[Array, Array]:
    """The fit at its mode, which is what descent finds of a posterior."""
    return outline(replace(fit.at_mode, covariance_factor=None), viewport, slice_)


def _outlines(
    pins: list[tuple[Outline, Result] | None], viewport: Rect, slice_: Slice
) -> list[tuple[Array, Array] | None]:
    return [pin[0](pin[1].fit, viewport, slice_) if pin else None for pin in pins]


def names_among_pins(state: RenderState) -> list[str]:
    """What tells the scene's model, which is first, from each pinned one. Alone it has no name."""
    # Each fit's own model: a third class turns a pinned two-class model into softmax.
    if not (pinned := [pin.fit.model for pin in state.snapshot.pins if pin]):
        return [""]
    return [*distinguishing_names([state.fit.model, *pinned], frame=state.fit.problem.frame)]


class PinsLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return any(state.snapshot.pins)

    def request(self, state: RenderState) -> Job:
        pins = [
            (outline_for(state, pin.fit.model), pin) if pin and len(pin.fit.data) else None
            for pin in state.snapshot.pins
        ]
        return Job(_outlines, pins, state.viewport, state.slice)

    def draw(self, state: RenderState, lines: list[tuple[Array, Array] | None]) -> list[Mark]:
        marks: list[Mark] = []
        pins = state.snapshot.pins
        _, *names = names_among_pins(state)
        for n, (pin, line) in enumerate(zip(pins, lines, strict=True)):
            label = names.pop(0) if pin else ""
            if line and len(line[0]):
                colour, dash = STYLES[n]
                marks.append(
                    Line(
                        *line,
                        colour=colour,
                        dash=dash,
                        width=_width(state),
                        label=label,
                        detail=tr("for comparison"),
                        label_style=PLAIN_LABEL,
                    )
                )
        return marks[::-1]
