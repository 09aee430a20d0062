"""Consecutive rows held as one string, which takes a tenth of the memory of a string a cell."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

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

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]], typed: dict[str, Array]) -> "Chunk":
        """There must be at least one row, and all must have the same length."""
        return cls(NUL.join(chain.from_iterable(rows)), NUL, len(rows[0]), typed)

    def subset(self, rows: list[Row], indices: list[int]) -> "Chunk":
        """The chunk of some of its `rows`, which may have been cut to fewer columns."""
        width = len(rows[indices[0]])
        typed = {unit: values[indices, :width] for unit, values in self.typed.items()}
        return Chunk.from_rows([rows[i] for i in indices], typed)

    def rows(self) -> list[Row]:
        if not self.width:
            return split_rows(self.text, self.delimiter)
        cells = self.cells()
        return [cells[i : i + self.width] for i in range(0, len(cells), self.width)]

    def column(self, index: int) -> list[str]:
        return self.cells()[index :: self.width]

    def cells(self) -> list[str]:
        checkpoint()  # every pass over a column comes through here
        return _split(self.text, self.delimiter)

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
