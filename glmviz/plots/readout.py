"""The model's formula, its fitted equation, its weights as bars, and its statistics."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.notation.equation import Equation, equation, is_short
from glmviz.analysis.notation.units import Symbols, numbered, symbols_of
from glmviz.analysis.statistics.report import standard_errors
from glmviz.fitting import Rect
from glmviz.plots import statistics
from glmviz.plots.blocks import Block, Formula, Hyperlink, Paragraph, Row, Table
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.drawing import Drawing, Option, RenderState, switch
from glmviz.plots.layers.references import STYLES
from glmviz.plots.marks import Bars, Dots, Mark, Rule
from glmviz.plots.theme import class_colour
from glmviz.plots.ticks import round_step
from glmviz.text import Notation, number

_HELP = "R², deviance, and each weight's standard error"
MORE = switch("more-figures", "More statistics", _HELP, False)
WHOLE = switch("whole-equation", "Every term", "Write a long equation out in full", False)
PARTS = ("formula", "equation", "figures", "weights")  # as lesson files name them
MAX_ROWS = 30

_Results = tuple[Equation | None, list[Block]]
_Series = Sequence[tuple[Sequence[float], str]]  # each class's bar heights, and its colour


def _further(snapshot: Snapshot) -> list[Block]:
    """The tables that MORE adds: further statistics, and the weights' standard errors."""
    model, weights = snapshot.model, np.atleast_2d(snapshot.fit.data_weights)
    terms = ["1", *snapshot.fit.problem.basis.names(numbered("x", model.inputs))[1:]]
    if len(weights) > 1:
        terms = [f"{name}: {term}" for name in snapshot.shown.split.classes for term in terms]
    errors = standard_errors(snapshot)
    columns = [weights.ravel()] if errors is None else [weights.ravel(), errors.ravel()]
    rows = [[term, *map(number, row)] for term, *row in zip(terms, *columns, strict=False)]
    heading = ["Term", "weight", "std. error"][: 1 + len(columns)]
    if len(rows) > MAX_ROWS:
        rows[MAX_ROWS:] = [[f"and {len(rows) - MAX_ROWS} more"]]
    further = [row[: 2 + bool(row.test)] for row in statistics.further_statistics(snapshot.shown)]
    return [Table(further), Table(rows, heading, size=12)]


def _compute(snapshot: Snapshot, viewport: Rect | None, wants_further: bool) -> _Results:
    """The equation, if there is a `viewport` to write it for, and the further tables."""
    written = equation(snapshot, viewport) if viewport else None
    return written, _further(snapshot) if wants_further else []


def _has_fit(state: RenderState) -> bool:
    return len(state.fit.data) > 0 and state.fit.data.classes != 1


class Readout(Drawing[Block]):
    follows_zoom = True  # a closer view needs more digits

    def __init__(self) -> None:
        self.can_typeset = False  # not until the typesetter has loaded, after the first paint
        self.parts: Collection[str] = PARTS

    def options(self, state: RenderState) -> list[Option]:
        return [MORE, WHOLE][: 2 - is_short(state.fit)] if _has_fit(state) else []

    def request(self, state: RenderState) -> Job | None:
        if not _has_fit(state):
            return None
        is_written = "equation" in self.parts and (is_short(state.fit) or state[WHOLE])
        wants_further = state[MORE] and "figures" in self.parts
        if not (is_written or wants_further):
            return None
        return Job(_compute, state.snapshot, state.viewport if is_written else None, wants_further)

    def draw(self, state: RenderState, results: _Results | None) -> list[Block]:
        blocks: list[Block] = []
        if "formula" in self.parts:
            latex = state.model.formula(state.fit.data.classes)
            blocks.append(Formula(latex if self.can_typeset else ""))
        if not _has_fit(state):
            return blocks
        written, further = results or (None, [])
        symbols = symbols_of(state.fit.problem, state.viewport)
        if "equation" in self.parts:
            blocks += _equation(state, written)
        if "figures" in self.parts:
            blocks += _statistics(state.snapshot)
        if "weights" in self.parts:
            blocks.append(_bars(state, symbols))
        if symbols.definitions and ("figures" in self.parts or "weights" in self.parts):
            blocks.append(Paragraph(symbols.sentence, "muted", 12))
        return blocks + further


