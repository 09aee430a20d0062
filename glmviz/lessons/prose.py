"""A lesson's sentences: words, $formulae$, **bold**, *italics* and lists, and no other markup."""

import re
from contextlib import suppress
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.text import Notation, literal, spoken, tr

MAX_TEXT = 1200  # characters
MAX_FORMULA = 250
BULLET = "•"

_TOKEN = re.compile(
    r"""\$\$(?P<displayed>[^$]*)\$\$ | \$(?P<inline>[^$]*)\$ | (?P<stray>\$)
    | (?P<item>(?:\A|\s*\n)[ \t]*(?:-|\d\d?\.)[ \t]+) | (?P<paragraph>[ \t]*\n[ \t]*\n\s*)
    | (?P<stars>\*{1,3}) | \\(?P<escaped>[-$*.]) | (?P<space>[ \t\n]+) | (?P<words>\w+|.)""",
    re.VERBOSE,
)


class Span(NamedTuple):
    """Its kind is "words"; LaTeX that is "inline" or "displayed" on a line of its own; or the start
    of a "paragraph", or of a list's "item", whose text is its bullet or number.
    """

    kind: str
    text: str
    bold: bool = False
    italic: bool = False


Prose = tuple[Span, ...]


def length(text: str) -> int:
    """How many characters count towards a limit. The backslash of an escape does not."""
    return len(re.sub(r"\\([-$*.])", r"\1", text))


def escaped(words: str) -> str:
    """Text that `parse` reads as just these words. They must be on one line."""
    return re.sub(r"[$*]|(?<=\\)[-.]|^-|(?<=^1)\.", r"\\\g<0>", words)


def unwrapped(text: str) -> str:
    """The text without the line breaks that count as spaces."""
    joined = re.sub(r"(?<=\S)(?<!\$\$) *\n *(?=\S)(?!\$\$|- |\d\d?\. )", " ", text)
    with suppress(InputError):
        if parse(joined) == parse(text):
            return joined
    return text


def parse(text: str) -> Prose:
    """The text as spans. One line break counts as a space, so the file can be wrapped at will."""
    if length(text) > MAX_TEXT:
        raise InputError(
            tr("it is past the limit of {limit:,} characters: add a step", limit=MAX_TEXT)
        )
    # In "double quotes", TOML reads the start of \theta as a tab and that of \beta as a backspace.
    if re.search(r"[\x00-\x08\x0b-\x1f]|\t(heta|ext|au|imes|ilde|op)", text):
        raise InputError(
            tr("TOML has taken a backslash for an escape: put the text in '''three quotes'''")
        )
    spans: list[Span] = []
    bold = italic = False
    for token in _TOKEN.finditer(text.strip()):
        kind, source = token.lastgroup or "", token[token.lastgroup or 0]
        if kind == "stray":
            raise InputError(
                tr(r"a $ opens a formula that nothing closes; write \$ for a dollar sign")
            )
        if kind in ("inline", "displayed"):
            spans.append(Span(kind, _formula(source)))
        elif kind == "paragraph":
            spans.append(Span(kind, ""))
        elif kind == "item" and (marker := _marker(source.strip(), spans)):
            spans.append(Span(kind, marker))
        elif kind == "stars" and not _stands_alone(token):
            bold, italic = bold ^ (len(source) > 1), italic ^ (len(source) != 2)
        else:
            _add_words(spans, Span("words", re.sub(r"[ \t\n]+", " ", source), bold, italic))
    if bold or italic:
        raise InputError(
            tr(r"a * starts bold or italics that nothing ends; write \* for an asterisk")
        )
    return tuple(spans)


def _formula(source: str) -> str:
    if not 0 < len(latex := re.sub(r"[ \t\n]+", " ", source).strip()) <= MAX_FORMULA:
        raise InputError(tr("a formula must have from 1 to {limit} characters", limit=MAX_FORMULA))
    return latex


def _marker(source: str, before: list[Span]) -> str:
    """An item's bullet or number. Numbers count up from 1: any other ends a wrapped sentence."""
    if source == "-":
        return BULLET
    numbers = [span.text for span in before if span.kind == "item" and span.text != BULLET]
    return source if source == "1." or f"{int(source[:-1]) - 1}." in numbers[-1:] else ""


def _stands_alone(token: re.Match[str]) -> bool:
    """Whether it has no neighbour but spaces, as the sign in 2 * 3."""
    neighbours = token.string[: token.start()][-1:] + token.string[token.end() :][:1]
    return not neighbours.strip()


def _add_words(spans: list[Span], words: Span) -> None:
    if spans and spans[-1]._replace(text="") == words._replace(text=""):
        words = words._replace(text=spans.pop().text + words.text)
    spans.append(words)


class Part(NamedTuple):
    """A paragraph, an item of a list, or a displayed formula."""

    spans: Prose
    marker: str = ""  # an item's bullet or number

    @property
    def is_displayed(self) -> bool:
        return self.spans[0].kind == "displayed"


def parts(prose: Prose) -> list[Part]:
    """The prose cut wherever a new line must start."""
    found = [Part(())]
    for span in prose:
        spans, marker = found[-1]
        if span.kind == "displayed":
            found += [Part((span,)), Part(())]
        elif span.kind in ("paragraph", "item"):
            found.append(Part((), span.text))
        elif spans or span.text.strip():
            span = span if spans else span._replace(text=span.text.lstrip())
            found[-1] = Part((*spans, span), marker)
    return [part for part in found if part.spans]


def formulae(prose: Prose) -> list[str]:
    return [span.text for span in prose if span.kind in ("inline", "displayed")]


def notation(prose: Prose) -> Notation:
    """The prose as one line of text to paint, with every formula inline and no emphasis."""
    return Notation("".join(map(_in_line, prose)))


def _in_line(span: Span) -> str:
    if span.kind in ("paragraph", "item"):
        return f" {span.text} "
    return literal(span.text) if span.kind == "words" else f"${span.text} $"


def plain(prose: Prose) -> str:
    """The text for a screen reader."""
    return spoken(notation(prose))
