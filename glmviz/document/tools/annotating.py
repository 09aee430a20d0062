"""The tools that draw over the canvas: the pen, the arrow and the text label."""

from PySide6.QtCore import QLineF, QPointF, Qt

from glmviz.document.document import Gesture
from glmviz.document.tools.tool import DRAG_THRESHOLD, Stroke, Tool
from glmviz.scene import edits
from glmviz.scene.annotations import PenArrow, PenStroke, Position, TextLabel, position_at
from glmviz.text import tr, tr_noop


class AnnotatingTool(Tool):
    edits_points = False

    def position(self, at: QPointF) -> Position:
        return position_at(*self.transform.to_data(at))

    def remove_at(self, at: QPointF) -> None:
        if not self._remove_annotation_at(at):
            super().remove_at(at)

    def needs_drag(self, at: QPointF, keys: Qt.KeyboardModifier) -> bool:
        return True


class PenTool(AnnotatingTool):
    name, icon, key = tr_noop("Pen"), "pencil-simple", "D"
    help = tr_noop("Drag to draw over the canvas; right-click a drawing to remove it")
    SPACING = 4  # pixels between the stored positions, which evens out a shaky hand

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        gesture.name, number, last = tr("Draw"), len(self.document.scene.annotations), at
        path: tuple[Position, ...] = (self.position(at),)
        shown = path
        while True:
            gesture.update(edits.annotate(self.document.scene, number, PenStroke(shown)))
            at = yield
            shown = (*path, self.position(at))  # it always ends at the pointer
            if QLineF(last, at).length() >= self.SPACING:
                path, last = shown, at


class ArrowTool(AnnotatingTool):
    name, icon, key = tr_noop("Arrow"), "arrow-up-right", "A"
    help = tr_noop("Drag from an arrow's tail to its tip; right-click a drawing to remove it")

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        gesture.name, number = tr("Draw arrow"), len(self.document.scene.annotations)
        tail = self.position(at)
        while True:
            tip = yield
            is_visible = QLineF(self.transform.to_pixel(*tail), tip).length() > DRAG_THRESHOLD
            arrow = PenArrow(tail, self.position(tip)) if is_visible else None
            gesture.update(edits.annotate(self.document.scene, number, arrow))


class TextTool(AnnotatingTool):
    name, icon, key = tr_noop("Text"), "text-t", "X"
    help = tr_noop("Click to type a label, or to change one; drag a label to move it")
    cursor = Qt.CursorShape.IBeamCursor

    def _label_at(self, at: QPointF) -> tuple[int, TextLabel] | None:
        annotations = self.document.scene.annotations
        for number in self.annotations_near(at, 2):
            if isinstance(label := annotations[number], TextLabel):
                return number, label
        return None

    def is_on_handle(self, at: QPointF) -> bool:
        return self._label_at(at) is not None

    def needs_drag(self, at: QPointF, keys: Qt.KeyboardModifier) -> bool:
        return bool(keys & Qt.KeyboardModifier.ShiftModifier) and self.is_on_handle(at)

    def stroke(self, gesture: Gesture, at: QPointF, keys: Qt.KeyboardModifier) -> Stroke:
        new = len(self.document.scene.annotations), TextLabel(self.position(at), "")
        number, label = self._label_at(at) or new
        gesture.name, is_moved = tr("Move label"), False
        offset = self.transform.to_pixel(*label.position) - at
        try:
            while True:
                to = yield
                is_moved |= bool(label.text) and QLineF(at, to).length() > DRAG_THRESHOLD
                if is_moved:
                    moved = label.replace(position=self.position(to + offset))
                    gesture.update(edits.annotate(self.document.scene, number, moved))
        finally:
            if gesture.is_open and not is_moved:
                self.labels.edit(number, label)
