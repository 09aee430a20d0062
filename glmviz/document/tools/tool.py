"""The base of the tools, which turn a drag into edits."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, ClassVar

from PySide6.QtCore import QPointF, Qt

from glmviz.document import RenderContext
from glmviz.document.document import Gesture
from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Mark
from glmviz.plots.pointer import HIT_RADIUS
from glmviz.scene import Scene, edits

Stroke = Generator[None, QPointF, None]  # it is sent each new position, in pixels


@dataclass
class ToolOptions:
    """The settings that the tools share."""

    class_label: int = 0  # of new points
    is_test: bool = False  # whether new points are test points
    radius: float = 26.0  # of the brush and the eraser, in pixels

    def add_points(self, scene: Scene, x: Any, y: Any) -> Scene:
        return edits.add(scene, x, y, self.class_label, self.is_test)


class Tool:
    name: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    help: ClassVar[str]

    def __init__(self, context: RenderContext, options: ToolOptions) -> None:
        self.context, self.document, self.options = context, context.document, options

    @property
    def transform(self) -> Transform:
        return self.context.transform

    def row_at(self, at: QPointF) -> int | None:
        """The point under this pixel, if there is one."""
        points, radius = self.document.scene.points, HIT_RADIUS * self.context.theme.scale
        rows = self.transform.pointer(at).rows_near(points.x, points.y, radius)
        return int(rows[0]) if len(rows) else None

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        """One drag, from the press until the release. It names the gesture for the undo menu."""
        raise NotImplementedError

    def marks(self, at: QPointF) -> list[Mark]:
        """The marks that follow the pointer."""
        return []

    def is_on_handle(self, at: QPointF) -> bool:
        return False

    def _move_points(self, gesture: Gesture, rows: Array, start: QPointF) -> Stroke:
        points, origin = self.document.scene.points[rows], self.transform.to_data(start)
        while True:
            at = yield
            (x, y), scene = self.transform.to_data(at), self.document.scene
            new_x, new_y = points.x + (x - origin[0]), points.y + (y - origin[1])
            if (x, y) != origin:  # a click must not snap a point that it does not move
                new_y = edits.snapped(scene.model, new_y)
            gesture.update(edits.move(scene, rows, new_x, new_y))
