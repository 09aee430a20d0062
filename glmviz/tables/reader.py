"""Reads a file or pasted cells into a `Table`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from glmviz.errors import InputError
from glmviz.tables.arff import arff_as_text, is_arff
from glmviz.tables.body import Body
from glmviz.tables.cells import OTHER_MARK
from glmviz.tables.columns import Column, Conventions
from glmviz.tables.headings import column_names
from glmviz.tables.layout import find_layout, lies_on_its_side
from glmviz.tables.limits import MAX_BYTES, past_limit
from glmviz.tables.missing import Codes, codes_mentioned, spelled_codes
from glmviz.tables.rows import Row, filled, find_delimiter, split_rows
from glmviz.tables.survey import guess_decimal, survey
from glmviz.tables.text import find_encoding, open_text, pieces
from glmviz.tables.totals import find_totals

_HEAD_LINES = 200  # the header is looked for in these
_MARK_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "point": "."}
_MARKUP = r'(?i)\s*(\[?\s*\{\s*"[^"\n]*"\s*:|<(\?xml|!doctype|html|table)\b)'
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OCTAVE_VARIABLE = r"(?m)^# name: .*\n# type: "


class _Options(NamedTuple):
    """The keywords of `parse_table`."""

    delimiter: str | None
    header: int | None
    decimal: str | None
    day_first: bool | None
    missing: tuple[str, ...]

    def as_converted(self) -> "_Options":
        """For the text that an ARFF or MATLAB file was turned into, which leaves no doubt."""
        return self._replace(delimiter="\t", header=1, decimal=".")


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
    missing: Codes = None,
) -> Table:
    """Read a text file, a workbook or a MATLAB file. `parse_table` describes the other options."""
    try:
        with path.open("rb") as file:
            # The size is checked twice because a pipe has none.
            if path.stat().st_size > MAX_BYTES or len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise past_limit(MAX_BYTES // 2**20, "MB")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    options = _Options(delimiter, header, decimal, day_first, spelled_codes(missing))
    given = {"sheet": sheet, "encoding": encoding, **options._asdict()}
    overrides = {name: value for name, value in given.items() if value not in (None, ())}
    is_matlab = _is_matlab(data, path)
    if is_matlab or data.startswith(_WORKBOOK_SIGNATURES):
        from glmviz.tables.workbook import read_matlab, read_sheet

        found = (read_matlab if is_matlab else read_sheet)(data, sheet)
        options = options.as_converted() if is_matlab else options._replace(delimiter="\t")
        table = _read(open_text(found.text, "utf-8"), options)
        notes = (*found.notes, *table.notes)
        table = replace(table, notes=notes, sheets=found.names, sheet=found.name)
    elif sheet is not None:
        raise InputError(f"{path.name} is not a workbook, so it has no sheet {sheet}.")
    else:
        table = _read(open_text(data, encoding or find_encoding(data)), options)
    return replace(table, path=path, overrides=overrides)


def _is_matlab(data: bytes, path: Path) -> bool:
    """Version 4 has no signature, and a .mat file may also be plain text."""
    has_signature = re.match(rb"MATLAB \d\.\d MAT-file", data)
    return bool(has_signature) or (path.suffix.lower() == ".mat" and b"\0" in data[:128])


def parse_table(
    text: str,
    *,
    delimiter: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Codes = None,
) -> Table:
    """Read a table from text. Each option left out is worked out from the text.

    `delimiter` is one character, "tab" or "space"; `header` is the header's row from 1, or 0 for
    none; `decimal` is "." or ","; `day_first` says whether 01/02/2024 is in February.
    `missing` is a code that marks a gap, such as -999, or several.
    """
    if len(text) > MAX_BYTES:
        raise past_limit(MAX_BYTES // 2**20, "MB")
    stream = open_text(text.encode(errors="replace"), "utf-8")
    return _read(stream, _Options(delimiter, header, decimal, day_first, spelled_codes(missing)))


def _read(text: TextIO, options: _Options) -> Table:
    decimal = _MARK_NAMES.get(options.decimal or "", options.decimal)
    if decimal is not None and decimal not in OTHER_MARK:
        raise InputError(f"The decimal mark is a point or a comma, not {decimal!r}.")
    rest = pieces(text, _HEAD_LINES)
    head = _through_comments(rest)
    if is_arff(head):
        converted = "".join(arff_as_text(chain([head], rest))).encode()
        return _read(open_text(converted, "utf-8"), options.as_converted())
    if re.search(_OCTAVE_VARIABLE, head):
        rest = _one_octave_variable(head, rest)
    head, delimiter, rows = _split_head(head, options.delimiter)
    header, notes = options.header, []
    written = [row for row in rows if filled(row)]
    if header is None and len(rows) < _HEAD_LINES and lies_on_its_side(written):
        rows, header = [list(column) for column in zip(*written, strict=True)], 1
        notes.append("The table lies on its side, so each row was read as a column.")
    lines = head.split("\n")
    layout = find_layout(rows, lines, delimiter, header)
    if not layout.headings:
        raise InputError("There is no table to read: it is empty, or holds only comments.")
    body = Body(layout, delimiter)
    body.read(rows[layout.start :], rest)
    options = options._replace(decimal=decimal)
    # The user's codes overrule those that the text above the data seems to declare.
    declared = codes_mentioned([] if options.missing else lines[: layout.start])
    columns = _make_columns(body, options, declared)
    if not columns:
        raise InputError("There is no table to read: every column is empty.")
    totals, about_totals = find_totals(columns)
    if totals is not None:
        body.remove(totals)
        columns = _make_columns(body, options, declared)
    notes += [*layout.notes, *body.notes(), *about_totals]
    return Table(columns, body.rows + body.misfits, tuple(notes), body.misfits)


def _through_comments(rest: Iterator[str]) -> str:
    """The first piece of text. An ARFF file may open with pages of comments, which it takes in."""
    head = [next(rest, "")]
    while re.fullmatch(r"(\s*+%.*+)++\s*", head[-1]):
        head.append(next(rest, ""))
    return "".join(head)


def _one_octave_variable(head: str, rest: Iterator[str]) -> Iterator[str]:
    """Octave's text format puts its variables one under another, where they would pass for one."""
    later = list(rest)
    if len(re.findall(_OCTAVE_VARIABLE, "".join([head, *later]))) > 1:
        raise InputError(
            "The file holds several variables in Octave's text format. "
            'Save them again with save("-v7", …).'
        )
    return iter(later)


