"""Seeded random tables: any input gives points or an InputError, and tidy input comes back."""

import csv
import io
import random

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.registry import KINDS
from glmviz.tables import choose_columns, extract, parse_table, read_table

CELLS = [
    *["1", "0", "-2.5", "1,5", "1,234", "1.234", "1e999", "9" * 500, "٣", "²", "5%", "(3)", "1_0"],
    *["", " ", "NA", "-", "#", "# a", "#N/A", '"', '"a,b"', "\0", "\x1a", "\xa0", "\ud800", "\r"],
    *["x", "y", "class", "Total", "kg", "(s)", "sep=;", "a:", "a b", "é", "2019", "2020"],
    *["2024-01-31", "01/02/2024", "31.02.99", "0000-00-00", "2024-01-01 24:00+99", "1:02:03"],
]


def any_text(chance):
    delimiter, width = chance.choice(",;\t| "), chance.randint(1, 4)
    cells = chance.sample(CELLS, chance.randint(1, 8)) + ["3", "4.5"] * chance.randint(0, 4)
    lengths = [width if chance.random() < 0.8 else chance.randint(0, 5) for _ in range(8)]
    rows = [delimiter.join(chance.choices(cells, k=k)) for k in lengths[: chance.randint(0, 8)]]
    return "\n".join(rows)


def gives_points(chance, reader, source):
    options = {}
    if chance.random() < 0.2:
        options = {"header": chance.randint(0, 3), "decimal": chance.choice(".,")}
    try:
        table = reader(source, **options)
        assert len(table.preview(100)) == table.rows - table.ragged_rows
        model = chance.choice([None, None, None, *KINDS])
        x, y = chance.choice([None, None, ["1"], ["1", "2"]]), chance.choice([None, None, "2"])
        found = extract(table, choose_columns(table, x, y, model))
    except InputError:
        return False
    assert len(found.inputs) == len(found.response) == table.rows - found.skipped
    assert np.isfinite(found.inputs).all() and np.isfinite(found.response).all()
    assert table.notes or found.notes or not found.skipped
    return True


def test_any_text(seed=0, count=1500):
    chance = random.Random(seed)
    assert sum(gives_points(chance, parse_table, any_text(chance)) for _ in range(count)) > 100


def test_any_bytes(tmp_path):
    chance, path, results = random.Random(1), tmp_path / "table", 0
    for _ in range(200):
        encoding = chance.choice(["utf-8", "utf-16", "cp1252"])
        data = bytearray(any_text(chance).encode(encoding, "replace"))
        data.insert(chance.randint(0, len(data)), chance.randrange(256))
        path.write_bytes(data)
        results += gives_points(chance, read_table, path)
    assert results > 5


def test_numbers_come_back_from_any_dialect(seed=2, count=300):
    chance = random.Random(seed)
    for _ in range(count):
        delimiter, decimal = chance.choice(",;\t| "), chance.choice(".,")
        places, scale = chance.choice([0, 1, 2, 5]), chance.choice([10, 1e5])
        width, height = chance.randint(2, 4), chance.choice([2, 3, 8, 30])
        numbers = [
            [round(chance.uniform(-scale, scale), places) for _ in range(width)]
            for _ in range(height)
        ]
        rows = [[f"{n:.{places}f}".replace(".", decimal) for n in row] for row in numbers]
        if chance.random() < 0.3:
            rows = [[*row, chance.choice(["New York", "a", "b, c"])] for row in rows]
        if chance.random() < 0.7:
            rows.insert(0, ["alpha", "beta", "gamma ray", "delta", "last"][: len(rows[0])])
        text = io.StringIO()
        text.write(chance.choice(["", "", "# a note, of sorts\n", "Results\n\n"]))
        csv.writer(text, delimiter=delimiter).writerows(rows)
        table = parse_table(text.getvalue())
        found = extract(table, choose_columns(table, ["1"], "2", "linear"))
        got = np.column_stack([found.inputs, found.response]).tolist()
        assert (got, found.skipped) == ([row[:2] for row in numbers], 0), text.getvalue()
