"""Choosing columns and a model, classes, and the gallery."""

import numpy as np
import pytest

import glmviz
from glmviz.errors import InputError
from glmviz.files.arrays import from_arrays
from glmviz.files.importing import GALLERY, path_of
from glmviz.fitting.registry import KINDS
from glmviz.tables import Choice, choose_columns, extract, parse_table, read_table

FLOWERS = "id,length,width,seeds,kind\n" + "".join(
    f"{i},{i * 1.5},{7.25 - i},{i * i},{'abc'[i % 3]}\n" for i in range(12)
)


@pytest.mark.parametrize(
    ("text", "given", "choice"),
    [
        ("a,b\n1,2\n2,5\n", {}, Choice((0,), 1, "linear")),
        ("y,x\n1,2\n2,5\n", {}, Choice((1,), 0, "linear")),
        ("sales,day\n1,2024-01-31\n", {}, Choice((1,), 0, "linear")),
        ('"",a,b\n1,4,2\n2,3,5\n', {}, Choice((1,), 2, "linear")),
        ("hours,passed\n1,0\n2,1\n3,1\n", {}, Choice((0,), 1, "logistic")),
        ("1.5 2 0\n2 3.5 1\n3 1 1\n4 4 0\n", {}, Choice((0, 1), 2, "logistic")),
        ("2,1\n", {"x": ["1"], "y": "2", "model": "linear"}, Choice((0,), 1, "linear")),
        ("a,1\n5,6\n7,8\n", {"x": ["1"]}, Choice((1,), 0, "linear")),
        ("Top speed (mph),b\n5,6\n", {"x": ["top_speed"]}, Choice((0,), 1, "linear")),
        (FLOWERS, {}, Choice((1, 2), 4, "softmax")),
        (FLOWERS, {"x": ["width"]}, Choice((2,), 3, "linear")),
        (FLOWERS, {"y": "seeds"}, Choice((1,), 3, "linear")),
        (FLOWERS, {"model": "poisson"}, Choice((1,), 3, "poisson")),
        (FLOWERS, {"model": "perceptron"}, Choice((1, 2), 4, "perceptron")),
        (FLOWERS, {"x": ["seeds", "2"]}, Choice((3, 1), 4, "softmax")),
        (FLOWERS, {"x": ["length", "width"], "model": "linear"}, Choice((1, 2), 3, "linear")),
        (FLOWERS, {"x": ["length"], "model": "softmax"}, Choice((1,), 4, "softmax")),
        (FLOWERS, {"x": ["length"], "y": "kind"}, Choice((1,), 4, "softmax")),
        (FLOWERS, {"x": ["4", "2", "3"]}, Choice((3, 1, 2), 4, "softmax")),
        (FLOWERS, {"x": ["kind"], "y": "width"}, Choice((4,), 2, "linear")),
        (FLOWERS, {"x": ["length", "seeds"], "y": "width"}, Choice((1, 3), 2, "linear")),
        ("a,b,c\n1,2,399\n3,1,329\n4,4,369\n", {"x": ["a", "b"]}, Choice((0, 1), 2, "linear")),
        ("a,b,c\n1,2,0\n3,1,2\n4,4,1\n", {"x": ["a", "b"]}, Choice((0, 1), 2, "softmax")),
        (FLOWERS, {"y": "3", "category": ["kind"]}, Choice((1, 4), 2, "linear", category=(4,))),
        (FLOWERS, {"y": "3", "log": ["seeds"]}, Choice((3,), 2, "linear", log=(3,))),
        (FLOWERS, {"sd": "width"}, Choice((1,), 3, "linear", weights=("sd", 2))),
        (FLOWERS, {"exposure": "2"}, Choice((2,), 3, "poisson", weights=("exposure", 1))),
        (FLOWERS, {"trials": "id"}, Choice((1,), 3, "logistic", weights=("trials", 0))),
    ],
)
def test_choice(text, given, choice):
    assert choose_columns(parse_table(text), **given) == choice


