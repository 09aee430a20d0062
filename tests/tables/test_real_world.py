"""Tables from reports, statistics offices and pandas, which could pass for other tables."""

from datetime import date

import pytest

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, parse_table

NAMED = "name,x,y\na,1,2\nb,2,4\nc,3,7\n"


def read(text, x=None, y=None):
    table = parse_table(text)
    found = extract(table, choose_columns(table, x and [x], y, x and "linear"))
    return found.inputs[:, 0].tolist(), found.response.tolist(), " ".join(table.notes + found.notes)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (NAMED + "Mean,2,4.3\nSD,1,2.5\n", "2 rows of totals"),
        (NAMED + "Total (all),6,13\n\nLast update,2024-01-03\n", "2 rows of totals"),
        (NAMED.replace("c,", "Subtotal,3,6\nc,"), "1 row of subtotals"),
        (NAMED + "\nAdults\nname,height,mass\nd,170,70\n", "3 rows of another table"),
        ("   x  y\n0  1  2\n1  2  4\n2  3  7\n\n[3 rows x 2 columns]\n", "1 row of totals"),
    ],
)
def test_what_is_not_data_is_left_out_and_said(text, said):
    x, y, notes = read(text, "x", "y")
    assert (x, y) == ([1, 2, 3], [2, 4, 7])
    assert said in notes


def test_a_long_second_table_is_left_out_whole():
    x, _, notes = read("x,y\n" + "1,2\n" * 30_000 + "\nu,v\n" + "5,6\n" * 60_000)
    assert x == [1] * 30_000
    assert "60,001 rows of another table" in notes


def test_a_name_that_could_be_a_statistic_is_data():
    assert read(NAMED + "SD,4,8\nMax,5,9\n", "x", "y")[0] == [1, 2, 3, 4, 5]
    x, _, notes = read(NAMED + "All,4,8\n", "x", "y")
    assert x == [1, 2, 3, 4]
    assert "may be totals" in notes


@pytest.mark.parametrize(
    "cells",
    [
        "2020 Q1|2020 Q2",
        "Q1 2020|Q2 2020",
        "2020M01|2020M04",
        "01.2020|04.2020",
        "20200101|20200401",
    ],
)
def test_periods_are_dates(cells):
    days = [(date(2020, month, 1) - date(1970, 1, 1)).days for month in (1, 4)]
    assert read("date;y\n{};1\n{};2\n".format(*cells.split("|")))[0] == days


def test_financial_years_are_not_months():
    assert read("year,y\n2010-11,1\n2011-12,2\n2012-13,3\n")[0] == [2010, 2011, 2012]


@pytest.mark.parametrize(
    "cells", ["CHF 1'234.–|CHF 987.00", "R$ 1.234,00|R$ 987,00", "1.234|987", "1 234 €|987 €"]
)
def test_money_and_thousands(cells):
    assert read("x;y\n1;{}\n2;{}\n".format(*cells.split("|")))[1] == [1234, 987]


def test_a_bare_number_among_millions_is_not_taken_for_millions():
    _, y, notes = read("x,y\n1,1.2M\n2,950000\n3,1.5M\n")
    assert y == [1.2, 1.5]
    assert "950000" in notes


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("0,1,2\n1.5,2.5,a\n3.5,4.5,b\n", "0", "1"),
        ("dose,10,20\n1.5,2.5,7\n3.5,4.5,8\n", "dose", "10"),
        ("Country,Code,1960,1961,\nAruba,ABW,1.5,2.5,\nChad,TCD,3.5,4.5,\n", "1960", "1961"),
        ("who;x;y\nLee, K;1,5;2,5\nSmith, J;3,5;4,5\n", "x", "y"),
        ("Run 2, cold\n\nx\ty\tday\n1.5\t2.5\t3 Jan 2020\n3.5\t4.5\t4 Jan 2020\n", "x", "y"),
    ],
)
def test_headers_of_numbers_and_cells_with_commas_or_spaces(text, x, y):
    assert read(text, x, y)[:2] == ([1.5, 3.5], [2.5, 4.5])


def test_one_long_row_does_not_shift_the_columns():
    assert read("x,y,note\n1,2\n2,4,a,b\n3,7,c\n4\n5,9\n", "x", "y")[:2] == ([1, 3, 5], [2, 7, 9])


def column(cells, heading="y"):
    """Its values, and the notes."""
    rows = "".join(f"{i};{cell}\n" for i, cell in enumerate(cells.split("|")))
    return read(f"x;{heading}\n{rows}", "x", "2")[1:]


def days(*dates):
    return [(date.fromisoformat(each) - date(1970, 1, 1)).days for each in dates]


