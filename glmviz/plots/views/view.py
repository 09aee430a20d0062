"""A view is a drawing whose parts are blocks, and which can say what it needs."""

import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from glmviz.analysis.notation.units import symbols_of
from glmviz.analysis.probing.probe import Probe, place_in_words
from glmviz.fitting import Model
from glmviz.plots.blocks import Block, Centred, Paragraph, Statistics
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import Drawing, Option, RenderState
from glmviz.plots.marks import LabelStyle
from glmviz.plots.theme import BODY, SMALL
from glmviz.plots.viewport import axis_title, axis_titles, data_axes
from glmviz.scene import Scene, generators
from glmviz.text import Notation, literal, spoken, tr

ON_CONTOUR = LabelStyle(is_on_line=True)
LETTER_WIDTH = 6.6  # pixels of small text, at the most


class Offer(NamedTuple):
    """A button, and the undoable edit that it makes."""

    label: str
    edit: Callable[[Scene], Scene]


class Need(NamedTuple):
    """Why a view has nothing to show, and what would give it something."""

    text: str
    offers: tuple[Offer, ...] = ()
    hint: str = ""  # for someone with a mouse


class View(Drawing[Block]):
    aspect_ratio: ClassVar[float] = 2.0  # the width over the height at which it reads best

    def title(self, state: RenderState) -> str:
        """Its card's title, while an option makes the one in the menu untrue; otherwise ""."""
        return ""

    def summary(self, state: RenderState) -> str:
        """One short line beside its title: what to look for, or what the mouse can do."""
        return ""

    def description(self, state: RenderState, result: Any) -> str:
        """A sentence for a screen reader, with the numbers that `draw` shows of `result`."""
        return spoken(self.summary(state))

    def is_throttled(self, state: RenderState) -> bool:
        """Whether it has so many charts that it follows a drag only as often as the numbers do."""
        return False

    def main_option(self, state: RenderState, result: Any) -> Option | None:
        """The number that the mouse sets on its picture, for a hand-out's slider.

        Its default is the value that `draw` shows of `result`.
        """
        return None

    def need(self, state: RenderState) -> Need | None:
        return None

    def applies(self, state: RenderState) -> bool:
        return self.need(state) is None

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        """The buttons to show while the view applies."""
        return ()

    def on_pointer_moved(self, state: RenderState, scene: Scene) -> Scene:
        """The scene after the pointer moves on the canvas, which overrules a manual choice."""
        return scene


def caption(text: str) -> Paragraph:
    """A quiet note on a view's picture."""
    return Paragraph(text, "muted", SMALL)


def warning(text: str) -> list[Block]:
    """A sentence without which the picture would mislead, if there is one."""
    return [Paragraph(text, size=SMALL)] if text else []


def in_words(statistics: Statistics) -> str:
    """The statistics as a screen reader says them."""
    return " ".join(f"{spoken(name)} {value}".strip() + "." for name, value, _ in statistics.items)


def need_blocks(need: Need) -> list[Block]:
    """What an empty view shows."""
    lines = [Paragraph(need.text, size=BODY + 1, is_centred=True)]
    lines += [Paragraph(need.hint, "muted", BODY, is_centred=True)] * bool(need.hint)
    return [Centred(lines)]


def frame_units(state: RenderState) -> list[Block]:
    """The definitions of u and v, for a view whose numbers are in frame units."""
    sentence = symbols_of(state.scene, state.fit.problem).brief_sentence
    return [caption(Notation(f"{sentence}."))] if sentence else []


def canvas_axes(scene: Scene) -> tuple[ChartAxis, ChartAxis]:
    """The canvas's axes over the frame, for a chart that shares them."""
    x, y = data_axes(scene.names, scene.model, scene.frame)
    titles = axis_titles(scene)
    return x._replace(label=titles[0]), y._replace(label=titles[1])


def input_axis(scene: Scene, number: int) -> ChartAxis:
    """An input's axis over its frame, whether or not the canvas shows it."""
    if number in scene.shown:
        return canvas_axes(scene)[scene.shown.index(number)]
    column, name = scene.inputs[number], scene.input_names[number]
    title = axis_title(f"ln({name})" if column.axis.is_log else name, column.axis)
    return ChartAxis(
        title, (column.low, column.high), kind="date" if column.axis.is_date else "number"
    )


def holds_table(scene: Scene) -> bool:
    """Whether the points hold more than clicks could put back. No offer may replace them."""
    return len(scene.points) > 0 and (
        not scene.is_plain or (scene.is_heat_map and not scene.source)
    )


def place_of(state: RenderState, probe: Probe) -> str:
    """The probe's coordinates, for a Notation. No line breaks beside an equals sign."""
    place = re.sub("^x =", "$x$ =", literal(place_in_words(state.scene, probe)))
    return place.replace(" =", "\u00a0=").replace("= ", "=\u00a0")


def is_noise_set(model: Model) -> bool:
    """Whether the user gave β, so that the noise is assumed and not fitted."""
    return model.has_posterior and model.is_linear_regression and model.beta is not None


def need_points(state: RenderState) -> Need | None:
    """The need of a view that requires something to fit: a point, or two classes."""
    model, data = state.model, state.snapshot.best.fit.data
    if len(data) and data.classes != 1:
        return None
    is_one_class = state.scene.has_labels or not model.family or data.classes == 1
    text = (
        tr("This view needs points of two classes.")
        if is_one_class
        else tr("This view needs points.")
    )
    if holds_table(state.scene):
        return Need(text)
    if is_one_class:
        name = "overlapping-blobs" if model.has_likelihood else "blobs"
    else:
        name = "plane" if state.scene.is_heat_map else generators.suited_to(model.kind)
    label = tr("Use generated data: {generator}", generator=generators.GENERATORS[name].label)
    offer = Offer(label, lambda scene: generators.generate_typical(scene, name))
    return Need(text, (offer,), tr("Click some onto the canvas."))