COLUMNS = {
    "a": [1.5, 2.5, 0.5, 4.0, 3.5, 6.5],
    "b": [7.5, 2.25, 3.0, 9.5, 1.0, 4.5],
    "c": [12, 19, 31, 44, 58, 60],
    "same": [7, 7.0, 7, 7, "NA", 7],
    "signs": [1, -1, 1, -1, -1, 1],
    "pair": [1, 2, 2, 1, 1, 2],
    "trio": [1, 2, 3, 1, 2, 3],
    "halves": [0.25, 0.75, 0.25, 0.75, 0.75, 0.25],
    "words": list("uvuvvu"),
    "letters": list("uvwuvw"),
    "names": list("pqrstu"),
    "day": [f"2024-01-0{day}" for day in range(1, 7)],
    "id": range(6),
    "year": range(2001, 2007),
}


def table_of(columns):
    """`y=a` is the column a under the heading y."""
    pairs = [(each.split("=")[0], COLUMNS[each.split("=")[-1]]) for each in columns.split()]
    rows = zip(*([name, *cells] for name, cells in pairs), strict=True)
    return parse_table("".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ("a b c", "linear c a"),
        ("a b c names", "linear c a"),
        ("a b day", "linear b a"),
        ("a year", "linear a year"),
        ("a b id", "linear b a"),
        ("a b sd=c", "linear b a"),
        ("words a b", "linear b a"),
        ("same a b", "linear b a"),
        ("a b same", "linear b a"),
        ("id same a", "linear a id"),
        ("a y=same b", "linear b a"),
        ("a same", "linear same a"),
        ("Target=c a b", "linear Target a"),
        ("y=c a x=b", "linear y x"),
        ("x=a y=b c", "linear y x"),
        ("x=a y=b trio", "softmax trio x y"),
        ("y=signs x0=a x1=b", "logistic y x0 x1"),
        ("label=names a b", "linear b a"),
        ("species=words a b c", "logistic species a b"),
        ("same a b c trio", "softmax trio a b"),
        ("a b c pair", "logistic pair a b"),
        ("a signs", "logistic signs a"),
        ("a pair", "logistic pair a"),
        ("a trio", "linear trio a"),
        ("a b halves", "linear halves a"),
        ("id a words", "logistic words a"),
        ("a letters", "softmax letters a"),
        ("letters a", "linear a letters"),
        ("names letters a", "linear a letters"),
        ("a b letters", "softmax letters a b"),
    ],
)
def test_default_columns(columns, chosen):
    table = table_of(columns)
    choice = choose_columns(table)
    names = [table.columns[j].name for j in (choice.y, *choice.x)]
    assert " ".join([choice.model, *names]) == chosen


def test_numbers_taken_for_classes_are_pointed_out_unless_they_are_obvious():
    for columns, is_noted in [("a b trio", True), ("a b class=trio", False), ("a signs", False)]:
        table = table_of(columns)
        notes = extract(table, choose_columns(table)).notes
        assert any("taken for classes" in note for note in notes) == is_noted


def test_proportions_are_not_passed_off_as_classes():
    table = parse_table("x,p\n1,0.1\n2,0.4\n3,0.9\n4,1\n")
    with pytest.raises(InputError, match="holds proportions"):
        extract(table, choose_columns(table, model="logistic"))
    table = table_of("a halves")
    assert "not as proportions" in extract(table, choose_columns(table, model="logistic")).notes[0]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"x": ["height"]}, '"length", "width", "seeds", "kind"'),
        ({"y": "6"}, "no column"),
        ({"y": "kind", "model": "linear"}, '"kind" holds text'),
        ({"y": "kind", "model": "logistic"}, "softmax"),
        ({"y": "seeds", "model": "softmax"}, "limit of 10 classes"),
        ({"y": "width", "model": "softmax"}, "use a regression model"),
        ({"model": "probit"}, "no model"),
    ],
)
def test_refusal(given, cause):
    table = parse_table(FLOWERS)
    with pytest.raises(InputError, match=cause):
        extract(table, choose_columns(table, **given))


