"""A view is a drawing whose parts are blocks, and which can say what it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting.model import Model
from glmviz.fitting.setting import Setting
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.drawing import Drawing, Option, RenderState
from glmviz.scene import generators
from glmviz.scene.scene import Scene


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
    def need(self, state: RenderState) -> Need | None:
        return None

    def applies(self, state: RenderState) -> bool:
        return self.need(state) is None

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        """Buttons to show while it does apply."""
        return ()

    def following(self, state: RenderState, scene: Scene) -> Scene:
        """The edit that pointing at the canvas makes: it overrules whatever was set by hand."""
        return scene


@dataclass
class Hinted(Paragraph):
    """Its text ends in a hint about the mouse, which an exported picture leaves out."""

    unhinted: str = ""


def hinted(text: str, hint: str, colour: str = "foreground", size: float = 13) -> Hinted:
    return Hinted(f"{text} {hint}".strip(), colour, size, unhinted=text)


def caption(text: str, hint: str = "") -> Paragraph:
    """What to look for, and what the mouse can do. Every view starts with one."""
    return hinted(text, hint, "muted", 12)


def frame_units(state: RenderState) -> list[Block]:
    """The definitions of u and v, for a view whose numbers are in frame units."""
    sentence = symbols_of(state.fit.problem).sentence
    return [Paragraph(sentence, "muted", 12)] if sentence else []


def axis_options(
    view: str, weights: dict[str, str], horizontal: str, vertical: str
) -> list[Option]:
    """The choice of which two weights a chart shows, with the default for each axis."""
    return [
        Option(f"{view}-{side.lower()}", Setting(side, help, str, choices=weights), default)
        for side, help, default in (
            ("Across", "The weight on the level axis", horizontal),
            ("Up", "The weight on the upright axis", vertical),
        )
    ]


def is_noise_set(model: Model) -> bool:
    """The user gave β, so the noise is assumed and not fitted."""
    return model.has_posterior and model.is_least_squares and model.beta is not None


def need_points(state: RenderState) -> Need | None:
    """For a view that needs something to fit: a point, or two classes."""
    model, data = state.model, state.snapshot.best.fit.data
    if len(data) and data.classes != 1:
        return None
    suits = "overlapping-blobs" if model.has_likelihood else "blobs"
    if not model.has_two_inputs:
        suits = generators.suited_to(model.kind)
    offer = Offer(
        f"Use generated data: {generators.GENERATORS[suits].label.lower()}",
        lambda scene: generators.generate(scene, suits),
    )
    text = (
        "This view needs points of two classes."
        if model.has_two_inputs
        else "This view needs points."
    )
    return Need(text, (offer,), "Click some onto the canvas.")
