"""Pinned models, each in a style of its own."""

from glmviz.analysis.data_space.regions import outline
from glmviz.analysis.job import Job
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.snapshot import Result
from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.layer import Layer
from glmviz.plots.marks import Line, Mark

STYLES = (("series2", "dashdot"), ("series3", ""), ("series4", "dot"), ("series0", "dash"))

Lines = dict[int, tuple[Array, Array]]


def _outlines(pins: tuple[Result | None, ...], viewport: Frame) -> Lines:
    return {
        n: outline(pin.fit, viewport) for n, pin in enumerate(pins) if pin and len(pin.fit.data)
    }


class PinsLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return any(state.snapshot.pins)

    def request(self, state: RenderState) -> Job:
        return Job(_outlines, state.snapshot.pins, state.viewport)

    def draw(self, state: RenderState, lines: Lines) -> list[Mark]:
        marks: list[Mark] = []
        for number, (x, y) in reversed(lines.items()):
            colour, dash = STYLES[number]
            pin = state.snapshot.pins[number]
            assert pin is not None
            # The fit's own model: a third class turns a pinned logistic regression into softmax.
            label = f"{number + 1}: {describe_model(pin.fit.model, short=True)}"
            marks.append(Line(x, y, colour=colour, dash=dash, width=2.6, label=label))
        return marks
