"""What a learning step did: the point that it visited, and the move of the weights."""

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
from glmviz.text import maths, number

VECTOR_LABEL = LabelStyle(18, is_minor=False)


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
            marks.append(Line(*old.T, colour="muted", width=1.5, dash="dash", label="old boundary"))
        if step and step.row is not None:
            points = state.scene.points
            row = np.arange(len(points))[state.snapshot.shown.split.rows][step.row]
            x, y = positions(state.scene, state.fit)
            at = float(x[row]), float(y[row])
            if plane and step.changed:
                marks += _step_arrows(state, plane, step, at, int(points.label[row]))
            else:
                marks.append(
                    Marker(*at, "brackets", colour="step", label="visited", label_style=PLAIN_LABEL)
                )
        if plane:
            marks += _weights_arrow(state, plane, step if step and step.changed else None)
        return marks


def _step_arrows(
    state: RenderState, plane: Plane, step: Update, point: tuple[float, float], label: int
) -> list[Mark]:
    """The old weights, the visited point, and the multiple of that point that was added."""
    letters, colour = state.symbols.letters, class_colour(label)
    weights, x = letters.weights, letters.features
    old, new = plane.tip(step.before), plane.tip(step.after)
    u, change = plane.with_tip(step.after, *point)[1:], step.after - step.before
    multiple = number(change[1:] @ u / (u @ u) if u.any() else change[0])
    added = {"1": f"+{x}", "−1": f"−{x}"}.get(multiple, rf"{multiple}\,{x}")
    arrows = [
        Arrow(old, new, colour=colour, width=2.5, label_share=0.5, label=maths(added)),
        Arrow(plane.origin, point, colour=colour, width=2.0, gap=9, label=maths(x)),
        Arrow(plane.origin, old, colour="muted", width=2.5, label=maths(weights)),
    ]
    for arrow in arrows:
        arrow.label_style = VECTOR_LABEL
    return [*arrows]


def _weights_arrow(state: RenderState, plane: Plane, step: Update | None) -> list[Mark]:
    """The weights as they are now. The intercept is written at the arrow's tail."""
    theta, letters = state.fit.weights, state.symbols.letters
    weights, weight = letters.weights, letters.weight
    tip, name = plane.tip(theta), maths(weights + "'" * bool(step))
    intercept = rf"{weight}_0 = {number(theta[0])}" if theta[0] else ""
    if step and step.before[0] != theta[0]:
        intercept = rf"{weight}_0{{:}}\ {{{number(step.before[0])}}} \to {number(theta[0])}"
    arrow = Arrow(plane.origin, tip, colour="step", width=3.5, label=name, label_style=VECTOR_LABEL)
    style = LabelStyle(14, colour="muted")
    tail = Dots(*plane.origin, 3.5, label=maths(intercept), label_style=style)
    handle = Marker(*tip, "handle", 11, colour="step", hint="drag the tip")
    return [arrow, tail] if state.snapshot.step else [handle, arrow, tail]
