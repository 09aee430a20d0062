"""Chooses the input and response columns, and a model that suits them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glmviz.errors import InputError
from glmviz.plurals import counted
from glmviz.tables.cells import plain
from glmviz.tables.classes import ONE_INPUT_TO_REGRESS, are_measurements
from glmviz.tables.columns import Column
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.reader import Table
from glmviz.tables.wording import listed, quoted

INPUT_COUNTS = {
    "linear": (1,),
    "poisson": (1,),
    "gamma": (1,),
    "perceptron": (2,),
    "softmax": (2,),
    "logistic": (1, 2),
}
CLASSIFIERS = ("perceptron", "softmax", "logistic")
_CLASS_NAMES = {"class", "label", "target", "species", "group", "category", "outcome"}
_COUNTER_NAMES = {"id", "index", "no", "nr", "#", "obs", "row", "rownames", "unnamed0", "번호", ""}
_NAMES_AN_ID = r".*([\s_.-](?i:id)|[a-z](ID|Id))"  # student_id and PassengerId, but not acid


@dataclass(frozen=True)
class Choice:
    """Columns by their place in `Table.columns`, from 0."""

    x: tuple[int, ...]
    y: int
    model: str


def choose_columns(
    table: Table, x: Sequence[str] | None = None, y: str | None = None, model: str | None = None
) -> Choice:
    """Look up columns by name or by number from 1, and choose whatever is left out."""
    if model is not None and model not in INPUT_COUNTS:
        raise InputError(f"There is no model {quoted(model)}. Choose {listed(list(INPUT_COUNTS))}.")
    columns = table.columns
    inputs = [_find(table, name) for name in ([x] if isinstance(x, str) else x or ())]
    response = None if y is None else _find(table, y)
    counts = INPUT_COUNTS[model] if model else (1, 2)
    if inputs:
        check_input_count(model, len(inputs))

    # Row numbers and empty columns are a last resort.
    spare = [j for j in range(len(columns)) if j not in inputs and j != response]
    needed = (0 if inputs else min(counts)) + (response is None)
    has_header = any(column.heading for column in columns)
    if len(useful := [j for j in spare if not _is_filler(columns[j], has_header)]) >= needed:
        spare = useful
    numeric = [j for j in spare if columns[j].kind != "text"]

    if response is None and (model is None or model in CLASSIFIERS):
        response = _choose_classes(table, spare, numeric, len(inputs), model)
    if response is None:
        numbers = [j for j in numeric if columns[j].kind == "number"]
        response = _choose_response(table, numbers or numeric, model, len(inputs))
        model = model or "linear"
    numeric = [j for j in numeric if j != response]
    model = model or _choose_model(columns[response], len(inputs), len(numeric), y is None)
    counts = INPUT_COUNTS[model]

    if not inputs:
        # 1, 2, 3, ... may be the time of a curve, but hardly one of a classifier's features.
        features = [j for j in numeric if not _counts_rows(columns[j])]
        if model in CLASSIFIERS and len(features) >= min(counts):
            numeric = features
        numeric.sort(key=lambda j: _key(columns[j].name) not in ("x", "x1"))
        inputs = numeric[: max(counts)]
        if len(inputs) < min(counts):
            raise _too_few(
                table,
                f"{counted(min(counts), 'more column')} of numbers, as input to the {model} model",
            )
    return Choice(tuple(inputs), response, model)


def _choose_model(response: Column, given: int, spare: int, is_classes: bool) -> str:
    """`given` counts the inputs that the user named, and `spare` those that could be chosen."""
    inputs = given or spare
    named = inputs >= 2 and _key(response.name) in _CLASS_NAMES and _holds_classes(response)
    if not (is_classes or given == 2 or named or response.kind == "text" or _is_binary(response)):
        return "linear"
    if response.kind == "number" and are_measurements(response.reading.values):
        raise InputError(
            f"Two inputs need classes, and {quoted(response.name)} does not hold up to "
            f"{MAX_CLASSES} classes. {ONE_INPUT_TO_REGRESS}"
        )
    classes = _class_count(response)
    if inputs == 1 and classes > 2:
        raise InputError(
            f"The column {quoted(response.name)} holds text, and more than two classes take "
            "softmax on two inputs. With one input, choose numbers or two classes as the response."
        )
    return "logistic" if classes <= 2 else "softmax"


def check_input_count(model: str | None, count: int) -> None:
    counts = INPUT_COUNTS[model] if model else (1, 2)
    if count not in counts:
        takes = " or ".join(("one", "two")[n - 1] for n in counts)
        raise InputError(
            f"{f'The {model}' if model else 'A'} model takes {takes} input "
            f"column{'s' * (2 in counts)}, not {count}."
        )


def _find(table: Table, name: str) -> int:
    columns = table.columns
    exact = [j for j, column in enumerate(columns) if name == column.name]
    exact += [j for j, column in enumerate(columns) if name and name == column.heading]
    if exact:
        return exact[0]
    if re.fullmatch(r"\d{1,6}", name) and 1 <= int(name) <= len(columns):
        return int(name) - 1
    loose = [
        j
        for j, column in enumerate(columns)
        if _key(name)
        in {_key(column.name), _key(column.heading), _key(column.name + column.unit)} - {""}
    ]
    if len(loose) == 1:
        return loose[0]
    others = [sheet for sheet in table.sheets if sheet != table.sheet]
    hint = f" Other sheets: {listed(others)}." if others else ""
    raise InputError(f"There is no column {quoted(name)}. {_the_columns(table)}{hint}")


def _key(name: str) -> str:
    """A name without its case, spacing or brackets."""
    return re.sub(r"[\s_.:()\[\]]|(?<=\w)-", "", plain(name).casefold())


def _is_filler(column: Column, has_header: bool) -> bool:
    """Whether a column is empty, or only tells the rows apart."""
    sample = column.survey.sample
    is_named = _key(column.heading) in _COUNTER_NAMES or re.fullmatch(_NAMES_AN_ID, column.name)
    has_fractions = any(re.search(r"\d[.,]\d*[1-9]", cell) for cell in sample[:20])
    is_counter = has_header and is_named and len(set(sample)) == len(sample) and not has_fractions
    return not sample or bool(is_counter)


def _counts_rows(column: Column) -> bool:
    first = [cell.strip() for block in column.blocks[:1] for cell in block.cells(column.index)]
    is_axis = _key(column.name) in ("x", "y", "x1", "x2") or not column.heading
    return len(first) >= 20 and first == [str(i + 1) for i in range(len(first))] and not is_axis


def _class_count(column: Column) -> int:
    # The sample spares a pass over a million measurements.
    distinct = len(set(column.survey.sample))
    return distinct if distinct > 3 * MAX_CLASSES else len(column.labels[1])


def _holds_classes(column: Column) -> bool:
    """Whether a column has a few labels or small whole numbers, and repeats them."""
    count = _class_count(column)
    if _is_binary(column):
        return True
    if column.kind == "date" or not 2 <= count <= MAX_CLASSES:
        return False
    codes, names = column.labels
    rows = int(np.count_nonzero(codes >= 0))
    if column.kind == "text":
        return rows > count
    small = all(re.fullmatch(r"-?\d\d?", name) for name in names)
    return small and (rows >= 2 * count or _key(column.name) in _CLASS_NAMES)


def _is_binary(column: Column) -> bool:
    return (
        _class_count(column) == 2
        and set(column.labels[1]) in ({"0", "1"}, {"-1", "1"})
        and len(column.labels[0]) > 2
    )


def _choose_classes(
    table: Table, spare: list[int], numeric: list[int], given: int, model: str | None
) -> int | None:
    """The column of classes, if there is one that the inputs and the model can take."""
    columns = table.columns
    insist = model is not None or given == 2

    def suits(j: int) -> bool:
        column = columns[j]
        inputs = given or len(numeric) - (column.kind != "text")
        if not insist:
            if given == 1 and len(numeric) > (column.kind != "text"):
                return False  # one input, and a measurement to regress on it
            # Small whole numbers are as often counts or scores, unless named or placed as classes.
            placed = j == spare[-1] and (inputs == 2 or _is_binary(column))
            if not (column.kind == "text" or _key(column.name) in _CLASS_NAMES or placed):
                return False
        most = 2 if model == "logistic" or inputs == 1 else MAX_CLASSES
        return inputs > 0 and _holds_classes(column) and _class_count(column) <= most

    def rank(j: int) -> tuple[bool, bool, int]:
        is_text = columns[j].kind == "text"
        return _key(columns[j].name) not in _CLASS_NAMES, not is_text, j if is_text else -j

    ranked = sorted(spare, key=rank)
    found = next(filter(suits, ranked), None)
    if found is None and insist and spare:
        return next((j for j in ranked if _class_count(columns[j]) <= MAX_CLASSES), ranked[0])
    return found


def _choose_response(table: Table, numbers: list[int], model: str | None, given: int) -> int:
    """The column called y, or else the first after the input that the family can take."""
    columns = table.columns
    if not numbers:
        raise _too_few(table, "a column of numbers for the response")
    has_input = given or any(c.kind == "date" or _key(c.name) == "x" for c in columns)
    if not has_input and _key(columns[numbers[0]].name) != "y":
        numbers = numbers[1:] or numbers
    numbers = sorted(numbers, key=lambda j: {"y": 0, "x": 2}.get(_key(columns[j].name), 1))

    def suits(j: int) -> bool:
        if model not in ("poisson", "gamma") or _key(columns[j].name) == "y":
            return True
        values = columns[j].reading.values
        outside = values <= 0 if model == "gamma" else (values < 0) | (values > np.floor(values))
        return not outside.any()

    return next(filter(suits, numbers[:20]), numbers[0])


def _the_columns(table: Table) -> str:
    return f"The columns are {listed([column.heading or column.name for column in table.columns])}."


def _too_few(table: Table, what: str) -> InputError:
    texts = [column for column in table.columns if column.kind == "text"]
    # A column that was meant as numbers is the likely cause.
    cells = [cell for column in texts for cell in column.survey.sample if re.search(r"\d", cell)]
    cause = f" Cells such as {quoted(cells[-1])} are read as text." if cells else ""
    return InputError(f"The table needs {what}. {_the_columns(table)}{cause}")
