"""The limits on a table's size."""

from glmviz.errors import InputError
from glmviz.text import tr, tr_noop

MAX_ROWS = 1_000_000
MAX_LINES = 3_000_000  # enough for a blank line or a comment after every row
MAX_COLUMNS = 16_384  # as many as a spreadsheet has
MAX_LINE_LENGTH = 2**20
MAX_BYTES = 200 * 2**20
MAX_CLASSES = 10

# A workbook is compressed, and its reader holds every cell of a sheet's rectangle, empty or not.
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_SHEET_CELLS = 20_000_000
MAX_SHEET_MEMORY = 1700 * 2**20


_PAST = {
    "rows": tr_noop("The table is past the limit of {limit:,} rows."),
    "lines": tr_noop(
        "The table is past the limit of {limit:,} rows, or {lines:,} lines with the blank ones."
    ),
    "columns": tr_noop("The table is past the limit of {limit:,} columns."),
    "cells": tr_noop("The table is past the limit of {limit:,} cells."),
    "line": tr_noop("The table is past the limit of {limit:,} characters in one line."),
    "cell": tr_noop("The table is past the limit of {limit:,} characters in one cell."),
    "MB": tr_noop("The table is past the limit of {limit:,} MB."),
    "unpacked": tr_noop("The table is past the limit of {limit:,} MB once unpacked."),
}


def past_limit(limit: int, what: str) -> InputError:
    """The error for a table with more than `limit` rows, columns or MB."""
    return InputError(tr(_PAST[what], limit=limit, lines=MAX_LINES))
