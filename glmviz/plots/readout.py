"""The inspector's statistics: the objective's terms, the pinned models', and standard errors."""

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.notation.units import numbered
from glmviz.analysis.notation.wording import distinguishing_names
from glmviz.analysis.statistics.report import standard_errors
from glmviz.plots import statistics
from glmviz.plots.blocks import Block, Paragraph, Table
from glmviz.plots.drawing import Drawing, RenderState, switch
from glmviz.plots.layers.references import STYLES
from glmviz.plots.theme import SMALL
from glmviz.text import Notation, literal, maths, number

_HELP = "R², deviance, and each weight's standard error"
MORE = switch("more-figures", "Statistics", _HELP, False)
MAX_ROWS = 30

_Further = tuple[list[statistics.Statistic], Table]


def _further(snapshot: Snapshot) -> _Further:
    """The statistics that take longer, and a table of the weights with their standard errors."""
    weights = np.atleast_2d(snapshot.fit.data_weights)
    terms = [
        *map(
            maths,
            ["1", *snapshot.fit.problem.basis.names(numbered("x", len(snapshot.scene.inputs)))[1:]],
        )
    ]
    if len(weights) > 1:
        terms = [
            Notation(f"{term}, {literal(name)}")
            for name in snapshot.shown.split.classes
            for term in terms
        ]
    errors = standard_errors(snapshot)
    columns = [weights.ravel()] if errors is None else [weights.ravel(), errors.ravel()]
    rows = [[term, *map(number, row)] for term, *row in zip(terms, *columns, strict=False)]
    heading = ["Term", "Weight", "Std. error"][: 1 + len(columns)]
    if len(rows) > MAX_ROWS:
        rows[MAX_ROWS:] = [[f"and {len(rows) - MAX_ROWS} more"]]
    return statistics.further_statistics(snapshot.shown), Table(rows, heading, SMALL)


class Readout(Drawing[Block]):
    follows_zoom = True  # a closer view needs more digits in the definitions of frame units

    def applies(self, state: RenderState) -> bool:
        return state.has_fit

    def request(self, state: RenderState) -> Job:
        return Job(_further, state.snapshot)

    def draw(self, state: RenderState, further: _Further) -> list[Block]:
        shown, (others, weights) = state.snapshot.shown, further
        has_tests = len(shown.test.data) > 0
        main = statistics.main_statistics(shown, state.letters)
        rows = [row[: 2 + has_tests] for row in (*main, *others)]
        blocks: list[Block] = [Table(rows, ("", "Training", "Test") * has_tests, SMALL)]
        if sentence := state.symbols.sentence:
            mark = f"{statistics.FOOTNOTE} " * (state.fit.problem.scale.half != 1)
            blocks.append(Paragraph(Notation(mark + sentence), "muted", SMALL))
        return [*blocks, *_pins(state.snapshot, has_tests), weights]


def _pins(snapshot: Snapshot, has_tests: bool) -> list[Block]:
    """Each pinned model's quality, named by how the models differ."""
    pins = {n: pin for n, pin in enumerate(snapshot.pins) if pin is not None}
    if not pins:
        return []
    models = [pin.fit.model for pin in pins.values()]
    has_evidence, rows = any(model.has_posterior for model in models), []
    names = distinguishing_names([snapshot.model, *models])[1:]
    for name, pin in zip(names, pins.values(), strict=True):
        _, *values = statistics.quality(pin)
        rows.append(
            [name, *values[: 1 + has_tests], *[number(pin.fit.log_evidence)] * has_evidence]
        )
    kinds = {statistics.quality(pin).name for pin in pins.values()}
    heading = [
        "Pinned",
        " / ".join(sorted(kinds)),
        *["Test"] * has_tests,
        *["Log evidence"] * has_evidence,
    ]
    return [Table(rows, heading, SMALL, [STYLES[n][0] for n in pins])]
