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
_COMMA_NUMBER = r"[-+−]?(\d[\d.]*,\d+([eE][-+]?\d+)?|\d{1,3}(,\d{3})+(\.\d+)?)"
_PIECE = 2**16  # characters: about a millisecond's work, so that other threads get their turn
_LONGEST_LINE = 2**20


def open_text(data: bytes, encoding: str | None) -> TextIO:
    """The file's text, decoded as it is read, with every kind of line end made a newline."""
    if encoding is None:
        # Only bytes beyond ASCII tell encodings apart, and they may start far into a long file.
        runs = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
        telling = next((run for run in runs if not run.isascii() or b"\0" in run), None)
        encoding = _detect(telling) if telling else "ascii"
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding called {encoding}.") from None


def _detect(sample: bytes) -> str:
    import chardet  # takes as long as a whole fit

    encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("The file is not a table: it is neither text nor a workbook.")
    return encoding


def find_delimiter(head: str) -> str:
    """What separates the cells in the first lines of a table. A space means any run of blanks."""
    # Quoted text, comments, titles and padding say nothing about the delimiter.
    head = re.sub(r'(?<![^\n,;\t| ])"[^"]*(?:""[^"]*)*"', "q", head[:_PIECE])
    lines = [" ".join(filter(None, line.split(" "))) for line in head.split("\n") if line.strip()]
    lines = [line for line in lines if not line.startswith(COMMENT_MARKS)] or lines
    lines = [re.sub(r" ?([,;\t|]) ?", r"\1", line)[:500] for line in lines]
    with_digits = [line for line in lines if re.search(r"\d", line)][-20:] or lines[-20:]
    counts = {mark: sum(mark in line for line in with_digits) for mark in DELIMITERS}
    if counts[" "] and counts["\t"] < len(with_digits) * 0.8:
        counts[" "] = sum(" " in line or "\t" in line for line in with_digits)
    most = max(counts.values())
    marks = [mark for mark in DELIMITERS if counts[mark] >= most * 0.7]
    if "," in marks[:-1]:
        # Commas that all sit inside numbers, with something else between those, separate nothing.
        # Text has spaces too, so where only those are left the header must agree.
        telling = lines if marks == [",", " "] else with_digits[len(with_digits) // 2 :]
        cells = re.split(r"[;\t| \n]", "\n".join(telling))
        if all(re.fullmatch(_COMMA_NUMBER, cell) for cell in cells if "," in cell):
            marks.remove(",")
    if marks == ["\t"] and _is_aligned_by_tabs(lines):
        return " "
    if len(marks) == 1 or most == 0:
        return marks[0]  # nothing to choose, and clevercsv takes longer to load than a whole fit
    import clevercsv

    sample = [line for line in lines if any(mark in line for mark in marks)][-20:]
    dialect = clevercsv.Detector().detect("\n".join(sample).replace('"', ""), delimiters=marks)
    if dialect is None or not dialect.delimiter:
        raise InputError(
            f"The cells could be separated by {' or '.join(map(repr, marks))}. Name the delimiter."
        )
    return str(dialect.delimiter)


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
