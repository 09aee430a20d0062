"""Holds a table's data rows compactly, in short blocks, and accounts for every other row."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.layout import Layout, filled, is_comment
from glmviz.tables.limits import MAX_ROWS, past_limit
from glmviz.tables.text import COMMENT_MARKS, Row, split_rows
from glmviz.tables.wording import counted, quoted

_JOIN = "\0"  # the reader has taken these out of the text
_SUMMARY = r"(?i)((grand |sub)?totals?|sum|summe|gesamt|mean|average|합계|총계):?"


@dataclass(frozen=True)
class Block:
    """Consecutive rows: one joined string a column, or the lines and their plain numbers."""

    rows: int
    joined: list[str]
    numbers: NDArray[np.float64] | None = None
    delimiter: str = ""

    def cells(self, column: int) -> list[str]:
        if self.numbers is None:
            return self.joined[column].split(_JOIN)
        text = self.joined[0].replace(self.delimiter, " ")
        return text.split()[column :: self.numbers.shape[1]]


@dataclass
class Body:
    layout: Layout
    delimiter: str
    blocks: list[Block] = field(default_factory=list)
    rows: int = 0
    misfits: int = 0  # data rows whose cells do not line up with the columns
    _aside: dict[str, tuple[int, Row]] = field(default_factory=dict)

    def read(self, head: list[Row], pieces: Iterable[str]) -> None:
        """Take in the rows already split to find the layout, then the rest of the text."""
        last = None
        for piece in pieces:
            if last is None:
                self._add_rows(head)
            elif not self._add_numbers(last):
                self._add_rows(split_rows(last, self.delimiter))
            last = piece
        self._add_rows(self._without_footer(split_rows(last, self.delimiter) if last else head))

    def notes(self) -> list[str]:
        return [
            f"{why.format(counted(count, 'row'))}, starting {quoted(self.delimiter.join(row))}."
            for why, (count, row) in self._aside.items()
        ]

    def _add(self, block: Block) -> None:
        self.blocks.append(block)
        self.rows += block.rows

    def _add_numbers(self, piece: str) -> bool:
        """The quick way, for a piece that holds nothing but plain numbers."""
        width = len(self.layout.headings)
        if len(self.layout.typed) < min(width, 100) or piece.isspace():
            return False
        lines = piece.split("\n")
        delimiter = None if self.delimiter == " " else self.delimiter
        try:
            numbers = np.loadtxt(lines, delimiter=delimiter, comments=None, ndmin=2)
        except ValueError:
            return False
        if numbers.shape[1] != width:
            return False
        self._add(Block(len(numbers), [piece], numbers, self.delimiter))
        self._check_size()
        return True

    def _add_rows(self, rows: list[Row]) -> None:
        width, names = len(self.layout.headings), self.layout.headings[:1]
        suspects = (*COMMENT_MARKS, " ", "\t", "\xa0")
        kept = [
            row
            for row in rows
            if (
                len(row) == width
                and row[0]
                and row[0] != names[0]
                and not row[0].startswith(suspects)
            )
            or self._mend(row, width)
        ]
        if kept:
            self._add(Block(len(kept), [_JOIN.join(column) for column in zip(*kept, strict=True)]))
        self._check_size()

    def _mend(self, row: Row, width: int) -> bool:
        """Bring an odd row to the table's width, or set it aside and return False."""
        if self.delimiter == " " and "#" in row[1:]:
            del row[row.index("#", 1) :]
        length = filled(row)
        if length == 0:
            return False
        headings = self.layout.headings[self.layout.row_names :]
        if is_comment(row, 0 in self.layout.typed):
            self._set_aside("Not read as data: {} of comment", row)
        elif [cell.strip() for cell in row[:length]] == headings[: filled(headings)]:
            self._set_aside("Not read as data: {} repeating the header", row)
        elif length > width or (self.delimiter == " " and length < width):
            self.misfits += 1
            self._set_aside(f"Skipped {{}} without exactly {counted(width, 'cell')}", row)
        else:
            row[:] = (row + [""] * width)[:width]
            return True
        return False

    def _without_footer(self, rows: list[Row]) -> list[Row]:
        """Totals and remarks under the data are not points."""
        end = len(rows)
        while end and (not filled(rows[end - 1]) or self._is_footer(rows, end - 1)):
            end -= 1
        for row in filter(filled, rows[end:]):
            self._set_aside("Not read as data: {} of totals or remarks below the table", row)
        return rows[:end]

    def _is_footer(self, rows: list[Row], index: int) -> bool:
        row = rows[index]
        if len(rows) - index > 50 or not self.layout.typed:
            return False
        column, label = next((j, cell.strip()) for j, cell in enumerate(row) if cell.strip())
        if re.fullmatch(_SUMMARY, label):
            # A class may be called "average", but then other rows are in it too.
            return sum(other[column : column + 1] == [row[column]] for other in rows) == 1
        if is_missing(label) or any(map(is_value, row[:1] if self.delimiter == " " else row)):
            return False
        if self.delimiter == " ":
            return len(row) != len(self.layout.headings) and 0 in self.layout.typed
        return filled(row) == 1 and (0 in self.layout.typed or len(row) == 1 or ":" in label)

    def _set_aside(self, why: str, row: Row) -> None:
        count, example = self._aside.get(why, (0, row))
        self._aside[why] = count + 1, example
        if count > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")

    def _check_size(self) -> None:
        if self.rows + self.misfits > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")
