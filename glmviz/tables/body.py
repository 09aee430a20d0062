"""Holds a table's data rows compactly, in short blocks, and accounts for every other row."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glmviz.pause import checkpoint
from glmviz.plurals import counted
from glmviz.tables.ending import (
    SUBTOTALS,
    footer_start,
    second_table_start,
    subtotal_labels,
)
from glmviz.tables.layout import Layout
from glmviz.tables.limits import MAX_ROWS, past_limit
from glmviz.tables.rows import COMMENT_MARKS, Row, filled, is_comment, split_rows
from glmviz.tables.shape import SAMPLED_COLUMNS
from glmviz.tables.wording import quoted

_JOIN = "\0"  # the reader has taken these out of the text
_STARTS_NUMBER = r" *-?\d"
_SECOND_TABLE = "Not read as data: {} of another table (name its header's row to read it)"


class Block(NamedTuple):
    """Consecutive rows as one string, which takes a tenth of the memory of a string a cell."""

    text: str
    delimiter: str
    width: int
    numbers: NDArray[np.float64] | None = None  # if every cell is a plain number

    def cells(self, column: int) -> list[str]:
        return self.all_cells()[column :: self.width]

    def all_cells(self) -> list[str]:
        checkpoint()  # every pass over a column comes through here
        return _split(self.text, self.delimiter)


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
    """The rows under the header: blocks of data, and a count of each kind that is left out."""

    def __init__(self, layout: Layout, delimiter: str) -> None:
        self.layout, self.delimiter = layout, delimiter
        self.blocks: list[Block] = []
        self.rows = 0
        self.misfits = 0  # data rows whose cells do not line up with the columns
        # A column without a name or a value is only a spare delimiter.
        self.blank_columns = {j for j, heading in enumerate(layout.headings) if not heading}
        self._noted: dict[str, tuple[int, Row]] = {}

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
            if not self._add_numbers(waiting):
                self._add_rows(self._rows(waiting))
            waiting = piece
        if not self._add_numbers(waiting):
            self._add_rows(self._without_footer(self._rows(waiting)))

    def remove(self, rows: NDArray[np.bool_]) -> None:
        """Take out some of the data rows."""
        blocks, start = [], 0
        for block in self.blocks:
            cells = block.all_cells()
            own = rows[start : start + len(cells) // block.width]
            start += len(own)
            if not own.any():
                blocks.append(block)
            elif kept := list(compress(cells, np.repeat(~own, block.width).tolist())):
                blocks.append(Block(_JOIN.join(kept), _JOIN, block.width))
        self.blocks = blocks
        self.rows -= int(rows.sum())

    def _rows(self, piece: list[Row] | str) -> list[Row]:
        """Its rows, as far as they belong to this table."""
        rows = split_rows(piece, self.delimiter) if isinstance(piece, str) else piece
        end = 0 if _SECOND_TABLE in self._noted else second_table_start(rows, self.layout)
        for row in filter(any, rows[end:]):
            self._note(_SECOND_TABLE, row)
        return rows[:end]

    def notes(self) -> list[str]:
        return [
            f"{why.format(counted(count, 'row'))}, starting {quoted(self.delimiter.join(row))}."
            for why, (count, row) in self._noted.items()
        ]

    def _add_numbers(self, piece: list[Row] | str) -> bool:
        """The quick way, for text that holds nothing but plain numbers. False if it holds more."""
        width = len(self.layout.headings)
        has_text_column = len(self.layout.typed) < min(width, SAMPLED_COLUMNS)
        if not isinstance(piece, str) or has_text_column or _SECOND_TABLE in self._noted:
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
        width = len(self.layout.headings)
        subtotals = SUBTOTALS if 0 in self.layout.typed else subtotal_labels(rows)
        # A row's length and first cell clear most rows, and only the others get a closer look.
        odd = {"", "%", self.layout.headings[0], *subtotals}
        odd_starts = (*COMMENT_MARKS, " ", "\t", "\xa0")
        kept = [
            row
            for row in rows
            if (len(row) == width and row[0] not in odd and not row[0].startswith(odd_starts))
            or self._mend(row, width, subtotals)
        ]
        if kept:
            self.blocks.append(Block(_JOIN.join(chain.from_iterable(kept)), _JOIN, width))
        self.blank_columns -= {j for j in self.blank_columns if any(row[j].strip() for row in kept)}
        self._count(len(kept))

    def _mend(self, row: Row, width: int, subtotals: frozenset[str]) -> bool:
        """Bring an odd row to the table's width, or set it aside and return False."""
        if self.delimiter == " " and "#" in row[1:]:
            del row[row.index("#", 1) :]
        if not "".join(row).strip():
            return False
        length = filled(row)
        headings = self.layout.headings[self.layout.row_names :]
        if is_comment(row, 0 in self.layout.typed):
            self._note("Not read as data: {} of comment", row)
        elif [cell.strip() for cell in row[:length]] == headings[: filled(headings)]:
            self._note("Not read as data: {} repeating the header", row)
        elif row[0] in subtotals:
            self._note("Not read as data: {} of subtotals", row)
        elif length > width or (self.delimiter == " " and length < width):
            self.misfits += 1
            self._note(f"Skipped {{}} without exactly {counted(width, 'cell')}", row)
        else:
            row[:] = (row + [""] * width)[:width]
            return True
        return False

    def _without_footer(self, rows: list[Row]) -> list[Row]:
        rows = [row for row in rows if "".join(row).strip()]
        end = footer_start(rows, self.layout, self.delimiter)
        for row in rows[end:]:
            self._note("Not read as data: {} of totals or remarks below the table", row)
        return rows[:end]

    def _note(self, why: str, row: Row) -> None:
        count, example = self._noted.get(why, (0, row))
        self._noted[why] = count + 1, example

    def _count(self, rows: int) -> None:
        self.rows += rows
        if self.rows + self.misfits > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")
