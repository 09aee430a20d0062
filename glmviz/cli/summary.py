"""A fit as a short table for people."""

from typing import Any

from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.snapshot import Snapshot
from glmviz.text.formatting import counted
from glmviz.text.numbers import number


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    lines = [
        [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]  # names, then numbers
        for row in rows
    ]
    return ["", *("  ".join(line).rstrip() for line in lines)] if rows else []


def _weights(snapshot: Snapshot, found: dict[str, Any]) -> list[list[str]]:
    model, scene = snapshot.model, snapshot.scene
    terms = model.basis_on(scene.frame).names(scene.names.axes(model)[: model.inputs])
    weights, errors = found["weights"], found["standard_errors"]
    if snapshot.fit.coefficients.ndim == 2:
        columns = dict(zip(found["classes"], weights, strict=False))
    else:
        columns = {"weight": weights} | ({"std. error": errors} if errors else {})
    rows = zip(["intercept", *terms[1:]], *columns.values(), strict=True)
    return [["", *columns], *([term, *(number(w, 6) for w in row)] for term, *row in rows)]


def _prediction(prediction: dict[str, Any], classes: list[str]) -> str:
    if "class" not in prediction:
        spread = f" ± {number(prediction['sd'], 6)}" if "sd" in prediction else ""
        return number(prediction["mean"], 6) + spread
    shares = zip(classes, prediction.get("probabilities", ()), strict=False)
    return "  ".join([str(prediction["class"]), *(f"p({c}) = {number(p, 4)}" for c, p in shares)])


def summary(snapshot: Snapshot, found: dict[str, Any], places: list[str]) -> str:
    lines = [describe_model(snapshot.model)]
    if "x" in found:
        lines.append(f"x: {', '.join(found['x'])}   y: {found['y']}")
    if found.get("classes"):
        lines.append(f"classes: {', '.join(found['classes'])}")
    steps = "" if snapshot.step is None else f", after {counted(snapshot.step, 'step')}"
    points = f"{counted(found['n'], 'point')}, {found['skipped']:,} skipped"
    lines.append(f"{points}{steps}; status {found['status']}")
    lines += filter(None, [found["message"], *found["notes"]])
    lines += _table(_weights(snapshot, found))
    test = {f"test {name}": value for name, value in found.get("test_metrics", {}).items()}
    lines += _table([[name, number(value, 6)] for name, value in (found["metrics"] | test).items()])
    lines += [""] * bool(places)
    for place, prediction in zip(places, found["predictions"], strict=True):
        lines.append(f"at {place}: {_prediction(prediction, found.get('classes', []))}")
    # A name from a file must not be able to send commands to the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
