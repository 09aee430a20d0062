"""A layer is a drawing whose parts are marks on the canvas."""

from typing import ClassVar

from glmviz.plots.drawing import Drawing, RenderState, switch
from glmviz.plots.marks import Mark
from glmviz.plots.theme import series_colour

SAMPLES = switch("samples", "Samples", "Fits drawn at random from the posterior", True)


class Layer(Drawing[Mark]):
    follows_zoom = True
    is_over_points: ClassVar[bool] = False


def has_curve(state: RenderState) -> bool:
    """A regression with something to show: a fit to some points, or a prior."""
    return not state.model.has_two_inputs and (
        len(state.fit.data) > 0 or state.fit.covariance_factor is not None
    )


def has_sample_colours(state: RenderState) -> bool:
    """Each sample has its own while weight space is open, where its weights wear the same."""
    return "weights" in state.scene.look.views


def sample_colour(state: RenderState, number: int, plain: str) -> str:
    return series_colour(number) if has_sample_colours(state) else plain
