"""Files as people save them give the same points as a clean one."""

import csv
import io

import numpy as np
import pytest

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, parse_table, read_table
from glmviz.tables.chunks import Chunk

POINTS = [[-1.5, 1200.25], [2.0, 3.5], [4.25, 17000.0]]
ROWS = "-1.5,1200.25\n2,3.5\n4.25,17000\n"
CLEAN = "time,mass\n" + ROWS


def read(text, x=("1",), y="2", model="linear", **options):
    table = parse_table(text, **options)
    return extract(table, choose_columns(table, x, y, model))


def points(found):
    return np.column_stack([found.inputs, found.response]).tolist()


SAME = {
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "padded": CLEAN.replace(",", " , "),
    "aligned": "  time     mass\n  -1.5  1200.25\n     2      3.5\n  4.25\t17000\n",
    "aligned by tabs": "time\tmass\n-1.5\t1200.25\n2\t\t3.5\n4.25\t\t17000\n",
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas, spaces": CLEAN.replace(",", " ").replace(".", ","),
    "decimal commas, quoted": 'time,mass\n"-1,5","1200,25"\n2,"3,5"\n"4,25",17000\n',
    "thousands commas": 'time,mass\n-1.5,"1,200.25"\n2,3.5\n4.25,"17,000"\n',
    "thousands points": "time;mass\n-1,5;1.200,25\n2;3,5\n4,25;17.000\n",
    "thousands spaces": "time;mass\n-1,5;1\u202f200,25\n2;3,5\n4,25;17 000\n",
    "thousands apostrophes": "time;mass\n-1.5;1’200.25\n2;3.5\n4.25;17'000\n",
    "exponents": "time mass\n-1.5e+00 1.20025E+03\n2 35D-1\n4.25 1.7e4\n",
    "unicode minus": CLEAN.replace("-", "−"),
    "accountant's minus": CLEAN.replace("-1.5", "(1.5)"),
    "currency": "time,mass\n-1.5,$1200.25\n2,$3.50\n4.25,$17000\n",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Run 4\n\n" + CLEAN,
    "padded title": "Run 4,\n,\n" + CLEAN,
    "export details": "Operator,Ada\nSamples,3\nDate:,2024-01-31\n\n" + CLEAN,
    "units": "time,mass\ns,kg\n" + ROWS,
    "units and details": "Operator,Ada\ntime,mass\n[s],[kg]\n\n" + ROWS,
    "no units": "time,mass\n-,-\n" + ROWS,
    "comments": "# a, b; c\ntime,mass\n-1.5,1200.25\n# 7,8\n2,3.5\n#9,9\n4.25,17000\n# end\n",
    "commented header": "# time mass\n" + ROWS.replace(",", " "),
    "units between spaces": "time (s) mass (kg)\n" + ROWS.replace(",", " "),
    "blank rows": CLEAN.replace("\n", "\n\n  \n,\n"),
    "spare delimiter": CLEAN.replace("\n", ",\n"),
    "spare delimiter in rows": "time,mass\n" + ROWS.replace("\n", ",\n"),
    "write.csv": '"","time","mass"\n"1",-1.5,1200.25\n"2",2,3.5\n"3",4.25,17000\n',
    "write.table": '"time" "mass"\n"a b" -1.5 1200.25\n"c" 2 3.5\n"d" 4.25 17000\n',
    "write.table, numbered": "time\tmass\n4\t-1.5\t1200.25\n9\t2\t3.5\n11\t4.25\t17000\n",
    "markdown": "| time | mass |\n|---|---|\n| -1.5 | 1200.25 |\n| 2 | 3.5 |\n| 4.25 | 17000 |\n",
    "repeated header": CLEAN.replace("2,3.5", "time,mass\n2,3.5"),
    "totals": "id,time,mass\na,-1.5,1200.25\nb,2,3.5\nc,4.25,17000\nTotal,4.75,18203.75\n",
    "source line": CLEAN + "\nSource: the lab\n",
    "hash as a heading": "#,time,mass\n1,-1.5,1200.25\n2,2,3.5\n3,4.25,17000\n",
    "hash in labels": "run,time,mass\n#1,-1.5,1200.25\n#2,2,3.5\n#3,4.25,17000\n",
    "line break in a cell": 'note,time,mass\n"a\n1,2",-1.5,1200.25\nb,2,3.5\nc,4.25,17000\n',
    "stray quote": 'time,mass,note\n-1.5,1200.25,"5 inch\n2,3.5,b\n4.25,17000,c\n',
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_clean_points(name):
    found = read(SAME[name], ["time"], "mass")
    assert (points(found), found.skipped) == (POINTS, 0)


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
@pytest.mark.parametrize("title", ["", "My measurements from Tuesday\n"])
def test_no_header(delimiter, title):
    text = ROWS.replace(",", delimiter)
    assert points(read(title + text)) == POINTS
    if delimiter != ",":
        assert points(read(title + text.replace(".", ","))) == POINTS


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "Größe"),
        ("utf-8-sig", "Größe"),
        ("utf-16", "Größe"),
        ("utf-16-le", "size"),
        ("utf-16-be", "size"),
        ("cp1252", "Größe"),
        ("cp949", "총인구수"),
    ],
)
def test_encodings(tmp_path, encoding, name):
    path = tmp_path / "table.csv"
    path.write_bytes(CLEAN.replace("time", name).encode(encoding))
    table = read_table(path)
    assert table.columns[0].name == name
    assert points(extract(table, choose_columns(table))) == POINTS


