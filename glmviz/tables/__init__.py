"""The one table reader: `read_table` or `parse_table`, then `choose_columns`, then `extract`."""

from glmviz.tables.assembly import Extract
from glmviz.tables.choice import Choice, choose_columns
from glmviz.tables.points import extract
from glmviz.tables.reader import Table, parse_table, read_table

__all__ = ["Choice", "Extract", "Table", "choose_columns", "extract", "parse_table", "read_table"]
