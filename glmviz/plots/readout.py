"""The inspector's statistics: the objective's terms, the pinned models', and standard errors."""

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.notation.terms import Naming, has_named_terms, term_names
from glmviz.analysis.notation.wording import distinguishing_names
from glmviz.analysis.statistics.report import standard_errors, weight_intervals
from glmviz.numerics.arrays import Array
from glmviz.plots import statistics
from glmviz.plots.blocks import Block, Paragraph, Table
from glmviz.plots.drawing import Drawing, RenderState, switch
from glmviz.plots.layers.references import STYLES
from glmviz.plots.theme import SMALL
from glmviz.scene.band_level import level_of, percentage
from glmviz.text import Notation, literal, maths, number, tr, tr_in, tr_noop

_HELP = tr_noop("R², deviance, and each weight's standard error and interval")
MORE = switch("more-figures", tr_noop("Statistics"), _HELP, False)
MAX_ROWS = 60

_Further = tuple[list[statistics.StatisticRow], list[Table]]


def _terms(snapshot: Snapshot) -> list[str]:
    """The name of each of the flat weights."""
    terms = term_names(snapshot.fit.problem.basis, Naming.of(snapshot.scene))
    if not has_named_terms(snapshot.scene):
        terms = [*map(maths, ["1", *terms[1:]])]
    if snapshot.fit.coefficients.ndim == 1:
        return terms
    classes = snapshot.shown.split.classes
    return [Notation(f"{literal(term)}, {literal(name)}") for name in classes for term in terms]


def _table(terms: list[str], columns: dict[str, Array]) -> Table:
    values = zip(terms[:MAX_ROWS], *map(np.ravel, columns.values()), strict=False)
    rows = [[term, *map(number, row)] for term, *row in values]
    rows += [[tr("and {count:,} more", count=len(terms) - MAX_ROWS)]] * (len(terms) > MAX_ROWS)
    return Table(rows, [tr("Term"), *columns], SMALL)


def _further(snapshot: Snapshot, level: float) -> _Further:
    """The statistics that take longer, and the weights with their standard errors and intervals.

    The intervals have a table of their own, since the inspector is too narrow for five columns.
    """
    terms, columns = _terms(snapshot), {tr("Weight"): snapshot.fit.data_weights}
    if (errors := standard_errors(snapshot)) is not None:
        columns[tr("Std. error")] = errors
    tables = [_table(terms, columns)]
    if (ends := weight_intervals(snapshot, level)) is not None:
        low, high = (
            tr("{level} from", level=percentage(level)),
            tr_in("an interval's upper end", "to"),
        )
        tables.append(_table(terms, {low: ends[..., 0], high: ends[..., 1]}))
    return statistics.further_statistics(snapshot.shown), tables


class Readout(Drawing[Block]):
    follows_zoom = True  # a closer view needs more digits in the definitions of frame units

    def applies(self, state: RenderState) -> bool:
        return state.has_fit

    def request(self, state: RenderState) -> Job:
        return Job(_further, state.snapshot, level_of(state.scene))

    def draw(self, state: RenderState, further: _Further) -> list[Block]:
        shown, (others, weights) = state.snapshot.shown, further
        has_tests = len(shown.test.data) > 0
        main = statistics.main_statistics(shown, state.letters)
        rows = [row[: 2 + has_tests] for row in (*main, *others)]
        blocks: list[Block] = [Table(rows, ("", tr("Training"), tr("Test")) * has_tests, SMALL)]
        if sentence := state.symbols.sentence:
            mark = f"{statistics.FOOTNOTE} " * (state.fit.problem.scale.half != 1)
            blocks.append(Paragraph(Notation(mark + sentence), "muted", SMALL))
        return [*blocks, *_pins(state.snapshot, has_tests), *weights]


def _pins(snapshot: Snapshot, has_tests: bool) -> list[Block]:
    """Each pinned model's quality, named by how the models differ."""
    pins = {n: pin for n, pin in enumerate(snapshot.pins) if pin is not None}
    if not pins:
        return []
    models = [pin.fit.model for pin in pins.values()]
    has_evidence, rows = any(model.has_posterior for model in models), []
    names = distinguishing_names([snapshot.model, *models], frame=snapshot.fit.problem.frame)[1:]
    for name, pin in zip(names, pins.values(), strict=True):
        _, *values = statistics.quality(pin)
        rows.append(
            [name, *values[: 1 + has_tests], *[number(pin.fit.log_evidence)] * has_evidence]
        )
    kinds = {statistics.quality(pin).name for pin in pins.values()}
    heading = [
        tr("Pinned"),
        " / ".join(sorted(kinds)),
        *[tr("Test")] * has_tests,
        *[tr("Log evidence")] * has_evidence,
    ]
    return [Table(rows, heading, SMALL, [STYLES[n][0] for n in pins])]
