"""The weights as horizontal bars, a row for each named term."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from glmviz.analysis.weight_space.coefficients import Coefficients
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Row
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Bars, Dots, Mark, Rule, Segments, Text
from glmviz.plots.theme import SMALL, class_colour
from glmviz.plots.ticks import ticks
from glmviz.plots.views.coefficients.bars import can_drag, set_weight, span_of
from glmviz.plots.views.coefficients.wording import has_zeros, shows_data_units
from glmviz.plots.views.view import LETTER_WIDTH, caption
from glmviz.scene import Scene
from glmviz.text import number, shortened, text_length, tr

# In pixels.
MIN_ROW, MAX_ROW, AXES_HEIGHT, CAPTION_HEIGHT = 14.5, 34, 30, 22
MIN_COLUMN, MIN_BARS, VALUE_WIDTH, INTERVAL_WIDTH = 240, 56, 58, 130


class _Column(NamedTuple):
    row: int  # the class whose weights it shows
    terms: Array
    has_names: bool


def _columns(result: Coefficients, width: float, height: float) -> tuple[list[_Column], int]:
    """A column a class, or as many as one set of weights needs; and how many terms they show."""
    classes, size = result.best.shape
    height -= AXES_HEIGHT + MIN_ROW * (classes > 1)
    most = 1 if classes > 1 else max(int(width // MIN_COLUMN), 1)
    terms, lines = np.arange(size), max(int(height // MIN_ROW), 1)
    if size > most * lines:
        lines = max(int((height - CAPTION_HEIGHT) // MIN_ROW), 1)
        terms = np.sort(np.argsort(-np.abs(result.best).max(axis=0), kind="stable")[: most * lines])
    if classes > 1:
        return [_Column(row, terms, row == 0) for row in range(classes)], len(terms)
    parts = np.array_split(terms, math.ceil(len(terms) / lines))
    return [_Column(0, part, True) for part in parts], len(terms)


def _names(state: RenderState) -> list[str]:
    """Of the terms that the numbers multiply."""
    return state.term_names if shows_data_units(state) else state.frame_term_names


def _first_bar(state: RenderState) -> int:
    """The first term with a bar. In frame units the intercept could contradict its number."""
    return int(shows_data_units(state))


def arrange(state: RenderState, result: Coefficients, width: float, height: float) -> list[Block]:
    columns, shown = _columns(result, width, height)
    size, lines = result.best.shape[1], len(columns[0].terms)
    longest = LETTER_WIDTH * max(map(text_length, _names(state))) + 10
    named = sum(column.has_names for column in columns)
    names_width = min(longest, 0.45 * width / named)
    own_width = (width - named * names_width) / len(columns) - 12
    # Few rows keep together at the top of a tall view.
    lines = max(lines, int((height - AXES_HEIGHT) // MAX_ROW))
    charts = [
        _chart(state, result, column, lines, names_width * column.has_names, max(own_width, 20))
        for column in columns
    ]
    note = tr(
        "The {shown} largest of {size:,} terms. A larger view shows more.", shown=shown, size=size
    )
    return [Row(charts), *[caption(note)] * (shown < size)]


def _set_weight(
    state: RenderState, column: _Column, span: tuple[float, float], scene: Scene, x: float, y: float
) -> Scene:
    term = int(column.terms[min(max(round(-y), 0), len(column.terms) - 1)])
    if term < _first_bar(state):
        return scene
    return set_weight(state, scene, column.row, term, float(np.interp(x, (0, 1), span)), span)


def _chart(
    state: RenderState,
    result: Coefficients,
    column: _Column,
    lines: int,
    names_width: float,
    width: float,
) -> Chart:
    """The names, the bars, and the numbers, as far as `width` has room for them.

    The bars' range is always 0 to 1 on its axis, so that the text stays put if a drag widens it.
    """
    levels, has_bar = -np.arange(len(column.terms), dtype=float), column.terms >= _first_bar(state)
    listed, own, y = (
        (column.row, column.terms),
        (column.row, column.terms[has_bar]),
        levels[has_bar],
    )
    low, high = span = span_of(result, is_upright=False, first=_first_bar(state))

    def place(values: Any) -> Any:
        return np.interp(values, span, (0, 1))

    x, zero = place(result.weights[own]), place(0.0)
    has_values = width >= MIN_BARS + VALUE_WIDTH
    has_intervals = result.intervals is not None and width >= 4 * MIN_BARS + INTERVAL_WIDTH
    numbers_width = VALUE_WIDTH * has_values + INTERVAL_WIDTH * has_intervals
    pixel = 1 / (width - numbers_width)
    left, right = -names_width * pixel, 1 + numbers_width * pixel

    split, is_multiclass = state.snapshot.shown.split, len(result.weights) > 1
    colour = class_colour(split.labels[column.row]) if is_multiclass else "curve"
    marks: list[Mark] = [Rule(x=zero, colour="outline", width=1.0)]
    if not state.snapshot.shown.is_optimum and can_drag(state):
        marks.append(_bars(zero, place(result.best[own]), y, 0.85, "muted", 0.28))
    marks.append(_bars(zero, x, y, 0.55, colour, 0.75))
    if result.intervals:
        lower, upper = (place(end[own]) for end in result.intervals)
        marks.append(Segments(lower, y, upper, y, width=1.0, alpha=0.7))
    is_zero = (result.weights[own] == 0) & has_zeros(state.model)
    marks += [
        Dots(x[~is_zero], y[~is_zero], 3.0),
        Dots(x[is_zero], y[is_zero], 3.0, 1.3),
    ]

    def texts(end: float, words: list[str], colour: str = "muted") -> list[Mark]:
        pairs = zip(levels.tolist(), words, strict=True)
        return [Text(end, at, word, (1, 0.5), SMALL, colour=colour) for at, word in pairs]

    if names_width:
        names, letters = _names(state), max(int((names_width - 10) / LETTER_WIDTH + 0.01), 3)
        marks += texts(
            -4 * pixel, [shortened(names[j], letters) for j in column.terms], "foreground"
        )
    values, ends = result.weights, result.intervals
    if shows_data_units(state):
        values, ends = result.data_weights, result.data_intervals
    if has_values:
        at = 1 + (VALUE_WIDTH - 4) * pixel
        marks += texts(at, list(map(number, values[listed].tolist())), "foreground")
    if has_intervals and ends:
        pairs = zip(ends[0][listed].tolist(), ends[1][listed].tolist(), strict=True)
        marks += texts(
            right,
            [tr("{low} to {high}", low=number(low), high=number(high)) for low, high in pairs],
        )

    if is_multiclass:
        name = shortened(split.classes[column.row], max(int(width / 8), 2))
        marks.append(
            Text(0.5, 1.0, name, size=SMALL, bold=True, has_background=True, colour=colour)
        )

    edit = partial(_set_weight, state, column, span)
    drag = Drag(tr("Set weight"), edit, handles=np.column_stack([x, y]), is_horizontal=True)
    scale = ticks(low, high, max(int((width - numbers_width) // 60), 3), "number")
    return Chart(
        marks,
        ChartAxis("", (left, right), tuple((place(at), text) for at, text in scale)),
        ChartAxis("", (0.45 - lines, 0.55 + is_multiclass), ()),
        drag=drag if can_drag(state) else None,
        stretch=names_width + width,
    )


def _bars(zero: float, x: Array, y: Array, height: float, colour: str, alpha: float) -> Bars:
    top, bottom = y + height / 2, y - height / 2
    return Bars((zero + x) / 2, top, np.abs(x - zero), bottom, colour=colour, alpha=alpha)