@pytest.mark.parametrize(
    "cells",
    [
        " $1,200.00 | $-   | $(30.00)",
        "1.200,00 €|-   €|(30,00) €",
        "1.200,00 kr.|0 kr.|30,00- kr.",
        "₺1.200,00|₺0|-₺30",
    ],
)
def test_accounting_formats(cells):
    assert column(cells) == ([1200, 0, -30], "")


@pytest.mark.parametrize("cells", ["1-Jan|2-Jan", "1 Jan|2 Jan", "Jan-24|Feb-24"])
def test_a_date_without_its_year_is_not_a_number(cells):
    with pytest.raises(InputError, match="year in full"):
        column(cells)


@pytest.mark.parametrize(
    "cells",
    [
        "1. März 2024|1. Mai 2024",
        "01. Mrz 24|01. Mai 24",
        "1 mars 2024|1 de mayo de 2024",
        "Friday, March 1, 2024|Wed 1 May 2024",
        "March 1st, 2024|1st of May 2024",
        "2024 Mar|2024-May-01",
        "202403|202405",
    ],
)
def test_named_months_and_months_in_six_digits(cells):
    assert column(cells, "month")[0] == days("2024-03-01", "2024-05-01")


@pytest.mark.parametrize(
    "years", [(1965, 1968, 1970), (1938, 1945, 1950), (2025, 2035, 2045), (1980, 2000, 2020)]
)
def test_years_of_two_digits_do_not_leap_a_century(years):
    found, _ = column("|".join(f"1/13/{year % 100:02}" for year in years))
    assert found == days(*(f"{year}-01-13" for year in years))


def test_spreadsheet_errors_in_any_language_are_missing_values():
    x, _, notes = read("x;y\n#WERT!;1\n#¡DIV/0!;2\n#N/D;3\n4;5\n6;7\n", "x", "y")
    assert (x, notes) == ([4, 6], 'Skipped 3 rows with no value in "x".')


def test_a_bare_number_among_thousands_is_not_taken_for_thousands():
    assert column("1.2K|950|3.4K")[0] == [1.2, 3.4]


@pytest.mark.parametrize("label", ["Totale", "Moyenne", "Gesamtergebnis", "Class average", "Avg"])
def test_summaries_in_other_words(label):
    x, _, notes = read(f"{NAMED}{label},2,4.3\n", "x", "y")
    assert x == [1, 2, 3] and "1 row of totals" in notes


@pytest.mark.parametrize("label", ["", "Everyone"])
def test_a_last_row_of_sums_is_totals_whatever_it_is_called(label):
    rows = f"{NAMED}d,4,8\ne,5,12\n{label},15,"
    x, _, notes = read(f"{rows}33\n", "x", "y")
    assert x == [1, 2, 3, 4, 5] and "totals" in notes
    assert read(f"{rows}32\n", "x", "y")[0][-1] == 15


def test_a_spreadsheets_own_subtotals_are_left_out():
    text = "region,x,y\nEast,1,2\nEast,2,4\nEast Total,3,6\nProtein Total,5,9\nWest,7,8\n"
    x, _, notes = read(text, "x", "y")
    assert x == [1, 2, 5, 7] and "1 row of subtotals" in notes


def test_a_table_on_its_side():
    text = "Time (s),1,2,3,4\nheight,2.5,,6,9\n"
    x, y, notes = read(text, "Time", "height")
    assert (x, y) == ([1, 3, 4], [2.5, 6, 9]) and "on its side" in notes
    assert parse_table(text, header=0).rows == 2


@pytest.mark.parametrize("heading", ["Student ID", "PassengerId", "subject_id", "Nr.", "#"])
def test_ids_are_not_chosen_as_the_input(heading):
    assert read(f"{heading},hours,acid\n1,2,50\n2,3,60\n3,5,75\n")[:2] == ([2, 3, 5], [50, 60, 75])


@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_commas_in_a_remark_do_not_become_the_delimiter(delimiter):
    text = f'"x"{delimiter}"y"\n"1"{delimiter}"2"\n"3"{delimiter}"5"\n\nSource: the lab, 2024\n'
    assert read(text)[:2] == ([1, 3], [2, 5])


@pytest.mark.parametrize("row", ["1,5 €;2,5 %", "1,5E+00;2,5E+00", "1,5 2,5"])
def test_decimal_commas_without_a_header(row):
    assert read(f"{row}\n" * 3)[:2] == ([1.5] * 3, [2.5] * 3)


def test_measurements_under_an_ids_name_are_still_chosen():
    assert read("index,a,b\n1.33,2,50\n1.52,3,60\n")[0] == [1.33, 1.52]
