"""The chart of the weights, and what a drag on it does."""

import math
from functools import partial

import numpy as np

from glmviz.analysis.probing.family import Span
from glmviz.analysis.weight_space.coefficients import Coefficients
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.bases import basis_colour, shows_bases
from glmviz.plots.marks import Bars, Dots, Mark, Rule, Segments, Text
from glmviz.plots.theme import SMALL, class_colour
from glmviz.plots.ticks import Ticks, round_step
from glmviz.plots.views.coefficients.wording import has_zeros
from glmviz.scene import Scene, choices, hand_weights
from glmviz.scene.points import LARGEST
from glmviz.text import maths, number, shortened, tr

AXIS_WIDTH, MAX_BAR_WIDTH = 45, 34  # pixels
# The pixels that each bar needs for a handle, for its name, and for its value beside that.
HANDLE_ROOM, NAME_ROOM, VALUE_ROOM = 12, 21, 96
HEADROOM = 0.25  # of the largest weight, on both sides, so that every bar can be dragged both ways
MAX_INTERVAL = 4  # times the largest weight; a longer one runs off the chart, not to dwarf the bars
SNAP = 0.007  # of the bars' range: a bar dragged this near to 0 is 0


def can_drag(state: RenderState) -> bool:
    """Sequential learning starts from the prior, so it has no weights to set."""
    return state.snapshot.shown.visited is None


def _positions(shape: tuple[int, ...]) -> Array:
    """Each bar's x, with a gap between the classes."""
    rows, size = shape
    return np.arange(size) + (size + math.ceil(size / 8)) * np.arange(rows)[:, None]


def _rounded(values: list[Array]) -> tuple[float, float]:
    """A range round the values, with round ends so that moving a point seldom changes it."""
    flat = np.nan_to_num(np.concatenate(values, axis=None)).clip(-LARGEST, LARGEST)
    step = round_step(float(np.ptp(flat)) / 20)
    return (math.ceil(flat.min() / step) - 1) * step, (math.floor(flat.max() / step) + 1) * step


def span_of(result: Coefficients, is_upright: bool = True, first: int = 0) -> tuple[float, float]:
    """The range of the bars from term `first` on.

    Only a bar near its edge widens it, so that a drag leaves it alone.
    """
    best, weights = result.best[:, first:], result.weights[:, first:]
    largest = float(np.abs(best).max())
    largest = largest if largest > 1e-9 else 1.0
    room, limit = HEADROOM * largest, MAX_INTERVAL * largest
    ends = [np.clip(end[:, first:], -limit, limit) for end in result.intervals or ()]
    values = [np.array([-room, room]), best - room, best + room, *ends]
    if len(result.weights) > 1 and is_upright:  # the classes' names stand above the bars
        values.append(1.2 * max(each.max() for each in values))
    low, high = _rounded(values)
    margin = 0.03 * (high - low)
    is_near_edge = (weights < low + margin) | (weights > high - margin)
    return _rounded([*values, 1.5 * weights]) if is_near_edge.any() else (low, high)


def _ticks(state: RenderState, x: Array, room: float) -> Ticks:
    """The bars' names: only some, if there is little room."""
    size, letter = x.shape[1], state.symbols.letters.weight
    needed = NAME_ROOM + 6 * (size > 10)
    stride = math.ceil(round_step(needed / room)) if room < needed else 1
    ticks = []
    for row, j in np.ndindex(x.shape):
        if j % stride == 0 and (j == 0 or len(x) == 1 or j + stride / 2 <= size):
            ticks.append((float(x[row, j]), maths(f"{letter}_{{{j}}}")))
    return tuple(ticks)


def _colours(state: RenderState, shape: tuple[int, ...]) -> Array:
    if shape[0] > 1:
        return np.repeat(
            [[class_colour(k)] for k in state.snapshot.shown.split.labels], shape[1], 1
        )
    is_coloured = shows_bases(state)
    return np.array([[basis_colour(j) if is_coloured else "curve" for j in range(shape[1])]])