def test_encoding_is_judged_where_the_accents_are(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("x,kind\n" + "1,small\n" * 40_000 + "2,größer\n").encode("cp1252"))
    table = read_table(path)
    assert extract(table, choose_columns(table)).classes == ("größer", "small")


def test_encoding_can_be_named(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("время,масса\n" + ROWS).encode("cp1251"))
    assert read_table(path, encoding="cp1251").columns[0].name == "время"
    for wrong in ("utf-8", "klingon"):
        with pytest.raises(InputError, match=wrong):
            read_table(path, encoding=wrong)


@pytest.mark.parametrize(
    "text",
    [
        "time (s),mass [kg]\n" + ROWS,
        "time,mass\ns,kg\n" + ROWS,
        "time(s),mass\n1,2 kg\n2,3kg\n",
        "time (s)   mass (kg)\n1 2\n",
    ],
)
def test_names_and_units(text):
    assert [(c.name, c.unit) for c in parse_table(text).columns] == [("time", "s"), ("mass", "kg")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x,log(y)\n1,2\n", ["x", "log(y)"]),
        ("T (C),T (F)\n1,2\n", ["T (C)", "T (F)"]),
        ("t, s;m, kg\n1,5;2,5\n2,5;3,5\n", ["t, s", "m, kg"]),
        ("a,a\n1,2\n", ["a", "a (column 2)"]),
        ("=1+1,<b>x</b>\n1,2\n", ["=1+1", "<b>x</b>"]),
        ("country,2019,2020\nPeru,1,2\nChad,3,4\n", ["country", "2019", "2020"]),
        ("x,1\n5,2\n6,3\n", ["x", "1"]),
        ("petal length  petal width\n1 2\n3 4\n", ["petal length", "petal width"]),
    ],
)
def test_headings(text, names):
    assert [column.name for column in parse_table(text).columns] == names


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "NaN", "null", "?", "-", "***", "#N/A", "inf"])
@pytest.mark.parametrize("place", [1, 2, 4])
def test_missing_values_are_counted(mark, place):
    lines = CLEAN.splitlines()
    lines[place:place] = [f"{mark},7", f"7,{mark}"]
    found = read("\n".join(lines))
    assert (points(found), found.skipped) == (POINTS, 2)
    assert found.notes == (
        'Skipped 1 row with no value in "time".',
        'Skipped 1 row with no value in "mass".',
    )


@pytest.mark.parametrize("cell", ["about 3", "1_000", "3 kg", "1.2.3", "10²", "<5", "1 2"])
def test_an_unreadable_cell_is_named(cell):
    found = read(f"{CLEAN}7,{cell}\n")
    assert (points(found), found.skipped) == (POINTS, 1)
    assert cell in found.notes[0]


def test_rows_that_do_not_line_up_are_counted():
    for text in (CLEAN + "7,8,5\n", CLEAN.replace(",", " ") + "7\n"):
        found = read(text)
        assert (points(found), found.skipped) == (POINTS, 1)
        assert "1 row without exactly 2 cells" in parse_table(text).notes[0]


@pytest.mark.parametrize("rows", ["1,5,2,5\n2,5,3,5\n", "1,2,5\n2,3,5\n3,4,5\n"])
def test_unquoted_decimal_commas_between_commas_are_refused(rows):
    with pytest.raises(InputError, match="ambiguous"):
        parse_table("x,y\n" + rows)


def test_an_ambiguous_number_is_named_and_can_be_settled():
    text = "x\ty\n1\t1,234\n2\t2,500\n"
    found = read(text)
    assert found.response.tolist() == [1234, 2500]
    assert '"1,234" is ambiguous' in found.notes[0]
    found = read(text, decimal=",")
    assert (found.response.tolist(), found.notes) == ([1.234, 2.5], ())


def test_another_column_settles_the_decimal_mark():
    found = read("x\ty\n0,5\t1,234\n2\t2,500\n")
    assert (found.response.tolist(), found.notes) == ([1.234, 2.5], ())


@pytest.mark.parametrize(
    ("cell", "days"),
    [
        ("1970-01-31", 30),
        ("1970/1/31", 30),
        ("31.01.1970", 30),
        ("31/01/1970", 30),
        ("1/31/70", 30),
        ("31 Jan 1970", 30),
        ('"January 31, 1970"', 30),
        ("1970. 1. 31.", 30),
        ("1970-02", 31),
        ("1969-12-31 18:00", -0.25),
        ("1/31/1970 6:00 PM", 30.75),
        ("1970-01-02T11:30:00+05:30", 1.25),
    ],
)
def test_dates_count_days_since_1970(cell, days):
    assert points(read(f"when,y\n{cell},5\n")) == [[days, 5]]


