"""The two notations: the letters of CS229's notes, and those of PRML."""

import re
from functools import lru_cache
from typing import NamedTuple

from glmviz.fitting import Model
from glmviz.scene import Scene
from glmviz.text import Notation, literal

PHI = r"\boldsymbol{\phi}"
TRANSPOSE = r"^\mathsf{T}"

_Y_OR_H = re.compile(r"\\text\{.*?\}|\\[a-zA-Z]+|[yh]")
# A symbol is no part of a word, though a Korean particle follows it without a space.
_SYMBOL = re.compile(r"φ\(x\)|(?<![\w'-])[xyhqαβλη](?![^\W가-힣]|')(?: [=≥>] \d+)?")


class Letters(NamedTuple):
    """A notation's symbols, as LaTeX. Vectors and matrices are bold."""

    name: str
    weight: str
    weights: str
    target: str
    prediction: str
    loss: str
    features: str = PHI  # the vector that the weights multiply
    design: str = r"\mathbf{\Phi}"  # the matrix whose rows those are
    input: str = "x"  # bold when there are several

    @property
    def has_plain_features(self) -> bool:
        """Whether the features are written as the inputs themselves."""
        return self.features != PHI

    def score(self, subscript: str = "") -> str:
        """The weights times the features, as θᵀx or wᵀφ(x). The subscript names a class."""
        weights = f"{self.weights}_{{{subscript}}}" if subscript else self.weights
        argument = "" if self.has_plain_features else f"({self.input})"
        return f"{weights}{TRANSPOSE}{self.features}{argument}"

    def rewritten(self, latex: str) -> str:
        """A formula that calls the target y and the prediction h, in these letters."""
        own = {"y": self.target, "h": self.prediction}
        return _Y_OR_H.sub(lambda match: own.get(match[0], match[0]), latex)

    def in_sentence(self, sentence: str) -> Notation:
        """One of the program's plain sentences, with its symbols typeset in these letters."""
        return Notation(
            _SYMBOL.sub(lambda match: f"${self.rewritten(match[0])}$", literal(sentence))
        )


CS229 = Letters("CS229", r"\theta", r"\boldsymbol{\theta}", "y", "h", "J")
PRML = Letters("PRML", "w", r"\mathbf{w}", "t", "y", "E")
# CS229 writes x for the features, but φ(x) once they are more than the inputs.
_CS229_ON_INPUTS = CS229._replace(features=r"\mathbf{x}", design=r"\mathbf{X}")


@lru_cache(maxsize=16)
def letters_for(model: Model, notation: str = "auto", has_more_inputs: bool = False) -> Letters:
    """The letters of `notation`. "auto" is the notation of the model's own lecture.

    `has_more_inputs` is whether there are any besides those on the axes.
    """
    if notation == "prml" or (notation == "auto" and model.is_linear_regression):
        letters = PRML
    else:
        letters = _CS229_ON_INPUTS if model.basis == "polynomial" and model.degree == 1 else CS229
    return (
        letters._replace(input=r"\mathbf{x}")
        if model.has_two_inputs or has_more_inputs
        else letters
    )


def letters_of(scene: Scene) -> Letters:
    return letters_for(scene.model, scene.look.notation, bool(scene.others))
