"""From bytes to text, in short pieces."""

import io
from collections.abc import Iterator
from typing import TextIO

from glmviz.errors import InputError
from glmviz.pause import checkpoint
from glmviz.tables.limits import MAX_BYTES, MAX_LINES, MAX_ROWS, past_limit
from glmviz.tables.wording import OpenQuestion

# Given every encoding to choose from, chardet takes a short German table for Chinese.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp949")
_PIECE = 2**16  # characters: about a millisecond's work, so that other threads get their turn
_LONGEST_LINE = 2**20


def find_encoding(data: bytes) -> str:
    import chardet

    # All of it, since the first accent may be in the last row.
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise InputError("The file is not a table: it is neither text nor a workbook.")
    return encoding


def open_text(data: bytes, encoding: str) -> TextIO:
    """The file's text, decoded as it is read, with every kind of line end made a newline."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding called {encoding}.") from None


def pieces(text: TextIO, first_lines: int) -> Iterator[str]:
    """The text in short runs of whole rows, of which the first has `first_lines` lines."""
    try:
        piece, lines = _read_lines(text, first_lines, _LONGEST_LINE), 0
        while piece:
            checkpoint()
            # An odd count of quotation marks is a cut inside a cell, or else a stray mark.
            for _ in range(100):
                if '"' not in piece or piece.count('"') % 2 == 0:
                    break
                piece += _read_lines(text, 1, 1)
            lines += piece.count("\n")
            if lines > MAX_LINES:
                raise past_limit(MAX_ROWS, f"rows, or {MAX_LINES:,} lines with the blank ones")
            yield piece.replace("\0", "").replace("\ufeff", "").removesuffix("\x1a")
            piece = text.read(_PIECE) + _read_lines(text, 1, 1)
    except UnicodeError:
        raise OpenQuestion(
            f"The file is not {text.encoding} throughout. Name its encoding, or save it as UTF-8.",
            "--encoding",
        ) from None


def _read_lines(text: TextIO, count: int, enough: int) -> str:
    """Up to `count` lines, stopping early at `enough` characters."""
    lines = ""
    for _ in range(count):
        lines += (line := text.readline(_LONGEST_LINE))
        if len(line) == _LONGEST_LINE:
            raise past_limit(_LONGEST_LINE, "characters in one line")
        if not line or len(lines) >= enough:
            break
    return lines
