"""A classifier's errors: the confusion matrix, and for two classes the ROC curve."""

from functools import partial

import numpy as np

from glmviz.analysis.statistics.confusion import Confusion, Roc
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.class_tables import ConfusionCells
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Dots, Line
from glmviz.plots.pointer import HIT_RADIUS, Pointer
from glmviz.plots.views.view import caption
from glmviz.scene.split import Split
from glmviz.text import number, shortened, text_length, tr, tr_noop

SYMBOL_WIDTH = 16  # pixels beside the matrix, for the classes' symbols
MAX_VERTICES = 600
_POINTS = {
    "": tr_noop("Points correct"),
    "training": tr_noop("Training points correct"),
    "test": tr_noop("Test points correct"),
}
_TRIALS = {
    "": tr_noop("Trials correct"),
    "training": tr_noop("Training trials correct"),
    "test": tr_noop("Test trials correct"),
}


def _past_threshold(roc: Roc, pointer: Pointer) -> Array | None:
    """The points that the nearest vertex's threshold predicts to be the last class."""
    path = pointer.offsets(roc.false_rate, roc.true_rate)
    steps = np.diff(path)
    along = (-path[:-1] / steps).real.clip(0, 1)
    distances = np.abs(path[:-1] + along * steps)
    nearest = int(distances.argmin())
    if distances[nearest] > HIT_RADIUS:
        return None
    return roc.ranked[: roc.positives[nearest + round(along[nearest])]]


def _fitted_name(name: str, width: float) -> str:
    """The name, shortened to `width` pixels; or nothing, which leaves the class's symbol."""
    letters = int(width / 7)
    return shortened(name, letters) if letters >= min(text_length(name), 5) else ""


def _matrix(split: Split, result: Confusion, width: float, height: float) -> list[Block]:
    rows, columns = result.counts.shape
    names = [
        _fitted_name(name, max(0.25 * width, 35)) for name in [*split.classes, tr("other")][:rows]
    ]
    wide = max(width - max(7 * max(map(text_length, names)), 40) - SYMBOL_WIDTH, 20) / columns
    is_low = height < 200  # the heading then names both axes
    high = max(height - (42 if is_low else 60) - SYMBOL_WIDTH, 20) / rows
    x_name, y_name = (
        ("", tr("actual ↓  predicted →")) if is_low else (tr("predicted class"), tr("actual class"))
    )
    x_ticks = tuple((k, _fitted_name(name, wide)) for k, name in enumerate(split.classes))
    y_ticks = tuple((-k, name) for k, name in enumerate(names))
    horizontal = ChartAxis(x_name, (-0.5 - SYMBOL_WIDTH / wide, columns - 0.5), x_ticks)
    vertical = ChartAxis(y_name, (0.5 - rows - SYMBOL_WIDTH / high, 0.5 + 3 / high), y_ticks)
    marks = [ConfusionCells(result.counts, split.labels)]

    def in_cell(pointer: Pointer) -> Array:
        return result.rows_in(round(-pointer.y), round(pointer.x))

    return [Chart(marks, horizontal, vertical, hover=in_cell)]


def _roc_chart(result: Confusion, subset: str, roc: Roc) -> Chart:
    kept: Array | slice = slice(None)
    if len(roc.positives) > MAX_VERTICES:  # evenly along the curve, so that none strays a pixel
        kept = np.searchsorted(roc.false_rate + roc.true_rate, np.linspace(0, 2, MAX_VERTICES))
    false_rate, true_rate = result.counts[:2, 1] / result.counts[:2].sum(axis=1)
    ends, colour = np.array([0.0, 1.0]), "test" if subset == "test" else "foreground"
    marks = [
        Line(ends, ends, colour="muted", width=1.0, dash="dash", label=tr("guessing")),
        Line(roc.false_rate[kept], roc.true_rate[kept], colour=colour),
        Dots(false_rate, true_rate, 5.5, colour="curve", label=tr("this boundary")),
    ]
    horizontal = ChartAxis(tr("false positive rate"), (-0.05, 1.05))
    vertical = ChartAxis(tr("true positive rate"), (-0.05, 1.05))
    return Chart(marks, horizontal, vertical, hover=partial(_past_threshold, roc))


def statistics(split: Split, result: Confusion, subset: str) -> Statistics:
    name = tr((_TRIALS if split.problem.data.has_shares else _POINTS)[subset])
    right = tr("{part:,} of {whole:,}", part=np.trace(result.counts), whole=result.counts.sum())
    items = [Statistic(name, right)]
    if roc := result.roc:
        # Rounding must not claim a perfect ranking.
        area = number(roc.area if roc.area > 1 - 1e-12 else min(roc.area, 0.999))
        items.append(
            Statistic(tr("ROC area for {name}", name=shortened(split.classes[1], 12)), area)
        )
    return Statistics(items)


def figure(split: Split, result: Confusion, subset: str) -> Figure:
    matrix = ResponsiveLayout(partial(_matrix, split, result))
    panels: list[tuple[Block, PanelShape]] = [(matrix, PanelShape(1.25, 1, (150, 110), 1.6))]
    if result.roc:
        panels.append(
            (_roc_chart(result, subset, result.roc), PanelShape(1.25, 0, (180, 110), 1.6))
        )
    notes = [caption(tr("Mistakes lie off the diagonal."))]
    return Figure(panels, [statistics(split, result, subset)], notes)
