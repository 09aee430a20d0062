"""Finds the header among a file's first rows, by where they hold values and where words."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from glmviz.tables.cells import is_missing, is_value, read_number
from glmviz.tables.headings import is_numeric_header, is_units_row
from glmviz.tables.limits import MAX_COLUMNS
from glmviz.tables.rows import Row, filled_length, has_caption, is_comment, is_spaced

SAMPLED_COLUMNS = 100
_MAX_SETTINGS = 30  # rows that look like data, above the header


class Head:
    """A file's first rows, with the columns in which each has values and words."""

    def __init__(self, rows: list[Row], lines: list[str], delimiter: str) -> None:
        self.lines, self.delimiter = lines, delimiter
        self.spaced = {i for i, row in enumerate(rows) if is_spaced(row)}
        self.rows = rows = [[cell.strip() for cell in row] for row in rows]
        # The rows with content are neither blank nor comments.
        self.content = [i for i, row in enumerate(rows) if any(row) and not is_comment(row, False)]
        if delimiter == " ":  # which splits MATLAB's % from its comment
            del self.content[: len(list(takewhile(lambda i: rows[i][0] == "%", self.content)))]
        self.values: dict[int, set[int]] = {}
        self.words: dict[int, set[int]] = defaultdict(set)
        for i in self.content:
            cells = {j: c for j, c in enumerate(rows[i][:SAMPLED_COLUMNS]) if not is_missing(c)}
            self.values[i] = {j for j, cell in cells.items() if is_value(cell)}
            self.words[i] = cells.keys() - self.values[i]
        # The rows in which a cell such as `10 mg` turned out to be a word.
        self.numeric_headers: set[int] = set()
        self.find_data(0)

    def find_data(self, top: int) -> None:
        """Find the table's width, value columns and first data row, from the row `top` down."""
        # Titles and export details come first, so the later rows show the table's shape.
        valued = [i for i in self.content if i >= top and self.values[i]]
        typical = [i for i in valued if not has_caption(self.rows[i])]
        typical = typical if 2 * len(typical) >= len(valued) else valued
        self.data_rows = typical[len(typical) // 3 :]
        votes: Counter[int] = Counter()
        widths: Counter[int] = Counter()
        for i in self.data_rows:
            votes.update(self.values[i])
            votes.subtract(self.words[i])
            widths[filled_length(self.rows[i])] += len(self.values[i])
        # Value columns hold mostly numbers or dates.
        self.value_columns = frozenset(j for j, vote in votes.items() if vote > 0)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        self.top, self.data_start = top, valued[0] if valued else len(self.rows)
        for i in valued:
            self._mark_numeric_headings(i)
            if self._is_data(i):
                self.data_start = i
                break

    def _mark_numeric_headings(self, i: int) -> None:
        """Count `2014년`, `10 mg`, `5%` and `2021-03` as words, over a column of bare numbers."""
        below = [k for k in self.data_rows if k > i][:20]
        for j in sorted(self.values[i] & self.value_columns):
            cells = (self.rows[k][j] for k in below if j in self.values[k])
            if not _is_bare_number(self.rows[i][j]) and set(map(_is_bare_number, cells)) == {True}:
                self.values[i].remove(j)
                self.words[i].add(j)
                self.numeric_headers.add(i)

    def _is_data(self, i: int) -> bool:
        values = len(self.values[i] & self.value_columns)
        words = len(self.words[i] & self.value_columns)
        is_mostly_values = values > words and 2 * values > len(self.value_columns)
        is_setting = self.rows[i][0].endswith(":") or self.is_labelled(i)
        return is_mostly_values and not is_setting and not self.is_title(i)

    def is_split_text(self, i: int) -> bool:
        """Whether a row may be a line of text that was split at its own spaces or commas."""
        if self.delimiter != " ":
            return i in self.spaced and self.spaced.isdisjoint(self.data_rows)
        return len(self.rows[i]) != self.width or bool(self.words[i] & self.value_columns)

    def is_title(self, i: int) -> bool:
        """Whether a row above the data is a line of text, and neither a header nor data."""
        row, data = self.rows[i][: filled_length(self.rows[i])], self.data_rows
        may_be_text = self.is_split_text(i) or len(row) == 1 < self.width
        if not (may_be_text and data and i < data[0] and self.words[i]):
            return False
        gaps = [k for k in range(i, data[-1]) if not any(self.rows[k])]
        is_apart = 0 < len(gaps) < len(data) and gaps[0] < data[0]
        is_sentence = re.match(r"[A-Z][a-z]+ [a-z]{2,}( |$)", self.delimiter.join(row))
        # Punctuation that every cell has is only the header's style.
        is_captioned = has_caption(row) and (len(row) == 1 or not has_caption(row[-1:]))
        has_stops = len({cell.endswith((",", ";")) for cell in row[:-1]}) > 1
        names = {self.rows[k][0] for k in data if 0 in self.words[k]}  # R gives these no heading
        is_narrow = len(self.rows[i]) < self.width - (len(names) == len(data))
        has_numbers = self.values[i] or i in self.numeric_headers & self.spaced
        has_numbers = has_numbers and not is_numeric_header(row, [self.rows[k] for k in data])
        is_unlike_header = len(row) == 1 or is_narrow or has_numbers or has_stops
        return is_captioned or bool(is_unlike_header and (is_apart or is_sentence))

    def is_labelled(self, i: int) -> bool:
        """Whether a row is a name and then a value, where the data start with a value."""
        has_name = 0 in self.words[i] & self.value_columns
        return has_name and 1 in self.values[i] and bool(re.match(r"[^\W\d]", self.rows[i][0]))

    def is_assignment(self, i: int) -> bool:
        """Whether a row is written as a setting, as `MAX=9, 1, 5` and `Gain:, 2` are."""
        return self.is_labelled(i) and bool(re.search("=|:$", self.rows[i][0]))

    def is_setting(self, i: int) -> bool:
        """Whether a row above the data holds a setting, and not headings such as `dose, 5, 10`."""
        if not self.is_labelled(i):
            return False
        if self.is_assignment(i) or self.is_labelled(i - 1) or self.is_labelled(i + 1):
            return True
        is_all_values = len(self.values[i]) == filled_length(self.rows[i]) - 1 > 1
        return is_all_values and not is_numeric_header(self.rows[i], self.rows[i + 1 : i + 6])


def _is_bare_number(cell: str) -> bool:
    number = read_number(cell, ".") or read_number(cell, ",")
    return number is not None and not number[1]


def find_header(head: Head) -> int | None:
    """The fullest row of words above the data; of several, the lowest that is not units."""
    rows, width, first = head.rows, head.width, head.data_start
    min_width = max(min(width, 2), width - 1 if head.delimiter == " " else width // 2)
    max_width = width if head.delimiter == " " and width else MAX_COLUMNS
    wide = [
        i
        for i in head.content
        if head.top <= i < first
        and min_width <= filled_length(rows[i]) <= max_width
        and (head.words[i] & head.value_columns or not head.value_columns)
        and not head.is_title(i)
        and not (head.is_setting(i) or (filled_length(rows[i]) < width and head.is_setting(i + 1)))
    ]
    data = [rows[i] for i in head.content if i >= first][:6]
    if data and is_numeric_header(data[0], data[1:]):
        wide.append(first)

    def score(i: int) -> tuple[int, bool, int]:
        names = len(set(rows[i]) - {""}) + (not rows[i][0])  # row names go without a heading
        has_numbers = head.values[i] or i in head.numeric_headers
        return min(names, width or names), not has_numbers, i if width else -i

    comment = _find_commented_header(head)
    names = [i for i in wide if not (i - 1 in (*wide, comment) and is_units_row(rows[i]))]
    return max(names, key=score) if names else comment


def header_after_settings(head: Head) -> int | None:
    """A header that comes after a few rows that pass for data, such as `Gain,2`."""
    rows, later = head.rows, [i for i in head.content if i >= head.data_start]
    for count, (i, following) in enumerate(pairwise(later[: _MAX_SETTINGS + 2])):
        row = rows[i][: filled_length(rows[i])]
        is_names = not head.values[i] and len(set(row)) == len(row) == len(head.words[i]) > 1
        if not (count and is_names and (head.values[following] or is_units_row(rows[following]))):
            continue
        above = [k for k in head.content if k < i]
        are_named = all(0 in head.words[k] for k in above)
        follows_gap, are_fewer = not any(rows[i - 1]), 2 * count < len(later) - 1
        if find_header(head) is None:
            # Among names with one number each, a row of words may be only a misspelt number.
            stands_out = follows_gap or len(head.values[following]) > 1
            if stands_out and (are_named or are_fewer):
                return i
        # What passed for the header may be a setting too, as `Operator,Ada` is.
        elif follows_gap and are_named and are_fewer and count < 3 and rows[i] not in rows[:i]:
            return i
    return None


def headings_of(head: Head, i: int) -> Row:
    """A header's cells. A comment loses its mark, unless that is a word, as in `% fat`."""
    row = head.rows[i]
    if i in head.values or not row:
        return row
    has_others = any(any(head.rows[k]) for k in range(i) if k not in head.values)
    if re.match(r"(?i)% ?(?!time\b)[^\W\d]{2}|# ?of\b", row[0]) and not has_others:
        return row
    numbers = [head.rows[k][0] for k in head.content if k >= head.data_start][:5]
    if row[0] == "#" and len(row) == head.width and numbers == list("12345")[: len(numbers)]:
        return row
    first = row[0].lstrip("#/% ")  # between commas, a lone # is a heading
    return row[1:] if head.delimiter == " " and not first else [first or row[0], *row[1:]]


def _find_commented_header(head: Head) -> int | None:
    """The comment with a cell for each column, as NumPy and gnuplot write a header."""
    rows = head.rows
    comments = [
        i
        for i in reversed(range(head.top, head.data_start))
        if i not in head.values and re.search(r"[^\W\d]", "".join(rows[i]))
    ]
    for i in comments:
        cells = headings_of(head, i)
        if filled_length(cells) != head.width or any(map(is_value, cells)):
            continue
        if is_units_row(cells) and i - 1 in comments and len(rows[i - 1]) == len(rows[i]):
            continue
        if head.delimiter != " " or _is_aligned_header(head, i, is_last=i == comments[0]):
            return i
    return None


def _is_aligned_header(head: Head, i: int, is_last: bool) -> bool:
    """Whether a comment with a word for each column names them, and is not just a sentence."""
    comment, data = (head.lines[min(k, len(head.lines) - 1)] for k in (i, head.data_start))
    text = comment.strip().lstrip("#/% \t")
    is_sentence = re.fullmatch(r"[A-Z][a-z]*( [^\sA-Z]+)+", text)
    if is_sentence and (not is_last or text[-1] in ".:"):
        return False
    # Over aligned columns, a heading that starts beyond the first of them does not name it.
    starts = [cell.start() for cell in re.finditer(r"\S+", data)]
    is_aligned = "  " in data.strip() and "\t" not in data + comment
    return not (is_aligned and len(starts) > 2 and comment.index(text) > starts[1])
