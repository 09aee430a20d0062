"""Totals, periods and missing-value codes: cells that would pass for ordinary numbers."""

from datetime import date

import numpy as np
import pytest

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, parse_table

TOWNS = ["2021,a,10,1.5", "2021,b,25,2.5", "2021,c,30,1", "2021,d,45,3", "2021,e,70,2"]
HOMES = [10, 25, 30, 45, 70]


def read(text, x="1", y="2", **options):
    table = parse_table(text, **options)
    found = extract(table, choose_columns(table, [x], y, "linear"))
    return found.inputs[:, 0].tolist(), found.response.tolist(), " ".join(table.notes + found.notes)


def homes(*rows):
    x, _, notes = read("\n".join(["year,town,homes,rate", *rows]), "homes", "rate")
    return x, notes


@pytest.mark.parametrize(
    "label",
    ["Total", " TOTAL", "All", "합계", "합 계", "계", "소계", "総数", "合计", "Итого", "Razem"],
)
@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize("form", ["2021,{},180,2.1", "{},,180,2.1"])
def test_a_labelled_total_is_left_out_wherever_it_is(label, place, form):
    x, notes = homes(*TOWNS[:place], form.format(label), *TOWNS[place:])
    assert x == HOMES and "Not read as data: 1 row" in notes


def test_the_total_of_each_group_is_left_out():
    year = ["2021,Total,180,2.1", *TOWNS]
    assert homes(*year, *(row.replace("2021", "2022") for row in year))[0] == HOMES * 2


def test_a_label_in_every_row_marks_none():
    rows = [row.replace("2021", "합계") for row in ["2021,소계,180,2.1", *TOWNS]]
    assert homes(*rows)[0] == HOMES


def test_a_total_of_more_than_is_listed_and_a_mean():
    assert homes("2021,Total,500,2.1", *TOWNS)[0] == HOMES
    assert homes(*TOWNS, "2021,Average,36,2")[0] == HOMES


def test_a_firm_called_total_and_a_class_called_average_are_data():
    x, notes = homes("2021,Total,50,2.1", *TOWNS)
    assert x == [50, *HOMES] and "may be totals" in notes
    assert homes("2021,average,36,2", "2021,average,36,2", *TOWNS) == ([36, 36, *HOMES], "")


def test_a_sum_under_an_unknown_label_is_pointed_out():
    x, notes = homes("2021,Everywhere,180,2.1", *TOWNS)
    assert x == [180, *HOMES] and "180 is the sum of the other values" in notes


def test_a_total_at_the_top_of_a_long_table():
    rows = [f"2021,t{i},{i % 7},1" for i in range(30_000)]
    x, _ = homes(f"2021,Total,{sum(i % 7 for i in range(30_000))},1", *rows)
    assert x == [i % 7 for i in range(30_000)]


def column(cells, heading="when", **options):
    rows = "".join(f"{cell},{i}\n" for i, cell in enumerate(cells.split("|")))
    x, _, notes = read(f"{heading},y\n{rows}" if heading else rows, **options)
    return x, notes


def days(*dates):
    return [(date.fromisoformat(each) - date(1970, 1, 1)).days for each in dates]


@pytest.mark.parametrize(
    "form",
    [
        "{}.{}/4",
        "{}. {}/4",
        "{} {}/4",
        "{}년 {}분기",
        "{}년 {}/4분기",
        "{}.{}/4 p)",
        "{}.Q{}",
        "{}.{}Q",
    ],
)
def test_quarters(form):
    cells = "|".join(form.format(*each) for each in [(2021, 2), (2021, 4), (2022, 1)])
    assert column(cells)[0] == days("2021-04-01", "2021-10-01", "2022-01-01")


def test_half_years_and_days_that_look_like_quarters():
    assert column("2021.1/2|2021.2/2|2022 H1")[0] == days("2021-01-01", "2021-07-01", "2022-01-01")
    assert column("2021/1/4|2021/2/4")[0] == days("2021-01-04", "2021-02-04")


