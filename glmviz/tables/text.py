"""Decodes a file, in short chunks of whole rows."""

import io
from collections.abc import Iterator
from typing import TextIO

from glmviz.checkpoints import checkpoint
from glmviz.errors import AmbiguousInputError, InputError
from glmviz.tables.limits import MAX_BYTES, MAX_LINE_LENGTH, MAX_LINES, MAX_ROWS, past_limit
from glmviz.text import tr

HEAD_ROWS = 200  # in the first chunk, where the header is looked for
_CHUNK = 2**16  # characters: about a millisecond's work, so that other threads get their turn
# Given every encoding to choose from, chardet takes a short German table for Chinese.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp949")


def detect_encoding(data: bytes) -> str:
    import chardet

    # All of it, since the first accent may be in the last row.
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise InputError(tr("The file is not a table: it is neither text nor a workbook."))
    return encoding


def decode(data: bytes, encoding: str) -> Iterator[str]:
    """The text in chunks, with every kind of line end made a newline."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError):
        raise InputError(
            tr("There is no text encoding called {encoding}.", encoding=encoding)
        ) from None
    try:
        chunk, lines = "", 0
        for _ in range(HEAD_ROWS):
            chunk += _read_line(text) if len(chunk) < MAX_LINE_LENGTH else ""
        while chunk:
            checkpoint()
            # An odd count of quotation marks is a cut inside a cell, or else a stray mark.
            for _ in range(100):
                if '"' not in chunk or chunk.count('"') % 2 == 0:
                    break
                chunk += _read_line(text)
            if (lines := lines + chunk.count("\n")) > MAX_LINES:
                raise past_limit(MAX_ROWS, "lines")
            yield chunk.replace("\0", "").replace("\ufeff", "").removesuffix("\x1a")
            chunk = text.read(_CHUNK) + _read_line(text)
    except UnicodeError:
        raise AmbiguousInputError(
            tr(
                "The file is not {encoding} throughout. Name its encoding, or save it as UTF-8.",
                encoding=encoding,
            ),
            "--encoding",
        ) from None


def _read_line(text: TextIO) -> str:
    if len(line := text.readline(MAX_LINE_LENGTH)) == MAX_LINE_LENGTH:
        raise past_limit(MAX_LINE_LENGTH, "line")
    return line
