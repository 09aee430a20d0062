"""What a learning step did: the point that it visited, and the move of the weights."""

from typing import Any

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.data_space.regions import boundary_of
from glmviz.analysis.learning import Plane, Update, last_update, plane_of
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.marks import PLAIN_LABEL, Arrow, Dots, LabelStyle, Line, Mark, Marker
from glmviz.plots.theme import class_colour
from glmviz.scene import Slice
from glmviz.text import maths, number, tr

Place = tuple[float, float]
VECTOR_LABEL = LabelStyle(19, is_minor=False)
RIGHT_ANGLE = 0.09  # the side of its sign, over half the viewport's shorter side


def _move(snapshot: Snapshot, viewport: Rect, slice_: Slice) -> tuple[Update | None, Array | None]:
    """The last update, and the perceptron's boundary before it, if it moved."""
    step, trace = last_update(snapshot), snapshot.trace
    if trace is None or step is None or snapshot.model.has_likelihood:
        return step, None
    if trace.has_stopped and snapshot.step == trace.length:
        return None, None  # the perceptron has converged, and is visiting nothing
    has_moved = step.changed and snapshot.model.has_two_inputs
    return step, boundary_of(snapshot.fit, step.before, viewport, slice_) if has_moved else None


class LearningLayer(Layer):
    is_over_points = True

    def applies(self, state: RenderState) -> bool:
        trace = state.snapshot.trace
        return trace is not None and trace.point_visited(1) is not None

    def request(self, state: RenderState) -> Job:
        return Job(_move, state.snapshot, state.viewport, state.slice)

    def draw(self, state: RenderState, move: tuple[Update | None, Array | None]) -> list[Mark]:
        (step, old), plane, marks = move, plane_of(state.snapshot), list[Mark]()
        if old is not None and len(old):
            marks.append(
                Line(*old.T, colour="muted", width=1.5, dash="dash", label=tr("old boundary"))
            )
        run, is_update = state.snapshot.trace, bool(step and step.changed)
        assert run is not None
        # Before the first step, x is the point that it is about to visit.
        row = (
            step.row
            if step
            else run.point_visited(1)
            if plane and not state.snapshot.step
            else None
        )
        if row is not None:
            points = state.scene.points
            row = int(np.arange(len(points))[state.snapshot.shown.split.rows][row])
            x, y = positions(state.scene, state.fit)
            at, colour = (float(x[row]), float(y[row])), class_colour(int(points.label[row]))
            if plane and step and is_update:
                marks += _step_arrows(state, plane, step, at, colour)
            elif step:
                name = "" if plane else tr("visited")
                marks.append(
                    Marker(*at, "brackets", colour="step", label=name, label_style=PLAIN_LABEL)
                )
            if plane:
                name = maths(state.symbols.letters.features)
                marks.append(_vector(plane.origin, at, colour, name, gap=9))
        if plane:
            marks += _right_angle(state, plane, step)
            marks += _weights_arrow(state, plane, step if is_update else None)
        return marks


def _vector(tail: Place, tip: Place, colour: str, label: str, **more: Any) -> Arrow:
    return Arrow(tail, tip, colour=colour, width=2.5, label=label, label_style=VECTOR_LABEL, **more)


def _step_arrows(
    state: RenderState, plane: Plane, step: Update, point: Place, colour: str
) -> list[Mark]:
    """The old weights, and from their tip the multiple of the visited point that was added."""
    letters = state.symbols.letters
    x, old, new = letters.features, plane.tip(step.before), plane.tip(step.after)
    u, change = plane.with_tip(step.after, *point)[1:], step.after - step.before
    multiple = number(change[1:] @ u / (u @ u) if u.any() else change[0])
    added = {"1": f"+{x}", "−1": f"−{x}"}.get(multiple, rf"{multiple}\,{x}")
    return [
        _vector(old, new, colour, maths(added), label_share=0.5),
        _vector(plane.origin, old, "muted", maths(letters.weights)),
    ]


def _right_angle(state: RenderState, plane: Plane, step: Update | None) -> list[Mark]:
    """Its sign between θ and the boundary, if that passes through θ's tail."""
    theta, view = state.fit.weights, state.viewport
    side = RIGHT_ANGLE * min(
        view.horizontal.half / plane[0].half, view.vertical.half / plane[1].half
    )
    if theta[0] or not (length := np.linalg.norm(theta)) > 2.5 * side:
        return []
    along = complex(*theta[1:]) / length
    turn = 1j if step and (complex(*step.before[1:]) / along).imag < 0 else -1j  # from the old θ
    corner = side * along * np.array([1, 1 + turn, turn])
    x, y = plane.horizontal.to_data(corner.real), plane.vertical.to_data(corner.imag)
    return [Line(x, y, colour="secondary", width=1.0)]


def _weights_arrow(state: RenderState, plane: Plane, step: Update | None) -> list[Mark]:
    """The weights as they are now. The intercept is written at the arrow's tail."""
    theta, letters = state.fit.weights, state.symbols.letters
    weights, weight = letters.weights, letters.weight
    tip, name = plane.tip(theta), maths(weights + "'" * bool(step))
    intercept = rf"{weight}_0 = {number(theta[0])}" if theta[0] else ""
    if step and step.before[0] != theta[0]:
        intercept = rf"{weight}_0{{:}}\ {{{number(step.before[0])}}} \to {number(theta[0])}"
    arrow = Arrow(plane.origin, tip, colour="step", width=4.0, label=name, label_style=VECTOR_LABEL)
    style = LabelStyle(14, colour="muted")
    tail = Dots(*plane.origin, 3.5, label=maths(intercept), label_style=style)
    handle = Marker(*tip, "handle", 15, colour="step", hint=tr("drag the tip"))
    if state.snapshot.step:
        return [arrow, tail]
    arrow.label_share = 0.6 if theta[1:].any() else 1.0  # clear of the handle
    return [handle, arrow, tail]
