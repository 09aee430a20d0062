"""A view is a drawing whose parts are blocks, and which can say what it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from glmviz.analysis.units import symbols_of
from glmviz.models.families import GAUSSIAN
from glmviz.models.model import Model
from glmviz.models.setting import Setting
from glmviz.scene import generators
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Paragraph
from glmviz.ui.presenter import Drawing, Moment, Option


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
    def need(self, now: Moment) -> Need | None:
        return None

    def applies(self, now: Moment) -> bool:
        return self.need(now) is None

    def offers(self, now: Moment) -> tuple[Offer, ...]:
        """Buttons to show while it does apply."""
        return ()

    def following(self, now: Moment, scene: Scene) -> Scene:
        """The edit that pointing at the canvas makes: it overrules whatever was set by hand."""
        return scene


@dataclass
class Hinted(Paragraph):
    """Its text ends in a hint about the mouse, which an exported picture leaves out."""

    unhinted: str = ""


def hinted(text: str, hint: str, colour: str = "ink", size: float = 13) -> Hinted:
    return Hinted(f"{text} {hint}".strip(), colour, size, unhinted=text)


def caption(text: str, hint: str = "") -> Paragraph:
    """What to look for, and what the mouse can do. Every view starts with one."""
    return hinted(text, hint, "muted", 12)


def frame_units(now: Moment) -> list[Block]:
    """The definitions of u and v, for a view whose numbers are in frame units."""
    sentence = symbols_of(now.fit.problem).sentence
    return [Paragraph(sentence, "muted", 12)] if sentence else []


def axis_options(view: str, weights: dict[str, str], across: str, up: str) -> list[Option]:
    """The choice of which two weights a chart shows, with the default for each axis."""
    return [
        Option(f"{view}-{side.lower()}", Setting(side, help, str, choices=weights), default)
        for side, help, default in (
            ("Across", "The weight on the level axis", across),
            ("Up", "The weight on the upright axis", up),
        )
    ]


def is_noise_set(model: Model) -> bool:
    """The user gave β, so the noise is assumed and not fitted."""
    return model.has_posterior and model.family is GAUSSIAN and model.beta is not None


def need_points(now: Moment) -> Need | None:
    """For a view that needs something to fit: a point, or two classes."""
    model, data = now.model, now.snapshot.best.fit.data
    if len(data) and data.classes != 1:
        return None
    suits = "overlapping-blobs" if model.has_likelihood else "blobs"
    if not model.classifies:
        suits = generators.suited_to(model.kind)
    offer = Offer(
        f"Use generated data: {generators.GENERATORS[suits].label.lower()}",
        lambda scene: generators.generate(scene, suits),
    )
    text = (
        "This view needs points of two classes." if model.classifies else "This view needs points."
    )
    return Need(text, (offer,), "Click some onto the canvas.")
