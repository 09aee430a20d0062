"""What the left button does. A tool's `stroke` is one gesture, which is sent each new place."""

from collections.abc import Generator
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from glmviz.analysis.data_space.arrows import plane_of
from glmviz.document.document import NO_ROWS, Gesture
from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Dots, Line, Mark, Region
from glmviz.scene import choices, edits
from glmviz.ui.painting.transform import Transform

if TYPE_CHECKING:
    from glmviz.ui.canvas.canvas import Canvas

Stroke = Generator[None, QPointF, None]
GRIP = 11  # pixels within which the mouse is on a point


def rows_near(
    transform: Transform, x: Array, y: Array, start: QPointF, end: QPointF, reach: float
) -> Array:
    """The points within `reach` pixels of the line from `start` to `end`, the nearest first."""
    left, right = sorted((start.x(), end.x()))
    low, high = (
        transform.place(QPointF(left - reach, 0))[0],
        transform.place(QPointF(right + reach, 0))[0],
    )
    rows = ((x >= low) & (x <= high)).nonzero()[0][::-1]  # of equals, the one on top
    offsets = (transform.x(x[rows]) - start.x()) + 1j * (transform.y(y[rows]) - start.y())
    if along := complex(end.x() - start.x(), end.y() - start.y()):
        offsets -= along * (offsets / along).real.clip(0, 1)
    distances = np.abs(offsets)
    near = distances <= reach
    return rows[near][distances[near].argsort(kind="stable")]


class Tool:
    name: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    help: ClassVar[str]

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas, self.document = canvas, canvas.document

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        """It names the gesture for the undo menu, and runs until the button is let go."""
        raise NotImplementedError

    def marks(self, at: QPointF) -> list[Mark]:
        """What follows the mouse."""
        return []

    def is_on_handle(self, at: QPointF) -> bool:
        return False

    def _carry(self, gesture: Gesture, rows: Array, start: QPointF) -> Stroke:
        points, grip = self.document.scene.points[rows], self.canvas.data_transform.place(start)
        while True:
            at = yield
            (x, y), scene = self.canvas.data_transform.place(at), self.document.scene
            if (x, y) == grip:  # a click must not snap a point that it does not move
                gesture.update(edits.move(scene, rows, points.x, points.y))
                continue
            moved = edits.snapped(scene.model, points.y + (y - grip[1]))
            gesture.update(edits.move(scene, rows, points.x + (x - grip[0]), moved))


class PointTool(Tool):
    name, icon, key = "Point", "cursor-default-click-outline", "P"
    help = "Click to add a point, drag to move one, right-click to remove one"

    def is_on_handle(self, at: QPointF) -> bool:
        return self._is_on_theta(at) or self.canvas.row_at(at) is not None

    def _is_on_theta(self, at: QPointF) -> bool:
        state = self.canvas.controller.state
        if state is None or not (plane := plane_of(state.snapshot)):
            return False
        return (
            QLineF(self.canvas.data_transform.point(*plane.tip(state.fit.weights)), at).length()
            <= GRIP
        )

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        canvas, state = self.canvas, self.canvas.controller.state
        if self._is_on_theta(at) and state and (plane := plane_of(state.snapshot)):
            gesture.name = "Move θ"
            while True:
                theta = plane.with_tip(state.fit.weights, *canvas.data_transform.place((yield)))
                gesture.update(choices.start_from(self.document.scene, theta))
        row = canvas.row_at(at)
        if row is None:
            gesture.name, row = "Add point", len(self.document.scene.points)
            gesture.update(canvas.with_points_at(*canvas.data_transform.place(at)))
        else:
            gesture.name = "Move point"
        if row not in self.document.selection:
            self.document.select(NO_ROWS)
        rows = self.document.selection if len(self.document.selection) else np.array([row])
        yield from self._carry(gesture, rows, at)


class RoundTool(Tool):
    def marks(self, at: QPointF) -> list[Mark]:
        return [
            Dots(*self.canvas.data_transform.place(at), self.canvas.reach, ring=1.5, colour="muted")
        ]

    @property
    def radius(self) -> float:
        return self.canvas.reach * self.canvas.plot_area.theme.scale


class BrushTool(RoundTool):
    name, icon, key = "Brush", "spray", "B"
    help = "Drag to spray points; [ and ] change its size"
    SPACING = 7  # pixels of travel for each new point

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        gesture.name, last, count = "Brush", at, 3
        random = np.random.default_rng([self.document.scene.seed, len(self.document.scene.points)])
        while True:
            if count:
                transform, (start, end) = (
                    self.canvas.data_transform,
                    np.array([*map(self.canvas.data_transform.place, (last, at))]),
                )
                along = start + np.linspace(1, 0, count, endpoint=False)[::-1, None] * (end - start)
                scatter = random.normal(0, self.radius / 2, (count, 2)) / (
                    transform.per_x,
                    transform.per_y,
                )
                places = along + scatter
                places = places[
                    transform.view.holds(*places.T)
                ]  # unseen points would still pull the fit
                if len(places):
                    gesture.update(self.canvas.with_points_at(*places.T))
                last = at
            at = yield
            count = min(int(QLineF(last, at).length() / self.SPACING), 300)


class EraserTool(RoundTool):
    name, icon, key = "Erase", "eraser", "E"
    help = "Drag to rub points out; [ and ] change its size"

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        gesture.name, last = "Erase", at
        while True:
            scene, transform = self.document.scene, self.canvas.data_transform
            x, y = scene.points.x, scene.points.y
            rows = rows_near(transform, x, y, last, at, self.radius)
            rows = rows[transform.view.holds(x[rows], y[rows])]  # a stroke may stray off the canvas
            if len(rows):
                gesture.update(edits.remove(scene, rows))
            last, at = at, (yield)


class SelectTool(Tool):
    name, icon, key = "Select", "selection-drag", "S"
    help = "Drag a box round points, then drag them, press Delete, or pick a class. Shift adds"

    _box: Frame | None = None

    def is_on_handle(self, at: QPointF) -> bool:
        return self.canvas.row_at(at) is not None

    def marks(self, at: QPointF) -> list[Mark]:
        if (box := self._box) is None:
            return []
        x = np.array([box.left, box.right, box.right, box.left, box.left])
        y = np.array([box.bottom, box.bottom, box.top, box.top, box.bottom])
        inside = Region([np.column_stack([x, y])], colour="accent", alpha=0.1)
        return [inside, Line(x, y, colour="accent", width=1.0)]

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        document, row = self.document, self.canvas.row_at(at)
        kept = document.selection if keys & Qt.KeyboardModifier.ShiftModifier else NO_ROWS
        if row is not None:
            gesture.name = "Move points"
            if row not in document.selection:
                document.select(np.union1d(kept, [row]))
            yield from self._carry(gesture, document.selection, at)
        document.select(kept)
        corner, points = self.canvas.data_transform.place(at), document.scene.points
        try:
            while True:
                x, y = (
                    sorted(pair)
                    for pair in zip(corner, self.canvas.data_transform.place((yield)), strict=True)
                )
                self._box = Frame(*x, *y)
                chosen = self._box.holds(points.x, points.y)
                chosen[kept] = True
                document.select(chosen.nonzero()[0])
        finally:
            self._box = None


TOOLS: list[type[Tool]] = [PointTool, BrushTool, EraserTool, SelectTool]
