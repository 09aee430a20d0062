"""The model's formula, its fitted equation, its weights as bars, and its figures."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from glmviz.analysis import figures
from glmviz.analysis.snapshot import Snapshot
from glmviz.analysis.wording import formula, number
from glmviz.models.data import Array
from glmviz.models.families import GAUSSIAN
from glmviz.ui.canvas.layers.pins import STYLES
from glmviz.ui.drawing.blocks import Block, Formula, Paragraph, Table
from glmviz.ui.drawing.chart import Chart, ChartAxis
from glmviz.ui.drawing.marks import Bars, Dots, Mark, Rule
from glmviz.ui.drawing.ticks import round_step
from glmviz.ui.presenter import Drawing, Moment, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.theme import class_colour

MORE = switch(
    "more-figures", "More figures", "R², deviance, and each weight's standard error", False
)
PARTS = ("formula", "equation", "figures", "weights")  # a lesson can ask for each by name
MOST_ROWS = 30


def _further(snapshot: Snapshot) -> list[Block]:
    fit, terms = snapshot.fit, ["1", *figures.term_names(snapshot)[1:]]
    weights = np.atleast_2d(fit.data_weights)
    if len(weights) > 1:
        terms = [f"{name}: {term}" for name in snapshot.shown.split.classes for term in terms]
    errors = snapshot.best.train.standard_errors if snapshot.trace is None else None
    columns = [weights.ravel()] if errors is None else [weights.ravel(), errors.ravel()]
    rows = [[term, *map(number, row)] for term, *row in zip(terms, *columns, strict=False)]
    heading = ["Term", "weight", "std. error"][: 1 + len(columns)]
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS:] = [[f"and {len(rows) - MOST_ROWS} more"]]
    further = [row[: 2 + bool(row.test)] for row in figures.further_figures(snapshot.shown)]
    return [Table(further), Table(rows, heading, size=12)]


class Readout(Drawing[Block]):
    def __init__(self) -> None:
        self.can_typeset = False  # not until the typesetter has loaded, after the first paint
        self.parts: Collection[str] = PARTS

    def request(self, now: Moment) -> Job | None:
        is_wanted = now[MORE] and "figures" in self.parts and len(now.fit.data)
        return Job(_further, now.snapshot) if is_wanted else None

    def draw(self, now: Moment, further: list[Block] | None) -> list[Block]:
        data = now.fit.data
        blocks: list[Block] = []
        if "formula" in self.parts:
            blocks.append(Formula(formula(now.model, data.classes) if self.can_typeset else ""))
        if not len(data) or data.classes == 1:
            return blocks
        if "equation" in self.parts:
            blocks += _equations(now.snapshot)
        if "figures" in self.parts:
            blocks += _figures(now.snapshot)
        if "weights" in self.parts:
            blocks.append(_bars(now))
        return blocks + (further or [])


def _equations(snapshot: Snapshot) -> list[Block]:
    lines = figures.equations(snapshot)
    if len(lines) > 1:
        return [Paragraph(line, lines=1, size=12) for line in lines]
    return [Paragraph(line, lines=1 if snapshot.fit.features.size <= 3 else 2) for line in lines]


def _figures(snapshot: Snapshot) -> list[Block]:
    has_tests = len(snapshot.shown.test.data) > 0
    rows = [row[: 2 + has_tests] for row in figures.key_figures(snapshot.shown)]
    return [Table(rows, ("", "training", "test") * has_tests), *_pins(snapshot, has_tests)]


def _bars(now: Moment) -> Chart:
    """In the units that the penalty acts in, where the lasso's zeros are exact."""
    weights: Array = np.atleast_2d(now.fit.weights)
    labels = now.snapshot.shown.split.labels
    colours = tuple(map(class_colour, labels)) if len(weights) > 1 else ("curve",)
    title = f"Weights {'w' if now.model.family is GAUSSIAN else 'θ'}"
    title += " in frame units" * (not now.model.textbook)
    zeros = None
    if now.model.penalty.q <= 1 and now.snapshot.trace is None:
        zeros = tuple(np.flatnonzero((weights == 0).all(axis=0)).tolist())
        title += f"; {np.count_nonzero(weights == 0)} at 0"
    largest = float(np.fmax.reduce(np.abs(weights), axis=None, initial=0.0))
    top = round_step(min(max(largest or 1.0, 1e-9), 1e150))
    # To a tenth of a pixel, so that a change too small to see gives the very same chart.
    heights = np.rint(weights * (200 / top)) * (top / 200)
    return _bar_chart(tuple(map(tuple, heights.tolist())), top, colours, zeros, title)


@lru_cache(maxsize=1)
def _bar_chart(
    heights: tuple[tuple[float, ...], ...],
    top: float,
    colours: tuple[str, ...],
    zeros: tuple[int, ...] | None,
    title: str,
) -> Chart:
    rows, size = len(heights), len(heights[0])
    marks: list[Mark] = [Rule(y=0.0, colour="muted", width=1.0)]
    for k, (row, colour) in enumerate(zip(heights, colours, strict=False)):
        x = np.arange(size) + 0.8 * ((k + 0.5) / rows - 0.5)
        marks.append(Bars(x, row, 0.8 / rows, colour=colour))
    if zeros is not None:
        marks.append(Dots(zeros, 0.0, 2.5, ring=1.2))
    ends = ((-top, number(-top)), (top, number(top)))
    up = ChartAxis(span=(-1.25 * top, 1.25 * top), ticks=ends)
    return Chart(marks, ChartAxis(span=(-0.6, size - 0.4), ticks=()), up, title, fixed_height=70)


def _pins(snapshot: Snapshot, has_tests: bool) -> list[Block]:
    rows, colours = [], []
    has_evidence = any(pin and pin.fit.model.has_posterior for pin in snapshot.pins)
    for n, pin in enumerate(snapshot.pins):
        if pin is not None:
            name, *values = figures.quality(pin)
            evidence = [number(pin.fit.log_evidence)] * has_evidence
            rows.append([f"{n + 1}: {name}", *values[: 1 + has_tests], *evidence])
            colours.append(STYLES[n][0])
    heading = ["Pinned", "training", *["test"] * has_tests, *["ln evid."] * has_evidence]
    return [Table(rows, heading, 12, colours)] if rows else []
