"""What the canvas draws besides the points, from the bottom up. A new layer is one line here."""

from glmviz.ui.canvas.layers.curve import CurveLayer
from glmviz.ui.canvas.layers.layer import Layer
from glmviz.ui.canvas.layers.learning import LearningLayer, OptimumLayer
from glmviz.ui.canvas.layers.pins import PinsLayer
from glmviz.ui.canvas.layers.probe import ProbeLayer
from glmviz.ui.canvas.layers.regions import RegionsLayer
from glmviz.ui.canvas.layers.residuals import ResidualsLayer
from glmviz.ui.canvas.layers.slices import CursorSliceLayer, SlicesLayer
from glmviz.ui.canvas.layers.truth import TruthLayer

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
