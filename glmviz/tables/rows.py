"""Rows of cells: the parser of delimited text, and the detection of its delimiter."""

import csv
import io
import re
from collections import defaultdict
from functools import partial
from itertools import pairwise

from glmviz.tables.cells import is_missing, is_value, is_word
from glmviz.tables.limits import MAX_COLUMNS, past_limit
from glmviz.text import tr, tr_noop

Row = list[str]

COMMENT_MARKS = ("#", "//", "% ", "```")
# A mark that is common inside cells must fit better to win. A space stands for any run of blanks.
_PRIORS = {"\t": 1.0, ";": 0.95, ",": 0.7, "|": 0.65, " ": 0.6}
# How a title or a note starts: "Source:", "Table 3.", "1)", "*", "©" or a rule.
_CAPTION = r"([^\W\d][\w .]{0,30}:|[A-Z][a-z]+ \d+\.|[(\[]?\w[)\]])( |$)|[*†©※]+ ?\w|[-=_]{5}"
_SAMPLED_ROWS, _SAMPLED_CELLS = 15, 8
_FAULT, _NO_HEADER = 0.3, 0.8  # factors on a score
_COMMA_OR_SPACE = tr_noop(
    "The delimiter is ambiguous: rows were split at commas, but spaces fit as well."
)


def split_rows(text: str, delimiter: str) -> list[Row]:
    """The cells of each row. A blank line is an empty row."""
    try:
        rows = _parse(text, delimiter)
    except csv.Error:
        raise past_limit(csv.field_size_limit(), "cell") from None
    if max(map(len, rows), default=0) > MAX_COLUMNS:
        raise past_limit(MAX_COLUMNS, "columns")
    return rows


def _parse(text: str, delimiter: str) -> list[Row]:
    if delimiter == " ":
        text = text.replace("\t", " ") if text.isascii() else re.sub(r"[^\S\n]", " ", text)
        text = "\n".join(map(str.strip, text.split("\n")))
    skips_spaces = delimiter == " " or ' "' in text
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=skips_spaces)
    try:
        return list(reader(io.StringIO(text), strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the lines after it
        return [next(reader([line])) for line in text.removesuffix("\n").split("\n")]


def detect_delimiter(text: str) -> tuple[str, list[str]]:
    """The delimiter under which the text is most like a table, or else a comma; and any doubt."""
    scores = {mark: _score(text, mark) for mark in _PRIORS}
    best = max(scores, key=lambda mark: (_PRIORS[mark] * scores[mark], mark == ","))
    is_in_doubt = best == "," and scores[" "] >= scores[","] > 0 and re.search(r"\d,\d", text)
    return best, [tr(_COMMA_OR_SPACE)] if is_in_doubt else []


def _score(text: str, delimiter: str) -> float:
    """The share of the data that a delimiter splits to one width, less a factor for each fault."""
    if delimiter not in text and delimiter != " ":
        return 0
    try:
        rows = [row for row in _parse(text, delimiter) if any(row) and not is_comment(row, False)]
    except csv.Error:
        return 0
    data = [row for row in rows if re.search(r"\d", "".join(row))] or rows
    data = [row for row in data if not has_caption(row)] or data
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
    # A quoted cell ends at a delimiter, so only blanks can separate "Lee, K" 3,5.
    is_misquoted = not delimiter.isspace() and bool(re.search(r'(?m)^"[^"\n]*" +[-+]?\d', text))
    headers = (a for a, b in pairwise(rows) if len(a) == len(b) and len(a) in scores)
    header_widths = {len(row) for row in headers if not (is_value(row[0]) or is_value(row[-1]))}
    totals = (score * (1 if n in header_widths else _NO_HEADER) for n, score in scores.items())
    return max(totals, default=0) * _FAULT ** (is_padded or is_misquoted)


def _is_joined(cell: str) -> bool:
    """Whether a cell of text shows signs of a missed delimiter. A comma and a space are prose."""
    parts = re.split("[\t;|,](?! )", cell[:100])
    has_two_values = not all(map(any, pairwise(map(is_word, cell[:100].split()))))
    return has_two_values or '"' in cell or (len(parts) > 1 and any(map(is_value, parts)))


def filled_length(row: Row) -> int:
    """The row's length without the blank cells at its end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def has_caption(row: Row) -> bool:
    """Whether a row starts as titles and notes do."""
    return bool(re.match(_CAPTION, " ".join(row[:4]).lstrip()))


def is_spaced(row: Row) -> bool:
    """Whether a space follows each delimiter, as it follows the commas of a sentence."""
    return len(row) > 1 and all(cell.startswith(" ") for cell in row[1:])


def is_comment(row: Row, starts_with_values: bool) -> bool:
    """Whether a row is a comment. `#N/A` and a label such as `#3` start rows of data."""
    first = row[0].strip() if row else ""
    if first == "%":  # as spaces leave it
        return starts_with_values
    is_error_value = len(first) > 1 and first.strip("#") and is_missing(first)
    if not first.startswith(COMMENT_MARKS) or is_error_value:
        return False
    return starts_with_values or not (re.fullmatch(r"#\w+", first) and any(map(is_value, row[1:])))