@pytest.mark.parametrize(
    ("labels", "classes", "codes"),
    [
        (["10", "2", "2.0", "-1", "NA"], ("-1", "2", "10"), [2, 1, 1, 0]),
        (["b", " a", "", "a ", "none"], ("a", "b", "none"), [1, 0, 0, 2]),
        (["(1)", "1-", "-1", "#WERT!"], ("-1", "(1)", "1-"), [1, 2, 0]),
        (["+", "-", "+"], ("+", "-"), [0, 1, 0]),
        (["Na", "K", "NA"], ("K", "Na"), [1, 0]),
        (["é", "e\u0301", "1st", "2nd"], ("1st", "2nd", "é"), [2, 2, 0, 1]),
    ],
)
def test_classes_of_a_column(labels, classes, codes):
    # The last row lacks an input, so its class must not appear.
    table = parse_table("a,b,c\n" + "".join(f"1,2,{label}\n" for label in labels) + ",2,99\n")
    found = extract(table, choose_columns(table, ["a", "b"], "c", "softmax"))
    assert (found.classes, found.response.tolist()) == (classes, codes)


@pytest.mark.parametrize(
    ("values", "names", "codes"),
    [
        (np.array([1, 0, 1]), ("0", "1"), [1, 0, 1]),
        (np.array([127, -128, 3], np.int8), ("-128", "3", "127"), [2, 0, 1]),
        (np.array([2**63, 9], np.uint64), ("9", str(2**63)), [1, 0]),
        (np.array([True, True]), ("True",), [0, 0]),
        (np.array([10.0, 2.5, -0.0, 0.0]), ("0", "2.5", "10"), [2, 1, 0, 0]),
        (np.array(["b", "10", "9"]), ("9", "10", "b"), [2, 1, 0]),
        (np.array(["b", 1, 1.0], object), ("1", "b"), [1, 0, 0]),
    ],
)
def test_classes_of_an_array(values, names, codes):
    given = from_arrays(np.ones((len(values), 2)), values, {"model": "perceptron"})
    assert (given.scene.names.classes, given.scene.points.label.tolist()) == (names, codes)


def test_an_empty_array_has_no_classes():
    assert glmviz.fit(np.ones((0, 2)), [], model="softmax").classes == []


@pytest.mark.parametrize("kind", [int, float, str])
def test_an_arrays_classes_stop_at_ten(kind):
    def fit(count):
        return glmviz.fit(np.ones((count, 2)), np.arange(count).astype(kind), model="softmax")

    assert len(fit(10).classes) == 10
    with pytest.raises(InputError, match="10 classes"):
        fit(11)


@pytest.mark.parametrize("name", GALLERY)
def test_gallery_set_reads_whole_and_is_credited(name):
    entry = GALLERY[name]
    table = read_table(path_of(name))
    found = extract(table, choose_columns(table, entry.x, entry.y, entry.model, **entry.weights))
    assert len(found.inputs) == len(path_of(name).read_bytes().splitlines()) - 1
    assert table.notes + found.notes == ()
    assert f"`{name}.csv`" in path_of(name).with_name("CREDITS.md").read_text(encoding="utf-8")


def test_the_gallery_has_data_that_suits_every_model():
    def data_for(kind):
        return kind.family.support if kind.family else kind.has_likelihood

    found = {data_for(KINDS[entry.model]) for entry in GALLERY.values()}
    assert found == set(map(data_for, KINDS.values()))
    assert {role for entry in GALLERY.values() for role in entry.weights} == {"trials", "exposure"}


def test_a_long_column_of_names_is_refused_as_classes_without_counting_them():
    table = parse_table("x,y,name\n" + "".join(f"1,2,n{i}\n" for i in range(100_001)))
    with pytest.raises(InputError, match="limit of 10 classes"):
        extract(table, choose_columns(table, y="name", x=["x", "y"], model="softmax"))
    assert "labels" not in vars(table.columns[2])
