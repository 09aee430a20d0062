"""The symbols that views share, in the notation in force and the units that the fit works in."""

from glmviz.analysis.notation.units import symbols_of
from glmviz.plots.drawing import RenderState
from glmviz.text import Notation, literal, maths, shortened


def weight_latex(state: RenderState, is_vector: bool = False) -> str:
    """θ or w, with a tilde if it is in frame units."""
    letter = state.letters.weights if is_vector else state.letters.weight
    return symbols_of(state.fit.problem).weight_latex(letter)


def target_latex(state: RenderState) -> str:
    """y or t; or v, in frame units."""
    return "v" if symbols_of(state.fit.problem).response == "v" else state.letters.target


def weight_labels(state: RenderState) -> list[Notation]:
    """A name for each of the flat weights."""
    letter = weight_latex(state)
    names = [maths(f"{letter}_{{{j}}}") for j in range(state.fit.features.size)]
    if state.fit.coefficients.ndim == 1:
        return names
    rows = [literal(shortened(name, 16)) for name in state.snapshot.shown.split.classes or ("",)]
    return [Notation(f"{name} of {row}") for row in rows for name in names]
