"""A classifier's errors: the confusion matrix, and for two classes the ROC curve."""

from functools import partial

import numpy as np

from glmviz.analysis.statistics.confusion import Confusion, Roc
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Row
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.class_tables import ConfusionCells, symbols_of
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Dots, Line
from glmviz.plots.pointer import HIT_RADIUS, Pointer
from glmviz.plots.views.residuals.counted import counted, of_tests
from glmviz.text.formatting import shortened
from glmviz.text.numbers import number

BADGE = 16  # pixels beside the matrix, for the classes' symbols
MAX_VERTICES = 600


def _in_cell(found: Confusion, pointer: Pointer) -> Array:
    return found.rows_in(round(-pointer.y), round(pointer.x))


def _past_threshold(roc: Roc, pointer: Pointer) -> Array | None:
    """The points that the nearest vertex's threshold calls the last class."""
    path = pointer.offsets(roc.false_rate, roc.true_rate)
    steps = np.diff(path)
    along = (-path[:-1] / steps).real.clip(0, 1)
    distances = np.abs(path[:-1] + along * steps)
    nearest = int(distances.argmin())
    if distances[nearest] > HIT_RADIUS:
        return None
    return roc.ranked[: roc.called[nearest + round(along[nearest])]]


def _cut(name: str, room: float) -> str:
    """Where there is no room for a name, its class's symbol has to do."""
    letters = int(room / 7)
    return shortened(name, letters) if letters >= min(len(name), 5) else ""


def _matrix(state: RenderState, found: Confusion, width: float, height: float) -> Chart:
    split, (rows, columns) = state.snapshot.shown.split, found.counts.shape
    names = [_cut(name, max(0.25 * width, 35)) for name in [*split.classes, "other"][:rows]]
    wide = max(width - 35 - max(7 * max(map(len, names)), 15) - BADGE, 20) / columns
    high = max(height - 50 - BADGE, 20) / rows
    horizontal = ChartAxis(
        "predicted class",
        (-0.5 - BADGE / wide, columns - 0.5),
        tuple((k, _cut(name, wide)) for k, name in enumerate(split.classes)),
    )
    vertical = ChartAxis(
        "actual class",
        (0.5 - rows - BADGE / high, 0.5),
        tuple((-k, name) for k, name in enumerate(names)),
    )
    what = f"{counted(state)} right" if width > 260 else "right"
    title = f"{np.trace(found.counts):,} of {len(found.rows):,} {what}"
    marks = [ConfusionCells(found.counts, symbols_of(split))]
    return Chart(marks, horizontal, vertical, title, hover=partial(_in_cell, found))


def _roc_chart(state: RenderState, found: Confusion, roc: Roc, width: float) -> Chart:
    kept: Array | slice = slice(None)
    if len(roc.called) > MAX_VERTICES:  # evenly along the curve, so that none strays a pixel
        kept = np.searchsorted(roc.false_rate + roc.true_rate, np.linspace(0, 2, MAX_VERTICES))
    false_rate, true_rate = found.counts[:2, 1] / found.counts[:2].sum(axis=1)
    ends, colour = np.array([0.0, 1.0]), "test" if of_tests(state) else "train"
    marks = [
        Line(ends, ends, colour="muted", width=1.0, dash="dash", label="guessing" * (width > 230)),
        Line(roc.false_rate[kept], roc.true_rate[kept], colour=colour),
        Dots(false_rate, true_rate, 5.5, colour="curve", label="this boundary"),
    ]
    # Rounding must not claim a perfect ranking.
    area = number(roc.area if roc.area > 1 - 1e-12 else min(roc.area, 0.999))
    name = shortened(state.snapshot.shown.split.classes[1], max(int((width - 135) / 8), 3))
    horizontal, vertical = (
        ChartAxis(f"{side} positive rate", (-0.04, 1.04)) for side in ("false", "true")
    )
    title = f"ROC for {name}: area {area}"
    return Chart(
        marks, horizontal, vertical, title, hover=partial(_past_threshold, roc), stretch=1.15
    )


def arrange(state: RenderState, found: Confusion, width: float, height: float) -> list[Block]:
    if found.roc is None:
        return [_matrix(state, found, width, height)]
    if width > 1.15 * height:
        half = width / 2.15
        height = min(height, 1.25 * half)  # both are square by nature
        matrix, roc = _matrix(state, found, half, height), _roc_chart(state, found, found.roc, half)
        matrix.fixed_height = roc.fixed_height = height
        return [Row([matrix, roc])]
    return [_matrix(state, found, width, height / 2.15), _roc_chart(state, found, found.roc, width)]
