"""A classifier's errors: the confusion matrix, and for two classes the ROC curve."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from glmviz.analysis.brevity import shortened
from glmviz.analysis.confusion import Confusion, Roc
from glmviz.analysis.wording import number
from glmviz.models.data import Array
from glmviz.ui.canvas.tools import GRIP
from glmviz.ui.drawing.blocks import Block, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis
from glmviz.ui.drawing.mapper import Mapper
from glmviz.ui.drawing.marks import Dots, Line
from glmviz.ui.drawing.tallies import Cells, symbols_of
from glmviz.ui.presenter import Moment
from glmviz.ui.views.residuals.counted import counted, of_tests

BADGE = 16  # pixels beside the matrix, for the classes' symbols
MOST_VERTICES = 600


def _in_cell(found: Confusion, to: Mapper, at: QPointF) -> Array:
    x, y = to.place(at)
    return found.rows_in(round(-y), round(x))


def _past_threshold(roc: Roc, to: Mapper, at: QPointF) -> Array | None:
    """The points that the nearest vertex's threshold calls the last class."""
    path = (to.x(roc.false_rate) - at.x()) + 1j * (to.y(roc.true_rate) - at.y())
    steps = np.diff(path)
    along = (-path[:-1] / steps).real.clip(0, 1)
    distances = np.abs(path[:-1] + along * steps)
    nearest = int(distances.argmin())
    if distances[nearest] > GRIP:
        return None
    return roc.ranked[: roc.called[nearest + round(along[nearest])]]


def _cut(name: str, room: float) -> str:
    """Where there is no room for a name, its class's symbol has to do."""
    letters = int(room / 7)
    return shortened(name, letters) if letters >= min(len(name), 5) else ""


def _matrix(now: Moment, found: Confusion, width: float, height: float) -> Chart:
    split, (rows, columns) = now.snapshot.shown.split, found.counts.shape
    names = [_cut(name, max(0.25 * width, 35)) for name in [*split.classes, "other"][:rows]]
    wide = max(width - 35 - max(7 * max(map(len, names)), 15) - BADGE, 20) / columns
    high = max(height - 50 - BADGE, 20) / rows
    across = ChartAxis(
        "predicted class",
        (-0.5 - BADGE / wide, columns - 0.5),
        tuple((k, _cut(name, wide)) for k, name in enumerate(split.classes)),
    )
    up = ChartAxis(
        "actual class",
        (0.5 - rows - BADGE / high, 0.5),
        tuple((-k, name) for k, name in enumerate(names)),
    )
    what = f"{counted(now)} right" if width > 260 else "right"
    title = f"{np.trace(found.counts):,} of {len(found.rows):,} {what}"
    marks = [Cells(found.counts, symbols_of(split))]
    return Chart(marks, across, up, title, hover=partial(_in_cell, found))


def _roc_chart(now: Moment, found: Confusion, roc: Roc, width: float) -> Chart:
    kept: Array | slice = slice(None)
    if len(roc.called) > MOST_VERTICES:  # evenly along the curve, so that none strays a pixel
        kept = np.searchsorted(roc.false_rate + roc.true_rate, np.linspace(0, 2, MOST_VERTICES))
    false_rate, true_rate = found.counts[:2, 1] / found.counts[:2].sum(axis=1)
    ends, colour = np.array([0.0, 1.0]), "test" if of_tests(now) else "train"
    marks = [
        Line(ends, ends, colour="muted", width=1.0, dash="dash", label="guessing" * (width > 230)),
        Line(roc.false_rate[kept], roc.true_rate[kept], colour=colour),
        Dots(false_rate, true_rate, 5.5, colour="curve", label="this boundary"),
    ]
    # Rounding must not claim a perfect ranking.
    area = number(roc.area if roc.area > 1 - 1e-12 else min(roc.area, 0.999))
    name = shortened(now.snapshot.shown.split.classes[1], max(int((width - 135) / 8), 3))
    across, up = (ChartAxis(f"{side} positive rate", (-0.04, 1.04)) for side in ("false", "true"))
    title = f"ROC for {name}: area {area}"
    return Chart(marks, across, up, title, hover=partial(_past_threshold, roc), share=1.15)


def arrange(now: Moment, found: Confusion, width: float, height: float) -> list[Block]:
    if found.roc is None:
        return [_matrix(now, found, width, height)]
    if width > 1.15 * height:
        half = width / 2.15
        height = min(height, 1.25 * half)  # both are square by nature
        matrix, roc = _matrix(now, found, half, height), _roc_chart(now, found, found.roc, half)
        matrix.fixed_height = roc.fixed_height = height
        return [Row([matrix, roc])]
    return [_matrix(now, found, width, height / 2.15), _roc_chart(now, found, found.roc, width)]
