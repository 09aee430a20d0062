"""Points and predictions as rows of cells, for a spreadsheet or for glmviz's own reader."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.statistics.report import predictions
from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array
from glmviz.scene import Axis, Points, Scene

CHUNK = 4000  # rows written between checkpoints
MICROSECONDS = {"D": 86_400_000_000, "s": 1_000_000, "ms": 1000, "us": 1}
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # of the years 1 to 9999

# A spreadsheet that expects another delimiter starts a cell after any of these, quoted or not.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")
_HARMLESS = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)?")  # classes such as -1 and +

Writer = Callable[[Array], list[str]]
Column = tuple[str, Array, Writer]  # its title, its values, and what turns them into cells


def safe_cell(text: str) -> str:
    """`text`, after an apostrophe if a spreadsheet would otherwise take it for a formula."""
    return text if _HARMLESS.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def _quoted(text: str) -> str:
    text = safe_cell(text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'^#|[",;|\t\r\n]', text) else text


def _numbers(values: Array) -> list[str]:
    """The fewest digits that read back the same. JSON's writer is many times quicker than repr."""
    return msgspec.json.encode(values.tolist())[1:-1].decode().replace("null", "").split(",")


def _dates(unit: Any, days: Array) -> list[str]:
    ticks = np.rint(days * (MICROSECONDS["D"] / MICROSECONDS[unit])).astype(np.int64)
    written = np.datetime_as_string(ticks.view(f"datetime64[{unit}]")).tolist()
    return ",".join(written).replace("T", " ").split(",")  # with a T, Excel reads it as text


def _writer(values: Array, axis: Axis) -> Writer:
    """A column's writer. Dates get a time, or fractions of a second, only if some need it."""
    if not (axis.is_date and ((values >= FIRST_DAY) & (values <= LAST_DAY)).all()):
        return _numbers
    for unit, length in MICROSECONDS.items():
        ticks = values * (MICROSECONDS["D"] / length)
        if np.abs(ticks - np.rint(ticks)).max(initial=0) * length < 1:
            return partial(_dates, unit)
    return _numbers


def _class_names(names: Sequence[str], numbers: Array) -> list[str]:
    return np.array([_quoted(name) for name in names], object)[numbers.astype(np.intp)].tolist()


def _column(name: str, values: Array, axis: Axis) -> Column:
    return f"{name} ({axis.unit})" if axis.unit else name, values, _writer(values, axis)


def _point_columns(scene: Scene, points: Points) -> list[Column]:
    names, model = scene.names, scene.model
    axes = names.horizontal, names.vertical
    x, y = map(_column, names.axes(model), (points.x, points.y), axes)
    if model.has_two_inputs:
        return [x, y, ("class", points.label, partial(_class_names, names.every_class()))]
    if model.is_classifier and np.isin(points.y, range(len(names.levels))).all():
        return [x, (y[0], points.y, partial(_class_names, names.levels))]
    return [x, y]


def _chunks(count: int) -> Iterator[slice]:
    for start in range(0, count, CHUNK):
        checkpoint()
        yield slice(start, start + CHUNK)


def _lines(columns: list[Column], delimiter: str, end: str) -> Iterator[str]:
    yield delimiter.join(_quoted(title) for title, _, _ in columns) + end
    for chunk in _chunks(len(columns[0][1])):
        cells = [write(values[chunk]) for _, values, write in columns]
        yield end.join(map(delimiter.join, zip(*cells, strict=True))) + end


def points_table(scene: Scene, rows: Array | None = None, delimiter: str = ",") -> str:
    """A line of titles, then a line for each of `rows`, or for every point."""
    points = scene.points if rows is None else scene.points[np.asarray(rows, np.intp)]
    return "".join(_lines(_point_columns(scene, points), delimiter, "\n"))


def _prediction_columns(snapshot: Snapshot) -> list[Column]:
    scene, classes = snapshot.scene, snapshot.shown.split.classes
    points, names = scene.points, scene.names
    if not len(points) or not len(snapshot.fit.data):
        return []
    X = np.column_stack((points.x, points.y)[: scene.model.inputs])
    parts = [predictions(snapshot, X[at]) for at in _chunks(len(points))]
    predicted = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    if "class" in predicted:
        cells = {name: _quoted(name) for name in classes}
        p = predicted.get("probabilities", np.empty((0, 0)))
        return [
            ("predicted class", predicted["class"], lambda some: [cells[name] for name in some]),
            *((f"p[{classes[k]}] predicted", p[:, k], _numbers) for k in range(p.shape[1])),
        ]
    mean = _column(f"predicted {names.axes(scene.model)[1]}", predicted["mean"], names.vertical)
    return [mean, ("predictive sd", predicted["sd"], _numbers)] if "sd" in predicted else [mean]


def predictions_csv(snapshot: Snapshot) -> bytes:
    """A CSV file of every point and the current fit's prediction there."""
    scene = snapshot.scene
    columns = _point_columns(scene, scene.points)
    if scene.points.test.any():
        columns.append(("held out", scene.points.test.view(np.uint8), _numbers))
    with np.errstate(all="ignore"):  # what overflows is left blank
        suffix = ", weights set by hand" if snapshot.shown.is_by_hand else ""
        columns += [
            (title + suffix, values, write)
            for title, values, write in _prediction_columns(snapshot)
        ]
    # Excel takes a file for UTF-8 only if it starts with this mark.
    chunks = (lines.encode(errors="replace") for lines in _lines(columns, ",", "\r\n"))
    return b"".join(["\ufeff".encode(), *chunks])
