"""The symbols for frame units, and their definitions.

On the screen a symbol has one value. The inputs, the target and the weights are in the data's
units. Mapped to the frame, they are u, v, and w̃ or θ̃.
"""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.letters import Letters, letters_for
from glmviz.fitting import Problem, Rect
from glmviz.models.bases import Basis
from glmviz.models.bases.scale import Scale
from glmviz.text import SUBSCRIPTS, Notation, literal, maths, number, to_within

TILDE = "\u0303"


class Symbols(NamedTuple):
    """The names of what the penalty, the prior and the learning rate act on."""

    inputs: tuple[str, ...]
    definitions: tuple[str, ...]  # of those that are mapped
    letters: Letters  # the notation's, as they are written in these units

    @property
    def sentence(self) -> Notation:
        listed = ", ".join(map(maths, self.definitions))
        return Notation(f"Frame units: {listed}" if listed else "")


def numbered(letter: str, inputs: int) -> tuple[str, ...]:
    """x alone, or x₁, x₂, …"""
    return (
        (letter,)
        if inputs == 1
        else tuple(f"{letter}{n + 1}".translate(SUBSCRIPTS) for n in range(inputs))
    )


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


def symbols_of(problem: Problem, viewport: Rect | None = None, notation: str = "auto") -> Symbols:
    """The problem's symbols. Their definitions have the digits that `viewport` needs."""
    basis, scale = problem.basis, problem.scale
    inputs = dict.fromkeys(numbered("x", basis.inputs), "")
    # Bumps, steps and waves are the same functions in any units, and so keep their weights.
    if not np.array_equal(basis.data_weights_matrix(), basis.weights_matrix()):
        frame = problem.frame.rect()
        inputs = basis_inputs(basis, zoom_of(viewport or frame, frame, len(inputs)))
    definitions = [each for each in inputs.values() if each]
    letters = letters_for(problem.model, notation)
    if definitions and letters.has_plain_features:
        letters = letters._replace(features=r"\mathbf{u}", design=r"\mathbf{U}")
    if scale != Scale():
        if problem.model.is_linear_regression:
            definitions.append(definition("v", letters.target, scale))
        else:  # under a log link, shifting the score divides the target
            definitions.append(f"v = {letters.target}/{number(math.exp(scale.centre), 4)}")
        letters = letters._replace(target="v", prediction=_tilde(letters.prediction))
    if definitions:
        letters = letters._replace(weight=_tilde(letters.weight), weights=_tilde(letters.weights))
    return Symbols(tuple(inputs), tuple(definitions), letters)


def _tilde(latex: str) -> str:
    return rf"\tilde{{{latex}}}"


def weight_names(snapshot: Snapshot, notation: str = "auto") -> list[str]:
    """A name for each of the flat weights, in the units that the penalty acts in."""
    fit, classes = snapshot.fit, snapshot.shown.split.classes
    letter = symbols_of(fit.problem, notation=notation).letters.weight
    names: list[str] = [maths(f"{letter}_{{{j}}}") for j in range(fit.features.size)]
    if fit.coefficients.ndim == 1:
        return names
    return [Notation(f"{name} of {literal(row)}") for row in classes or ("",) for name in names]
