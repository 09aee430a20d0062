"""The one table reader: `read_table` or `parse_table`, then `choose_columns`, then `extract`."""

from glmviz.tables.choice import Choice, choose_columns
from glmviz.tables.classes import class_order, encode_classes
from glmviz.tables.columns import Column
from glmviz.tables.limits import MAX_BYTES, MAX_CLASSES, MAX_ROWS
from glmviz.tables.points import Extract, extract
from glmviz.tables.reader import Table, parse_table, read_table

__all__ = [
    "MAX_BYTES",
    "MAX_CLASSES",
    "MAX_ROWS",
    "Choice",
    "Column",
    "Extract",
    "Table",
    "choose_columns",
    "class_order",
    "encode_classes",
    "extract",
    "parse_table",
    "read_table",
]