@pytest.mark.parametrize(
    "cells",
    [
        "2021.09|2021.10|2021.12|2022.01",
        "2021.09|2021.1|2021.12|2022.01",
        "2021.9|2021.10|2021.12|2022.1",
        "2021. 09|2021. 10|2021. 12|2022. 01",
        "2021.09 월|2021.10 월|2021.12 월|2022.01 월",
        "2021년 9월|2021년 10월|2021년 12월|2022년 1월",
    ],
)
@pytest.mark.parametrize("heading", ["t", ""])
def test_year_and_month(cells, heading):
    assert column(cells, heading)[0] == days("2021-09-01", "2021-10-01", "2021-12-01", "2022-01-01")


@pytest.mark.parametrize(
    ("cells", "options", "is_noted"),
    [
        ("2021.04|2021.12|2021.21", {}, False),
        ("2021.09|2021.10|2022.01", {"decimal": "."}, False),
        ("2000.03|2000.01|2000.11", {}, True),
        ("2021.3|2021.4|2022.1", {}, True),
    ],
)
def test_numbers_that_only_look_like_months(cells, options, is_noted):
    x, notes = column(cells, "t", **options)
    assert (x, "year and a month" in notes) == (list(map(float, cells.split("|"))), is_noted)


@pytest.mark.parametrize("form", ["21. 7. {}.", "21.07.{:02}.", "21년 7월 {}일", "{}. 7. 2021."])
@pytest.mark.parametrize("heading", ["날짜", ""])
def test_short_dates_with_the_year_first(form, heading):
    cells = "|".join(form.format(day) for day in (3, 14, 25))
    assert column(cells, heading)[0] == days("2021-07-03", "2021-07-14", "2021-07-25")


def test_the_order_of_a_short_date_is_pointed_out_and_can_be_given():
    assert "taken to come first" in column("21. 7. 25.|21. 7. 26.")[1]
    assert column("21. 7. 25.|22. 7. 25.", day_first=True)[0] == days("2025-07-21", "2025-07-22")
    assert column("1970. 1. 2 오후 6:00:00|1970. 1. 3 오전 6:00:00")[0] == [1.75, 2.25]


def levels(code, above="", **options):
    cells = [310.5, code, 312, 315.5, code, 316, 319]
    rows = "".join(f"{i};{cell}\n" for i, cell in enumerate(cells))
    return read(f"{above}t;level\n{rows}", **options)[1:]


LEVELS = [310.5, 312, 315.5, 316, 319]


@pytest.mark.parametrize("code", [-99.99, -999, -9999, 9999, 999.9, -1, 0, -200, -32768, -999.25])
def test_a_likely_code_is_named_in_a_note(code):
    y, notes = levels(code)
    assert len(y) == 7 and f"{code} stands apart from the other values, in 2 rows" in notes


@pytest.mark.parametrize(
    ("code", "missing"),
    [(-99.99, "-99.99"), ("-999.0", -999), (-99.99, "−99,99"), ("M", "M"), (-1, ["x", -1])],
)
def test_a_named_code_is_a_gap(code, missing):
    assert levels(code, missing=missing) == (LEVELS, 'Skipped 2 rows with no value in "level".')


def test_a_code_that_the_file_mentions_is_a_gap_unless_another_is_named():
    comment = "# Missing months are -99.99.\n"
    y, notes = levels(-99.99, comment)
    assert y == LEVELS and "-99.99 was taken for a gap" in notes
    assert len(levels(-99.99, comment, missing="none")[0]) == 7


def test_a_code_is_no_class_and_does_not_make_a_column_text():
    table = parse_table("x,y\n1,0\nM,1\nM,0\nM,1\nM,1\n2,-9\n3,1\n", missing=["M", -9])
    found = extract(table, choose_columns(table))
    assert (found.inputs.ravel().tolist(), found.classes) == ([1, 3], ("0", "1"))


def test_ordinary_numbers_are_not_suspected():
    random = np.random.default_rng(0)
    for values in (random.integers(40, 100, 500), random.poisson(3, 500), range(-99, 100)):
        assert read("x,y\n" + "".join(f"{value},{value}\n" for value in values))[2] == ""


def test_a_code_must_be_a_number_or_a_word():
    with pytest.raises(InputError, match="missing must be"):
        parse_table("x,y\n1,2\n", missing=[None])
