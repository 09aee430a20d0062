"""The tools that add, move, erase and select points."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from glmviz.analysis.learning import plane_of
from glmviz.document.document import NO_ROWS, Gesture
from glmviz.document.tools.tool import Stroke, Tool
from glmviz.document.tools.values import EDIT_NAMES, ValueTool, add_points
from glmviz.fitting import Rect
from glmviz.plots.marks import Dots, Line, Mark, Region
from glmviz.scene import choices, edits
from glmviz.text import tr, tr_noop


class PointTool(ValueTool):
    name, icon, key = tr_noop("Point"), "cursor", "P"
    help = tr_noop("Click to add a point, drag to move one, right-click to remove one")
    moves_points = True

    def is_on_handle(self, at: QPointF) -> bool:
        return self._is_on_theta(at) or self.bar_end_at(at) is not None or super().is_on_handle(at)

    def _is_on_theta(self, at: QPointF) -> bool:
        state = self.context.state
        if state is None or not (plane := plane_of(state.snapshot)):
            return False
        tip = self.transform.to_pixel(*plane.tip(state.fit.weights))
        return QLineF(tip, at).length() <= self.hit_radius

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        state = self.context.state
        if self._is_on_theta(at) and state and (plane := plane_of(state.snapshot)):
            gesture.name = tr("Move θ")
            while True:
                at = yield
                theta = plane.with_tip(state.fit.weights, *self.transform.to_data(at))
                gesture.update(choices.start_from(self.document.scene, theta))
        if (row := self.bar_end_at(at)) is not None:
            yield from self.drag_bar_end(gesture, row, at)
        row, scene = self.row_at(at), self.document.scene
        changes_value = self.has_values and keys & Qt.KeyboardModifier.ShiftModifier
        if row is None:
            gesture.name, row = tr("Add point"), len(self.document.scene.points)
            x, y = self.transform.to_data(at)
            gesture.update(add_points(self, x, y))
        elif changes_value:
            gesture.name = tr(EDIT_NAMES[None if scene.is_heat_map else scene.role])
        else:
            gesture.name = tr("Move point")
        if changes_value:
            yield from self.drag_value(gesture, row, at)
        if row not in self.document.selection:
            self.document.select(NO_ROWS)
        rows = self.document.selection if len(self.document.selection) else np.array([row])
        yield from self._move_points(gesture, rows, at)


class PointerTool(PointTool):
    name, icon, key = tr_noop("Pointer"), "hand-pointing", "H"
    help = tr_noop("Point things out: a click adds nothing, and a point can still be dragged")
    cursor, has_halo, edits_points = Qt.CursorShape.ArrowCursor, True, False

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        if self.is_on_handle(at):
            yield from super().stroke(gesture, at, keys)
        while True:
            yield


class CircularTool(Tool):
    def marks(self, at: QPointF) -> list[Mark]:
        return [Dots(*self.transform.to_data(at), self.options.radius, ring=1.5, colour="muted")]

    @property
    def radius(self) -> float:
        return self.options.radius * self.context.theme.scale


class BrushTool(CircularTool):
    name, icon, key = tr_noop("Brush"), "paint-brush", "B"
    help = tr_noop("Drag to spray points; [ and ] change its size")
    SPACING = 7  # pixels of travel for each new point

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        gesture.name, last, count = tr("Brush"), at, 3
        random = np.random.default_rng([self.document.scene.seed, len(self.document.scene.points)])
        while True:
            if count:
                transform = self.transform
                start, end = np.array([transform.to_data(last), transform.to_data(at)])
                along = start + np.linspace(1, 0, count, endpoint=False)[::-1, None] * (end - start)
                scatter = random.normal(0, self.radius / 2, (count, 2))
                positions = along + scatter / (transform.x_scale, transform.y_scale)
                # Points out of view would still affect the fit.
                positions = positions[transform.viewport.holds(*positions.T)]
                if len(positions):
                    gesture.update(add_points(self, *positions.T))
                last = at
            at = yield
            count = min(int(QLineF(last, at).length() / self.SPACING), 300)


class EraserTool(CircularTool):
    name, icon, key = tr_noop("Erase"), "eraser", "E"
    help = tr_noop("Drag to rub out points or drawings; [ and ] change its size")

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        """It erases only the kind that it meets first, so a ring can go and leave its point."""
        gesture.name, last = tr("Erase"), at
        takes_points = takes_drawings = True
        while True:
            scene, transform = self.document.scene, self.transform
            x, y = self.positions
            rows = transform.pointer(last).rows_near(x, y, self.radius, transform.pointer(at))
            rows = rows[transform.viewport.holds(x[rows], y[rows])]  # a stroke may leave the canvas
            if takes_drawings and (drawings := self.annotations_near(last, self.radius, at)):
                takes_points = False
                gesture.update(edits.remove_annotations(scene, drawings))
            elif takes_points and len(rows):
                takes_drawings = False
                gesture.update(edits.remove(scene, rows))
            last, at = at, (yield)


class SelectTool(Tool):
    name, icon, key = tr_noop("Select"), "selection", "S"
    help = tr_noop(
        "Drag a box round points, then drag them, press Delete, or pick a class. Shift adds"
    )
    moves_points = True

    _box: Rect | None = None

    def marks(self, at: QPointF) -> list[Mark]:
        if (box := self._box) is None:
            return []
        x = np.array([box.left, box.right, box.right, box.left, box.left])
        y = np.array([box.bottom, box.bottom, box.top, box.top, box.bottom])
        inside = Region([np.column_stack([x, y])], colour="accent", alpha=0.1)
        return [inside, Line(x, y, colour="accent", width=1.0)]

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        document, row = self.document, self.row_at(at)
        kept = document.selection if keys & Qt.KeyboardModifier.ShiftModifier else NO_ROWS
        if row is not None:
            gesture.name = tr("Move points")
            if row not in document.selection:
                document.select(np.union1d(kept, [row]))
            yield from self._move_points(gesture, document.selection, at)
        document.select(kept)
        corner = self.transform.to_data(at)
        try:
            while True:
                opposite = yield
                x, y = map(sorted, zip(corner, self.transform.to_data(opposite), strict=True))
                self._box = Rect(*x, *y)
                chosen = self._box.holds(*self.positions)
                chosen[kept] = True
                document.select(chosen.nonzero()[0])
        finally:
            self._box = None
