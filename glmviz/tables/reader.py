"""Reads a file or pasted cells into a `Table`: chunks of rows, then layout, body and columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from glmviz.errors import InputError
from glmviz.tables.arff import read_arff
from glmviz.tables.body import Body, SkipReason
from glmviz.tables.cells import OTHER_MARK
from glmviz.tables.chunks import Chunk
from glmviz.tables.columns import Column
from glmviz.tables.formats import Options, infer_formats
from glmviz.tables.headings import column_names
from glmviz.tables.layout import find_layout, is_transposed
from glmviz.tables.limits import MAX_BYTES, past_limit
from glmviz.tables.missing import Codes, mentioned_codes, spelled_codes
from glmviz.tables.rows import detect_delimiter, filled_length
from glmviz.tables.text import HEAD_ROWS, decode, detect_encoding
from glmviz.tables.totals import find_totals
from glmviz.text import os_reason, tr

_MARK_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "point": "."}
_MARKUP = r'(?i)\s*(\[?\s*\{\s*"[^"\n]*"\s*:|<(\?xml|!doctype|html|table)\b)'
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OCTAVE_VARIABLE = r"(?m)^# name: .*\n# type: "


@dataclass(frozen=True, eq=False)
class Table:
    """A file's columns, with notes on what was not read as data."""

    columns: tuple[Column, ...]
    rows: int  # data rows, with those that will be skipped
    notes: tuple[str, ...]
    ragged_rows: int = field(repr=False)  # data rows whose cells do not line up with the columns
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    path: Path | None = None
    overrides: dict[str, Any] = field(default_factory=dict)  # as given to `read_table`

    def preview(self, rows: int) -> list[list[str]]:
        """The first data rows, as the file spells them."""
        every = (row for chunk in self.columns[0].chunks for row in chunk.rows())
        return [[row[c.index].strip() for c in self.columns] for row in islice(every, rows)]


