"""What the inputs and the terms are called: "size", "ln(dose)", "[town = north]", or else x₁."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from glmviz.models.bases import Basis
from glmviz.models.bases.terms import Terms
from glmviz.scene import Axis, Scene
from glmviz.text import SUBSCRIPTS, literal, shortened, tr

MAX_LETTERS = 24  # of a name within a formula on the screen

# While a term is composed and rewritten, a private-use character stands for each input. Users'
# names go in last, so that nothing in them is ever read as maths.
_FIRST = 0xE000
_PLACEHOLDER = re.compile("([\ue000-\ue0ff])(?=([⁰¹²³⁴⁵⁶⁷⁸⁹^])?)")

Writer = Callable[[str], str]  # a user's text as LaTeX


def on_screen(name: str) -> str:
    return rf"\text{{{literal(shortened(name, MAX_LETTERS))}}}"


def numbered(letter: str, inputs: int) -> tuple[str, ...]:
    """x alone, or x₁, x₂, …"""
    if inputs == 1:
        return (letter,)
    return tuple(f"{letter}{n + 1}".translate(SUBSCRIPTS) for n in range(inputs))


def has_named_terms(scene: Scene) -> bool:
    """Whether the terms go by the inputs' names. On a plain canvas, the axes say what x is."""
    return not scene.is_plain or (scene.is_heat_map and bool(scene.names.horizontal.name))


def placeholder(number: int) -> str:
    return chr(_FIRST + number)


class Naming(NamedTuple):
    """How a scene's inputs are written. An input without a name goes by its symbol."""

    axes: tuple[Axis, ...]

    @classmethod
    def of(cls, scene: Scene) -> "Naming":
        if has_named_terms(scene):
            return cls(tuple([column.axis for column in scene.inputs]))
        return cls(tuple([Axis(is_date=column.axis.is_date) for column in scene.inputs]))

    def symbol(self, number: int, letter: str = "x") -> str:
        return numbered(letter, len(self.axes))[number]

    def name(self, number: int, write: Writer | None) -> str:
        name = self.axes[number].name
        if name:
            return write(name) if write else name
        return f"x_{{{number + 1}}}" if write and len(self.axes) > 1 else self.symbol(number)

    def source(self, number: int) -> str:
        """What stands for the input in an expression, until it is `filled`."""
        axis = self.axes[number]
        return placeholder(number) if axis.name or axis.is_log else self.symbol(number)

    def mapped(self, number: int) -> str:
        """What stands for the input in frame units: u(size), or u₁."""
        is_named = self.axes[number].name
        return placeholder(len(self.axes) + number) if is_named else self.symbol(number, "u")

    def filled(self, expression: str, write: Writer | None = on_screen) -> str:
        """The expression with the inputs' names: in LaTeX, or without a writer in plain text."""

        def written(match: re.Match[str]) -> str:
            is_mapped, number = divmod(ord(match[1]) - _FIRST, len(self.axes))
            axis, name = self.axes[number], self.name(number, write)
            if is_mapped:
                return f"u({name})"
            if axis.is_log:
                return rf"\ln({name})" if write else f"ln({name})"
            return f"({name})" if match[2] and " " in axis.name else name

        return _PLACEHOLDER.sub(written, expression)

    def indicators(self, terms: Terms, write: Writer | None = on_screen) -> list[str]:
        """Each level's term, such as [town = north]."""
        texts = []
        for (number,), _, level in terms[terms.first_indicator :]:
            name, own = self.name(number, write), self.axes[number].levels[level or 0]
            texts.append(f"[{name} = {(write or str)(own)}]")
        return texts


def term_names(basis: Basis, naming: Naming, inputs: tuple[str, ...] = ()) -> list[str]:
    """What each weight multiplies, as plain text. `inputs` may stand for them in frame units."""
    return [tr("intercept"), *_after_intercept(basis, naming, inputs)]


@lru_cache(maxsize=4)
def _after_intercept(basis: Basis, naming: Naming, inputs: tuple[str, ...]) -> list[str]:
    sources = inputs or list(map(naming.source, range(basis.inputs)))
    numeric = basis.names(sources)[1 : basis.terms.first_indicator]
    filled = [naming.filled(each, None) for each in numeric]
    return [*filled, *naming.indicators(basis.terms, None)]
