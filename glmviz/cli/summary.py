"""A fit as a short table for people."""

from typing import Any

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.statistics.report import weight_intervals
from glmviz.cli.terminal import cell_width
from glmviz.scene.band_level import percentage
from glmviz.scene.inputs import variables
from glmviz.tables.weighting import WEIGHTINGS, Role
from glmviz.text import listed, number, quoted, tr, tr_in, tr_noop, tr_noop_in, tr_plural

_INTERVALS = {
    "mean_interval": tr_noop("the mean, {share}: {low} to {high}"),
    "interval": tr_noop("a new point, {share}: {low} to {high}"),
}
# In English a statistic goes by its key in the JSON.
_STATISTICS = (
    tr_noop_in("statistic", "rmse"),
    tr_noop_in("statistic", "r2"),
    tr_noop_in("statistic", "noise_sd"),
    tr_noop_in("statistic", "beta_ml"),
    tr_noop_in("statistic", "deviance"),
    tr_noop_in("statistic", "accuracy"),
    tr_noop_in("statistic", "shape"),
    tr_noop_in("statistic", "alpha"),
    tr_noop_in("statistic", "beta"),
    tr_noop_in("statistic", "log_evidence"),
    tr_noop_in("statistic", "effective_parameters"),
)


def padded(rows: list[list[str]]) -> list[str]:
    """A line for each row, with its cells aligned on the left."""
    widths = [max(map(cell_width, column)) for column in zip(*rows, strict=True)]
    cells = (
        (c + " " * (w - cell_width(c)) for w, c in zip(widths, row, strict=True)) for row in rows
    )
    return ["  ".join(row).rstrip() for row in cells]


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(cell_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:  # names are aligned left, and numbers right
        first, *pads = (
            " " * (w - cell_width(c)) for w, c in zip(widths, [name, *cells], strict=True)
        )
        lines.append("  ".join([name + first, *map(str.__add__, pads, cells)]).rstrip())
    return ["", *lines] if rows else []


def _weights(snapshot: Snapshot, result: dict[str, Any]) -> list[str]:
    """A row a term. With a row of weights a class, each class has a column or a table."""
    weights, errors = snapshot.fit.data_weights, result["standard_errors"]
    intervals, terms = weight_intervals(snapshot), [tr("intercept"), *result["terms"][1:]]
    titles = result["classes"] if weights.ndim == 2 else [""]
    if intervals is None:
        return _columns(
            "",
            terms,
            dict(zip([t or tr("weight") for t in titles], np.atleast_2d(weights), strict=False)),
        )
    lines, tail = [], (1 - result["level"]) / 2
    for k, title in enumerate(titles):
        row = k if weights.ndim == 2 else slice(None)
        columns = {tr("weight"): weights[row]} | ({tr("std. error"): errors[row]} if errors else {})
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
        return tr("p(success) = {chance}", chance=number(prediction["probabilities"][-1], 4))
    if role == "exposure":
        return tr("{rate} per unit of exposure", rate=number(prediction["mean"], 6))
    if "class" not in prediction:
        mean = number(prediction["mean"], 6)
        if "sd" not in prediction:
            return mean
        return tr("{mean} ± {sd} (1 sd)", mean=mean, sd=number(prediction["sd"], 6))
    pairs = zip(classes, prediction.get("probabilities", ()), strict=False)
    return "  ".join([str(prediction["class"]), *(f"p({c}) = {number(p, 4)}" for c, p in pairs)])


def _outcome(result: dict[str, Any], step: int | None) -> str:
    """How many points were used and skipped, after how many steps, and the status."""
    n, skipped, status = result["n"], result["skipped"], result["status"]
    if step is None:
        return tr_plural(
            "{count:,} point, {skipped:,} skipped; status {status}",
            "{count:,} points, {skipped:,} skipped; status {status}",
            n,
            skipped=skipped,
            status=status,
        )
    return tr_plural(
        "{points}, {skipped:,} skipped, after {count:,} step; status {status}",
        "{points}, {skipped:,} skipped, after {count:,} steps; status {status}",
        step,
        points=tr_plural("{count:,} point", "{count:,} points", n),
        skipped=skipped,
        status=status,
    )


def summary(
    snapshot: Snapshot, result: dict[str, Any], inputs: list[str], unused: list[str]
) -> str:
    """`inputs` are the texts of --at, and `unused` the columns to suggest as inputs."""
    lines, role = [describe_model(snapshot.model, snapshot.fit.problem.frame)], snapshot.scene.role
    if "x" in result:
        columns = {"x": ", ".join(result["x"])} | {k: result.get(k) for k in ("y", *WEIGHTINGS)}
        lines.append("   ".join(f"{flag}: {names}" for flag, names in columns.items() if names))
    if unused:
        lines.append(
            tr("Not used: {columns}. Name the inputs with --x.", columns=listed(unused, 8))
        )
    for each in variables(snapshot.scene):
        if each.levels:
            lines.append(
                tr(
                    "The weights of {name} compare each level with {level}.",
                    name=each.name,
                    level=quoted(each.levels[0]),
                )
            )
    if result.get("classes") and not role:
        lines.append(tr("classes: {classes}", classes=", ".join(result["classes"])))
    lines.append(_outcome(result, snapshot.step))
    lines += filter(None, [result["message"], *result["notes"]])
    lines += _weights(snapshot, result)
    metrics = {tr_in("statistic", key): value for key, value in result["metrics"].items()}
    for key, value in result.get("test_metrics", {}).items():
        metrics[tr("test {statistic}", statistic=tr_in("statistic", key))] = value
    lines += _table([[name, number(value, 6)] for name, value in metrics.items()])
    lines += [""] * bool(inputs)
    for text, prediction in zip(inputs, result["predictions"], strict=True):
        predicted = _prediction(prediction, result.get("classes", []), role)
        lines.append(tr("at {inputs}: {prediction}", inputs=text, prediction=predicted))
        for key, sentence in _INTERVALS.items():
            if ends := prediction.get(key):
                low, high = ("∞" if end is None else number(end, 6) for end in ends)
                lines.append(
                    "  " + tr(sentence, share=percentage(result["level"]), low=low, high=high)
                )
    return printable(lines)


def printable(lines: list[str]) -> str:
    """The lines as one text. A name from a file must not send commands to the terminal."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
