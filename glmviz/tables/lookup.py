"""Finds a table's column by its name or its number."""

import re

from glmviz.errors import InputError
from glmviz.tables.columns import Column
from glmviz.tables.headings import name_key
from glmviz.tables.reader import Table
from glmviz.text import listed, quoted, tr


def find_column(table: Table, name: str) -> int:
    """The column with this name, or else this number, or else this cell in its header."""
    columns = table.columns
    names = [column.name for column in columns]
    if name in names:
        return names.index(name)
    exact = [j for j, column in enumerate(columns) if name in column.aliases]
    is_number = re.fullmatch(r"\d{1,6}", name) and 1 <= int(name) <= len(columns)
    if is_number and all(column.heading != name for column in columns):
        return int(name) - 1
    key = name_key(name.lstrip("#% ") or name)  # a comment's mark may have been taken off
    matches = exact or [j for j, column in enumerate(columns) if key and key in _keys(column)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(
            tr(
                "{name} could be any of {names}.",
                name=quoted(name),
                names=listed([names[j] for j in matches]),
            )
        )
    others = [sheet for sheet in table.sheets if sheet != table.sheet]
    sentences = [tr("There is no column {name}.", name=quoted(name)), list_columns(table)]
    if others:
        sentences.append(tr("Other sheets: {names}.", names=listed(others)))
    raise InputError(" ".join(sentences))


def _keys(column: Column) -> set[str]:
    spellings = (column.name, column.name + column.unit, *column.aliases)
    return {name_key(each.lstrip("#% ") or each) for each in spellings}


def list_columns(table: Table) -> str:
    return tr("The columns are {names}.", names=listed([column.name for column in table.columns]))
