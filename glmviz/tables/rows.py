"""Rows of cells: the parser of delimited text, and the detection of its delimiter."""

import csv
import io
import re
from collections import defaultdict
from functools import partial
from itertools import pairwise

from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.limits import MAX_COLUMNS, past_limit

Row = list[str]

COMMENT_MARKS = ("#", "//", "% ", "```")
# A mark that is common inside cells must fit better to win. A space stands for any run of blanks.
_PRIORS = {"\t": 1.0, ";": 0.95, "|": 0.9, ",": 0.7, " ": 0.6}
_SAMPLED_ROWS, _SAMPLED_CELLS = 15, 8
_FAULT, _NO_HEADER = 0.3, 0.8  # factors on a score


def split_rows(text: str, delimiter: str) -> list[Row]:
    """The cells of each row. A blank line is an empty row."""
    try:
        rows = _parse(text, delimiter)
    except csv.Error:
        raise past_limit(csv.field_size_limit(), "characters in one cell") from None
    if max(map(len, rows), default=0) > MAX_COLUMNS:
        raise past_limit(MAX_COLUMNS, "columns")
    return rows


def _parse(text: str, delimiter: str) -> list[Row]:
    if delimiter == " ":
        text = text.replace("\t", " ") if text.isascii() else re.sub(r"[^\S\n]", " ", text)
        text = "\n".join(map(str.strip, text.split("\n")))
    skips_spaces = delimiter == " " or '"' in text
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=skips_spaces)
    try:
        return list(reader(io.StringIO(text), strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the lines after it
        return [next(reader([line])) for line in text.removesuffix("\n").split("\n")]


def detect_delimiter(text: str) -> str:
    """The delimiter under which the text is most like a table; a comma if it has one column."""
    scores = {mark: prior * _score(text, mark) for mark, prior in _PRIORS.items()}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def _score(text: str, delimiter: str) -> float:
    """The share of the data that a delimiter splits to one width, less a factor for each fault."""
    if delimiter not in text and delimiter != " ":
        return 0
    try:
        rows = [row for row in _parse(text, delimiter) if any(row) and not is_comment(row, False)]
    except csv.Error:
        return 0
    data = [row for row in rows if re.search(r"\d", "".join(row))] or rows
    data = data[len(data) // 4 :]  # titles come first
    data = data[:: len(data) // _SAMPLED_ROWS + 1]
    scores: dict[int, float] = defaultdict(float)
    for row in (row for row in data if len(row) > 1):
        words = [cell for cell in row[:_SAMPLED_CELLS] if not is_value(cell)]
        faults = (words == row[:_SAMPLED_CELLS]) + any(map(_is_joined, words))
        scores[len(row)] += _FAULT**faults / len(data)
    # Blanks that pad the columns leave rows that are alike only without their empty cells.
    split = [row for row in rows if len(row) > 1]
    widths = {len(row) - row.count("") for row in split}
    is_padded = delimiter.isspace() and len(widths) == 1 < len(set(map(len, split)))
    header_widths = {len(a) for a, b in pairwise(rows) if len(a) == len(b) and not is_value(a[-1])}
    totals = (score * (1 if n in header_widths else _NO_HEADER) for n, score in scores.items())
    return max(totals, default=0) * _FAULT**is_padded


def _is_joined(cell: str) -> bool:
    """Whether a cell of text shows signs of a missed delimiter. A comma and a space are prose."""
    parts = re.split("[\t;|,](?! )", cell[:100])
    are_values = (is_value(word) or is_missing(word) for word in cell[:100].split())
    has_two_values = any(map(all, pairwise(are_values)))
    return has_two_values or '"' in cell or (len(parts) > 1 and any(map(is_value, parts)))


def filled_length(row: Row) -> int:
    """The row's length without the blank cells at its end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def is_comment(row: Row, starts_with_values: bool) -> bool:
    """Whether a row is a comment. `#N/A` and a label such as `#3` start rows of data."""
    first = row[0].strip() if row else ""
    if first == "%":  # as spaces leave it
        return starts_with_values
    is_error_value = len(first) > 1 and first.strip("#") and is_missing(first)
    if not first.startswith(COMMENT_MARKS) or is_error_value:
        return False
    return starts_with_values or not (re.fullmatch(r"#\w+", first) and any(map(is_value, row[1:])))
