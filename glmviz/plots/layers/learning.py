"""What a learning step did: the point that it visited, and θ's move."""

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.data_space.regions import boundary_of
from glmviz.analysis.learning import Plane, Update, last_update, plane_of
from glmviz.analysis.notation.units import symbols_of
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.marks import Annotation, Arrow, Dots, Line, Mark
from glmviz.text import number

SHARES = (0.0, 0.25, 0.5, 0.75)  # of the step, at which a straight boundary is drawn as it turns


def _move(snapshot: Snapshot, viewport: Rect) -> tuple[Update | None, list[Array]]:
    """The last update, and the perceptron's boundary before it and part of the way through it."""
    step, trace = last_update(snapshot), snapshot.trace
    if trace is None or step is None or snapshot.model.has_likelihood:
        return step, []
    if trace.has_stopped and snapshot.step == trace.length:
        return None, []  # the perceptron has converged, and is visiting nothing
    shares = (SHARES if plane_of(snapshot) else SHARES[:1]) if step.changed else ()
    between = [step.before + share * (step.after - step.before) for share in shares]
    return step, [boundary_of(snapshot.fit, theta, viewport) for theta in between]


class LearningLayer(Layer):
    is_over_points = True

    def applies(self, state: RenderState) -> bool:
        trace = state.snapshot.trace
        return trace is not None and trace.point_visited(1) is not None

    def request(self, state: RenderState) -> Job:
        return Job(_move, state.snapshot, state.viewport)

    def draw(self, state: RenderState, move: tuple[Update | None, list[Array]]) -> list[Mark]:
        step, lines = move
        marks: list[Mark] = [Line(*line.T, width=1.0, alpha=0.3) for line in lines[1:]]
        if lines:
            marks.insert(0, Line(*lines[0].T, colour="muted", dash="dash", label="old boundary"))
        if step and step.row is not None:
            points = state.scene.points[state.snapshot.shown.split.rows]
            at = points.x[step.row], points.y[step.row]
            marks.append(Dots(*at, 18, ring=3.5, colour="step", label="visited"))
        if plane := plane_of(state.snapshot):
            marks += _arrows(state, plane, step if lines else None)
        return marks


def _arrows(state: RenderState, plane: Plane, step: Update | None) -> list[Mark]:
    theta, points, symbols = state.fit.weights, state.scene.points, symbols_of(state.fit.problem)
    name, x = symbols.weight("θ"), "u" if symbols.definitions else "x"
    tip, marks, text = plane.tip(theta), list[Mark](), f"{name}₀ = {number(theta[0])}"
    if step:
        old = plane.tip(step.before)
        marks.append(Arrow(plane.origin, old, colour="muted", width=2.5, label=f"old {name}"))
        marks.append(Arrow(old, tip, colour="step", width=3.0, label=f"rate·(y − h)·{x}"))
        if step.before[0] != theta[0]:
            text = f"{name}₀: {number(step.before[0])} → {number(theta[0])}"
    hint = " (drag its tip)"
    marks.append(Arrow(plane.origin, tip, colour="curve", width=4.0, label=name + hint, hint=hint))
    marks.append(Dots(*tip, 9, colour="curve", alpha=0.3))  # a ring would mean "misclassified"
    behind = float(np.arctan2(-theta[2], -theta[1]))  # the tail's side, where no arrow is
    return [*marks, Annotation(plane.origin, text, behind, (points.x, points.y))]
