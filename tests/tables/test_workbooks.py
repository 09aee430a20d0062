import zipfile
from datetime import datetime, timedelta

import openpyxl
import pytest
import xlwt

from glmviz.errors import InputError
from glmviz.tables import choose_columns, extract, limits, read_table


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def ods(path, rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="one">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(values, down=1, across=1):
    cells = "".join(
        f'<table:table-cell office:value-type="float" office:value="{value}" '
        f'table:number-columns-repeated="{across}"/>'
        for value in values
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}</table:table-row>'


def test_the_sheet_with_numbers_is_chosen(tmp_path):
    data = [["Run 4"], [], [None, "day", "mass (kg)"]]
    data += [[None, datetime(1970, 1, day, 6), day + 0.125] for day in (2, 3, 4)]
    path = xlsx(tmp_path / "book.xlsx", cover=[["Read me"]], data=data, other=[["a", "b"], [1, 2]])
    table = read_table(path)
    found = extract(table, choose_columns(table))
    assert (table.sheets, table.sheet) == (("cover", "data", "other"), "data")
    assert found.inputs.ravel().tolist() == [1.25, 2.25, 3.25]
    assert (found.response.tolist(), found.notes) == ([2.125, 3.125, 4.125], ())
    assert read_table(path, sheet="other").preview(5) == [["1", "2"]]
    with pytest.raises(InputError, match='"cover", "data", "other"'):
        read_table(path, sheet="nope")


def test_stored_numbers_keep_their_value_beside_text_with_decimal_commas(tmp_path):
    rows = [["x", "y"], ["0,5", 1.234], ["1,5", "2,5"], ["2,5", "#DIV/0!"]]
    table = read_table(xlsx(tmp_path / "book.xlsx", data=rows))
    found = extract(table, choose_columns(table))
    assert found.response.tolist() == [1.234, 2.5]
    assert found.notes == ('Skipped 1 row with no value in "y".',)


@pytest.mark.parametrize("options", [{}, {"decimal": ","}, {"day_first": False}])
@pytest.mark.parametrize("on_its_side", [False, True])
def test_typed_cells_keep_their_values_whatever_is_said_about_text(tmp_path, options, on_its_side):
    masses = [1.234, 0.1 + 0.2, 12.345, -1e-300, 7]
    rows = [["day", "mass"], *([datetime(1970, 2, d), m] for d, m in enumerate(masses, 1))]
    path = xlsx(tmp_path / "book.xlsx", data=zip(*rows, strict=True) if on_its_side else rows)
    table = read_table(path, **options)
    found = extract(table, choose_columns(table))
    assert (found.inputs.ravel().tolist(), found.notes) == ([31, 32, 33, 34, 35], ())
    assert found.response.tolist() == pytest.approx(masses, rel=1e-15, abs=0)


def test_typed_cells_stay_in_their_rows_when_others_are_left_out(tmp_path):
    rows = [[i, i + 0.125] for i in range(15_000)]
    written = [["Run 4"], [], ["x", "y"], *rows[:5000], ["# pause"], [], *rows[5000:], ["Total", 9]]
    table = read_table(xlsx(tmp_path / "book.xlsx", data=written))
    found = extract(table, choose_columns(table))
    assert [*map(list, zip(found.inputs[:, 0], found.response, strict=True))] == rows


def test_ods(tmp_path):
    table = read_table(ods(tmp_path / "book.ods", ods_row([1, 2.5]) + ods_row([3, 4], down=2)))
    assert table.preview(5) == [["1", "2.5"], ["3", "4"], ["3", "4"]]


def test_a_small_file_with_an_enormous_sheet_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "sparse.xlsx")
    ods(tmp_path / "repeats.ods", ods_row([1], down=1_000_000, across=16_000))
    for name in ("sparse.xlsx", "repeats.ods"):
        with pytest.raises(InputError, match="limit"):
            read_table(tmp_path / name)


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    path = xlsx(tmp_path / "book.xlsx", data=[[1, 2]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 2**20)
    with pytest.raises(InputError, match="1 MB once unpacked"):
        read_table(path)


def test_damaged_and_empty_workbooks(tmp_path):
    path = xlsx(tmp_path / "book.xlsx", data=[])
    with pytest.raises(InputError, match="empty"):
        read_table(path)
    for data in (path.read_bytes()[:900], b"\xd0\xcf\x11\xe0" + bytes(600)):
        path.write_bytes(data)
        with pytest.raises(InputError, match="not a readable"):
            read_table(path)


def test_an_old_excel_file(tmp_path):
    book = xlwt.Workbook()
    book.add_sheet("Notes").write(0, 0, "Weighed by hand")
    sheet = book.add_sheet("Größen")
    rows = [["day", "mass (kg)"], *([datetime(1970, 1, 1 + d), 1.125 * d] for d in (1, 2, 4))]
    for i, (day, mass) in enumerate(rows):
        sheet.write(i, 0, day, xlwt.easyxf(num_format_str="DD/MM/YYYY"))
        sheet.write(i, 1, mass)
    book.save(tmp_path / "old.xls")
    table = read_table(tmp_path / "old.xls")
    found = extract(table, choose_columns(table))
    assert (table.sheet, table.columns[1].unit) == ("Größen", "kg")
    assert found.inputs.ravel().tolist() == [1, 2, 4]
    assert found.response.tolist() == [1.125, 2.25, 4.5]


def test_lengths_of_time_past_a_day(tmp_path):
    rows = [["time", "y"], [timedelta(seconds=90), 1], [timedelta(hours=26), 2]]
    table = read_table(xlsx(tmp_path / "times.xlsx", one=rows))
    assert extract(table, choose_columns(table)).inputs.ravel().tolist() == [90, 26 * 3600]
