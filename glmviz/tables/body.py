"""The rows under the header: the data, and a count of each kind of row that is left out."""

import re
from collections import Counter
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from glmviz.checkpoints import checkpoint
from glmviz.tables.chunks import NUL, Chunk
from glmviz.tables.footer import find_footer, second_table_start, subtotal_labels
from glmviz.tables.header import SAMPLED_COLUMNS
from glmviz.tables.layout import Layout
from glmviz.tables.limits import MAX_ROWS, past_limit
from glmviz.tables.rows import COMMENT_MARKS, Row, filled_length, is_comment
from glmviz.text import quoted, tr_plural


class SkipReason(Enum):
    """Why a row is left out or uncertain."""

    COMMENT = auto()
    HEADER = auto()
    SUBTOTAL = auto()
    FOOTER = auto()
    OTHER_TABLE = auto()
    RAGGED = auto()
    UNCERTAIN = auto()


def _note(reason: SkipReason, count: int, row: str, width: int) -> str:
    """The note on `count` rows of a table `width` cells wide. `row` is the first of them."""
    notes = {
        SkipReason.COMMENT: tr_plural(
            "Not read as data: {count:,} row of comment, starting {row}.",
            "Not read as data: {count:,} rows of comment, starting {row}.",
            count,
            row=row,
        ),
        SkipReason.HEADER: tr_plural(
            "Not read as data: {count:,} row repeating the header, starting {row}.",
            "Not read as data: {count:,} rows repeating the header, starting {row}.",
            count,
            row=row,
        ),
        SkipReason.SUBTOTAL: tr_plural(
            "Not read as data: {count:,} row of subtotals, starting {row}.",
            "Not read as data: {count:,} rows of subtotals, starting {row}.",
            count,
            row=row,
        ),
        SkipReason.FOOTER: tr_plural(
            "Not read as data: {count:,} row of totals or remarks below the table, starting {row}.",
            "Not read as data: {count:,} rows of totals or remarks below the table, starting "
            "{row}.",
            count,
            row=row,
        ),
        SkipReason.OTHER_TABLE: tr_plural(
            "Not read as data: {count:,} row of another table (name its header's row to read "
            "it), starting {row}.",
            "Not read as data: {count:,} rows of another table (name its header's row to read "
            "it), starting {row}.",
            count,
            row=row,
        ),
        SkipReason.RAGGED: tr_plural(
            "Skipped {count:,} row without exactly {cells}, starting {row}.",
            "Skipped {count:,} rows without exactly {cells}, starting {row}.",
            count,
            row=row,
            cells=tr_plural("{count:,} cell", "{count:,} cells", width),
        ),
        SkipReason.UNCERTAIN: tr_plural(
            "Read as data: {count:,} row that may be a remark, starting {row}.",
            "Read as data: {count:,} rows that may be a remark, starting {row}.",
            count,
            row=row,
        ),
    }
    return notes[reason]


class Body:
    """The data rows in chunks of the header's width. `chunks` are the whole file's."""

    def __init__(self, layout: Layout, chunks: list[Chunk]) -> None:
        self.layout, self.width = layout, len(layout.headings)
        self.delimiter = chunks[0].delimiter
        self.chunks: list[Chunk] = []
        self.rows = 0
        self.counts: Counter[SkipReason] = Counter()
        self.examples: dict[SkipReason, Row] = {}  # the first row of each kind
        # A column without a name or a value is only an extra delimiter.
        self.blank_columns = {j for j, heading in enumerate(layout.headings) if not heading}
        _check_row_count(chunks[1:])
        blank = f"{self.delimiter} \t\n"
        chunks = [chunks[0], *(chunk for chunk in chunks[1:] if chunk.text.strip(blank))]
        # If the last chunk is all footer, the footer may begin in the one before.
        last = len(chunks) - (1 if find_footer(chunks[-1].rows(), layout)[0] else 2)
        for i, chunk in enumerate(chunks):
            checkpoint()
            if not (i and self._add_numbers(chunk)):
                self._add_rows(chunk, 0 if i else layout.start, is_last=i >= last)
            if self.rows + self.counts[SkipReason.RAGGED] > MAX_ROWS:
                raise past_limit(MAX_ROWS, "rows")

    def notes(self) -> list[str]:
        join = self.delimiter.replace(NUL, " ").join
        return [
            _note(reason, self.counts[reason], quoted(join(row)), self.width)
            for reason, row in self.examples.items()
        ]

    def remove(self, mask: NDArray[np.bool_]) -> None:
        """Remove the data rows where `mask` is true."""
        ends = np.cumsum([len(chunk.column(0)) for chunk in self.chunks])
        self.chunks = [
            chunk.subset(chunk.rows(), np.flatnonzero(~own).tolist()) if own.any() else chunk
            for chunk, own in zip(self.chunks, np.split(mask, ends[:-1]), strict=True)
            if not own.all()
        ]
        self.rows -= int(mask.sum())

    def _add_numbers(self, chunk: Chunk) -> bool:
        """Add a chunk that holds only plain numbers, or else return False."""
        has_text = len(self.layout.value_columns) < min(self.width, SAMPLED_COLUMNS)
        parsed = None if has_text or self.counts[SkipReason.OTHER_TABLE] else chunk.as_numbers()
        if parsed is None or parsed.numbers is None or parsed.width != self.width:
            return False
        self.chunks.append(parsed)
        self.blank_columns.clear()
        self.rows += len(parsed.numbers)
        return True

    def _add_rows(self, chunk: Chunk, start: int, is_last: bool) -> None:
        rows, layout, width = chunk.rows(), self.layout, self.width
        has_ended = self.counts[SkipReason.OTHER_TABLE]
        end = start if has_ended else start + second_table_start(rows[start:], layout)
        self._count(SkipReason.OTHER_TABLE, rows[end:])
        if is_last:
            length, uncertain = find_footer(rows[start:end], layout)
            self._count(SkipReason.FOOTER, rows[start + length : end])
            self._count(SkipReason.UNCERTAIN, uncertain)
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
            self.chunks.append(chunk.subset(rows, kept))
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
            reason = SkipReason.COMMENT
        elif [cell.strip() for cell in row[:length]] == headings[: filled_length(headings)]:
            reason = SkipReason.HEADER
        elif row[0] in subtotals:
            reason = SkipReason.SUBTOTAL
        elif length > self.width or (self.delimiter == " " and length < self.width):
            reason = SkipReason.RAGGED
        else:
            row[:] = (row + [""] * self.width)[: self.width]
            return True
        self._count(reason, [row])
        return False

    def _count(self, reason: SkipReason, rows: list[Row]) -> None:
        for row in filter(filled_length, rows):
            self.counts[reason] += 1
            self.examples.setdefault(reason, row)


def _check_row_count(chunks: list[Chunk]) -> None:
    """Refuse too many lines that start like a number, since parsing a million wide ones is slow."""
    # After a quotation mark, a line might be the rest of a cell.
    texts = [chunk.text for chunk in chunks if not chunk.width and '"' not in chunk.text]
    may_be_too_many = sum(text.count("\n") for text in texts) > MAX_ROWS
    if may_be_too_many and sum(len(re.findall(r"(?m)^ *-?\d", t)) for t in texts) > MAX_ROWS:
        raise past_limit(MAX_ROWS, "rows")
