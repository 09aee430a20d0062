"""Reads a file or pasted cells into a `Table`."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TextIO

from glmviz.errors import InputError
from glmviz.tables.body import Body
from glmviz.tables.cells import OTHER_MARK
from glmviz.tables.columns import Column
from glmviz.tables.headings import split_unit
from glmviz.tables.layout import find_layout, is_lined_up_with_tabs, lies_on_its_side
from glmviz.tables.limits import MAX_BYTES, past_limit
from glmviz.tables.rows import Row, filled, find_delimiter, split_rows
from glmviz.tables.survey import guess_decimal, survey
from glmviz.tables.text import find_encoding, open_text, pieces

_HEAD_LINES = 200  # the header is looked for in these
_MARK_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "point": "."}
_MARKUP = r'(?i)\s*(\[?\s*\{\s*"[^"\n]*"\s*:|<(\?xml|!doctype|html|table)\b)'
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: int  # data rows, with those that will be skipped
    notes: tuple[str, ...]  # what was not read as data, and why
    misfits: int = field(repr=False)  # data rows whose cells do not line up with the columns
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    path: Path | None = None
    overrides: dict[str, Any] = field(default_factory=dict)  # as given to `read_table`

    def preview(self, rows: int) -> list[list[str]]:
        """The first data rows, as the file spells them."""
        shown: list[list[str]] = []
        for block in self.columns[0].blocks:
            if len(shown) >= rows:
                break
            cells = (block.cells(column.index)[: rows - len(shown)] for column in self.columns)
            shown += [[cell.strip() for cell in row] for row in zip(*cells, strict=True)]
        return shown


def read_table(
    path: Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
) -> Table:
    """Read a text file or a workbook. `parse_table` describes the last four options."""
    try:
        with path.open("rb") as file:
            # The size is checked twice because a pipe has none.
            if path.stat().st_size > MAX_BYTES or len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise past_limit(MAX_BYTES // 2**20, "MB")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    given: dict[str, Any] = {"sheet": sheet, "encoding": encoding, "delimiter": delimiter}
    given |= {"header": header, "decimal": decimal, "day_first": day_first}
    overrides = {name: value for name, value in given.items() if value is not None}
    if data.startswith(_WORKBOOK_SIGNATURES):
        from glmviz.tables.workbook import read_sheet

        sheets, sheet, data = read_sheet(data, sheet)
        table = _read(open_text(data, "utf-8"), "\t", header, decimal, day_first)
        return replace(table, sheets=sheets, sheet=sheet, path=path, overrides=overrides)
    if sheet is not None:
        raise InputError(f"{path.name} is not a workbook, so it has no sheet {sheet}.")
    text = open_text(data, encoding or find_encoding(data))
    table = _read(text, delimiter, header, decimal, day_first)
    return replace(table, path=path, overrides=overrides)


def parse_table(
    text: str,
    *,
    delimiter: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
) -> Table:
    """Read a table from text. Each option left out is worked out from the text.

    `delimiter` is one character, "tab" or "space"; `header` is the header's row from 1, or 0 for
    none; `decimal` is "." or ","; `day_first` says whether 01/02/2024 is in February.
    """
    if len(text) > MAX_BYTES:
        raise past_limit(MAX_BYTES // 2**20, "MB")
    stream = open_text(text.encode(errors="replace"), "utf-8")
    return _read(stream, delimiter, header, decimal, day_first)


def _read(
    text: TextIO,
    delimiter: str | None,
    header: int | None,
    decimal: str | None,
    day_first: bool | None,
) -> Table:
    decimal = _MARK_NAMES.get(decimal or "", decimal)
    if decimal is not None and decimal not in OTHER_MARK:
        raise InputError(f"The decimal mark is a point or a comma, not {decimal!r}.")
    rest = pieces(text, _HEAD_LINES)
    head, delimiter, rows = _split_head(next(rest, ""), delimiter)
    notes = []
    written = [row for row in rows if filled(row)]
    if header is None and len(rows) < _HEAD_LINES and lies_on_its_side(written):
        rows, header = [list(column) for column in zip(*written, strict=True)], 1
        notes.append("The table lies on its side, so each row was read as a column.")
    layout = find_layout(rows, head.split("\n"), delimiter, header)
    if not layout.headings:
        raise InputError("There is no table to read: it is empty, or holds only comments.")
    body = Body(layout, delimiter)
    body.read(rows[layout.start :], rest)
    columns = _make_columns(body, decimal, day_first)
    if not columns:
        raise InputError("There is no table to read: every column is empty.")
    notes += [*layout.notes, *body.notes()]
    return Table(columns, body.rows + body.misfits, tuple(notes), body.misfits)


def _split_head(head: str, delimiter: str | None) -> tuple[str, str, list[Row]]:
    """The first lines without Excel's `sep=`, their delimiter, and their cells."""
    delimiter = _MARK_NAMES.get(delimiter or "", delimiter)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise InputError(f"The delimiter is one character, or tab or space, not {delimiter!r}.")
    if re.match(_MARKUP, head[:500]):
        raise InputError("The file is JSON, XML or HTML. Save its table as CSV or as a workbook.")
    if hint := re.match(r'(?i)"?sep=([^"\n])"?[,;\t]*(?=\n)', head):
        head, delimiter = head[hint.end() :], delimiter or hint[1]
    is_named, delimiter = delimiter is not None, delimiter or find_delimiter(head)
    rows = split_rows(head, delimiter)
    if delimiter == "\t" and not is_named and is_lined_up_with_tabs(rows):
        return head, " ", split_rows(head, " ")
    return head, delimiter, rows


def _make_columns(body: Body, decimal: str | None, day_first: bool | None) -> tuple[Column, ...]:
    layout, width = body.layout, len(body.layout.headings)
    surveys = [survey(body.blocks, j, width, layout.headings[j]) for j in range(width)]
    proven = {found.decimal for found in surveys if found.decimal}
    order = [j for j in range(width) if j not in body.blank_columns]
    if layout.row_names:  # last, so that columns are numbered as the header has them
        order = order[1:] + order[:1]
    headings = [" ".join(heading.split()) for heading in layout.headings]
    short_names = Counter(split_unit(heading)[0] for heading in headings)
    columns: dict[str, Column] = {}
    for number, j in enumerate(order, 1):
        found = surveys[j]
        name, unit = split_unit(headings[j])
        if short_names[name] > 1:
            name, unit = headings[j], ""
        name = name or f"column {number}"
        while name in columns:
            name += f" (column {number})"
        mark, is_guess = decimal or found.decimal, False
        if mark is None:
            mark, is_guess = guess_decimal(found, proven, body.delimiter)
        unit = found.unit or unit or layout.units[j]
        columns[name] = Column(
            name, unit, found.kind, headings[j], found, body.blocks, j, mark, is_guess, day_first
        )
    return tuple(columns.values())
