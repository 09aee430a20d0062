"""What the views that apply to linear regression alone say to any other model."""

from functools import partial

from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.plots.views.view import Need, Offer
from glmviz.scene import Scene, choices
from glmviz.text import tr


def need_linear_regression(scene: Scene, sentence: str) -> Need:
    if scene.role or (scene.has_classes and not scene.is_plain):
        return Need(sentence)  # trials, an exposure or a table's classes rule it out
    inputs = 1 if scene.has_classes else scene.model.inputs
    choose = partial(choices.choose_model, kind=DEFAULT_REGRESSION, inputs=inputs)
    return Need(sentence, (Offer(tr("Use linear regression"), choose),))
