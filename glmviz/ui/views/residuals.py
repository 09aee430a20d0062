"""Where the fit goes wrong: residuals and their histogram, or the confusion matrix and ROC."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from glmviz.analysis.brevity import shortened
from glmviz.analysis.confusion import Confusion, Roc, confusion
from glmviz.analysis.residuals import MOST_DRAWN, Residuals, residuals
from glmviz.analysis.wording import number
from glmviz.models.data import Array
from glmviz.models.families import GAMMA, GAUSSIAN, POISSON
from glmviz.models.setting import Setting
from glmviz.ui.canvas.tools import GRIP, rows_near
from glmviz.ui.drawing.blocks import Block, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.easel import Mapper
from glmviz.ui.drawing.marks import NOWHERE, Band, Bars, Dots, Line, Mark, Rule, Symbols
from glmviz.ui.drawing.roomwise import Roomwise, SharedLegend
from glmviz.ui.drawing.symbols import TEST
from glmviz.ui.drawing.tallies import Cells, symbols_of
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.views.view import Need, View, caption, need_points

SCALED = switch(
    "residuals-scaled", "Pearson's residuals", "Divide each by √A″(η), to even their spread", False
)
COUNTED = Option(
    "residuals-of",
    Setting(
        "Count",
        "Which points the histogram, the matrix and the ROC curve are made of",
        str,
        choices={"training": "training points", "test": "test points"},
    ),
    "training",
)
BADGE = 16  # pixels beside the matrix, for the classes' symbols
MOST_VERTICES = 600
CROWD = 500  # points, which would hide the lines under them


def _can_scale(now: Moment) -> bool:
    return now.model.family in (POISSON, GAMMA)


def _has_tests(now: Moment) -> bool:
    return len(now.snapshot.shown.test.data) > 0


def _of_tests(now: Moment) -> bool:
    return _has_tests(now) and now[COUNTED] == "test"


def _counted(now: Moment) -> str:
    return f"{now[COUNTED]} points" if _has_tests(now) else "points"


# Regression.


def _under_mark(found: Residuals, to: Mapper, at: QPointF) -> Array | None:
    """The nearest mark's point, and any that it hides."""
    if not len(near := rows_near(to, found.x, found.values, at, at, GRIP)):
        return None
    mark = to.point(found.x[near[0]], found.values[near[0]])
    rows: Array = found.rows[rows_near(to, found.x, found.values, mark, mark, 2.0)]
    return rows


def _in_bin(found: Residuals, is_sideways: bool, to: Mapper, at: QPointF) -> Array | None:
    value = to.place(at)[is_sideways]
    if not found.edges[0] <= value < found.edges[-1]:
        return None
    rows: Array = found.rows[found.bins == np.searchsorted(found.edges, value, side="right") - 1]
    return rows


def _scatter(now: Moment, found: Residuals, up: ChartAxis) -> Chart:
    styles = found.is_test[found.drawn] * np.uint8(TEST)
    points = Symbols(styles, found.x[found.drawn], found.values[found.drawn])
    fitted: list[Mark] = [Rule(y=0.0, colour="curve", width=1.5)]
    if found.noise is not None:
        x, sd = found.noise
        fitted.append(Band(x, -sd, sd, 0.8, colour="curve", alpha=0.11))
    marks = [*fitted, points] if len(styles) < CROWD else [points, *fitted]
    frame, axis = now.scene.frame, now.scene.names.across
    left, right = found.x.min(initial=frame.left), found.x.max(initial=frame.right)
    span = left - 0.04 * (right - left), right + 0.04 * (right - left)
    kind = "date" if axis.is_date else "number"
    across = ChartAxis(now.scene.names.axes(now.model)[0], span, kind=kind)
    return Chart(marks, across, up, hover=partial(_under_mark, found), share=1.25)


def _histogram(now: Moment, found: Residuals, along: ChartAxis, is_sideways: bool) -> Chart:
    edges, counts = found.edges, found.counts
    middles, width = (edges[1:] + edges[:-1]) / 2, 0.92 * (edges[1] - edges[0])
    bars = Bars(middles, counts, width)
    if is_sideways:
        bars = Bars(counts / 2, middles + width / 2, counts, middles - width / 2)
    bars.colour, bars.alpha = "test" if _of_tests(now) else "train", 0.6
    marks: list[Mark] = [bars]
    tallest = max(counts.max(), 1)
    if found.expected is not None:
        at, expected = found.expected
        marks.append(Line(*((expected, at) if is_sideways else (at, expected)), colour="curve"))
        tallest = max(tallest, min(expected.max(), 3 * tallest))  # a spike leaves by the top
    count = ChartAxis(_counted(now), (0.0, round_span([0, tallest])[1]), kind="whole")
    hover = partial(_in_bin, found, is_sideways)
    if is_sideways:
        return Chart(marks, count, ChartAxis(span=along.span, ticks=()), hover=hover, share=0.5)
    return Chart(marks, along, count, hover=hover)


