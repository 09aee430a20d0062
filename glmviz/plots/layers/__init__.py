"""What the canvas draws besides the points, from the bottom up. A new layer is one line here."""

from glmviz.plots.layers.curve import CurveLayer, ResidualsLayer
from glmviz.plots.layers.layer import Layer
from glmviz.plots.layers.learning import LearningLayer
from glmviz.plots.layers.probe import ProbeLayer
from glmviz.plots.layers.references import OptimumLayer, PinsLayer, TruthLayer
from glmviz.plots.layers.regions import RegionsLayer
from glmviz.plots.layers.slices import CursorSliceLayer, SlicesLayer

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
