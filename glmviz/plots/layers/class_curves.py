"""Softmax or the perceptron on one input: a curve for each class, and the boundaries."""

from typing import Any

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.class_curves import ClassCurves, Stretches, class_curves, stretches
from glmviz.analysis.data_space.places import value_on
from glmviz.plots.class_rows import ClassRows, class_rows
from glmviz.plots.drawing import Layer, Option, RenderState
from glmviz.plots.layers.curve import BY_HAND, MAX_NAME, SAMPLES
from glmviz.plots.marks import MAIN_LABEL, PLAIN_LABEL, Bars, LabelStyle, Line, Mark
from glmviz.plots.theme import class_colour, tint_colour
from glmviz.text import listed, shortened, tr

ROW_HEIGHT = 0.9  # of a row's tint, where rows are 1 apart
MAX_NAMED = 4  # boundaries; of more, the labels would crowd the curves


class ClassRowsLayer(Layer):
    """A ground for each class's row, so that an empty one shows where to click."""

    def applies(self, state: RenderState) -> bool:
        return class_rows(state.scene) is not None

    def draw(self, state: RenderState, _: None) -> list[Mark]:
        (centre, half), rows = state.viewport.horizontal, range(len(state.scene.names.levels))
        return [_row_bars(row, centre - half, centre + half, "window") for row in rows]


def _row_bars(row: int, starts: Any, ends: Any, colour: str) -> Bars:
    top, base = row + ROW_HEIGHT / 2, row - ROW_HEIGHT / 2
    return Bars((starts + ends) / 2, top, ends - starts, base, colour=colour, is_under_grid=True)


class ClassCurvesLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return class_rows(state.scene) is not None and len(state.fit.data) > 0

    def options(self, state: RenderState) -> list[Option]:
        return [SAMPLES] * state.model.has_posterior

    def request(self, state: RenderState) -> Job:
        seed, samples = state.scene.seed, state[SAMPLES]
        return Job(class_curves, state.fit, state.viewport, state.slice, seed, samples)

    def draw(self, state: RenderState, result: ClassCurves) -> list[Mark]:
        rows, labels = class_rows(state.scene), state.snapshot.shown.split.labels
        assert rows is not None
        marks = _tints(labels, result.stretches) + _boundaries(state, result.stretches)
        for label, samples in zip(labels, result.samples, strict=True):
            if len(samples):
                y, colour = rows.height(samples), class_colour(label)
                marks.append(Line(result.x, y, colour=colour, width=1.0, alpha=0.4))
        if result.samples.size:  # its entry in the key
            none = result.x[:0]
            marks.append(Line(none, none, colour="muted", width=1.0, label=tr("samples")))
        return marks + _curves(rows, labels, result)

    def description(self, state: RenderState) -> str:
        rows, split = class_rows(state.scene), state.snapshot.shown.split
        if rows is None or state.fit.data.classes < 2:
            return ""
        found = stretches(state.fit, state.viewport, state.slice)
        names = [rows.titles[split.labels[k]] for k in found.classes.tolist()]
        text = tr("From left to right it predicts {classes}", classes=listed(names, 12))
        places = [_place(state, x) for x in found.boundaries.tolist()]
        changes = tr("The prediction changes at {places}", places=", ".join(places))
        return f"{text}. {changes}" if places else text


def _place(state: RenderState, x: float) -> str:
    # With any fewer digits, points beside the boundary would seem to be on its other side.
    return value_on(state.scene.names.horizontal, x, 2 * state.viewport.horizontal.half)


def _curves(rows: ClassRows, labels: tuple[int, ...], result: ClassCurves) -> list[Mark]:
    return [
        Line(
            result.x,
            rows.height(p),
            colour=class_colour(label),
            width=3.0,
            label=shortened(rows.titles[label], MAX_NAME),
            label_style=MAIN_LABEL,
        )
        for label, p in zip(labels, result.probabilities, strict=True)
    ]


def _tints(labels: tuple[int, ...], found: Stretches) -> list[Mark]:
    """Each class's row is tinted where that class is predicted."""
    marks: list[Mark] = []
    for k, label in enumerate(labels):
        starts, ends = found.starts[found.classes == k], found.ends[found.classes == k]
        marks.append(_row_bars(label, starts, ends, tint_colour(class_colour(label))))
    marks[0].label, marks[0].label_style = tr("where a row's class is predicted"), LabelStyle()
    return marks


def _boundaries(state: RenderState, found: Stretches) -> list[Mark]:
    places = found.boundaries.tolist()
    y = np.array([state.viewport.bottom, state.viewport.top])
    marks: list[Mark] = [
        Line(np.array([x, x]), y, width=1.25, alpha=0.7, label_style=PLAIN_LABEL) for x in places
    ]
    for mark, x in zip(marks[: 1 if len(places) > MAX_NAMED else None], places, strict=False):
        mark.label = tr("boundary at {place}", place=_place(state, x))
        mark.detail = tr(BY_HAND) if state.snapshot.shown.is_by_hand else ""
    return marks
