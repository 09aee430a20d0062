"""What the basis view's pictures share."""

from typing import NamedTuple

from glmviz.analysis.notation.units import Symbols, symbols_of
from glmviz.fitting import Model, Rect
from glmviz.models.bases import Basis
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.view import canvas_axes
from glmviz.text import maths


class Context(NamedTuple):
    """All that the unweighted functions take from the scene. The points are not among it."""

    model: Model
    frame: Rect
    axes: tuple[ChartAxis, ChartAxis]
    symbols: Symbols
    basis: Basis

    @classmethod
    def of(cls, state: RenderState) -> "Context":
        scene, problem = state.scene, state.fit.problem
        symbols = symbols_of(scene, problem)
        return cls(state.model, scene.frame, canvas_axes(scene), symbols, problem.basis)

    @property
    def terms(self) -> list[str]:
        return [maths(name or "1") for name in self.basis.names(self.symbols.inputs)]
