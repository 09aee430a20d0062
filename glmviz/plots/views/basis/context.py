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
    basis: Basis

    @classmethod
    def of(cls, state: RenderState) -> "Context":
        scene, problem = state.scene, state.fit.problem
        return cls(state.model, scene.frame, scene.names, symbols_of(problem), problem.basis)

    @property
    def terms(self) -> list[str]:
        return [name or "1" for name in self.basis.names(self.symbols.inputs)]
