"""Many inputs, categories, logarithms, and error bars, trials and exposure."""

import numpy as np
import pytest

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, parse_table
from glmviz.tables.points import read_input
from glmviz.tables.variables import as_input

PLOTS = """dose,soil,rate,day,hits,shots,spread,site
1,sand,10,2024-01-01,0,4,0.5,A
2,clay,9,2024-01-02,1,4,0.5,A
4,,10.0,2024-01-03,2,5,1,A
8,loam,2,2024-01-04,5,5,2,A
NA,peat,9,2024-01-05,3,6,2,B
16,clay,2,2024-01-06,6,7,1,A
32,sand,9,2024-01-07,7,9,1,A
"""


def points(text=PLOTS, x="dose", y="hits", model=None, **roles):
    table = parse_table(text)
    return extract(table, choose_columns(table, x.split(), y, model, **roles))


def test_inputs_keep_their_order_and_levels_are_those_of_the_rows_used():
    found = points(x="soil dose rate", model="linear", category=["rate"], log=["dose"])
    assert (found.rows.tolist(), found.skipped) == ([0, 1, 3, 5, 6], 2)
    assert [each.levels for each in found.variables] == [
        ("clay", "loam", "sand"),
        None,
        ("2", "9", "10"),
        None,
    ]
    assert found.inputs[:, [0, 2]].T.tolist() == [[2, 0, 1, 0, 2], [2, 1, 0, 0, 1]]
    np.testing.assert_allclose(found.inputs[:, 1], np.log([1, 2, 8, 16, 32]))
    assert found.response.tolist() == [0, 1, 5, 6, 7]
    notes = " ".join(found.notes)
    assert '1 row with no value in "soil"' in notes
    assert '1 row with no value in "dose"' in notes
    assert "loam" not in notes  # the fit's own message names a level with one row


def test_a_column_can_be_read_later_for_the_same_points():
    table = parse_table(PLOTS)
    rows = extract(table, choose_columns(table, ["soil"], "hits")).rows
    later, _ = as_input(read_input(table, 2, is_category=True), np.isin(range(7), rows))
    assert [later.variable.levels[int(v)] for v in later.values] == ["10", "9", "2", "9", "2", "9"]


@pytest.mark.parametrize(
    ("role", "column", "amounts"),
    [("sd", "spread", [0.5, 0.5, 1, 2, 1, 1]), ("trials", "shots", [4, 4, 5, 5, 7, 9])],
)
def test_weights_follow_their_rows(role, column, amounts):
    found = points(**{role: column})
    assert (found.weights[0], found.weights[1].values.tolist()) == (role, amounts)
    assert (found.response.tolist(), found.classes) == ([0, 1, 2, 5, 6, 7], None)


@pytest.mark.parametrize("role", ["trials", "exposure"])
def test_nothing_out_of_nothing_is_skipped_with_its_level(role):
    text = "g,k,n\na,1,3\nz,0,0\nb,2,4\na,1,\na,2,2\nb,0,1\n"
    found = points(text, "g", "k", **{role: "n"})
    assert (found.rows.tolist(), found.skipped) == ([0, 2, 4, 5], 2)
    assert found.variables[0].levels == ("a", "b")
    assert 'Skipped 1 row where "n" is zero.' in found.notes


def rows(*cells):
    return "x,y,w\n" + "".join(f"{row}\n" for row in ("1,1,2", *cells, "3,2,5"))


