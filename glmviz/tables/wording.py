"""Small pieces of the reader's notes and messages."""

from collections.abc import Sequence

from glmviz.errors import InputError


class OpenQuestion(InputError):
    """The table can be read once the user answers. On the command line, `flags` do that."""

    def __init__(self, message: str, flags: str = "") -> None:
        super().__init__(message)
        self.flags = flags


def quoted(text: str) -> str:
    """Someone's text in quotation marks, on one line and cut short if it is long."""
    text = " ".join(text[:200].split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def listed(texts: Sequence[str], most: int = 60) -> str:
    """The first `most` texts, quoted."""
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest
