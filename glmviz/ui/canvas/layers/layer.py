"""A layer is a drawing whose parts are marks on the canvas."""

from typing import ClassVar

from glmviz.ui.drawing.marks import Mark
from glmviz.ui.presenter import Drawing, Moment, switch
from glmviz.ui.theme import series_colour

SAMPLES = switch("samples", "Samples", "Fits drawn at random from the posterior", True)


class Layer(Drawing[Mark]):
    follows_zoom = True
    is_over_points: ClassVar[bool] = False


def has_curve(now: Moment) -> bool:
    """A regression with something to show: a fit to some points, or a prior."""
    return not now.model.classifies and (len(now.fit.data) > 0 or now.fit.root is not None)


def has_sample_colours(now: Moment) -> bool:
    """Each sample has its own while weight space is open, where its weights wear the same."""
    return "weights" in now.scene.look.views


def sample_colour(now: Moment, number: int, plain: str) -> str:
    return series_colour(number) if has_sample_colours(now) else plain
