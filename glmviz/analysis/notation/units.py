"""The symbols for frame units, and their definitions.

On the screen a symbol has one value. The inputs, the target and the weights are in the data's
units. Mapped to the frame, they are u, v, and w̃ or θ̃.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.letters import Letters, letters_of
from glmviz.analysis.notation.terms import MAX_LETTERS, Naming, has_named_terms, term_names
from glmviz.fitting import Problem, Rect
from glmviz.models.bases import Basis
from glmviz.models.bases.scale import Scale
from glmviz.scene import Scene
from glmviz.text import Notation, literal, maths, number, shortened, to_within, tr

MAX_LISTED = 3  # definitions in a brief sentence


class Symbols(NamedTuple):
    """The names of what the penalty, the prior and the learning rate act on."""

    inputs: tuple[str, ...]  # as `Naming` has them stand in an expression
    definitions: tuple[str, ...]  # of those that are mapped, in LaTeX
    letters: Letters  # the notation's, as they are written in these units

    @property
    def sentence(self) -> Notation:
        listed = ", ".join(map(maths, self.definitions))
        return Notation(tr("Frame units: {definitions}", definitions=listed) if listed else "")

    @property
    def brief_sentence(self) -> Notation:
        """The same, with one of many inputs as an example."""
        if len(self.definitions) <= MAX_LISTED:
            return self.sentence
        target = self.definitions[-1:] if self.letters.target == "v" else ()
        listed = ", ".join(map(maths, (self.definitions[0], *target)))
        return Notation(
            tr("Frame units, which run from −1 to 1, such as {definitions}", definitions=listed)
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


def basis_inputs(basis: Basis, naming: Naming, zoom: float = 1.0) -> dict[str, str]:
    """What stands for each input as the basis reads it, with its definition if it is mapped."""
    definitions: dict[str, str] = {}
    for n, scale in enumerate(basis.units):
        u, x = naming.mapped(n), naming.source(n)
        definitions |= {x: ""} if scale == Scale() else {u: definition(u, x, scale, zoom)}
    return definitions


def symbols_of(scene: Scene, problem: Problem, viewport: Rect | None = None) -> Symbols:
    """The symbols of the scene's problem. Definitions have the digits that `viewport` needs."""
    zoom = zoom_of(viewport, scene.frame, scene.model.inputs) if viewport else 1.0
    is_linear, naming = problem.model.is_linear_regression, Naming.of(scene)
    return _symbols(
        problem.basis, problem.scale, is_linear, naming, letters_of(scene), min(zoom, 1)
    )


@lru_cache(maxsize=8)
def _symbols(
    basis: Basis, scale: Scale, is_linear: bool, naming: Naming, letters: Letters, zoom: float
) -> Symbols:
    inputs = dict.fromkeys(map(naming.source, range(basis.inputs)), "")
    # Bumps, steps and waves are the same functions in any units, and so keep their weights.
    if not np.array_equal(basis.data_weights_matrix(), basis.weights_matrix()):
        inputs = basis_inputs(basis, naming, zoom)
    definitions = [naming.filled(each) for each in inputs.values() if each]
    if definitions and letters.has_plain_features:
        letters = letters._replace(features=r"\mathbf{u}", design=r"\mathbf{U}")
    if scale != Scale():
        if is_linear:
            definitions.append(definition("v", letters.target, scale))
        else:  # under a log link, shifting the score divides the target
            definitions.append(f"v = {letters.target}/{number(math.exp(scale.centre), 4)}")
        letters = letters._replace(target="v", prediction=_tilde(letters.prediction))
    if definitions:
        letters = letters._replace(weight=_tilde(letters.weight), weights=_tilde(letters.weights))
    return Symbols(tuple(inputs), tuple(definitions), letters)


def _tilde(latex: str) -> str:
    return rf"\tilde{{{latex}}}"


def weight_names(snapshot: Snapshot, scene: Scene) -> list[str]:
    """A name for each of the flat weights, in the units that the penalty acts in."""
    fit, classes = snapshot.fit, snapshot.shown.split.classes
    letter = symbols_of(scene, fit.problem).letters.weight
    names: list[str] = [maths(f"{letter}_{{{j}}}") for j in range(fit.features.size)]
    if has_named_terms(scene):
        terms = (
            shortened(t, 2 * MAX_LETTERS) for t in term_names(fit.problem.basis, Naming.of(scene))
        )
        names = [Notation(f"{n} ({literal(t)})") for n, t in zip(names, terms, strict=True)]
    if fit.coefficients.ndim == 1:
        return names
    return [
        Notation(tr("{weight} of {class_name}", weight=name, class_name=literal(row)))
        for row in classes or ("",)
        for name in names
    ]
