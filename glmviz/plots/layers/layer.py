"""A layer is a drawing whose parts are marks on the canvas."""

from typing import ClassVar

from glmviz.plots.drawing import Drawing, RenderState, switch
from glmviz.plots.marks import Mark
from glmviz.plots.theme import series_colour

SAMPLES = switch("samples", "Samples", "Fits drawn at random from the posterior", True)


class Layer(Drawing[Mark]):
    follows_zoom = True
    is_over_points: ClassVar[bool] = False


class RegressionLayer(Layer):
    """A layer for one input. It needs a fit to some points, or a prior."""

    def applies(self, state: RenderState) -> bool:
        is_fitted = len(state.fit.data) > 0 or state.fit.has_covariance
        return is_fitted and not state.model.has_two_inputs


def has_sample_colours(state: RenderState) -> bool:
    """Whether each sample has its own colour: it has while weight space shows its weights."""
    return "weights" in state.scene.look.views


def sample_colour(state: RenderState, number: int, plain: str) -> str:
    return series_colour(number) if has_sample_colours(state) else plain