def test_ambiguous_dates_are_not_guessed():
    text = "when,y\n01/02/1970,1\n01/03/1970,2\n"
    with pytest.raises(InputError, match=r"01/02/1970.*ambiguous"):
        read(text)
    assert read(text, day_first=True).inputs.ravel().tolist() == [31, 59]
    assert read(text, day_first=False).inputs.ravel().tolist() == [1, 2]
    assert read(text + "01/13/1970,3\n").inputs.ravel().tolist() == [1, 2, 12]


@pytest.mark.parametrize("heading", ["Date", "day", "order_date", "Datum"])
def test_day_numbers_under_a_date_heading_are_pointed_out(heading):
    found = read(f"{heading},y\n45322,1\n")
    assert points(found) == [[45322, 1]]
    assert "day numbers" in found.notes[0]


def test_header_and_delimiter_can_be_named():
    table = parse_table("title\n10:20\n1:2\n", header=2, delimiter=":")
    assert ([c.name for c in table.columns], table.preview(5)) == (["10", "20"], [["1", "2"]])
    assert parse_table("a,b\n1,2\n", header=0).rows == 2


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "cell", ["Lee, K", "a|b|c", "12, Main St; flat 3", "3 Jan 2020", "2024-01-31 12:00", "1 234"]
)
@pytest.mark.parametrize("header", [[], [["first note", "x", "y"]]])
def test_other_delimiters_inside_cells_do_not_mislead(delimiter, cell, header):
    rows, text = [[cell, f"{i},5", str(i * i)] for i in range(6)], io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(header + rows)
    assert parse_table(f"Readings from May\n\n{text.getvalue()}").preview(9) == rows


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
def test_chunks_of_plain_numbers_read_as_they_do_cell_by_cell(delimiter, monkeypatch):
    forms = ["1e-3", "+2", ".5", "7.", "nan", "-inf", "-0", "0.30000000000000004"]
    text = "".join(f"{i}{delimiter}{forms[i % 8]}\n" for i in range(30_000))
    quick = parse_table(text)
    assert any(chunk.numbers is not None for chunk in quick.columns[0].chunks)
    monkeypatch.setattr(Chunk, "as_numbers", lambda chunk: None)
    for ours, plain in zip(quick.columns, parse_table(text).columns, strict=True):
        np.testing.assert_array_equal(ours.parsed.values, plain.parsed.values)
        assert ours.labels[1] == plain.labels[1]


def test_a_header_alone_is_an_empty_table():
    found = read("x,y\n")
    assert (found.inputs.shape, found.response.shape, found.skipped) == ((0, 1), (0,), 0)


def test_odd_rows_deep_in_a_long_file_are_accounted_for():
    lines = [f"{i},{i / 4}" for i in range(60_000)]
    for place, line in [(50_000, "1,2,3"), (35_000, "# note"), (20_000, "5,"), (9_000, "nan,1")]:
        lines.insert(place, line)
    table = parse_table("x,y\n" + "\n".join(lines) + "\nTotal,9\n")
    found = extract(table, choose_columns(table))
    assert points(found) == [[i, i / 4] for i in range(60_000)]
    assert (table.rows, found.skipped) == (60_003, 3)
    assert table.preview(1000)[-1] == ["999", "249.75"]


def test_cells_with_line_breaks_survive_a_long_file():
    text = io.StringIO()
    csv.writer(text).writerows([["x", "y", "note"], *([i, -i, 'a\n1,2,"\nb'] for i in range(9000))])
    found = read(text.getvalue())
    assert (points(found), found.skipped) == ([[i, -i] for i in range(9000)], 0)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda: "x,y\n" + "1,2\n" * 1_000_001, "1,000,000 rows"),
        (lambda: "x,y\n" + '"a",2\n' * 1_000_001, "1,000,000 rows"),
        (lambda: "x,y\n1,2\n" + "\n" * 4_000_000, "3,000,000 lines"),
        (lambda: "1," * 20_000, "16,384 columns"),
        (lambda: "1," * 2_000_000, "in one line"),
    ],
)
def test_limits_are_named(text, limit):
    with pytest.raises(InputError, match=limit):
        parse_table(text())


def test_a_million_rows_are_within_the_limit():
    assert parse_table("x,y\n" + "1,2\n" * 1_000_000).rows == 1_000_000


def test_unusable_files(tmp_path):
    path = tmp_path / "table.csv"
    with pytest.raises(InputError, match="Cannot read"):
        read_table(path)
    for data, cause in [(b"", "empty"), (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table")]:
        path.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            read_table(path)
    with path.open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(InputError, match="200 MB"):
        read_table(path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_after_megabytes(tmp_path, encoding):
    path, text = tmp_path / "table.csv", "x,kind\n" + f"1,{'a' * 99}\n" * 50_000 + "2,größer\n"
    path.write_bytes(text.encode(encoding))
    assert read_table(path).columns[1].labels[1][-1] == "größer"