def _class_names(state: RenderState, x: Array, top: float, room: float) -> list[Mark]:
    split, letters = state.snapshot.shown.split, int(room * x.shape[1] / 8)
    # An ellipsis is wider than a letter, so the narrowest have only an initial.
    names = [shortened(name, letters) if letters > 2 else name[:1] for name in split.classes]
    return [
        Text(row.mean(), top, name, (0.5, 0), SMALL, True, colour=class_colour(k))
        for row, name, k in zip(x, names, split.labels, strict=True)
    ]


def _set_nearest(state: RenderState, span: Span, scene: Scene, x: float, y: float) -> Scene:
    shape = np.atleast_2d(state.fit.coefficients).shape
    row, j = np.unravel_index(np.abs(_positions(shape) - x).argmin(), shape)
    return set_weight(state, scene, int(row), int(j), y, span)


def set_weight(
    state: RenderState, scene: Scene, row: int, j: int, value: float, span: Span
) -> Scene:
    """The scene with one class's weight j at `value`, on a chart whose range is `span`."""
    fit, weights = state.fit, np.atleast_2d(state.fit.weights).copy()
    is_held = j == 0 and not fit.model.has_likelihood and fit.model.through_origin
    if is_held or scene.model != state.scene.model:  # the bars may await a slow fit
        return scene
    weights[row, j] = 0.0 if abs(value) < SNAP * (span[1] - span[0]) else value
    if state.snapshot.trace:
        return choices.start_from(scene, weights)
    in_data_units = fit.problem.scale.weights_to_data(weights)
    return hand_weights.set_weight(scene, in_data_units.ravel(), row * weights.shape[1] + j)


def bar_chart(state: RenderState, result: Coefficients, width: float) -> Chart:
    weights, (low, high) = result.weights, span_of(result)
    x = _positions(weights.shape)
    left, right = -0.6, float(x.max()) + 0.6
    room = max(width - AXIS_WIDTH, 1) / (right - left)  # pixels for each bar
    bar_width = min(0.55, MAX_BAR_WIDTH / room) if room >= HANDLE_ROOM else max(0.8, 1 / room)

    marks: list[Mark] = [Rule(y=0, colour="outline", width=1.0)]
    if not state.snapshot.shown.is_optimum and can_drag(state):
        ghost_width = min(bar_width + 12 / room, 0.92)
        marks.append(Bars(x.ravel(), result.best.ravel(), ghost_width, colour="muted", alpha=0.28))
    colours = _colours(state, weights.shape)
    for colour in dict.fromkeys(colours.ravel().tolist()):
        own = colours == colour
        marks.append(Bars(x[own], weights[own], bar_width, colour=colour, alpha=0.75))
    if result.intervals:
        lower, upper = map(np.ravel, result.intervals)
        alpha = 0.55 if room >= HANDLE_ROOM else 0.2
        marks.append(Segments(x.ravel(), lower, x.ravel(), upper, width=1.0, alpha=alpha))
    is_zero = (weights == 0) & has_zeros(state.model)
    radius = min(room / 6, 3.6)
    if room >= HANDLE_ROOM:
        marks.append(Dots(x.ravel(), weights.ravel(), radius + 1.4, colour="background"))
        marks.append(Dots(x[~is_zero], weights[~is_zero], radius))
    marks.append(Dots(x[is_zero], weights[is_zero], max(radius, 1.2), min(radius / 2, 1.4)))
    if room >= VALUE_ROOM:
        for at, weight in zip(
            x.ravel() + bar_width / 2 + 9 / room, weights.ravel().tolist(), strict=True
        ):
            anchor = 0, float(weight >= 0)  # clear of the zero line
            marks.append(Text(at, weight, number(weight), anchor, SMALL, colour="muted"))
    if len(weights) > 1:
        marks += _class_names(state, x, high, room)

    handles = np.column_stack([x.ravel(), weights.ravel()])
    drag = Drag(tr("Set weight"), partial(_set_nearest, state, (low, high)), True, handles)
    return Chart(
        marks,
        ChartAxis("", (left, right), _ticks(state, x, room), "category"),
        ChartAxis("", (low, high)),
        drag=drag if can_drag(state) else None,
    )
