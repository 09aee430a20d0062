"""What the basis view's pictures share."""

from typing import NamedTuple

from glmviz.analysis.data_space.basis_functions import part_of
from glmviz.analysis.notation.terms import has_named_terms
from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting import Rect
from glmviz.models.bases import Basis
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.view import input_axis
from glmviz.text import maths, shortened

MAX_LETTERS = 22  # of a term's name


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

    @classmethod
    def of(cls, state: RenderState, inputs: tuple[int, ...]) -> "Context":
        (basis, frame, columns), terms = part_of(state.fit, inputs), terms_of(state)
        axes = tuple(input_axis(state.scene, number) for number in inputs)
        return cls(frame, axes, basis, tuple(columns), tuple(terms[j] for j in columns))
