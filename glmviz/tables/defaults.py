"""Chooses the response and the inputs where the user has named none."""

import re
from collections.abc import Sequence

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import KINDS
from glmviz.fitting.limits import MAX_LEVELS
from glmviz.models.families.family import Family
from glmviz.tables.columns import Column
from glmviz.tables.headings import name_key
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.lookup import list_columns
from glmviz.tables.reader import Table
from glmviz.tables.response import CLASS_NAMES, Response
from glmviz.tables.weighting import WEIGHTINGS
from glmviz.text import quoted, tr

# Names are as `name_key` spells them.
_RESPONSE_NAMES = CLASS_NAMES | {
    "target", "targets", "response", "outcome", "output", "dependent", "종속변수", "타깃", "타겟",
}  # fmt: skip
_GROUP_NAMES = {"species", "group", "category", "diagnosis", "survived", "품종"}
_INPUT_NAME = r"x\d*|year|jahr|année|año|연도|년도"
_COUNTER_NAMES = {"id", "index", "no", "nr", "#", "obs", "row", "rownames", "unnamed0", "번호", ""}
_ID_NAME = r".*([\s_.-](?i:id)|[a-z](ID|Id))"  # student_id and PassengerId, but not acid
_PREDICTION_NAME = r"(?i)\b(predict(ed|ive|ions?)|fitted|resid(uals?)?$|held.?out|holdout)(\b|_)"


def candidates(table: Table, taken: list[int | None], inputs: int, response: bool) -> list[int]:
    """The candidates for this many inputs, and for the response if it is wanted.

    Auxiliary columns are used only if the rest will not do, and constants after them.
    """
    columns = table.columns
    unused = [j for j in range(len(columns)) if j not in taken]
    if not (inputs or response):
        return unused
    has_header = any(column.heading for column in columns)
    varied = [j for j in unused if not _is_constant(columns[j], j == unused[-1])]
    useful = [j for j in varied if not _is_auxiliary(columns[j], has_header)]

    def suffices(some: list[int]) -> bool:
        numbers = sum(columns[j].kind != "text" for j in some)
        if numbers != inputs or not response:
            return numbers >= inputs
        texts = (columns[j] for j in some if columns[j].kind == "text")
        return any(as_response(column).holds_classes for column in texts)

    filled = [j for j in unused if columns[j].format.sample]
    return next(filter(suffices, (useful, varied, filled)), unused)


def _is_constant(column: Column, is_last: bool) -> bool:
    """Whether a column has one value, or none."""
    if len(set(map(column.label_of, set(column.format.sample[:20])))) > 1:
        return False
    # A sample can miss a rare class, but a pass over each of a long table's columns is slow.
    if len(column.chunks) <= 3 or is_last or name_key(column.name) in {"y", *_RESPONSE_NAMES}:
        return len(column.labels[1]) <= 1
    return len(set(map(column.label_of, set(column.format.sample)))) <= 1


def _is_auxiliary(column: Column, has_header: bool) -> bool:
    """Whether a column only tells the rows apart, or holds error bars or a fit's output."""
    sample, key = column.format.sample, name_key(column.heading)
    is_named = key in _COUNTER_NAMES or re.fullmatch(_ID_NAME, column.name)
    has_fractions = any(re.search(r"\d[.,]\d*[1-9]", cell) for cell in sample[:20])
    is_counter = has_header and is_named and len(set(sample)) == len(sample) and not has_fractions
    is_derived = re.fullmatch(WEIGHTINGS["sd"].headings, key) or re.search(
        _PREDICTION_NAME, column.name
    )
    return bool(is_counter or is_derived)


def _is_row_number(column: Column) -> bool:
    first = [cell.strip() for chunk in column.chunks[:1] for cell in chunk.column(column.index)]
    is_axis = name_key(column.name) in ("x", "y", "x1", "x2") or not column.heading
    return len(first) >= 20 and first == [str(i + 1) for i in range(len(first))] and not is_axis


def as_response(column: Column) -> Response:
    """A summary of the column's values, for the choice of a model."""
    is_text, sample = column.kind == "text", set(column.format.sample)
    if len(sample) > 3 * MAX_CLASSES:  # which spares a pass over a million measurements
        return Response(column.name, list(sample), len(column.format.sample), is_text)
    codes, labels = column.labels
    return Response(column.name, labels, int(np.count_nonzero(codes >= 0)), is_text)


