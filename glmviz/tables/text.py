"""From bytes to text, and from text to rows of cells."""

import csv
import re
from collections.abc import Iterator

from glmviz.errors import InputError
from glmviz.tables.limits import MAX_COLUMNS, past_limit

Row = list[str]

DELIMITERS = (",", ";", "\t", "|", " ")
COMMENT_MARKS = ("#", "//", "% ", "```")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp949"]
_PIECE = 2**16  # characters: about a millisecond's work, so that other threads get their turn
_LONGEST_LINE = 2**22


def decode(data: bytes, encoding: str | None) -> str:
    """The file's text."""
    if encoding is None and data.isascii() and b"\0" not in data:
        encoding = "ascii"  # nothing to detect, and chardet takes longer to load than a whole fit
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("The file is not a table: it is neither text nor a spreadsheet.")
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding}.") from None
    except ValueError:
        raise InputError(
            f"The file is not {encoding} text throughout. Name its encoding, or save it as UTF-8."
        ) from None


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


def pieces(text: str, start: int, first_lines: int) -> Iterator[str]:
    """The text in short runs of whole rows. The first has at least `first_lines` lines."""
    end = start
    for _ in range(first_lines):
        if end - start < _LONGEST_LINE:
            end = _line_end(text, end)
    while start < len(text):
        # An odd number of quotation marks means that the cut falls inside a cell, or a stray mark.
        if text.count('"', start, end) % 2 and (close := text.find('"', end, end + _PIECE)) >= 0:
            further = _line_end(text, close)
            while text.count('"', end, further) % 2 == 0 and further < min(end + _PIECE, len(text)):
                further = _line_end(text, further + 500)
            end = further
        yield text[start:end]
        start, end = end, _line_end(text, end + _PIECE)


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position) + 1 or len(text)
    if end - position > _LONGEST_LINE:
        raise past_limit(_LONGEST_LINE // 2**20, "MB in one line")
    return end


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
