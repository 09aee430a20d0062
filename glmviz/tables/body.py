"""The rows under the header: the data, and a count of each kind of row that is left out."""

import re
from collections import Counter
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from glmviz.checkpoints import checkpoint
from glmviz.tables.blocks import NUL, Block
from glmviz.tables.footer import find_footer, second_table_start, subtotal_labels
from glmviz.tables.header import SAMPLED_COLUMNS
from glmviz.tables.layout import Layout
from glmviz.tables.limits import MAX_ROWS, past_limit
from glmviz.tables.rows import COMMENT_MARKS, Row, filled_length, is_comment, rows_note


class Reason(Enum):
    """Why a row is left out or uncertain, with the note that says so."""

    COMMENT = "Not read as data: {rows} of comment"
    HEADER = "Not read as data: {rows} repeating the header"
    SUBTOTAL = "Not read as data: {rows} of subtotals"
    FOOTER = "Not read as data: {rows} of totals or remarks below the table"
    OTHER_TABLE = "Not read as data: {rows} of another table (name its header's row to read it)"
    RAGGED = "Skipped {rows} without exactly {cells}"
    UNCERTAIN = "Read as data: {rows} that may be a remark"


class Body:
    """The data rows in blocks of the header's width. `blocks` are the whole file's."""

    def __init__(self, layout: Layout, blocks: list[Block]) -> None:
        self.layout, self.width = layout, len(layout.headings)
        self.delimiter = blocks[0].delimiter
        self.blocks: list[Block] = []
        self.rows = 0
        self.counts: Counter[Reason] = Counter()
        self.examples: dict[Reason, Row] = {}  # the first row of each kind
        # A column without a name or a value is only an extra delimiter.
        self.blank_columns = {j for j, heading in enumerate(layout.headings) if not heading}
        _check_row_count(blocks[1:])
        blank = f"{self.delimiter} \t\n"
        blocks = [blocks[0], *(block for block in blocks[1:] if block.text.strip(blank))]
        # If the last block is all footer, the footer may begin in the one before.
        last = len(blocks) - (1 if find_footer(blocks[-1].rows(), layout)[0] else 2)
        for i, block in enumerate(blocks):
            checkpoint()
            if not (i and self._add_numbers(block)):
                self._add_rows(block, 0 if i else layout.start, is_last=i >= last)
            if self.rows + self.counts[Reason.RAGGED] > MAX_ROWS:
                raise past_limit(MAX_ROWS, "rows")

    def notes(self) -> list[str]:
        join = self.delimiter.replace(NUL, " ").join
        return [
            rows_note(reason.value, self.counts[reason], join(row), self.width)
            for reason, row in self.examples.items()
        ]

    def remove(self, mask: NDArray[np.bool_]) -> None:
        """Remove the data rows where `mask` is true."""
        ends = np.cumsum([len(block.cells()) // self.width for block in self.blocks])
        self.blocks = [
            block.subset(block.rows(), np.flatnonzero(~own).tolist()) if own.any() else block
            for block, own in zip(self.blocks, np.split(mask, ends[:-1]), strict=True)
            if not own.all()
        ]
        self.rows -= int(mask.sum())

    def _add_numbers(self, block: Block) -> bool:
        """Add a block that holds only plain numbers, or else return False."""
        has_text = len(self.layout.value_columns) < min(self.width, SAMPLED_COLUMNS)
        parsed = None if has_text or self.counts[Reason.OTHER_TABLE] else block.as_numbers()
        if parsed is None or parsed.numbers is None or parsed.width != self.width:
            return False
        self.blocks.append(parsed)
        self.blank_columns.clear()
        self.rows += len(parsed.numbers)
        return True

    def _add_rows(self, block: Block, start: int, is_last: bool) -> None:
        rows, layout, width = block.rows(), self.layout, self.width
        has_ended = self.counts[Reason.OTHER_TABLE]
        end = start if has_ended else start + second_table_start(rows[start:], layout)
        self._count(Reason.OTHER_TABLE, rows[end:])
        if is_last:
            length, uncertain = find_footer(rows[start:end], layout)
            self._count(Reason.FOOTER, rows[start + length : end])
            self._count(Reason.UNCERTAIN, uncertain)
            end = start + length
        subtotals = subtotal_labels([] if 0 in layout.value_columns else rows)
        # A row's length and first cell clear most rows, and only the others get a closer look.
        suspects = {"", "%", layout.headings[0], *subtotals}
        prefixes = (*COMMENT_MARKS, " ", "\t", "\xa0")
        kept = [
            i
            for i, row in enumerate(rows[start:end], start)
            if (len(row) == width and row[0] not in suspects and not row[0].startswith(prefixes))
            or self._fit_row(row, subtotals)
        ]
        if kept:
            self.blocks.append(block.subset(rows, kept))
        self.blank_columns -= {j for j in self.blank_columns for i in kept if rows[i][j].strip()}
        self.rows += len(kept)

    def _fit_row(self, row: Row, subtotals: set[str]) -> bool:
        """Pad or trim a row of data to the table's width. Return False for any other row."""
        if self.delimiter == " " and "#" in row[1:]:
            del row[row.index("#", 1) :]
        if not (length := filled_length(row)):
            return False
        headings = self.layout.headings[self.layout.has_row_names :]
        if is_comment(row, 0 in self.layout.value_columns):
            reason = Reason.COMMENT
        elif [cell.strip() for cell in row[:length]] == headings[: filled_length(headings)]:
            reason = Reason.HEADER
        elif row[0] in subtotals:
            reason = Reason.SUBTOTAL
        elif length > self.width or (self.delimiter == " " and length < self.width):
            reason = Reason.RAGGED
        else:
            row[:] = (row + [""] * self.width)[: self.width]
            return True
        self._count(reason, [row])
        return False

    def _count(self, reason: Reason, rows: list[Row]) -> None:
        for row in filter(filled_length, rows):
            self.counts[reason] += 1
            self.examples.setdefault(reason, row)


def _check_row_count(blocks: list[Block]) -> None:
    """Refuse too many lines that start like a number, since parsing a million wide ones is slow."""
    # After a quotation mark, a line might be the rest of a cell.
    texts = [block.text for block in blocks if not block.width and '"' not in block.text]
    may_be_too_many = sum(text.count("\n") for text in texts) > MAX_ROWS
    if may_be_too_many and sum(len(re.findall(r"(?m)^ *-?\d", t)) for t in texts) > MAX_ROWS:
        raise past_limit(MAX_ROWS, "rows")
