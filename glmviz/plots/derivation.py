"""A block of equations that appear a line at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glmviz.models.families.family import DerivationLine
from glmviz.plots.blocks import Block
from glmviz.scene import Scene
from glmviz.text import maths, spoken, tr


@dataclass
class Derivation(Block):
    """Lines that are aligned at their equals signs, each with its reason, under their goal."""

    goal: DerivationLine
    lines: Sequence[DerivationLine]
    shown: int  # how many of the lines, from 1
    show: Callable[[Scene, int], Scene]  # gives the scene in which so many are shown

    @property
    def description(self) -> str:
        left, right, reason = self.lines[self.shown - 1]
        equation = spoken(maths(f"{left} = {right}"))
        line = tr(
            "Line {number} of {count}: {equation}.",
            number=self.shown,
            count=len(self.lines),
            equation=equation,
        )
        return f"{line} {spoken(reason)}"
