"""Sorts the cells of a file's first rows into values and words, to show the table's shape."""

import re
from collections import Counter
from itertools import takewhile

from glmviz.tables.cells import is_missing, is_value, read_number
from glmviz.tables.headings import is_numbered_header
from glmviz.tables.rows import Row, filled, is_comment

SAMPLED_COLUMNS = 100


class Shape:
    """A file's first rows. Rows and columns go by their numbers, from 0."""

    def __init__(self, rows: list[Row], lines: list[str], delimiter: str) -> None:
        self.rows, self.lines, self.delimiter = rows, lines, delimiter
        # The live rows are neither blank nor comments.
        self.live = [i for i, row in enumerate(rows) if any(row) and not is_comment(row, False)]
        if delimiter == " ":  # which has parted MATLAB's mark from its comment
            del self.live[: len(list(takewhile(lambda i: rows[i][0] == "%", self.live)))]
        self.values: dict[int, set[int]] = {}
        self.words: dict[int, set[int]] = {}
        for i in self.live:
            cells = rows[i][:SAMPLED_COLUMNS]
            self.values[i] = {j for j, cell in enumerate(cells) if is_value(cell)}
            others = set(range(len(cells))) - self.values[i]
            self.words[i] = {j for j in others if not is_missing(cells[j])}
        # The rows in which a cell such as `10 mg` turned out to be a word.
        self.numbered: set[int] = set()
        self.measure(0)

    def measure(self, top: int) -> None:
        """Find the shape of the table, which lies at or below the row `top`."""
        # Titles and export details come first, so the later rows show the table's shape.
        valued = [i for i in self.live if i >= top and self.values[i]]
        self.body = valued[len(valued) // 3 :]
        votes: Counter[int] = Counter()
        widths: Counter[int] = Counter()
        for i in self.body:
            votes.update(self.values[i])
            votes.subtract(self.words[i])
            widths[filled(self.rows[i])] += len(self.values[i])
        # Typed columns hold numbers or dates, and `first` is the first row that looks like data.
        self.typed = frozenset(j for j, vote in votes.items() if vote > 0)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        self.top, self.first = top, valued[0] if valued else len(self.rows)
        for i in valued:
            self._find_numbered_headings(i)
            if self._is_data(i):
                self.first = i
                break

    def _find_numbered_headings(self, i: int) -> None:
        """Over a column of bare numbers, `2014년`, `10 mg`, `5%` and `2021-03` are words."""
        below = [k for k in self.body if k > i][:20]
        for j in sorted(self.values[i] & self.typed):
            cells = (self.rows[k][j] for k in below if j in self.values[k])
            if not _is_bare_number(self.rows[i][j]) and set(map(_is_bare_number, cells)) == {True}:
                self.values[i].remove(j)
                self.words[i].add(j)
                self.numbered.add(i)

    def _is_data(self, i: int) -> bool:
        found, words = len(self.values[i] & self.typed), len(self.words[i] & self.typed)
        is_mostly_values = found > words and 2 * found > len(self.typed)
        return is_mostly_values and self.rows[i][0][-1:] != ":" and not self.is_labelled(i)

    def is_labelled(self, i: int) -> bool:
        """Whether a row is a name and then a value, where the data start with a value."""
        has_name = 0 in self.words.get(i, set()) & self.typed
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
        is_all_values = len(self.values[i]) == filled(self.rows[i]) - 1 > 1
        return is_all_values and not is_numbered_header(self.rows[i], self.rows[i + 1 : i + 6])


def _is_bare_number(cell: str) -> bool:
    number = read_number(cell, ".") or read_number(cell, ",")
    return number is not None and not number[1]