def _regression(now: Moment, found: Residuals, width: float, height: float) -> list[Block]:
    name = "t − y(x)" if now.model.family is GAUSSIAN else "y − h(x)"
    if _can_scale(now) and now[SCALED]:
        name = "(y − h) / h" if now.model.family is GAMMA else "(y − h) / √h"
    axis = ChartAxis(f"residual, {name}", (1.06 * found.edges[0], 1.06 * found.edges[-1]))
    keys: list[Mark] = [Symbols(TEST, label="test point")] * _has_tests(now)
    if found.expected is not None and now.model.family:
        keys += [
            Band(NOWHERE, NOWHERE, NOWHERE, colour="curve", alpha=0.11, label="noise ±1 sd"),
            Line(*found.expected, colour="curve", label=f"fitted {now.model.family.label} noise"),
        ]
    is_sideways = width > 1.15 * height
    charts = [_scatter(now, found, axis), _histogram(now, found, axis, is_sideways)]
    return [SharedLegend(keys), Row(charts)] if is_sideways else [SharedLegend(keys), *charts]


# Classification.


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
    what = f"{_counted(now)} right" if width > 260 else "right"
    title = f"{np.trace(found.counts):,} of {len(found.rows):,} {what}"
    marks = [Cells(found.counts, symbols_of(split))]
    return Chart(marks, across, up, title, hover=partial(_in_cell, found))


def _roc_chart(now: Moment, found: Confusion, roc: Roc, width: float) -> Chart:
    kept: Array | slice = slice(None)
    if len(roc.called) > MOST_VERTICES:  # evenly along the curve, so that none strays a pixel
        kept = np.searchsorted(roc.false_rate + roc.true_rate, np.linspace(0, 2, MOST_VERTICES))
    false_rate, true_rate = found.counts[:2, 1] / found.counts[:2].sum(axis=1)
    ends, colour = np.array([0.0, 1.0]), "test" if _of_tests(now) else "train"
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


def _classification(now: Moment, found: Confusion, width: float, height: float) -> list[Block]:
    if found.roc is None:
        return [_matrix(now, found, width, height)]
    if width > 1.15 * height:
        half = width / 2.15
        height = min(height, 1.25 * half)  # both are square by nature
        matrix, roc = _matrix(now, found, half, height), _roc_chart(now, found, found.roc, half)
        matrix.fixed_height = roc.fixed_height = height
        return [Row([matrix, roc])]
    return [_matrix(now, found, width, height / 2.15), _roc_chart(now, found, found.roc, width)]


class ResidualsView(View):
    def need(self, now: Moment) -> Need | None:
        return need_points(now)

    def options(self, now: Moment) -> list[Option]:
        return [COUNTED] * _has_tests(now) + [SCALED] * _can_scale(now)

    def request(self, now: Moment) -> Job:
        if now.model.has_classes:
            return Job(confusion, now.snapshot.shown, _of_tests(now))
        return Job(residuals, now.snapshot.shown, _of_tests(now), _can_scale(now) and now[SCALED])

    def draw(self, now: Moment, found: Residuals | Confusion) -> list[Block]:
        if isinstance(found, Confusion):
            hint = "Hover a cell or the curve." if found.roc else "Hover a cell to see its points."
            says = f"Mistakes lie off the diagonal. {hint}"
            return [caption(says), Roomwise(partial(_classification, now, found))]
        says = "A good fit leaves no pattern. Hover to light up the points."
        if not len(now.fit.data):
            says = "The posterior has met no training point yet."
        elif not len(found.rows):
            says = "The residuals are too large for a computer to hold."
        elif found.expected is None:
            says = "There is too little scatter left to fit the noise. Add points."
        elif len(found.rows) > MOST_DRAWN:
            says += " Marks that would overlap are drawn once."
        return [caption(says), Roomwise(partial(_regression, now, found))]


VIEW = ResidualsView()
