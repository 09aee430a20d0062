"""The limits on a table's size."""

from glmviz.errors import InputError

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


def past_limit(limit: int, unit: str) -> InputError:
    """The error for a table with more than `limit` rows, columns or MB."""
    return InputError(f"The table is past the limit of {limit:,} {unit}.")
