"""What the basis view's pictures share."""

from typing import NamedTuple

from glmviz.analysis.data_space.basis_functions import part_of
from glmviz.analysis.notation.terms import Naming, has_named_terms
from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting import Frame, Rect
from glmviz.models.bases import Basis
from glmviz.models.bases.basis import CentredBasis
from glmviz.models.bases.scale import Scale
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.view import input_axis
from glmviz.text import maths, shortened

MAX_LETTERS = 22  # of a term's name
MAX_COMPARED = 20  # functions: the highest degree


def terms_of(state: RenderState) -> list[str]:
    """The name of each column of Φ."""
    scene, problem = state.scene, state.fit.problem
    if has_named_terms(scene):
        names = state.frame_term_names[1:]
        # A column is narrow, so a level stands alone, unless two categories share one.
        terms = problem.basis.terms
        levels = [f"[{problem.names.of_level(t.inputs[0], t.level)}]" for t in terms if t.level]
        if len(set(levels)) == len(levels):
            names[terms.first_indicator - 1 :] = levels
        return ["1", *(shortened(name, MAX_LETTERS) for name in names)]
    return [maths(name or "1") for name in problem.basis.names(symbols_of(scene, problem).inputs)]


class Context(NamedTuple):
    """All that the functions of one input, or two, take from the scene: not its points."""

    frame: Rect
    axes: tuple[ChartAxis, ...]
    basis: Basis  # on those inputs alone
    columns: tuple[int, ...]  # its functions' places in the whole Φ
    terms: tuple[str, ...]
    formula: str  # of the functions of one input, in LaTeX

    @classmethod
    def of(cls, state: RenderState, inputs: tuple[int, ...]) -> "Context":
        (basis, frame, columns), terms = part_of(state.fit, inputs), terms_of(state)
        axes = tuple(input_axis(state.scene, number) for number in inputs)
        names = tuple(terms[j] for j in columns)
        return cls(frame, axes, basis, tuple(columns), names, _formula(state, basis, inputs[0]))

    def with_basis(self, state: RenderState, name: str, number: int) -> "Context":
        """Another basis on the same input, with as many functions if it can have so many."""
        size = min(max(self.basis.count(), 3), MAX_COMPARED)
        model = state.model.replace(basis=name, degree=size, centres=size)
        basis = model.basis_on(Frame(self.basis.scales))
        return self._replace(basis=basis, terms=(), formula=_formula(state, basis, number))


def _formula(state: RenderState, basis: Basis, number: int) -> str:
    """It is in terms of u if the input is mapped, unless the functions suit any units."""
    naming = Naming.of(state.scene)
    is_mapped = not isinstance(basis, CentredBasis) and basis.units[0] != Scale()
    symbol = naming.filled(naming.mapped(number) if is_mapped else naming.source(number))
    return basis.formula.replace("@", symbol)
