"""Holds a table's data rows compactly, in short blocks, and accounts for every other row."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glmviz.pause import checkpoint
from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.layout import SAMPLED_COLUMNS, Layout, filled, is_comment
from glmviz.tables.limits import MAX_ROWS, past_limit
from glmviz.tables.text import COMMENT_MARKS, Row, split_rows
from glmviz.tables.wording import counted, quoted

_JOIN = "\0"  # the reader has taken these out of the text
_STARTS_NUMBER = r" *-?\d"
_SUMMARY = r"(?i)((grand |sub)?totals?|sum|summe|gesamt|mean|average|합계|총계):?"


class Block(NamedTuple):
    """Consecutive rows as one string, which takes a tenth of the memory of a string a cell."""

    text: str
    delimiter: str
    width: int
    numbers: NDArray[np.float64] | None = None  # if every cell is a plain number

    def cells(self, column: int) -> list[str]:
        checkpoint()  # every pass over a column comes through here
        return _split(self.text, self.delimiter)[column :: self.width]


@lru_cache(maxsize=8)  # the same few blocks are sampled for every column
def _split(text: str, delimiter: str) -> list[str]:
    return text.split(_JOIN) if delimiter == _JOIN else text.replace(delimiter, " ").split()


def _refuse_early(head: list[Row], pieces: list[str]) -> None:
    """Count the rows that start like a number, since parsing a million wide ones is slow."""
    if len(head) + sum(piece.count("\n") for piece in pieces) < MAX_ROWS + 1:
        return
    rows = sum(bool(row and re.match(_STARTS_NUMBER, row[0])) for row in head)
    for piece in pieces:
        if '"' not in piece:  # or a line might be the rest of a cell
            rows += len(re.findall(f"\n{_STARTS_NUMBER}", f"\n{piece}"))
        if rows > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")


class Body:
    def __init__(self, layout: Layout, delimiter: str) -> None:
        self.layout, self.delimiter = layout, delimiter
        self.blocks: list[Block] = []
        self.rows = 0
        self.misfits = 0  # data rows whose cells do not line up with the columns
        # A column without a name or a value is only a spare delimiter.
        self.blank_columns = {j for j, heading in enumerate(layout.headings) if not heading}
        self._aside: dict[str, tuple[int, Row]] = {}

    def read(self, head: list[Row], pieces: Iterable[str]) -> None:
        """Take in the rows already split to find the layout, then the rest of the text."""
        pieces = list(pieces)
        _refuse_early(head, pieces)
        # The last rows wait, because only the end of the text shows that they may be a footer.
        waiting: list[Row] | str = head
        for piece in pieces:
            checkpoint()
            if not piece.strip(f"{self.delimiter} \t\n"):
                continue
            if not (isinstance(waiting, str) and self._add_numbers(waiting)):
                self._add_rows(self._rows(waiting))
            waiting = piece
        self._add_rows(self._without_footer(self._rows(waiting)))

    def _rows(self, piece: list[Row] | str) -> list[Row]:
        return split_rows(piece, self.delimiter) if isinstance(piece, str) else piece

    def notes(self) -> list[str]:
        return [
            f"{why.format(counted(count, 'row'))}, starting {quoted(self.delimiter.join(row))}."
            for why, (count, row) in self._aside.items()
        ]

    def _add_numbers(self, piece: str) -> bool:
        """The quick way, for a piece that holds nothing but plain numbers."""
        width = len(self.layout.headings)
        if len(self.layout.typed) < min(width, SAMPLED_COLUMNS):
            return False
        lines = piece.split("\n")
        delimiter = None if self.delimiter == " " else self.delimiter
        try:
            numbers = np.loadtxt(lines, delimiter=delimiter, comments=None, ndmin=2)
        except ValueError:
            return False
        if numbers.shape[1] != width:
            return False
        self.blocks.append(Block(piece, self.delimiter, width, numbers))
        self.blank_columns.clear()
        self._count(len(numbers))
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
            self.blocks.append(Block(_JOIN.join(chain.from_iterable(kept)), _JOIN, width))
        self.blank_columns -= {j for j in self.blank_columns if any(row[j].strip() for row in kept)}
        self._count(len(kept))

    def _mend(self, row: Row, width: int) -> bool:
        """Bring an odd row to the table's width, or set it aside and return False."""
        if self.delimiter == " " and "#" in row[1:]:
            del row[row.index("#", 1) :]
        if not "".join(row).strip():
            return False
        length = filled(row)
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
        rows = [row for row in rows if "".join(row).strip()]
        end = len(rows)
        while end and self._is_footer(rows, end - 1):
            end -= 1
        for row in rows[end:]:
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

    def _count(self, rows: int) -> None:
        self.rows += rows
        if self.rows + self.misfits > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")
