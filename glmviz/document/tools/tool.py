"""The base of the tools, which turn a drag into edits."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from glmviz.document import RenderContext
from glmviz.document.document import Gesture
from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.drawn_points import positions, shows_partial
from glmviz.plots.layers.annotations import smoothed
from glmviz.plots.marks import Mark
from glmviz.plots.pointer import HIT_RADIUS
from glmviz.scene import Scene, edits
from glmviz.scene.annotations import TextLabel
from glmviz.text import tr

DRAG_THRESHOLD = 4  # pixels that a click may wander before it is a drag
MAX_CORRECTIONS, MIN_SLOPE = 4, 0.05  # in dragging a partial residual
Stroke = Generator[None, QPointF, None]  # it is sent each new position, in pixels


@dataclass
class ToolOptions:
    """The settings that the tools share."""

    class_label: int = 0  # of new points
    is_test: bool = False  # whether new points are test points
    radius: float = 26.0  # of the brush and the eraser, in pixels
    hit_radius: float = HIT_RADIUS

    @contextmanager
    def for_finger(self) -> Iterator[None]:
        """Within it, a point or a drawing is hit from twice as far, since a finger hides it."""
        self.hit_radius = 2 * HIT_RADIUS
        try:
            yield
        finally:
            self.hit_radius = HIT_RADIUS

    def add_points(self, scene: Scene, x: Any, y: Any) -> Scene:
        return edits.add(scene, x, y, self.class_label, self.is_test)


class Labels(Protocol):
    """What the tools need of text labels, which takes fonts and a widget."""

    def rect(self, label: TextLabel) -> QRectF:
        """The pixels that it covers."""

    def edit(self, number: int, label: TextLabel) -> None:
        """Let the user type the text of the scene's annotation `number`, which may be new."""


class Tool:
    name: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    help: ClassVar[str]
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor
    edits_points: ClassVar[bool] = True  # as its job; the toolbar groups the other tools
    moves_points: ClassVar[bool] = False
    has_halo: ClassVar[bool] = False  # round the pointer, even when not presenting

    def __init__(self, context: RenderContext, options: ToolOptions, labels: Labels) -> None:
        self.context, self.document, self.options = context, context.document, options
        self.labels = labels

    @property
    def transform(self) -> Transform:
        return self.context.transform

    @property
    def positions(self) -> tuple[Array, Array]:
        """Where each point is drawn, which is not always at its coordinates."""
        state = self.context.canvas_state
        return positions(self.document.scene, state.fit if state else None)

    @property
    def hit_radius(self) -> float:
        return self.options.hit_radius * self.context.theme.scale

    def row_at(self, at: QPointF) -> int | None:
        """The point under this pixel, if there is one."""
        rows = self.transform.pointer(at).rows_near(*self.positions, self.hit_radius)
        return int(rows[0]) if len(rows) else None

    def annotations_near(self, at: QPointF, radius: float, end: QPointF | None = None) -> list[int]:
        """The drawings within `radius` pixels of `at`, or of the line to `end`; topmost first."""
        line, near = QLineF(at, end or at), []
        count = min(int(line.length() / radius), 300) + 2
        places = [line.pointAt(t) for t in np.linspace(0, 1, count).tolist()]
        pointers = list(map(self.transform.pointer, places))
        for number, each in enumerate(self.document.scene.annotations):
            if isinstance(each, TextLabel):
                rect = self.labels.rect(each).adjusted(-radius, -radius, radius, radius)
                is_near = any(map(rect.contains, places))
            else:
                path = smoothed(np.array(each.path))
                is_near = any(pointer.distance_to_line(*path.T) <= radius for pointer in pointers)
            near += [number] * is_near
        return near[::-1]

    def remove_at(self, at: QPointF) -> None:
        """Remove the point under this pixel, or else the drawing."""
        if (row := self.row_at(at)) is None:
            self._remove_annotation_at(at)
        else:
            self.document.edit(
                edits.remove(self.document.scene, np.array([row])), tr("Remove point")
            )

    def _remove_annotation_at(self, at: QPointF) -> bool:
        if top := self.annotations_near(at, self.hit_radius)[:1]:
            self.document.edit(
                edits.remove_annotations(self.document.scene, top), tr("Remove drawing")
            )
        return bool(top)

    def needs_drag(self, at: QPointF, keys: Qt.KeyboardModifier) -> bool:
        """Whether Enter here holds the button down until the next Enter, in place of a click."""
        return False

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        """One drag, from the press until the release. It names the gesture for the undo menu."""
        raise NotImplementedError

    def marks(self, at: QPointF) -> list[Mark]:
        """The marks that follow the pointer."""
        return []

    def is_on_handle(self, at: QPointF) -> bool:
        return self.moves_points and self.row_at(at) is not None

    def _move_points(self, gesture: Gesture, rows: Array, start: QPointF) -> Stroke:
        points, origin = self.document.scene.points[rows], self.transform.to_data(start)
        drawn, correction = self.positions[1][rows], np.zeros(len(rows))
        while True:
            at = yield
            (x, y), scene = self.transform.to_data(at), self.document.scene
            new_x, rise = points.x + (x - origin[0]), y - origin[1]
            if (x, y) == origin:  # a click must not snap a point that it does not move
                gesture.update(edits.move(scene, rows, points.x, points.y))
                continue
            self._move_to(gesture, rows, new_x, points.y + rise + correction)
            if shows_partial(scene):
                self._move_partial_residuals(gesture, rows, new_x, drawn + rise)
                # The next move starts from this, and so seldom needs a second fit.
                correction = self.document.scene.points.y[rows] - (points.y + rise)

    def _move_to(self, gesture: Gesture, rows: Array, x: Array, y: Array) -> None:
        scene = self.document.scene
        weight = None if scene.points.weight is None else scene.points.weight[rows]
        gesture.update(edits.move(scene, rows, x, edits.snapped(scene, y, weight)))

    def _move_partial_residuals(
        self, gesture: Gesture, rows: Array, x: Array, wanted: Array
    ) -> None:
        """Correct the points' responses until they are drawn at these heights, by secant steps.

        A partial residual depends on the fit, which moves with the point.
        """
        y, drawn, slope = self.document.scene.points.y[rows], self.positions[1][rows], 1.0
        for _ in range(MAX_CORRECTIONS):
            if np.abs(wanted - drawn).max() * self.transform.y_scale < 0.5:
                return
            before = y, drawn
            self._move_to(gesture, rows, x, y + (wanted - drawn) / slope)
            y, drawn = self.document.scene.points.y[rows], self.positions[1][rows]
            if not (step := y - before[0]).any():  # it is at the nearest whole count
                return
            slope = float(step @ (drawn - before[1]) / (step @ step))
            if not slope > MIN_SLOPE:  # the fit follows the point, as at a level's only one
                self._move_to(gesture, rows, x, before[0])
                return
