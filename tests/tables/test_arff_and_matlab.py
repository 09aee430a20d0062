import io
import random

import numpy as np
import pytest
from scipy import sparse
from scipy.io import arff, savemat

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, parse_table, read_table

HEADER = (
    "% Fruit, by A. Grower, Kent\n@RELATION fruit\n\n@ATTRIBUTE 'skin depth' REAL\n"
    "@attribute mass numeric\n@attribute kind {plum, 'red pear'}\n@DATA\n"
)
ROWS = "1.234,20,plum\n% a remark\n0,35,'red pear'\n2.5,?,plum\n\n3,0,plum\n"


def points(table, *choice):
    found = extract(table, choose_columns(table, *choice))
    return np.column_stack([found.inputs, found.response]).tolist()


def test_arff_is_read_as_scipy_reads_it():
    text = (HEADER + ROWS).replace("'red pear'", "pear")
    table, (data, meta) = parse_table(text), arff.loadarff(io.StringIO(text))
    assert ([column.name for column in table.columns], table.notes) == (meta.names(), ())
    for column in table.columns[:2]:
        np.testing.assert_array_equal(column.parsed.values, data[column.name])
    assert [row[2].encode() for row in table.preview(9)] == data["kind"].tolist()


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ROWS.replace(",", " , "),
        HEADER + ROWS.replace(",", "\t"),
        HEADER + ROWS.replace("plum\n", "plum % ripe\n"),
        (HEADER + ROWS).replace("'", '"').replace("\n", "\r\n"),
        (HEADER + ROWS).replace("plum", "배").replace("red pear", "사, \\'과"),
        (HEADER + ROWS).replace("{plum, 'red pear'}", "string"),
        "% Pages of description, with commas\n" * 3000 + HEADER + ROWS,
        HEADER + "{0 1.234, 1 20}\n{1 35, 2 'red pear'}\n{0 2.5, 1 ?}\n{0 3}\n",
    ],
    ids=["padded", "tabs", "remarks", "quotes", "korean", "string", "long comment", "sparse"],
)
def test_arff_as_people_write_it(text):
    assert points(parse_table(text)) == [[1.234, 20, 0], [0, 35, 1], [3, 0, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "1,plum\n", '"1,plum" does not match the 3 attributes'),
        (HEADER + "{7 1}\n", "does not match"),
        (HEADER.replace("@DATA", ""), "no @data"),
        (HEADER.replace("numeric", "relational"), '"mass" holds a table'),
    ],
)
def test_a_damaged_arff_file_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(text)


@pytest.fixture
def saved(tmp_path):
    def saved(variables, **how):
        savemat(path := tmp_path / "data.mat", variables, **how)
        return path

    return saved


X, Y = np.array([[1.234, 5], [2, 0], [0, 7], [4, 1]]), np.array([1, 2, 2, 1])
POINTS = np.column_stack([X, Y - 1]).tolist()


@pytest.mark.parametrize(
    ("variables", "how"),
    [
        ({"X": X, "y": Y}, {"format": "4"}),
        ({"y": Y.astype(np.uint8)[:, None], "X": X.T}, {"do_compression": True}),
        ({"set": {"X": sparse.csc_array(X), "kind": Y == 2}}, {}),
        ({"meas": X, "species": np.array(["a b", "c\td", "c\td", "a b"], object)}, {}),
        ({"data": np.column_stack([X, Y]), "rate": 0.1, "title": "Run"}, {}),
    ],
    ids=["version 4", "a column a point", "structure", "strings", "one matrix"],
)
def test_a_matlab_file(saved, variables, how):
    assert points(read_table(saved(variables, **how))) == POINTS


def test_variables_that_do_not_belong_together_are_other_sheets(saved):
    path = saved({"Xval": -X, "yval": Y, "X": X, "y": Y, "long": np.ones((9, 2)), "z": X * 1j})
    table = read_table(path)
    assert (table.sheets, points(table)) == (("Xval, yval", "X, y", "long"), POINTS)
    assert table.notes == ('Variables that were not read: "Xval", "yval", "long", "z".',)
    assert [c.name for c in read_table(path, sheet="yval").columns] == ["Xval1", "Xval2", "yval"]


def test_unreadable_matlab_files_are_refused(saved):
    path = saved({"X": X, "y": Y})
    whole = path.read_bytes()
    octave = "".join(
        f"# name: {n}\n# type: matrix\n# rows: 2\n# columns: 1\n 1\n 2\n\n" for n in "Xy"
    )
    for data, cause in [
        (whole[:200], "not a readable MATLAB file"),
        (whole[:176] + random.Random(0).randbytes(200), "MATLAB"),
        (b"MATLAB 7.3 MAT-file".ljust(512, b"\0"), "version 7.3"),
        (octave.encode(), "Octave's text format"),
        (saved({"rate": 0.1}).read_bytes(), "no vector or matrix"),
        (saved({"X": sparse.csc_array((10**6, 10**4))}).read_bytes(), "limit"),
    ]:
        path.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            read_table(path)
