"""Helpers for the reader's notes and error messages."""

from collections.abc import Sequence

from glmviz.errors import InputError
from glmviz.text.plurals import counted


class OpenQuestion(InputError):
    """An ambiguity that the user must settle. On the command line, `flags` do that."""

    def __init__(self, message: str, flags: str = "") -> None:
        super().__init__(message)
        self.flags = flags


def quoted(text: str) -> str:
    """The user's text in quotation marks, on one line and cut short if it is long."""
    text = " ".join(text[:200].split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def listed(texts: Sequence[str], limit: int = 60) -> str:
    """The first `limit` texts, quoted."""
    rest = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(map(quoted, texts[:limit])) + rest


def rows_note(template: str, count: int, example: str, width: int = 0) -> str:
    """A note on `count` rows. `template` has a field for the `rows`, and may have for `cells`."""
    note = template.format(rows=counted(count, "row"), cells=counted(width, "cell"))
    return f"{note}, starting {quoted(example)}."
