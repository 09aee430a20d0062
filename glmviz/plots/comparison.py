"""A comparison's names for its panels, and the table of their statistics."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment, Snapshot
from glmviz.analysis.notation.wording import distinguishing_names
from glmviz.analysis.sweeps import train_and_test
from glmviz.fitting import Fit
from glmviz.plots.blocks import Block, ResponsiveLayout, Row, Table
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.marks import Bars
from glmviz.plots.stage_layout import Shape
from glmviz.scene import Scene
from glmviz.text import UNDEFINED, Notation, number, percent, spoken, tr, tr_in, tr_noop

TITLE = tr_noop("Statistics")
MIN_CHART_HEIGHT, MIN_WIDTH_FOR_BOTH = 110, 740
ROW_HEIGHT = 19  # of the table, in pixels
ROUNDING = 1e-12  # of a weight, in frame units


def panel_names(scene: Scene) -> list[str]:
    """Each panel's name, by what sets it apart from the others."""
    models, firsts = [p.model for p in scene.panels], [p.first for p in scene.panels]
    is_as_in_prml = scene.look.notation == "prml" and all(model.textbook for model in models)
    names = list[str](distinguishing_names(models, firsts, scene.frame_for(), is_as_in_prml))
    if scene.weights is not None:
        names[scene.current_panel] = Notation(
            tr("{model}, set by hand", model=names[scene.current_panel])
        )
    return names


def table_shape(panels: int) -> Shape:
    return Shape(4.0, 470, 52 + ROW_HEIGHT * (panels + 1), grows=False)


class PanelStatistics(NamedTuple):
    """One panel's row of the table. A value that is undefined is None."""

    points: int
    weights: int
    largest_weight: float | None
    train: float | None  # the RMSE, or a classifier's share of wrong points
    test: float | None
    log_evidence: float | None
    has_new_draws: bool  # the test points were drawn from the generator for this


def _error(on: Assessment) -> float | None:
    if on.accuracy is not None:
        return 1 - on.accuracy
    return 0.0 if on.is_exact else on.rmse


def _largest_weight(fit: Fit) -> float:
    """In the data's units; 0 if every weight is only the solver's rounding error."""
    largest = float(np.abs(fit.data_weights).max(initial=0))
    unit = fit.problem.frame.response.half if fit.model.is_linear_regression else 1.0
    is_rounding = largest < ROUNDING * unit and np.all(np.abs(fit.weights) < ROUNDING)
    return 0.0 if is_rounding else largest


def panel_statistics(snapshot: Snapshot) -> PanelStatistics:
    shown, fit = snapshot.shown, snapshot.fit
    test, has_fit = shown.test, len(fit.data) > 0 or fit.has_covariance
    if not len(test.data):
        test = Assessment(fit, train_and_test(snapshot.scene)[1])
    return PanelStatistics(
        len(fit.data),
        fit.coefficients.size,
        _largest_weight(fit) if has_fit else None,
        _error(shown.train),
        _error(test) if has_fit else None,
        fit.log_evidence if fit.model.has_posterior else None,
        len(test.data) > 0 and test is not shown.test,
    )


def all_statistics(*snapshots: Snapshot) -> list[PanelStatistics]:
    with np.errstate(all="ignore"):
        return [panel_statistics(snapshot) for snapshot in snapshots]


def _error_headings(scene: Scene, is_classifier: list[bool]) -> tuple[str, str]:
    if all(is_classifier):
        return tr("Training wrong"), tr("Test wrong")
    if any(is_classifier):
        return tr("Training error"), tr("Test error")
    if scene.weighting:
        return tr("Training weighted RMSE"), tr("Test weighted RMSE")
    return tr("Training RMSE"), tr("Test RMSE")


def statistics_table(scene: Scene, rows: Sequence[PanelStatistics]) -> Table:
    """A row for each panel. A column is left out if no panel has a value in it."""
    is_classifier = [panel.model.is_classifier for panel in scene.panels]
    train, test = _error_headings(scene, is_classifier)

    def errors(values: Sequence[float | None]) -> list[str]:
        pairs = zip(values, is_classifier, strict=True)
        return [(percent if is_share else number)(value) for value, is_share in pairs]

    points = [f"{row.points:,}" for row in rows]
    columns = {tr("Points"): points} if len(set(points)) > 1 else {}
    columns |= {
        tr("Weights"): [f"{row.weights:,}" for row in rows],
        tr("Largest weight"): [number(row.largest_weight) for row in rows],
        tr("Log evidence"): [number(row.log_evidence) for row in rows],
        train: errors([row.train for row in rows]),
        test: errors([row.test for row in rows]),
    }
    columns = {name: cells for name, cells in columns.items() if set(cells) != {UNDEFINED}}
    colours = ["foreground"] * len(rows)
    colours[scene.current_panel] = "accent"
    cells = list(zip(panel_names(scene), *columns.values(), strict=True))
    return Table(cells, ["", *columns], colours=colours)


def table_in_words(table: Table) -> str:
    """The table for a screen reader."""
    lines = (map(" ".join, zip(table.heading, map(spoken, row), strict=True)) for row in table.rows)
    return ". ".join(map(", ".join, lines))


def with_chart(table: Table, rows: Sequence[PanelStatistics]) -> ResponsiveLayout:
    """The table; and under or beside it, where there is room, its errors as bars."""

    def arrange(width: float, height: float) -> list[Block]:
        is_under = width < MIN_WIDTH_FOR_BOTH
        train, test = errors = np.array([(row.train, row.test) for row in rows], dtype=float).T
        has_room = height >= ROW_HEIGHT * (len(rows) + 1) * is_under + MIN_CHART_HEIGHT
        if not (has_room and np.any(errors > 0)):
            return [table]
        places = np.arange(len(rows))
        marks = [Bars(places - 0.17, train, 0.3, colour="train", label=tr("training"))]
        if np.isfinite(test).any():
            marks.append(Bars(places + 0.17, test, 0.3, colour="test", label=tr("test")))
        names = tuple((float(place), row[0]) for place, row in enumerate(table.rows))
        panels = ChartAxis(span=(-0.6, len(rows) - 0.4), ticks=names)
        chart = Chart(
            marks,
            panels,
            ChartAxis(tr_in("of a prediction", "error")),
            stretch=1.0 if is_under else 0.6,
        )
        return [table, chart] if is_under else [Row([table, chart])]

    return ResponsiveLayout(arrange)


def test_source(rows: Sequence[PanelStatistics]) -> str:
    """Which points the test errors are of; empty if there are none."""
    if all(row.test is None for row in rows):
        return ""
    if any(row.has_new_draws for row in rows):
        return tr("Tested on new draws from the same source")
    return tr("Tested on the points that are held out")
