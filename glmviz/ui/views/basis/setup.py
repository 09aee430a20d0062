"""What the basis view's pictures share."""

from typing import NamedTuple

from glmviz.analysis.units import Symbols, symbols_of
from glmviz.models.bases import Basis
from glmviz.models.data import Frame
from glmviz.models.model import Model
from glmviz.scene.scene import Names
from glmviz.ui.drawing.chart import ChartAxis
from glmviz.ui.presenter import Moment
from glmviz.ui.views.data_axes import data_axes


class Setup(NamedTuple):
    """All that the bare functions take from the scene. The points are not among it."""

    model: Model
    frame: Frame
    names: Names
    symbols: Symbols

    @classmethod
    def of(cls, now: Moment) -> "Setup":
        return cls(now.model, now.scene.frame, now.scene.names, symbols_of(now.fit.problem))

    @property
    def basis(self) -> Basis:
        return self.model.basis_on(self.frame)

    @property
    def terms(self) -> list[str]:
        return [name or "1" for name in self.basis.names(self.symbols.inputs)]

    def axes(self, over: Frame) -> tuple[ChartAxis, ChartAxis]:
        return data_axes(self.names, self.model, over)