def read_table(
    path: Path, *, sheet: str | None = None, encoding: str | None = None, **keywords: Any
) -> Table:
    """Read a text file, a workbook or a MATLAB file. `parse_table` describes the other options."""
    try:
        with path.open("rb") as file:
            # The size is checked twice because a pipe has none.
            if path.stat().st_size > MAX_BYTES or len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise past_limit(MAX_BYTES // 2**20, "MB")
    except OSError as error:
        raise InputError(
            tr("Cannot read {path}: {reason}.", path=path, reason=os_reason(error, path))
        ) from None
    options = Options(missing=spelled_codes(keywords.pop("missing", None)), **keywords)
    given = {"sheet": sheet, "encoding": encoding, **options._asdict()}
    overrides = {name: value for name, value in given.items() if value not in (None, ())}
    # MATLAB's version 4 has no signature, and a .mat file may also be plain text.
    is_matlab = path.suffix.lower() == ".mat" and b"\0" in data[:128]
    is_matlab |= bool(re.match(rb"MATLAB \d\.\d MAT-file", data))
    if is_matlab or data.startswith(_WORKBOOK_SIGNATURES):
        from glmviz.tables.workbook import read_sheet

        names, name, chunks, notes = read_sheet(data, sheet, is_matlab)
        options = options._replace(header=1, decimal=".") if is_matlab else options
        table = replace(_make_table(chunks, options, notes), sheets=names, sheet=name)
    elif sheet is not None:
        raise InputError(
            tr("{file} is not a workbook, so it has no sheet {sheet}.", file=path.name, sheet=sheet)
        )
    else:
        table = _read_text(decode(data, encoding or detect_encoding(data)), options)
    return replace(table, path=path, overrides=overrides)


def parse_table(text: str, *, missing: Codes = None, **keywords: Any) -> Table:
    """Read a table from text. Each option left out is worked out from the text.

    `delimiter` is one character, "tab" or "space"; `header` is the header's row from 1, or 0 for
    none; `decimal` is "." or ","; `day_first` says whether 01/02/2024 is in February.
    `missing` is a code that marks a gap, such as -999, or several.
    """
    if len(text) > MAX_BYTES:
        raise past_limit(MAX_BYTES // 2**20, "MB")
    options = Options(missing=spelled_codes(missing), **keywords)
    return _read_text(decode(text.encode(errors="replace"), "utf-8"), options)


def _read_text(text: Iterable[str], options: Options) -> Table:
    texts = list(text) or [""]
    if chunks := read_arff(texts):
        return _make_table(chunks, options._replace(header=1, decimal="."), [])
    head = texts[0]
    # Octave puts its variables one under another, where they would pass for one table.
    if re.search(_OCTAVE_VARIABLE, head) and len(re.findall(_OCTAVE_VARIABLE, "".join(texts))) > 1:
        raise InputError(
            tr(
                "The file holds several variables in Octave's text format. Save them again with "
                'save("-v7", …).'
            )
        )
    if re.match(_MARKUP, head[:500]):
        raise InputError(
            tr("The file is JSON, XML or HTML. Save its table as CSV or as a workbook.")
        )
    delimiter = _MARK_NAMES.get(options.delimiter or "", options.delimiter)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise InputError(
            tr(
                "The delimiter is one character, or tab or space, not {delimiter!r}.",
                delimiter=delimiter,
            )
        )
    if excel_hint := re.match(r'(?i)"?sep=([^"\n])"?[,;\t]*(?=\n)', head):
        texts[0], delimiter = head[excel_hint.end() :], delimiter or excel_hint[1]
    delimiter, notes = (delimiter, []) if delimiter else detect_delimiter(head)
    return _make_table([Chunk(each, delimiter) for each in texts], options, notes)


def _make_table(chunks: list[Chunk], options: Options, notes: list[str]) -> Table:
    options = options._replace(decimal=_MARK_NAMES.get(options.decimal or "", options.decimal))
    if options.decimal not in (None, *OTHER_MARK):
        raise InputError(
            tr("The decimal mark is a point or a comma, not {decimal!r}.", decimal=options.decimal)
        )
    head, header = chunks[0] if chunks else Chunk(""), options.header
    rows = head.rows()
    filled = [i for i, row in enumerate(rows) if filled_length(row)]
    if header is None and len(rows) < HEAD_ROWS and is_transposed([rows[i] for i in filled]):
        typed = {unit: values[filled].T for unit, values in head.typed.items()}
        transposed = Chunk.from_rows(list(zip(*(rows[i] for i in filled), strict=True)), typed)
        chunks, rows, header = [transposed], transposed.rows(), 1
        notes = [*notes, tr("The table lies on its side, so each row was read as a column.")]
    layout = find_layout(rows, head.text.split("\n"), head.delimiter, header)
    if not layout.headings:
        raise InputError(tr("There is no table to read: it is empty, or holds only comments."))
    body = Body(layout, chunks)
    # The user's codes overrule those that the text above the data seems to declare.
    mentioned = mentioned_codes([] if options.missing else rows[: layout.start])
    columns = _make_columns(body, options, mentioned)
    totals, total_notes = find_totals(columns)
    if totals.any():
        body.remove(totals)
        columns = _make_columns(body, options, mentioned)
    notes = [*notes, *layout.notes, *body.notes(), *total_notes]
    ragged = body.counts[SkipReason.RAGGED]
    return Table(columns, body.rows + ragged, tuple(notes), ragged)


def _make_columns(body: Body, options: Options, mentioned: frozenset[float]) -> tuple[Column, ...]:
    layout, delimiter, units = body.layout, body.delimiter, body.layout.units
    order = [j for j in range(body.width) if j not in body.blank_columns]
    if not order:
        raise InputError(tr("There is no table to read: every column is empty."))
    if layout.has_row_names:  # last, so that columns are numbered as the header has them
        order = order[1:] + order[:1]
    names = dict(zip(order, column_names(layout.headings, layout.header_rows, order), strict=True))
    formats = infer_formats(body.chunks, {j: names[j][0] for j in order}, options, delimiter)
    shared = body.chunks, options, mentioned
    return tuple(
        Column(name, formats[j].unit or unit or units[j], heading, aliases, j, formats[j], *shared)
        for j, (name, unit, heading, aliases) in names.items()
    )
