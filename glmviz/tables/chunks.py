"""Consecutive rows held as one string, which takes a tenth of the memory of a string a cell."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glmviz.checkpoints import checkpoint
from glmviz.tables.rows import Row, split_rows

Array = NDArray[np.float64]

NUL = "\0"  # joins cells that have been split already; no cell holds one


@dataclass(frozen=True, eq=False)
class Chunk:
    """A run of rows: either lines of a text file, or `width` cells a row joined by NUL."""

    text: str
    delimiter: str = NUL
    width: int = 0  # 0 for lines that have not been parsed
    # A workbook's typed cells by unit ("", "s" or "date"), a row a row, with NaN for other cells.
    typed: dict[str, Array] = field(default_factory=dict)
    numbers: Array | None = None  # set if every cell is a plain number
    # Set if the text runs down each column in turn: where each starts, and where one more would.
    starts: NDArray[np.intp] | None = None

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]], typed: dict[str, Array]) -> "Chunk":
        """There must be at least one row, and all must have the same length."""
        # By columns, so that reading one does not split the cells of all the others.
        columns = list(map(NUL.join, zip(*rows, strict=True)))
        starts = np.cumsum([0, *(len(column) + 1 for column in columns)])
        return cls(NUL.join(columns), NUL, len(columns), typed, starts=starts)

    def subset(self, rows: list[Row], indices: list[int]) -> "Chunk":
        """The chunk of some of its `rows`, which may have been cut to fewer columns."""
        width = len(rows[indices[0]])
        typed = {unit: values[indices, :width] for unit, values in self.typed.items()}
        return Chunk.from_rows([rows[i] for i in indices], typed)

    def rows(self) -> list[Row]:
        checkpoint()
        if not self.width:
            return split_rows(self.text, self.delimiter)
        cells, width = _split(self.text, self.delimiter), self.width
        if self.starts is not None:
            height = len(cells) // width
            return [cells[i::height] for i in range(height)]
        return [cells[i : i + width] for i in range(0, len(cells), width)]

    def column(self, index: int) -> list[str]:
        checkpoint()  # every pass over a column comes through here
        if self.starts is not None:
            return self.text[self.starts[index] : self.starts[index + 1] - 1].split(NUL)
        return _split(self.text, self.delimiter)[index :: self.width]

    def as_numbers(self) -> "Chunk | None":
        """The chunk with its `numbers`, if it holds nothing else. This skips the work per cell."""
        if self.width:
            is_full = "" in self.typed and not np.isnan(self.typed[""]).any()
            return replace(self, numbers=self.typed[""]) if is_full else None
        delimiter = None if self.delimiter == " " else self.delimiter
        try:
            numbers = np.loadtxt(self.text.split("\n"), delimiter=delimiter, comments=None, ndmin=2)
        except ValueError:
            return None
        return replace(self, width=numbers.shape[1], numbers=numbers)


@lru_cache(maxsize=8)  # the same few chunks are sampled for every column
def _split(text: str, delimiter: str) -> list[str]:
    return text.split(NUL) if delimiter == NUL else text.replace(delimiter, " ").split()
