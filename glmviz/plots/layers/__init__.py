"""What the canvas draws besides the points, from the bottom up. A new layer is one line here."""

from glmviz.plots.layers.curve import CurveLayer, ResidualsLayer
from glmviz.plots.layers.layer import Layer
from glmviz.plots.layers.learning import LearningLayer, OptimumLayer
from glmviz.plots.layers.pins import PinsLayer
from glmviz.plots.layers.probe import ProbeLayer
from glmviz.plots.layers.regions import RegionsLayer
from glmviz.plots.layers.slices import CursorSliceLayer, SlicesLayer
from glmviz.plots.layers.truth import TruthLayer

__all__ = ["LAYERS", "Layer"]

LAYERS: list[Layer] = [
    RegionsLayer(),
    ResidualsLayer(),
    CurveLayer(),
    TruthLayer(),
    OptimumLayer(),
    PinsLayer(),
    SlicesLayer(),
    CursorSliceLayer(),
    LearningLayer(),
    ProbeLayer(),
]
