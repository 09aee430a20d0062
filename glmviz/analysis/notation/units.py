"""The symbols for frame units, and their definitions.

On the screen a symbol has one value. x, y, w and θ are always in the data's units. Mapped to the
frame, they are u, v, w̃ and θ̃.
"""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.fitting import Problem, Rect
from glmviz.models.bases import Basis
from glmviz.models.bases.scale import Scale
from glmviz.text import SUBSCRIPTS, number, to_within

TILDE = "\u0303"


class Symbols(NamedTuple):
    """The names of what the penalty, the prior and the learning rate act on."""

    inputs: tuple[str, ...]
    response: str
    definitions: tuple[str, ...]  # of those that are mapped

    @property
    def target(self) -> str:
        """PRML's name for the response."""
        return "t" if self.response == "y" else self.response

    def weight(self, letter: str) -> str:
        return letter + TILDE * bool(self.definitions)

    def weight_latex(self, letter: str) -> str:
        return rf"\tilde{{{letter}}}" if self.definitions else letter

    @property
    def sentence(self) -> str:
        return f"Frame units: {', '.join(self.definitions)}" if self.definitions else ""


def numbered(letter: str, inputs: int) -> tuple[str, ...]:
    """x alone, or x₁ and x₂."""
    return (letter,) if inputs == 1 else (f"{letter}₁", f"{letter}₂")


def definition(symbol: str, source: str, scale: Scale, zoom: float = 1.0) -> str:
    """A definition like "u = (x − 2019.5)/4.5", to a millionth of what shows; exact at `zoom` 0."""
    tolerance = 1e-6 * scale.half * min(zoom, 1.0)
    centre, half = to_within(abs(scale.centre), tolerance), to_within(scale.half, tolerance)
    text = source if centre == "0" else f"{source} {'−' if scale.centre > 0 else '+'} {centre}"
    if half != "1":
        divisor = f"({half})" if "×" in half else half
        text = f"{text}/{divisor}" if text == source else f"({text})/{divisor}"
    return f"{symbol} = {text}".replace(" ", "\u00a0")


def zoom_of(viewport: Rect, frame: Rect, inputs: int) -> float:
    """The share of the frame that the viewport shows, along the input where that is least."""
    horizontal = viewport.horizontal.half / frame.horizontal.half
    return min((horizontal, viewport.vertical.half / frame.vertical.half)[:inputs])


def basis_inputs(basis: Basis, zoom: float = 1.0) -> dict[str, str]:
    """Each input's symbol as the basis reads it, with its definition if it is mapped."""
    inputs = basis.inputs
    definitions: dict[str, str] = {}
    for u, x, scale in zip(numbered("u", inputs), numbered("x", inputs), basis.units, strict=True):
        definitions |= {x: ""} if scale == Scale() else {u: definition(u, x, scale, zoom)}
    return definitions


def symbols_of(problem: Problem, viewport: Rect | None = None) -> Symbols:
    """The problem's symbols. Their definitions have the digits that `viewport` needs."""
    basis, scale = problem.basis, problem.scale
    inputs = dict.fromkeys(numbered("x", problem.model.inputs), "")
    # Bumps, steps and waves are the same functions in any units, and so keep their weights.
    if not np.array_equal(basis.data_weights_matrix(), basis.weights_matrix()):
        inputs = basis_inputs(basis, zoom_of(viewport or problem.frame, problem.frame, len(inputs)))
    definitions = [each for each in inputs.values() if each]
    if scale == Scale():
        return Symbols(tuple(inputs), "y", tuple(definitions))
    if problem.model.is_linear_regression:
        definitions.append(definition("v", "y", scale))
    else:  # under a log link, shifting the score divides y
        definitions.append(f"v\u00a0=\u00a0y/{number(math.exp(scale.centre), 4)}")
    return Symbols(tuple(inputs), "v", tuple(definitions))


def weight_names(snapshot: Snapshot) -> list[str]:
    """A name for each of the flat weights."""
    fit, classes = snapshot.fit, snapshot.shown.split.classes
    letter = symbols_of(fit.problem).weight(fit.model.weight_symbol)
    names = [f"{letter}{j}".translate(SUBSCRIPTS) for j in range(fit.features.size)]
    if fit.coefficients.ndim == 1:
        return names
    return [f"{name} of {row}" for row in classes or ("",) for name in names]
