"""A fit as a short table for people."""

from typing import Any
from unicodedata import combining, east_asian_width

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.statistics.report import weight_intervals
from glmviz.scene.band_level import percentage
from glmviz.scene.inputs import variables
from glmviz.tables.weighting import WEIGHTINGS, Role
from glmviz.text import counted, listed, number, quoted

_INTERVALS = {
    "mean_interval": "  the mean, {share}: {low} to {high}",
    "interval": "  a new point, {share}: {low} to {high}",
}


def _width(text: str) -> int:
    """In a terminal's cells: Korean letters take two, and accents none."""
    return sum((1 + (east_asian_width(c) in "WF")) * (not combining(c)) for c in text)


def padded(rows: list[list[str]]) -> list[str]:
    """A line for each row, with its cells aligned on the left."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    cells = ((c + " " * (w - _width(c)) for w, c in zip(widths, row, strict=True)) for row in rows)
    return ["  ".join(row).rstrip() for row in cells]


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:  # names are aligned left, and numbers right
        first, *pads = (" " * (w - _width(c)) for w, c in zip(widths, [name, *cells], strict=True))
        lines.append("  ".join([name + first, *map(str.__add__, pads, cells)]).rstrip())
    return ["", *lines] if rows else []


def _weights(snapshot: Snapshot, result: dict[str, Any]) -> list[str]:
    """A row a term. With a row of weights a class, each class has a column or a table."""
    weights, errors = snapshot.fit.data_weights, result["standard_errors"]
    intervals, terms = weight_intervals(snapshot), result["terms"]
    titles = result["classes"] if weights.ndim == 2 else [""]
    if intervals is None:
        return _columns(
            "",
            terms,
            dict(zip([t or "weight" for t in titles], np.atleast_2d(weights), strict=False)),
        )
    lines, tail = [], (1 - result["level"]) / 2
    for k, title in enumerate(titles):
        row = k if weights.ndim == 2 else slice(None)
        columns = {"weight": weights[row]} | ({"std. error": errors[row]} if errors else {})
        columns |= dict(zip(map(percentage, (tail, 1 - tail)), intervals[row].T, strict=True))
        lines += _columns(title, terms, columns)
    return lines


def _columns(title: str, terms: list[str], columns: dict[str, Any]) -> list[str]:
    rows = zip(terms, *columns.values(), strict=True)
    return _table(
        [[title, *columns], *([term, *(number(w, 6) for w in row)] for term, *row in rows)]
    )


def _prediction(prediction: dict[str, Any], classes: list[str], role: Role | None) -> str:
    if role == "trials":
        return f"p(success) = {number(prediction['probabilities'][-1], 4)}"
    if role == "exposure":
        return f"{number(prediction['mean'], 6)} per unit of exposure"
    if "class" not in prediction:
        sd = f" ± {number(prediction['sd'], 6)} (1 sd)" if "sd" in prediction else ""
        return number(prediction["mean"], 6) + sd
    pairs = zip(classes, prediction.get("probabilities", ()), strict=False)
    return "  ".join([str(prediction["class"]), *(f"p({c}) = {number(p, 4)}" for c, p in pairs)])


def summary(
    snapshot: Snapshot, result: dict[str, Any], inputs: list[str], unused: list[str]
) -> str:
    """`inputs` are the texts of --at, and `unused` the columns to suggest as inputs."""
    lines, role = [describe_model(snapshot.model, snapshot.fit.problem.frame)], snapshot.scene.role
    if "x" in result:
        columns = {"x": ", ".join(result["x"])} | {k: result.get(k) for k in ("y", *WEIGHTINGS)}
        lines.append("   ".join(f"{flag}: {names}" for flag, names in columns.items() if names))
    if unused:
        lines.append(f"Not used: {listed(unused, 8)}. Name the inputs with --x.")
    for each in variables(snapshot.scene):
        if each.levels:
            lines.append(
                f"The weights of {each.name} compare each level with {quoted(each.levels[0])}."
            )
    if result.get("classes") and not role:
        lines.append(f"classes: {', '.join(result['classes'])}")
    steps = "" if snapshot.step is None else f", after {counted(snapshot.step, 'step')}"
    points = f"{counted(result['n'], 'point')}, {result['skipped']:,} skipped"
    lines.append(f"{points}{steps}; status {result['status']}")
    lines += filter(None, [result["message"], *result["notes"]])
    lines += _weights(snapshot, result)
    test = result.get("test_metrics", {})
    metrics = result["metrics"] | {f"test {name}": value for name, value in test.items()}
    lines += _table([[name, number(value, 6)] for name, value in metrics.items()])
    lines += [""] * bool(inputs)
    for text, prediction in zip(inputs, result["predictions"], strict=True):
        lines.append(f"at {text}: {_prediction(prediction, result.get('classes', []), role)}")
        for key, sentence in _INTERVALS.items():
            if ends := prediction.get(key):
                low, high = ("∞" if end is None else number(end, 6) for end in ends)
                lines.append(sentence.format(share=percentage(result["level"]), low=low, high=high))
    return printable(lines)


def printable(lines: list[str]) -> str:
    """The lines as one text. A name from a file must not send commands to the terminal."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
