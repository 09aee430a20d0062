"""Points, predictions and weights as rows of cells, for a spreadsheet or for glmviz."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.equation import check_fitted
from glmviz.analysis.statistics.report import (
    intervals,
    predictions,
    standard_errors,
    terms,
    weight_intervals,
)
from glmviz.checkpoints import checkpoint
from glmviz.models.families.family import counts_of
from glmviz.numerics.arrays import Array, unlogged
from glmviz.scene import Axis, Scene
from glmviz.scene.band_level import level_of, percentage
from glmviz.scene.columns import input_matrix, input_values, response_values

CHUNK = 4000  # rows written between checkpoints
MICROSECONDS = {"D": 86_400_000_000, "s": 1_000_000, "ms": 1000, "us": 1}
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # of the years 1 to 9999

# A spreadsheet that expects another delimiter starts a cell after any of these, quoted or not.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_HARMLESS = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)?")  # classes such as -1 and +

_INTERVAL_TITLES = {
    "mean_interval": ("predicted mean lower {}", "predicted mean upper {}"),
    "interval": ("predicted point lower {}", "predicted point upper {}"),
}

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


def _input_column(name: str, values: Array, axis: Axis) -> Column:
    title, values, write = _column(name, values, axis)
    if axis.levels:
        return title, values, partial(_class_names, axis.levels)
    return title, values, (lambda logs: _numbers(unlogged(logs))) if axis.is_log else write


def _response_name(scene: Scene) -> str:
    return scene.response_column.axis.name or ("class" if scene.has_labels else "y")


def _point_columns(scene: Scene) -> list[Column]:
    """Each input, the response and any weight, as a table would give them."""
    axes = (column.axis for column in scene.inputs)
    columns = list(map(_input_column, scene.input_names, input_values(scene), axes))
    values, weight = response_values(scene), scene.points.weight
    if scene.role in ("trials", "exposure"):
        values = counts_of(values, weight)
    title, _, write = _column(_response_name(scene), values, scene.response_column.axis)
    if scene.has_classes and np.isin(values, range(len(scene.class_names))).all():
        write = partial(_class_names, scene.class_names)
    columns.append(("class" if scene.has_labels and scene.is_plain else title, values, write))
    if scene.weighting and weight is not None:
        columns.append((scene.weighting.name or scene.weighting.role, weight, _numbers))
    return columns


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
    if rows is not None:
        scene = scene.replace(points=scene.points[np.asarray(rows, np.intp)])
    return "".join(_lines(_point_columns(scene), delimiter, "\n"))


def terms_table(snapshot: Snapshot, delimiter: str = "\t") -> str:
    """A line for each weight, in the data's units, with its standard error and interval if any."""
    fit, names = snapshot.fit, terms(snapshot)
    check_fitted(fit)
    weights = fit.data_weights
    rows, terms_of_rows = np.divmod(np.arange(weights.size), len(names))
    columns: list[Column] = [("term", terms_of_rows, partial(_class_names, names))]
    if weights.ndim == 2:
        columns.insert(0, ("class", rows, partial(_class_names, snapshot.shown.split.classes)))
    numbers = {"weight set by hand" if snapshot.shown.is_by_hand else "weight": weights}
    if (errors := standard_errors(snapshot)) is not None:
        numbers["standard error"] = errors
    if (ends := weight_intervals(snapshot)) is not None:
        share = percentage(level_of(snapshot.scene))
        numbers |= {f"lower {share}": ends[..., 0], f"upper {share}": ends[..., 1]}
    columns += [(title, values.ravel(), _numbers) for title, values in numbers.items()]
    return "".join(_lines(columns, delimiter, "\n"))


def _prediction_columns(snapshot: Snapshot) -> list[Column]:
    scene, classes = snapshot.scene, snapshot.shown.split.classes
    points, name = scene.points, _response_name(scene)
    if not len(points) or not len(snapshot.fit.data):
        return []
    X = input_matrix(scene)
    parts = [predictions(snapshot, X[at]) for at in _chunks(len(points))]
    predicted = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    if scene.role == "trials":
        return [("predicted share", predicted["probabilities"][:, -1], _numbers)]
    if scene.role == "exposure":
        rate = predicted["mean"]
        return [
            ("predicted rate", rate, _numbers),
            (f"predicted {name}", rate * points.weight, _numbers),
        ]
    if "class" in predicted:
        cells = {name: _quoted(name) for name in classes}
        p = predicted.get("probabilities", np.empty((0, 0)))
        return [
            ("predicted class", predicted["class"], lambda some: [cells[name] for name in some]),
            *((f"p[{classes[k]}] predicted", p[:, k], _numbers) for k in range(p.shape[1])),
        ]
    mean = _column(f"predicted {name}", predicted["mean"], scene.response_column.axis)
    title = "predictive sd at row weight 1" if scene.weighting else "predictive sd"
    return [mean, (title, predicted["sd"], _numbers)] if "sd" in predicted else [mean]


def _interval_columns(snapshot: Snapshot) -> list[Column]:
    """The ends of both bands at each point. A new point's is for that row's own weight."""
    scene, X = snapshot.scene, input_matrix(snapshot.scene)
    if not len(X) or not len(snapshot.fit.data):
        return []
    level, amounts = level_of(scene), scene.points.weight
    weights = np.ones(len(X)) if amounts is None else snapshot.row_weights(amounts)
    parts = [intervals(snapshot, X[at], level, weights[at]) for at in _chunks(len(X))]
    axis, columns = scene.response_column.axis, []
    for name in parts[0]:
        ends = np.concatenate([part[name] for part in parts]).T
        if name == "interval" and scene.role in ("trials", "exposure"):  # as the response is given
            ends = counts_of(ends, weights)
        titles = (title.format(percentage(level)) for title in _INTERVAL_TITLES[name])
        columns += [
            (title, end, _writer(end, axis)) for title, end in zip(titles, ends, strict=True)
        ]
    return columns


def predictions_csv(snapshot: Snapshot) -> bytes:
    """A CSV file of every point and the current fit's prediction there."""
    scene = snapshot.scene
    columns = _point_columns(scene)
    if scene.points.test.any():
        columns.append(("held out", scene.points.test.view(np.uint8), _numbers))
    with np.errstate(all="ignore"):  # what overflows is left blank
        suffix = ", weights set by hand" if snapshot.shown.is_by_hand else ""
        columns += [
            (title + suffix, values, write)
            for title, values, write in _prediction_columns(snapshot)
        ]
        columns += _interval_columns(snapshot)
    return _file(_lines(columns, ",", "\r\n"))


def rows_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """A CSV file of these texts, none of which a spreadsheet will take for a formula."""
    cells = ((_quoted(_CONTROL.sub(" ", text)) for text in row) for row in rows)
    return _file(",".join(row) + "\r\n" for row in cells)


def _file(lines: Iterable[str]) -> bytes:
    # Excel takes a file for UTF-8 only if it starts with this mark.
    return b"".join(["\ufeff".encode(), *(each.encode(errors="replace") for each in lines)])
