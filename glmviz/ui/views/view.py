"""A view is a drawing whose parts are blocks, and which can say what it needs."""

from collections.abc import Callable
from typing import NamedTuple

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


def caption(text: str) -> Paragraph:
    """What to look for. Every view starts with one."""
    return Paragraph(text, "muted", 12)


def axis_options(view: str, weights: dict[str, str], across: str, up: str) -> list[Option]:
    """The choice of which two weights a chart shows, with the default for each axis."""
    return [
        Option(f"{view}-{side.lower()}", Setting(side, help, str, choices=weights), default)
        for side, help, default in (
            ("Across", "The weight on the level axis", across),
            ("Up", "The weight on the upright axis", up),
        )
    ]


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
    return Need(f"{text} Click some onto the canvas.", (offer,))
