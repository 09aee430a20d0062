"""A placed label, and the lines of text that it is made of."""

import re
from collections.abc import Callable
from typing import NamedTuple

from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import Mark
from glmviz.plots.theme import SMALL
from glmviz.text import Notation

# The width + 1j × height of (text, font size, whether bold, width to wrap at or 0), in pixels.
Measure = Callable[[str, float, bool, float], complex]
# In plain text, and in a Notation, where a formula is part of a word.
_WORD = re.compile(r"[^ \n]+"), re.compile(r"(?:\\.|\$(?:\\.|[^$\\])*\$|[^ \n])+")


class TextLine(NamedTuple):
    text: str
    colour: str
    font_size: float
    is_bold: bool
    wrap: float  # 0, unless it is too long for one line
    size: complex

    @classmethod
    def measured(
        cls, measure: Measure, width: float, text: str, colour: str, size: float, bold: bool
    ) -> "TextLine":
        """The text, wrapped if it is wider than `width`. It is never narrower than a word."""
        if (extent := measure(text, size, bold, 0)).real <= width:
            return cls(text, colour, size, bold, 0, extent)

        def widest_word(text: str) -> int:
            words = (type(text)(word) for word in _WORD[isinstance(text, Notation)].findall(text))
            return max((int(measure(word, size, bold, 0).real) + 1 for word in words), default=0)

        wrap = max(int(width), 20, widest_word(text))
        # So that a short last word has no line to itself.
        joined = type(text)(re.sub(r" (?=[^\s$]{1,6}$)", "\u00a0", text))
        text = joined if widest_word(joined) <= wrap else text
        return cls(text, colour, size, bold, wrap, wrap + 1j * measure(text, size, bold, wrap).imag)


class Label(NamedTuple):
    lines: tuple[TextLine, ...]
    box: Box
    has_background: bool = False  # since it lies over points or lines
    leader: complex | None = None  # the place on its mark that a line joins it to

    @property
    def text(self) -> str:
        return self.lines[0].text


def lines_of(mark: Mark, measure: Measure, width: float, is_brief: bool) -> tuple[TextLine, ...]:
    """A mark's label; and under it, unless it `is_brief`, its detail and its hint."""
    style = mark.label_style
    name = mark.label, style.colour or mark.colour, style.size, style.is_bold
    rest = [
        (text, "muted", SMALL, False) for text in (mark.detail, mark.hint) if text and not is_brief
    ]
    return tuple(TextLine.measured(measure, width, *line) for line in (name, *rest) if line[0])


def size_of(lines: tuple[TextLine, ...]) -> complex:
    return complex(max(line.size.real for line in lines), sum(line.size.imag for line in lines))
