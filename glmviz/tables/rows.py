"""From text to rows of cells."""

import csv
import re
from collections.abc import Callable

from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.limits import MAX_COLUMNS, past_limit
from glmviz.tables.wording import OpenQuestion

Row = list[str]

DELIMITERS = ("\t", ";", "|", ",", " ")
COMMENT_MARKS = ("#", "//", "% ", "```")
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 20, 8000
_PLAIN_NUMBER = r"[-+−]?(?:\d+(?:\.\d*|,\d+)?|\.\d+)(?:[eEdD][-+]?\d+)?"
_COMMA_NUMBER = r"[-+−]?[\d.]+,\d+(?:[eE][-+]?\d+)?"
_DECIMAL_COMMA_CELL = (
    rf"(?m)(?:(?<=[;\t|])|(?<=\d )){_COMMA_NUMBER}(?![\d.,])"  # after another cell
    rf"|^{_COMMA_NUMBER}(?= ?[%€]?[;\t|]| [-+−]?\d)"  # or first, and before another
)


def find_delimiter(head: str) -> str:
    """What separates the cells in the first lines of a table. A space means any run of blanks."""
    if "\t" in head and _hide_values(_table_rows(head, "\t")):
        return " "
    delimiter = _detect(head, DELIMITERS)
    if delimiter == "\t" and _are_padded(_table_rows(head, "\t")):
        return " "
    # The spaces inside a date such as 21. 7. 25. are as regular as any delimiter.
    if delimiter == " " and _hide_delimiters(rows := _table_rows(head, " ")):
        other = _detect(head, DELIMITERS[:-1])
        if _share_of_values(_table_rows(head, other)) > _share_of_values(rows):
            return other
    return delimiter


def _detect(head: str, delimiters: tuple[str, ...]) -> str:
    import clevercsv

    dialect = clevercsv.Detector().detect(_sample(head), delimiters, method="consistency")
    if dialect is None:
        raise OpenQuestion(
            "It is not clear what separates the cells. Name the delimiter.", "--delimiter"
        )
    return dialect.delimiter or ","  # one column has none


def _table_rows(head: str, delimiter: str) -> list[Row]:
    return [row for row in split_rows(head, delimiter) if any(row) and not is_comment(row, False)]


def _are_padded(rows: list[Row]) -> bool:
    """Whether the empty cells between tabs are padding: only without them are the rows alike."""
    is_ragged = len(set(map(len, rows))) > 1
    without_gaps = {len(row) - row.count("") for row in rows}
    has_spaces = any(" " in cell for row in rows for cell in row)
    has_gaps = any("" in row[: filled(row)] for row in rows)
    return is_ragged and has_gaps and len(without_gaps) == 1 and not has_spaces


def _hide_values(rows: list[Row]) -> bool:
    """Whether most rows have a cell that is several numbers with spaces between them."""

    def is_several(cell: str) -> bool:
        parts = cell.split()
        are_numbers = all(re.fullmatch(_PLAIN_NUMBER, part) or is_missing(part) for part in parts)
        return len(parts) > 1 and are_numbers and ("  " in cell.strip() or not is_value(cell))

    return _most(rows, is_several)


def _hide_delimiters(rows: list[Row]) -> bool:
    """Whether most rows have a cell that is no value, and holds another delimiter."""
    return _most(rows, lambda cell: bool(re.search("[,;|]", cell)) and not is_value(cell))


def _most(rows: list[Row], has: Callable[[str], bool]) -> bool:
    last = rows[-_SAMPLED_LINES:]
    return 2 * sum(any(map(has, row)) for row in last) > len(last)


def _share_of_values(rows: list[Row]) -> float:
    cells = [cell for row in rows[-_SAMPLED_LINES:] for cell in row]
    return sum(map(is_value, cells)) / max(len(cells), 1)


def _sample(head: str) -> str:
    """Some lines from all through `head`, without padding and without decimal commas."""
    lines = [s for s in head.split("\n") if s.strip() and not s.startswith(COMMENT_MARKS)]
    sample = "\n".join(lines[:: len(lines) // _SAMPLED_LINES + 1])[:_SAMPLED_CHARACTERS]
    sample = re.sub(r" ?(^|$|[\n,;\t|]) ?", r"\1", re.sub(" +", " ", sample))
    return re.sub(_DECIMAL_COMMA_CELL, "0.5", sample)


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


def filled(row: Row) -> int:
    """The row's length without the blank cells at its end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def is_comment(row: Row, first_is_typed: bool) -> bool:
    """Whether a row is a comment. `#N/A` and a label such as `#3` start rows of data."""
    first = row[0].strip() if row else ""
    if first == "%":  # as spaces leave it
        return first_is_typed
    if not first.startswith(COMMENT_MARKS) or (
        len(first) > 1 and first.strip("#") and is_missing(first)
    ):
        return False
    return first_is_typed or not (re.fullmatch(r"#\w+", first) and any(map(is_value, row[1:])))
