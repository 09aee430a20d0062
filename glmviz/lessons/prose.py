"""A lesson's sentences: plain words, with formulae between dollar signs. Nothing else is markup."""

import re
from typing import NamedTuple

from glmviz.errors import InputError

LONGEST_TEXT = 1200
LONGEST_FORMULA = 250

_PIECE = re.compile(
    r"\$\$(?P<displayed>[^$]*)\$\$|\$(?P<inline>[^$]*)\$|(?P<words>(?:\\\$|[^$])+)|\$"
)


class Span(NamedTuple):
    kind: str  # "words", or LaTeX that is "inline" or "displayed" on a line of its own
    text: str


Prose = tuple[Span, ...]


def parse(text: str) -> Prose:
    """Line breaks in the file are only spaces, so that it can be wrapped at will."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"it is past the limit of {LONGEST_TEXT:,} characters: add a step")
    # In "double quotes", TOML reads the start of \theta as a tab and that of \beta as a backspace.
    if re.search(r"[\x00-\x08\x0b-\x1f]|\t(heta|ext|au|imes|ilde|op)", text):
        raise InputError(
            "TOML has taken a backslash for an escape: put the text in '''three quotes'''"
        )
    spans = []
    for piece in _PIECE.finditer(" ".join(re.split(r"[ \t\n]+", text.strip()))):
        kind = piece.lastgroup
        if kind is None:
            raise InputError(r"a $ opens a formula that nothing closes; write \$ for a dollar sign")
        if kind == "words":
            spans.append(Span(kind, piece[kind].replace(r"\$", "$")))
        elif 0 < len(latex := piece[kind].strip()) <= LONGEST_FORMULA:
            spans.append(Span(kind, latex))
        else:
            raise InputError(f"a formula must have from 1 to {LONGEST_FORMULA} characters")
    return tuple(spans)


def formulae(prose: Prose) -> list[str]:
    return [span.text for span in prose if span.kind != "words"]


def plain(prose: Prose) -> str:
    """For a screen reader, which is given a formula's source without the backslashes."""
    return "".join(
        span.text if span.kind == "words" else span.text.replace("\\", " ") for span in prose
    )
