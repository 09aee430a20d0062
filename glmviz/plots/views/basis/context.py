"""What the basis view's pictures share."""

from typing import NamedTuple

from glmviz.analysis.notation.units import Symbols, symbols_of
from glmviz.fitting import Model, Rect
from glmviz.models.bases import Basis
from glmviz.plots.drawing import RenderState
from glmviz.scene import Names


class Context(NamedTuple):
    """All that the unweighted functions take from the scene. The points are not among it."""

    model: Model
    frame: Rect
    names: Names
    symbols: Symbols

    @classmethod
    def of(cls, state: RenderState) -> "Context":
        return cls(state.model, state.scene.frame, state.scene.names, symbols_of(state.fit.problem))

    @property
    def basis(self) -> Basis:
        return self.model.basis_on(self.frame)

    @property
    def terms(self) -> list[str]:
        return [name or "1" for name in self.basis.names(self.symbols.inputs)]