def _equation(state: RenderState, written: Equation | None) -> list[Block]:
    fit, blocks = state.fit, list[Block]()
    if not is_short(fit):
        score = "z_{k} = θ_{k}ᵀφ(x)" if fit.coefficients.ndim == 2 else "z = θᵀφ(x)"
        short = Notation("y = wᵀφ(x)" if state.model.is_linear_regression else score)
        offer = "Hide the terms" if written else f"Show all {fit.coefficients.size} terms"
        link = Hyperlink(offer, switch=WHOLE.key, value=not written)
        link.stretch = 1.4
        blocks.append(Row([Paragraph(short), link]))
    if written is None:
        return blocks
    # Room is kept for the usual number of lines, so that a drag does not make what follows jump.
    size, lines = (12, 1) if len(written.lines) > 1 else (13, 1 + fit.features.size // 4)
    blocks += [Paragraph(line, size=size, lines=lines * is_short(fit)) for line in written.lines]
    if written.where:
        blocks.append(Paragraph(f"where {',  '.join(written.where)}", "muted", 12))
    if fit.has_covariance and not state.model.is_linear_regression:
        text = "These are the posterior's mean weights. The picture averages over all its weights."
        blocks.append(Paragraph(text, "muted", 12))
    return blocks


def _statistics(snapshot: Snapshot) -> list[Block]:
    has_tests = len(snapshot.shown.test.data) > 0
    rows = [row[: 2 + has_tests] for row in statistics.main_statistics(snapshot.shown)]
    return [Table(rows, ("", "training", "test") * has_tests), *_pins(snapshot, has_tests)]


def _bars(state: RenderState, symbols: Symbols) -> Chart:
    """The weights as bars, in the units that the penalty acts in, where zeros are exact."""
    weights = np.atleast_2d(state.fit.weights)
    labels = state.snapshot.shown.split.labels
    colours = tuple(map(class_colour, labels)) if len(weights) > 1 else ("curve",)
    title = f"Weights {symbols.weight(state.model.weight_symbol)}"
    title += " in frame units" * bool(symbols.definitions)
    zeros = None
    if state.model.power <= 1 and state.snapshot.trace is None:
        zeros = tuple(np.flatnonzero((weights == 0).all(axis=0)).tolist())
        title += f"; {np.count_nonzero(weights == 0)} at 0"
    largest = float(np.fmax.reduce(np.abs(weights), axis=None, initial=0.0))
    top = round_step(min(max(largest or 1.0, 1e-9), 1e150))
    # To a tenth of a pixel, so that a change too small to see gives the very same chart.
    heights = np.rint(weights * (200 / top)) * (top / 200)
    series = tuple(zip(map(tuple, heights.tolist()), colours, strict=True))
    return _bar_chart(series, top, zeros, title)


@lru_cache(maxsize=1)
def _bar_chart(series: _Series, top: float, zeros: tuple[int, ...] | None, title: str) -> Chart:
    rows, size = len(series), len(series[0][0])
    marks: list[Mark] = [Rule(y=0.0, colour="muted", width=1.0)]
    for k, (row, colour) in enumerate(series):
        x = np.arange(size) + 0.8 * ((k + 0.5) / rows - 0.5)
        marks.append(Bars(x, row, 0.8 / rows, colour=colour))
    if zeros is not None:
        marks.append(Dots(zeros, 0.0, 2.5, ring=1.2))
    ends = ((-top, number(-top)), (top, number(top)))
    vertical = ChartAxis(span=(-1.25 * top, 1.25 * top), ticks=ends)
    horizontal = ChartAxis(span=(-0.6, size - 0.4), ticks=())
    return Chart(marks, horizontal, vertical, title, fixed_height=70)


def _pins(snapshot: Snapshot, has_tests: bool) -> list[Block]:
    rows, colours = [], []
    has_evidence = any(pin and pin.fit.model.has_posterior for pin in snapshot.pins)
    for n, pin in enumerate(snapshot.pins):
        if pin is not None:
            name, *values = statistics.quality(pin)
            evidence = [number(pin.fit.log_evidence)] * has_evidence
            rows.append([f"{n + 1}: {name}", *values[: 1 + has_tests], *evidence])
            colours.append(STYLES[n][0])
    heading = ["Pinned", "training", *["test"] * has_tests, *["ln evid."] * has_evidence]
    return [Table(rows, heading, 12, colours)] if rows else []
