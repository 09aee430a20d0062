"""Which rows are the header, and which names a column answers to."""

import pytest

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, parse_table

X, Y = [1.5, 2, 4, 7], [30, 35.5, 20, 41]


def body(form):
    rows = enumerate(zip(X, Y, strict=True))
    return "".join(form.format(i=i, name="abcd"[i], x=x, y=y) + "\n" for i, (x, y) in rows)


def names(text):
    return [column.name for column in parse_table(text).columns]


def assert_reads(text, x, y):
    table = parse_table(text)
    found = extract(table, choose_columns(table, [x], y, "linear"))
    assert (found.inputs.ravel().tolist(), found.response.tolist(), found.skipped) == (X, Y, 0)


@pytest.mark.parametrize(
    "comments",
    [
        "# lake level\n",
        "#       lake   level\n",
        "#              mean  of days\n",
        "# Lake level readings\n# taken from the east pier\n",
        "# Measured at noon.\n",
        "% lake level\n",
    ],
)
def test_a_comment_that_does_not_name_each_column_is_no_header(comments):
    text = comments + body("{i}    {x:<4}   {y}")
    assert names(text) == ["column 1", "column 2", "column 3"]
    assert_reads(text, "2", "3")


@pytest.mark.parametrize(
    "comments",
    [
        "# n x y\n",
        "#n    x      y\n",
        "# Lake level readings\n#\n# n  x      y\n# ---------\n",
        "# n x y\n# s m kg\n",
        "% n x y\n",
    ],
)
def test_a_comment_that_names_each_column_is_the_header_and_is_said_to_be(comments):
    table = parse_table(comments + body("{i}    {x:<4}   {y}"))
    assert [column.name for column in table.columns] == ["n", "x", "y"]
    assert "read as the header" in table.notes[0]


@pytest.mark.parametrize(
    "headings",
    [
        "2014년,2015년",
        "2014年,2015年",
        "10 mg,20 mg",
        "5%,10%",
        "$5,$10",
        "20°C,37°C",
        "0-4,5-9",
        "0~9세,10~19세",
        "2001-02,2002-03",
        "2024-01-31,2024-02-29",
        "2021.1/4,2021.2/4",
        "2022,2021",
        "15-64,65+",
    ],
)
@pytest.mark.parametrize("above", ["", "A survey,,\n\n", "who,count,count\n", ",count,\n"])
def test_headings_that_are_numbers_with_a_unit_or_a_range(headings, above):
    assert_reads(f"{above}who,{headings}\n" + body("{name},{x},{y}"), *headings.split(","))


def test_a_hash_over_row_numbers_is_a_heading():
    assert names("# x y\n1 2.5 3\n2 4.5 1\n") == ["#", "x", "y"]


@pytest.mark.parametrize("headings", ["10 mg,20 mg", "5%,10%"])
def test_every_heading_may_be_a_number_with_a_unit(headings):
    assert_reads(f"{headings}\n" + body("{x},{y}"), *headings.split(","))


def test_a_header_of_numbers_after_a_column_of_them():
    assert_reads("who,n,0.5,1.0\n" + body("{name},{i},{x},{y}"), "0.5", "1.0")


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("% fat", "% fat"),
        ("%fat", "%fat"),
        ("# of rooms", "# of rooms"),
        ("# rooms", "rooms"),
        ("#rooms", "rooms"),
        ("% x", "x"),
    ],
)
@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
@pytest.mark.parametrize("units", ["", "%,kg\n"])
def test_a_first_heading_that_starts_like_a_comment(heading, name, delimiter, units):
    text = (f"{heading},mass\n{units}" + body("{x},{y}")).replace(",", delimiter)
    assert names(text) == [name, "mass"]
    assert_reads(text, heading, "mass")


SURVEY = "Who,Q1,Q2\nName,Shoe size,Height (cm)\ntext,number,number\n" + body("{name},{x},{y}")
CENSUS = "area,people,people,homes\narea,men,women,all\n" + body("{name},{x},{y},{i}")
MERGED = ",2020,,2021,\narea,men,women,men,women\n" + body("{name},{x},{i},{i},{y}")
THREE = "area,n,n,n\narea,town,town,land\narea,men,women,men\n" + body("{name},{i},{x},{y}")


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        (SURVEY, "Q1", "Q2"),
        (SURVEY, "Shoe size", "Height"),
        (SURVEY, "q1", "Height (cm)"),
        (CENSUS, "men", "people women"),
        (MERGED, "2020 men", "2021 women"),
        (THREE, "women", "land"),
        (THREE, "n town women", "n land men"),
    ],
)
def test_a_column_answers_to_any_header_cell_that_is_unique(text, x, y):
    assert_reads(text, x, y)


@pytest.mark.parametrize(("text", "name"), [(CENSUS, "people"), (MERGED, "men"), (THREE, "men")])
def test_a_header_cell_that_columns_share_is_refused(text, name):
    with pytest.raises(InputError, match="could be any of"):
        choose_columns(parse_table(text), [name])


def test_a_row_of_names_is_not_shown_as_units():
    assert [column.unit for column in parse_table(SURVEY).columns] == ["", "", "cm"]
    assert not any(column.unit for column in parse_table(THREE).columns)


@pytest.mark.parametrize(
    "settings",
    [
        "MIN=0,-1,-5\nMAX=9,1,5\nSTEP=1,2,3\n",
        "Gain,2,2\nOffset,0,0.5\n",
        "Rate:,100,\nChannels:,2,\n\n",
        "Logger,XR-2,\nRate,100,Hz\nSamples,4,\n",
        "4,3\n",
    ],
)
@pytest.mark.parametrize("header", ["", "t,x,y\n"])
def test_rows_of_settings_above_the_data(settings, header):
    text = settings + header + body("{i},{x},{y}")
    assert_reads(text, *(("x", "y") if header else ("2", "3")))
    assert "Not read as data" in " ".join(parse_table(text).notes)


def test_more_settings_than_data():
    assert_reads("Gain,2,2\n" * 12 + "t,x,y\n" + body("{i},{x},{y}"), "x", "y")


@pytest.mark.parametrize("settings", ["Pupils,4\n\n", "Teacher,Ada\nPupils,4\n\n", "Low,1,2\n"])
def test_settings_above_a_table_that_starts_with_names(settings):
    assert_reads(f"{settings}who,x,y\n" + body("{name},{x},{y}"), "x", "y")


def test_settings_below_the_header_are_left_out_or_pointed_out():
    assert_reads("t,x,y\nMIN=0,-1,-5\n" + body("{i},{x},{y}"), "x", "y")
    assert "may be settings" in parse_table("t,x,y\nGain,2,2\n" + body("{i},{x},{y}")).notes[0]


def test_an_odd_row_among_the_data_is_no_header():
    table = parse_table("a,1\nb,oops\nc,3\nd,4\ne,5\n")
    assert (table.rows, table.columns[1].name) == (5, "column 2")


@pytest.mark.parametrize(
    "form",
    [
        "   {i:.7e}   {x:.7e}\t   {y:.7e}",
        "{i} {x}\t{y}",
        "{i}\t{x} {y}",
        '{i}   {x}      {y}\t"a {name}"',
    ],
)
def test_spaces_mixed_with_a_tab(form):
    assert_reads(body(form), "2", "3")


def test_spaces_inside_cells_between_tabs_stay_there():
    table = parse_table("Run 1\t1 234\t3 Jan 2020\nRun 2\t2 345\t4 Jan 2020\n")
    assert table.preview(1) == [["Run 1", "1 234", "3 Jan 2020"]]