@pytest.mark.parametrize(
    ("text", "given", "cause"),
    [
        (rows("0,1,2"), {"log": ["x"]}, '"x" is 0 in data row 2. Only a number above zero'),
        (rows("1,NA,2", "-4,1,2", "0,1,2"), {"log": ["x"]}, "-4 in data row 3.* 2 rows in all"),
        (rows("2,1,0"), {"sd": "w"}, '"w" is 0 in data row 2. An error bar'),
        (rows("2,3,2"), {"trials": "w"}, '"y" is 3 in data row 2. That is more than .* "w"'),
        (rows("2,1,0"), {"trials": "w"}, "more than the trials"),
        (rows("2,-1,2"), {"trials": "w"}, "Successes cannot be negative"),
        (rows("2,0,-2"), {"trials": "w"}, "Trials cannot be negative"),
        ("x,y,w\n1,0,9\n2,0.4,5\n", {"trials": "w"}, "0.4 in data row 2.* not their share"),
        (rows("2,1,0"), {"exposure": "w"}, '"w" is 0 in data row 2. With no exposure, "y"'),
        (rows("2,0,-1"), {"exposure": "w"}, "Exposure cannot be negative"),
        (rows(), {"sd": "w", "model": "poisson"}, "do not suit the poisson model. Choose linear"),
        (rows(), {"trials": "w", "model": "softmax"}, "Choose logistic"),
        (rows(), {"exposure": "w", "model": "gamma"}, "poisson or negative-binomial"),
        (rows(), {"sd": "w", "trials": "w"}, "just one of"),
        (rows(), {"trials": "y"}, '"y" is chosen twice'),
        (rows(), {"x": "x w 1"}, '"x" is chosen twice'),
        (rows(), {"x": "x y"}, '"y" is chosen twice'),
        (rows(), {"log": ["y"]}, '"y" is not one of the inputs'),
        (rows(), {"category": ["w"]}, '"w" is not one of the inputs'),
        (rows(), {"category": ["x"], "log": ["x"]}, "is a category, so it has no logarithm"),
        (rows("2,7,9"), {"model": "logistic"}, "choose the column of trials"),
        (PLOTS, {"x": "soil", "y": "hits", "log": ["soil"]}, '"soil" holds text'),
        (PLOTS, {"x": "day", "y": "hits", "log": ["day"]}, "dates, which have no logarithm"),
        (PLOTS, {"x": "dose site", "y": "hits"}, '"site" is "A" in every row that is used'),
        (PLOTS, {"x": "dose", "y": "hits", "sd": "soil"}, '"soil" holds text'),
        ("x,y\n1-Jan,2\n2-Jan,3\n", {}, "A date needs its year"),
    ],
)
def test_refusal(text, given, cause):
    with pytest.raises(InputError, match=cause):
        points(text, **{"x": "x", "y": "y", **given})


@pytest.mark.parametrize("other", ["Wet clay", "wet  clay", "wet\xa0clay", "wet clay."])
def test_levels_spelled_alike_get_a_note(other):
    found = points("g,y\n" + f"wet clay,1.5\n{other},2\nsand,3\n" * 2, "g", "y")
    assert len(found.variables[0].levels) == 3
    assert ["almost alike" in note and "sand" not in note for note in found.notes] == [True]


def test_a_bad_value_in_a_skipped_row_does_no_harm():
    assert points(rows("0,NA,-1"), "x", "y", log=["x"], sd="w").skipped == 1


@pytest.mark.parametrize("count", [51, 5000])
def test_names_are_too_many_levels(count):
    text = "name,y\n" + "".join(f"n{i},{i % 7}.5\n" for i in range(count))
    with pytest.raises(InputError, match=r'"name" has more than 50 different values, such as "n0"'):
        points(text, "name", "y")
    assert len(points("\n".join(text.split()[:51]), "name", "y").variables[0].levels) == 50


def test_fifty_inputs_is_the_limit():
    names = [f"c{j}" for j in range(52)]
    cells = np.random.default_rng(0).random((3, 52)).astype(str)
    text = "\n".join(map(",".join, [names, *cells]))
    assert points(text, " ".join(names[:50]), "c51").inputs.shape == (3, 50)
    with pytest.raises(InputError, match="51 inputs is past the limit of 50"):
        points(text, " ".join(names[:51]), "c51")


@pytest.mark.parametrize(
    ("heading", "model", "cells", "hint"),
    [
        ("SD", "linear", (0.1, 0.2, 0.3), "error bars"),
        ("xerr", "linear", (0.1, 0.2, 0.3), None),
        ("sd", "gamma", (0.1, 0.2, 0.3), None),
        ("Total", "linear", (9, 9, 20), "trials"),
        ("Total", "linear", (9, 9, 12), None),
        ("person_years", "poisson", (0.5, 9, 12), "exposure"),
    ],
)
def test_an_obvious_heading_gets_a_note_and_is_not_used(heading, model, cells, hint):
    text = f"x,y,{heading}\n" + "1,2,{}\n2,5,{}\n4,13,{}\n".format(*cells)
    found = points(text, "x", "y", model)
    assert found.weights is None
    assert [hint in note for note in found.notes] == ([True] if hint else [])


def test_gaps_and_odd_cells_leave_each_value_in_its_row():
    odd = {0: "NA", 7: "", 8: "−8", 9: "oops", 250: "(250)", 9_999: "?"}
    body = (f"{'ab'[i % 2]},{odd.get(i, -i)},{i}.5\n" for i in range(10_000))
    found = points("g,x,y\n" + "".join(body), "x g", "y")
    rows = np.delete(np.arange(10_000), [0, 7, 9, 9_999])
    assert np.array_equal(found.inputs.T, [-rows, rows % 2])
    assert np.array_equal(found.response, rows + 0.5)


def test_a_row_of_totals_is_skipped_beside_a_category():
    body = "".join(f"{'ab'[i % 2]},{i + 1},{i + 10}\n" for i in range(6))
    found = points(f"g,k,n\n{body}everyone,21,75\n", "g", "k", trials="n")
    assert (found.variables[0].levels, found.skipped) == (("a", "b"), 1)
