"""A lesson's sentences: plain words, with formulae between dollar signs. Nothing else is markup."""

import re
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.text import Notation, literal, spoken

MAX_TEXT = 1200  # characters
MAX_FORMULA = 250

_SPAN = re.compile(
    r"\$\$(?P<displayed>[^$]*)\$\$|\$(?P<inline>[^$]*)\$|(?P<words>(?:\\\$|[^$])+)|\$"
)


class Span(NamedTuple):
    kind: str  # "words", or LaTeX that is "inline" or "displayed" on a line of its own
    text: str


Prose = tuple[Span, ...]


def parse(text: str) -> Prose:
    """The text as spans. A line break counts as a space, so the file can be wrapped at will."""
    if len(text) > MAX_TEXT:
        raise InputError(f"it is past the limit of {MAX_TEXT:,} characters: add a step")
    # In "double quotes", TOML reads the start of \theta as a tab and that of \beta as a backspace.
    if re.search(r"[\x00-\x08\x0b-\x1f]|\t(heta|ext|au|imes|ilde|op)", text):
        raise InputError(
            "TOML has taken a backslash for an escape: put the text in '''three quotes'''"
        )
    spans = []
    for match in _SPAN.finditer(" ".join(re.split(r"[ \t\n]+", text.strip()))):
        kind = match.lastgroup
        if kind is None:
            raise InputError(r"a $ opens a formula that nothing closes; write \$ for a dollar sign")
        if kind == "words":
            spans.append(Span(kind, match[kind].replace(r"\$", "$")))
        elif 0 < len(latex := match[kind].strip()) <= MAX_FORMULA:
            spans.append(Span(kind, latex))
        else:
            raise InputError(f"a formula must have from 1 to {MAX_FORMULA} characters")
    return tuple(spans)


def formulae(prose: Prose) -> list[str]:
    return [span.text for span in prose if span.kind != "words"]


def notation(prose: Prose) -> Notation:
    """The prose as text to paint, with every formula inline."""
    return Notation(
        "".join(literal(text) if kind == "words" else f"${text} $" for kind, text in prose)
    )


def plain(prose: Prose) -> str:
    """The text for a screen reader."""
    return spoken(notation(prose))
