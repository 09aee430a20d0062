"""Pinned models, each in a style of its own."""

from glmviz.analysis.regions import outline
from glmviz.analysis.snapshot import Result
from glmviz.analysis.wording import describe_model
from glmviz.models.data import Array, Frame
from glmviz.ui.canvas.layers.layer import Layer
from glmviz.ui.drawing.marks import Line, Mark
from glmviz.ui.presenter import Moment
from glmviz.ui.scheduler import Job

STYLES = (("series2", "dashdot"), ("series3", ""), ("series4", "dot"), ("series0", "dash"))

Lines = dict[int, tuple[Array, Array]]


def _outlines(pins: tuple[Result | None, ...], view: Frame) -> Lines:
    return {n: outline(pin.fit, view) for n, pin in enumerate(pins) if pin and len(pin.fit.data)}


class PinsLayer(Layer):
    def applies(self, now: Moment) -> bool:
        return any(now.snapshot.pins)

    def request(self, now: Moment) -> Job:
        return Job(_outlines, now.snapshot.pins, now.view)

    def draw(self, now: Moment, lines: Lines) -> list[Mark]:
        marks: list[Mark] = []
        for number, (x, y) in reversed(lines.items()):
            colour, dash = STYLES[number]
            pin = now.snapshot.pins[number]
            assert pin is not None
            # The fit's own model: a third class turns a pinned logistic regression into softmax.
            label = f"{number + 1}: {describe_model(pin.fit.model, short=True)}"
            marks.append(Line(x, y, colour=colour, dash=dash, width=2.6, label=label))
        return marks
