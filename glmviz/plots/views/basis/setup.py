"""What the basis view's pictures share."""

from typing import NamedTuple

from glmviz.analysis.notation.units import Symbols, symbols_of
from glmviz.fitting.data import Frame
from glmviz.fitting.model import Model
from glmviz.models.bases import Basis
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.data_axes import data_axes
from glmviz.scene.scene import Names


class Setup(NamedTuple):
    """All that the bare functions take from the scene. The points are not among it."""

    model: Model
    frame: Frame
    names: Names
    symbols: Symbols

    @classmethod
    def of(cls, state: RenderState) -> "Setup":
        return cls(state.model, state.scene.frame, state.scene.names, symbols_of(state.fit.problem))

    @property
    def basis(self) -> Basis:
        return self.model.basis_on(self.frame)

    @property
    def terms(self) -> list[str]:
        return [name or "1" for name in self.basis.names(self.symbols.inputs)]

    def axes(self, over: Frame) -> tuple[ChartAxis, ChartAxis]:
        return data_axes(self.names, self.model, over)