def choose_response(table: Table, unused: list[int], given: int, model: str | None) -> int:
    """The column with an obvious name, or else the last that can be the response."""
    columns = table.columns
    keys = {j: name_key(columns[j].name) for j in unused}
    texts = [j for j in unused if columns[j].kind == "text"]
    numbers = len(unused) - len(texts)
    kind = KINDS[model] if model else None
    needs_classes = kind is not None and kind.is_classifier
    regresses = model is not None and not needs_classes
    family = kind.family if kind and regresses else None
    bounded = None if family is None or family.is_unbounded else family

    def holds_classes(j: int) -> bool:
        """Whether it holds classes, and no more than the inputs can separate."""
        inputs = given or numbers - (columns[j].kind != "text")
        if regresses or not inputs or columns[j].kind == "date":
            return False
        response = as_response(columns[j])
        # One input is seldom meant for many classes, unless the table offers nothing else.
        is_only_choice = texts == [j] == unused[-1:] and numbers <= (not given)
        takes_many = (inputs > 1 or is_only_choice) and (kind is None or kind.takes(3))
        return response.holds_classes and (takes_many or len(response.labels) == 2)

    def is_eligible(j: int) -> bool:
        if needs_classes or columns[j].kind == "text":
            return holds_classes(j)
        return keys[j] == "y" or bounded is None or _is_supported(columns[j], bounded)

    def rank(j: int) -> tuple[int, int]:
        if keys[j] in _RESPONSE_NAMES:
            return 0, -j
        if j == unused[-1] and {"x", "y"} <= set(keys.values()) - {keys[j]} and holds_classes(j):
            return 1, -j  # x and y are then the points' coordinates
        if keys[j] == "y":
            return 2, -j
        if keys[j] in _GROUP_NAMES and holds_classes(j):
            return 3, -j
        is_input = columns[j].kind == "date" or re.fullmatch(_INPUT_NAME, keys[j])
        return 5 if is_input else 4, -j

    ranked = sorted(unused, key=rank)
    tried = ranked[:20] if bounded else ranked  # each of them is read whole
    if given == 2 and kind is None:  # two inputs are most often the plane of a classifier
        tried = [*filter(holds_classes, tried), *tried]
    if (response := next(filter(is_eligible, tried), None)) is not None:
        return response
    # None will do, so take the nearest: its refusal, or its skipped rows, will name the cause.
    if needs_classes or (given and kind is None and not numbers):
        few = [j for j in ranked if len(as_response(columns[j]).labels) <= MAX_CLASSES]
        nearest = sorted(few, key=lambda j: columns[j].kind != "text") or ranked
    else:
        nearest = [j for j in ranked if columns[j].kind != "text"]
    if not nearest:
        raise _missing_column_error(
            table, tr("The table needs a column of numbers for the response.")
        )
    return nearest[0]


def _is_supported(column: Column, family: Family) -> bool:
    if column.kind == "date":
        return False
    values = column.parsed.values
    values = values[~np.isnan(values)]
    return bool(family.supports(values).all()) and not (family.is_count and (values % 1).any())


def choose_inputs(table: Table, unused: list[int], named: Sequence[int], count: int) -> list[int]:
    """The `named` columns, and `count` of numbers or dates: those called x, or else the first.

    A table with no such column gives its first category.
    """
    columns = table.columns
    numeric = [j for j in unused if columns[j].kind != "text"]
    numeric.sort(key=lambda j: not re.fullmatch(r"x\d*", name_key(columns[j].name)))
    if inputs := [*named, *numeric[: max(count, 0)]]:
        return sorted(inputs)
    if (category := next((j for j in unused if _is_category(columns[j])), None)) is None:
        raise _missing_column_error(
            table, tr("The table needs one more column of numbers, as an input.")
        )
    return [category]


def without_row_numbers(table: Table, unused: list[int], needed: int) -> list[int]:
    """1, 2, 3, … may be the time of a curve, but hardly one of a classifier's features."""
    rest = [j for j in unused if not _is_row_number(table.columns[j])]
    return rest if sum(table.columns[j].kind != "text" for j in rest) >= needed else unused


def _is_category(column: Column) -> bool:
    """Whether a few words are repeated in it."""
    if len(set(column.format.sample)) > MAX_LEVELS:
        return False
    response = as_response(column)
    return 2 <= len(response.labels) <= min(MAX_LEVELS, response.rows / 2)


def _missing_column_error(table: Table, need: str) -> InputError:
    texts = [column for column in table.columns if column.kind == "text"]
    # A column that was meant as numbers is the likely cause.
    cells = [cell for column in texts for cell in column.format.sample if re.search(r"\d", cell)]
    sentences = [need, list_columns(table)]
    if cells:
        sentences.append(tr("Cells such as {cell} are read as text.", cell=quoted(cells[-1])))
    return InputError(" ".join(sentences))
