"""The quick ways of reading a column agree with reading each cell by itself."""

import itertools
from contextlib import suppress

import numpy as np
import pytest

from glmviz.tables import columns, parse_table
from glmviz.tables.cells import for_float, read_number

PIECES = "", "-", "$", " $", "0", "1", "12", "345", ",", ".", ",678", ".901", "e3", " ", "_"


@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("unit", ["", "$"])
def test_float_never_reads_a_marked_cell_as_another_number(decimal, unit):
    read = set()
    for cell in {*map("".join, itertools.product(PIECES, repeat=4))}:
        bare = for_float(["7", cell], decimal, unit)
        if bare and len(bare[1]) < len(cell):
            with suppress(ValueError):
                assert (float(bare[1]), unit * ("$" in cell)) == read_number(cell, decimal), cell
                read.add(cell)
    assert f"-{unit}12{',678' if decimal == '.' else '.901'}" in read


@pytest.mark.parametrize("odd", ["", "n/a", "1,23", "$4$", "12,3456.7", "$ -", "($1,234.00)"])
def test_a_column_of_money_is_read_as_its_cells_are(odd, monkeypatch):
    cells = [f"${value:,.2f}" for value in np.geomspace(1, 1e8, 300)] + [odd, "$5.00"]
    text = "n;cost\n" + "\n".join(f"{n};{cell}" for n, cell in enumerate(cells))
    quick = parse_table(text).columns[1].parsed
    monkeypatch.setattr(columns, "for_float", lambda *_: None)
    plain = parse_table(text).columns[1].parsed
    assert np.array_equal(quick.values, plain.values, equal_nan=True) and quick[1:] == plain[1:]


@pytest.mark.parametrize(("days", "months"), [(9, 0), (0, 9), (9, 2), (2, 9)])
def test_the_order_that_reads_more_dates_wins(days, months):
    cells = ["03/04/2024", *["25/04/2024"] * days, *["04/26/2024"] * months, "03/04/2024"]
    text = "when,y\n" + "\n".join(f"{cell},{n}" for n, cell in enumerate(cells))
    found, told = (parse_table(text, day_first=first).columns[0] for first in (None, days > months))
    assert np.array_equal(found.parsed.values, told.parsed.values, equal_nan=True)
    assert len(found.parsed.unreadable) == min(days, months)
