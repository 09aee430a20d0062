"""From bytes to text, and from text to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TextIO

from glmviz.errors import InputError
from glmviz.pause import checkpoint
from glmviz.tables.limits import MAX_COLUMNS, MAX_LINES, MAX_ROWS, past_limit

Row = list[str]

DELIMITERS = (",", ";", "\t", "|", " ")
COMMENT_MARKS = ("#", "//", "% ", "```")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp949"]
_COMMA_NUMBER = (
    r"(?<![^\s;|])[-+−]?"
    r"(?:\d+(?:\.\d{3})*,\d+(?:[eE][-+]?\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)"
    r"(?![^\s;|%€])"
)
_PIECE = 2**16  # characters: about a millisecond's work, so that other threads get their turn
_LONGEST_LINE = 2**20


def open_text(data: bytes, encoding: str | None) -> TextIO:
    """The file's text, decoded as it is read, with every kind of line end made a newline."""
    encoding = encoding or _detect(data)
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding called {encoding}.") from None


def _detect(data: bytes) -> str:
    import chardet

    # Only bytes beyond ASCII tell encodings apart, and they may start far into a long file.
    runs = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    sample = next((run for run in runs if not run.isascii()), data[:_PIECE])
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("The file is not a table: it is neither text nor a workbook.")
    return encoding


def find_delimiter(head: str) -> str:
    """What separates the cells in the first lines of a table. A space means any run of blanks."""
    import clevercsv

    lines = _bare_lines(head)
    dialect = clevercsv.Detector().detect(_sample(lines), delimiters=DELIMITERS)
    if dialect is None:
        raise InputError("It is not clear what separates the cells. Name the delimiter.")
    return " " if _is_aligned_by_tabs(lines) else dialect.delimiter or ","


def _bare_lines(head: str) -> list[str]:
    """Without quoted text, comments and padding, which say nothing about the delimiter."""
    head = re.sub(r'(?<![^\n,;\t| ])"[^"]*(?:""[^"]*)*"', "q", head[:_PIECE])
    head = re.sub(r"\A.*\n\n(?=.+\n.)", "", head)  # a title
    lines = [" ".join(filter(None, line.split(" "))) for line in head.split("\n") if line.strip()]
    lines = [line[:500] for line in lines if not line.startswith(COMMENT_MARKS)] or ["q"]
    in_prose = r"(?<=[^\W\d]), (?=[^\W\d])"
    lines = [re.sub(in_prose, " ", s) if re.search(r"[;\t|]", s) else s for s in lines]
    return [re.sub(r" ?([,;\t|]) ?", r"\1", re.sub(r"[\"'\\]", "", line)) for line in lines]


def _sample(lines: list[str]) -> str:
    """Some rows of data, less the commas and spaces that lie inside cells."""
    commas_are_decimal = "," not in re.sub(_COMMA_NUMBER, "", "\n".join(lines))
    rows = []
    for row in [line for line in lines if re.search(r"\d", line)][-20:] or lines[-20:]:
        pointed, numbers = re.subn(_COMMA_NUMBER, "0.5", row)
        if re.search(r"[;\t|]", row) or numbers > 1 or (" " in row and commas_are_decimal):
            row = pointed
        rows.append(row.replace(" ", "") if re.search(r"[,;\t|]", row) else row)
    return "\n".join(rows)


def _is_aligned_by_tabs(lines: list[str]) -> bool:
    """Whether lines have the same number of cells, but runs of tabs of different lengths."""
    runs = {line.strip().count("\t") for line in lines}
    cells = {len(line.split()) for line in lines}
    # Rows that all have as many tabs are a plain table with gaps.
    ragged = len({line.count("\t") for line in lines}) > 1
    return ragged and len(runs) > 1 and len(cells) == 1 and not any(" " in line for line in lines)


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
        raise InputError(
            f"The file is not {text.encoding} throughout. Name its encoding, or save it as UTF-8."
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


def split_rows(piece: str, delimiter: str) -> list[Row]:
    """The cells of each row. A blank line is an empty row."""
    lines = piece.removesuffix("\n").split("\n")
    if '"' not in piece:
        rows = [line.split(None if delimiter == " " else delimiter) for line in lines]
    else:
        if delimiter == " ":
            lines = [line.replace("\t", " ").strip() for line in lines]
        try:
            rows = _unquote([line + "\n" for line in lines], delimiter, strict=True)
        except csv.Error:
            # A stray quotation mark must not swallow the rows after it.
            try:
                rows = [_unquote([line], delimiter, strict=False)[0] for line in lines]
            except csv.Error:
                raise past_limit(csv.field_size_limit(), "characters in one cell") from None
    if max(map(len, rows)) > MAX_COLUMNS:
        raise past_limit(MAX_COLUMNS, "columns")
    return rows


def _unquote(lines: list[str], delimiter: str, strict: bool) -> list[Row]:
    return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict))
