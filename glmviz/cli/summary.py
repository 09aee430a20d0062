"""A fit as a short table for people."""

from typing import Any

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.wording import describe_model
from glmviz.text import counted, number


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    # Names are aligned left, and numbers right.
    lines = [[name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])] for name, *cells in rows]
    return ["", *("  ".join(line).rstrip() for line in lines)] if rows else []


def _weights(snapshot: Snapshot, result: dict[str, Any]) -> list[list[str]]:
    model = snapshot.model
    terms = snapshot.fit.problem.basis.names(snapshot.scene.names.axes(model)[: model.inputs])
    weights, errors = result["weights"], result["standard_errors"]
    if snapshot.fit.coefficients.ndim == 2:
        columns = dict(zip(result["classes"], weights, strict=False))
    else:
        columns = {"weight": weights} | ({"std. error": errors} if errors else {})
    rows = zip(["intercept", *terms[1:]], *columns.values(), strict=True)
    return [["", *columns], *([term, *(number(w, 6) for w in row)] for term, *row in rows)]


def _prediction(prediction: dict[str, Any], classes: list[str]) -> str:
    if "class" not in prediction:
        sd = f" ± {number(prediction['sd'], 6)}" if "sd" in prediction else ""
        return number(prediction["mean"], 6) + sd
    pairs = zip(classes, prediction.get("probabilities", ()), strict=False)
    return "  ".join([str(prediction["class"]), *(f"p({c}) = {number(p, 4)}" for c, p in pairs)])


def summary(snapshot: Snapshot, result: dict[str, Any], inputs: list[str]) -> str:
    lines = [describe_model(snapshot.model)]
    if "x" in result:
        lines.append(f"x: {', '.join(result['x'])}   y: {result['y']}")
    if result.get("classes"):
        lines.append(f"classes: {', '.join(result['classes'])}")
    steps = "" if snapshot.step is None else f", after {counted(snapshot.step, 'step')}"
    points = f"{counted(result['n'], 'point')}, {result['skipped']:,} skipped"
    lines.append(f"{points}{steps}; status {result['status']}")
    lines += filter(None, [result["message"], *result["notes"]])
    lines += _table(_weights(snapshot, result))
    test = result.get("test_metrics", {})
    metrics = result["metrics"] | {f"test {name}": value for name, value in test.items()}
    lines += _table([[name, number(value, 6)] for name, value in metrics.items()])
    lines += [""] * bool(inputs)
    for text, prediction in zip(inputs, result["predictions"], strict=True):
        lines.append(f"at {text}: {_prediction(prediction, result.get('classes', []))}")
    # A name from a file must not be able to send commands to the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
