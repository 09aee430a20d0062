"""The canvas: a live plot that passes the mouse to a tool, which edits the document."""

from contextlib import nullcontext
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QTouchEvent,
    QWheelEvent,
)

from glmviz.document.document import Gesture
from glmviz.document.fit_controller import FitController
from glmviz.document.tools import TOOLS, Tool, Toolbox
from glmviz.document.tools.tool import DRAG_THRESHOLD, Stroke
from glmviz.document.transform import Transform
from glmviz.errors import InputError
from glmviz.fitting import Rect
from glmviz.plots import viewport
from glmviz.plots.marks import Dots, Mark
from glmviz.scene.inputs import rename_axis, rename_class
from glmviz.text import tr
from glmviz.ui.canvas.live_plot import LivePlot
from glmviz.ui.canvas.scrolling import Scrolling, zoom_factor
from glmviz.ui.canvas.touch import TouchHandler, is_from_touch_screen
from glmviz.ui.widgets.in_place import NameBox
from glmviz.ui.widgets.label_editor import LabelEditor

Button = Qt.MouseButton
BY_TAB = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason


class _Drag(NamedTuple):
    button: Button
    stroke: Stroke
    gesture: Gesture | None  # a pan has none


class Canvas(LivePlot):
    pointed_at = Signal()  # the user has moved the cursor or the probe

    def __init__(self, controller: FitController, toolbox: Toolbox | None = None) -> None:
        super().__init__(controller)
        self.toolbox = toolbox or Toolbox(self)
        self.toolbox.changed.connect(self._take_tool)
        self.tool_options = self.toolbox.options
        self.labels = LabelEditor(self, self.context)
        self.tools = [tool(self.context, self.tool_options, self.labels) for tool in TOOLS]
        self.pointer: QPointF | None = None  # in pixels; `context.cursor` is in the data's units
        self.is_keyboard_pointer = False
        self._drag: _Drag | None = None
        self.touch, self._scrolling = TouchHandler(self, self), Scrolling()

        self.setObjectName("canvas")
        self.setAccessibleName(tr("Canvas"))
        self.setMinimumSize(200, 110)
        self.setAcceptDrops(False)  # they go to the window
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.viewport().setCursor(self.tool.cursor)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    @property
    def tool(self) -> Tool:
        return self.tools[TOOLS.index(self.toolbox.chosen)]

    @property
    def has_halo(self) -> bool:
        return self.toolbox.has_halo

    @has_halo.setter
    def has_halo(self, is_on: bool) -> None:
        self.toolbox.has_halo = is_on

    # Commands, from the mouse or the keyboard.

    def choose_tool(self, tool: Tool) -> None:
        """Choose this kind of tool, on every canvas that shares the toolbox."""
        self.toolbox.choose(type(tool))

    def _take_tool(self) -> None:
        self.end_drag()
        self.labels.finish()
        self.viewport().setCursor(self.tool.cursor)
        self.set_pointer(self.pointer, self.is_keyboard_pointer)

    def rename_axis(self, axis: int) -> None:
        """Open a box over the name of the horizontal axis (0) or the vertical one (1)."""
        name, rect = self.document.scene.axes[axis].axis.name, self.title_rects[axis].toRect()
        NameBox(self.document, self, rect, name, lambda scene, new: rename_axis(scene, axis, new))

    def class_at(self, at: QPointF) -> int | None:
        """The class whose row is at this height, if the vertical axis has classes."""
        scene, label = self.document.scene, round(self.data_transform.to_data(at)[1])
        has_rows = scene.has_classes and not scene.has_labels
        return label if has_rows and 0 <= label < len(scene.class_names) else None

    def rename_class(self, label: int, at: QPointF) -> None:
        """Open a box for a class's name at this place."""
        name, rect = self.document.scene.class_names[label], QRect(at.toPoint(), at.toPoint())
        NameBox(self.document, self, rect, name, lambda scene, new: rename_class(scene, label, new))

    def _axis_named_at(self, at: QPointF) -> int | None:
        rects = (rect.adjusted(-4, 0, 4, 0) for rect in self.title_rects)
        return next((axis for axis, rect in enumerate(rects) if rect.contains(at)), None)

    def zoom(self, factor: float, about: QPointF | None = None, to: QPointF | None = None) -> None:
        """Show `factor` times as much. What is at the pixel `about` stays there, or goes `to`."""
        transform, frame = self.data_transform, self.document.scene.frame
        centre = transform.to_data(about or transform.area.center())
        shown = viewport.zoomed(transform.viewport, frame, centre, factor)
        if to is not None:
            x, y = Transform(shown, transform.area).to_data(to)
            shown = viewport.panned(shown, centre[0] - x, centre[1] - y)
        self._set_view(shown)

    def pan(self, pixels: QPointF) -> None:
        transform = self.data_transform
        right, up = -pixels.x() / transform.x_scale, pixels.y() / transform.y_scale
        self._set_view(viewport.panned(transform.viewport, right, up))

    def _set_view(self, shown: Rect) -> None:
        self.document.set_look(view=viewport.as_view(self.shown_scene, shown))

    def set_pointer(self, at: QPointF | None, by_keyboard: bool = False) -> None:
        self._show_pointer_at(at, by_keyboard)
        self.context.set_cursor(None if at is None else self.data_transform.to_data(at))

    def _show_pointer_at(self, at: QPointF | None, by_keyboard: bool = False) -> None:
        self.pointer, self.is_keyboard_pointer = at, by_keyboard
        marks: list[Mark] = []
        if at is not None:
            position, marks = self.data_transform.to_data(at), self.tool.marks(at)
            if self.has_halo or self.tool.has_halo:
                marks.append(Dots(*position, 17, ring=9, colour="series0", alpha=0.5))
            if by_keyboard:
                marks += [Dots(*position, radius, ring=2, colour="accent") for radius in (1, 12)]
        self.show_pointer(marks)

    def begin_drag(self, button: Button, at: QPointF, keys: Qt.KeyboardModifier) -> None:
        self.end_drag()
        self.pointer = at
        if button == Button.LeftButton:
            gesture = self.document.begin(tr(self.tool.name))
            self._drag = _Drag(button, self.tool.stroke(gesture, at, keys), gesture)
        else:
            self._drag = _Drag(button, self._pan_or_remove(at, button == Button.RightButton), None)
        self._drag_to(None)

    def begin_touch(self, at: QPointF, keys: Qt.KeyboardModifier, is_tap: bool) -> None:
        """A finger that drags takes a point from further away. A tap there still adds one."""
        self.setFocus()
        with nullcontext() if is_tap else self.tool_options.for_finger():
            self.begin_drag(Button.LeftButton, at, keys)

    def remove_under_finger(self, at: QPointF) -> bool:
        """Remove the point or the drawing there, and return whether there was one."""
        before = self.document.scene
        with self.tool_options.for_finger():
            self.tool.remove_at(at)
        return self.document.scene is not before

    def end_drag(self, keep: bool = True) -> bool:
        """End the drag, and return whether there was one. Unless it is kept, it is undone."""
        if self._drag is None:
            return False
        (_, stroke, gesture), self._drag = self._drag, None
        if gesture and not keep:
            gesture.cancel()
        stroke.close()
        if gesture:
            gesture.finish()
        return True

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def move_by_keyboard(self, at: QPointF) -> None:
        """Move the pointer, and with it any drag."""
        self.pointed_at.emit()
        if self._drag:
            self._drag_to(at)
        self.set_pointer(at, by_keyboard=True)

    def _drag_to(self, at: Any) -> None:
        assert self._drag is not None
        _, stroke, gesture = self._drag
        if gesture and not gesture.is_open:  # something else has changed the scene under it
            self.end_drag()
            return
        try:
            stroke.send(at)
        except InputError as error:
            self.end_drag()
            self.document.message.emit(str(error))

    def _pan_or_remove(self, start: QPointF, may_remove: bool) -> Stroke:
        last = start
        try:
            while True:
                at = yield
                if last is not start or QLineF(start, at).length() > DRAG_THRESHOLD:
                    self.pan(at - last)
                    last = at
        finally:
            if may_remove and last is start:
                self.tool.remove_at(start)

    # Qt's events. They stop here, since pyqtgraph's own handling costs a pass over the scene.

    def _can_press(self, at: QPointF) -> bool:
        # A name can lie inside a small plot, and a press may begin a double click on it.
        return self.data_transform.area.contains(at) and self._axis_named_at(at) is None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_known = event.button() in (Button.LeftButton, Button.RightButton, Button.MiddleButton)
        if is_known and self._can_press(event.position()) and not is_from_touch_screen(event):
            self.setFocus()
            self.begin_drag(event.button(), event.position(), event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at, is_left = event.position(), event.button() == Button.LeftButton
        label = self.class_at(at) if at.x() < self.data_transform.area.left() else None
        if is_left and (axis := self._axis_named_at(at)) is not None:
            self.rename_axis(axis)
        elif is_left and label is not None:
            self.rename_class(label, QPointF(0, self.data_transform.to_pixel(0, label).y()))
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if is_from_touch_screen(event):
            return
        if self._drag and not event.buttons() & self._drag.button:
            self.end_drag()  # the release went to some other window
        self.move_pointer(event.position())

    def move_pointer(self, at: QPointF) -> None:
        """Follow the mouse or a finger, and with it any drag."""
        self.pointed_at.emit()
        if self._drag and self._drag.gesture is None:  # a pan leaves the cursor on the same data
            self._drag_to(at)
            self._show_pointer_at(at)
            return
        if self._drag:
            # Set with no signal, so that one pass draws the edit and the cursor.
            self.context.cursor = self.data_transform.to_data(at)
            self._drag_to(at)
        else:
            is_on = self.tool.is_on_handle(at)
            shape = Qt.CursorShape.OpenHandCursor if is_on else self.tool.cursor
            if self._axis_named_at(at) is not None:
                shape = Qt.CursorShape.IBeamCursor
            if self.viewport().cursor().shape() != shape:
                self.viewport().setCursor(shape)
        self.set_pointer(at if self._drag or self.data_transform.area.contains(at) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.button() == self._drag.button and not is_from_touch_screen(event):
            if (at := event.position()) != self.pointer:  # a fast drag's last move may be missing
                self._drag_to(at)
            self.end_drag()
            self.set_pointer(at if self.data_transform.area.contains(at) else None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Show the keyboard's pointer when Tab brings the focus here."""
        if event.reason() in BY_TAB:
            self.set_pointer(self.pointer or self.data_transform.area.center(), by_keyboard=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.is_keyboard_pointer and event.reason() in BY_TAB:
            self.show_pointer([])

    def leaveEvent(self, event: QEvent) -> None:
        if not self._drag:
            self.set_pointer(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (pixels := self._scrolling.pan_of(event)) is None:
            self.zoom(zoom_factor(event), event.position())
        elif not pixels.isNull():
            self.pan(pixels)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            self._trackpad_gesture(event)
        elif isinstance(event, QTouchEvent):
            self._touch(event)
        else:
            return bool(super().viewportEvent(event))
        return True

    def _trackpad_gesture(self, event: QNativeGestureEvent) -> None:
        event.accept()
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            at = self.mapFromGlobal(event.globalPosition())  # its own position is in the window
            self.zoom(1 / max(1 + event.value(), 0.1), at)
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self.pan(event.delta())

    def _touch(self, event: QTouchEvent) -> None:
        """Qt makes a mouse of a touch that is ignored, so a double tap renames an axis."""
        if not is_from_touch_screen(event):  # macOS also reports the fingers on a trackpad
            return
        is_first = event.type() == QEvent.Type.TouchBegin
        event.setAccepted(not is_first or self._can_press(event.points()[0].position()))
        if event.isAccepted():
            self.touch.handle(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the window handles keys, wherever the focus is
