"""What the canvas draws besides the points, from the bottom up. A new layer is one line here."""

from glmviz.plots.drawing import Layer
from glmviz.plots.layers.annotations import AnnotationsLayer
from glmviz.plots.layers.bases import BasesLayer
from glmviz.plots.layers.class_curves import ClassCurvesLayer, ClassRowsLayer
from glmviz.plots.layers.curve import CurveLayer
from glmviz.plots.layers.distributions import CursorDistributionLayer, DistributionsLayer
from glmviz.plots.layers.error_bars import ErrorBarsLayer
from glmviz.plots.layers.heat_map import HeatMapLayer
from glmviz.plots.layers.kernel import KernelKeyLayer, KernelLayer
from glmviz.plots.layers.learning import LearningLayer
from glmviz.plots.layers.margin import MarginLayer
from glmviz.plots.layers.point_names import PointNamesLayer
from glmviz.plots.layers.probe import ProbeLayer
from glmviz.plots.layers.references import OptimumLayer, PinsLayer, TruthLayer
from glmviz.plots.layers.regions import RegionsLayer
from glmviz.plots.layers.residuals import ResidualsLayer, SquaresLayer
from glmviz.plots.layers.weight_arrows import WeightArrowsLayer

LAYERS: list[Layer] = [
    RegionsLayer(),
    HeatMapLayer(),
    ClassRowsLayer(),
    MarginLayer(),
    ResidualsLayer(),
    SquaresLayer(),
    BasesLayer(),
    ErrorBarsLayer(),
    CurveLayer(),
    ClassCurvesLayer(),
    TruthLayer(),
    OptimumLayer(),
    PinsLayer(),
    KernelKeyLayer(),
    KernelLayer(),
    DistributionsLayer(),
    CursorDistributionLayer(),
    WeightArrowsLayer(),
    LearningLayer(),
    PointNamesLayer(),
    ProbeLayer(),
    AnnotationsLayer(),
]