def _split_head(head: str, delimiter: str | None) -> tuple[str, str, list[Row]]:
    """The first lines without Excel's `sep=`, their delimiter, and their cells."""
    delimiter = _MARK_NAMES.get(delimiter or "", delimiter)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise InputError(f"The delimiter is one character, or tab or space, not {delimiter!r}.")
    if re.match(_MARKUP, head[:500]):
        raise InputError("The file is JSON, XML or HTML. Save its table as CSV or as a workbook.")
    if hint := re.match(r'(?i)"?sep=([^"\n])"?[,;\t]*(?=\n)', head):
        head, delimiter = head[hint.end() :], delimiter or hint[1]
    delimiter = delimiter or find_delimiter(head)
    return head, delimiter, split_rows(head, delimiter)


def _make_columns(body: Body, options: _Options, declared: frozenset[float]) -> tuple[Column, ...]:
    layout, width = body.layout, len(body.layout.headings)
    order = [j for j in range(width) if j not in body.blank_columns]
    if layout.row_names:  # last, so that columns are numbered as the header has them
        order = order[1:] + order[:1]
    names = column_names(layout.headings, layout.header_rows, order)
    surveys = {
        j: survey(body.blocks, j, width, name.name, options.missing, options.decimal)
        for j, name in zip(order, names, strict=True)
    }
    proven = {found.decimal for found in surveys.values() if found.decimal}
    columns = []
    for (j, found), (name, unit, heading, aliases) in zip(surveys.items(), names, strict=True):
        mark, is_guess = options.decimal or found.decimal, False
        if mark is None:
            mark, is_guess = guess_decimal(found, proven, body.delimiter)
        unit = found.unit or unit or layout.units[j]
        conventions = Conventions(mark, is_guess, options.day_first, options.missing, declared)
        columns.append(
            Column(name, unit, found.kind, heading, aliases, found, body.blocks, j, conventions)
        )
    return tuple(columns)
