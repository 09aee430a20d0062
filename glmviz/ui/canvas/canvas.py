"""The live canvas: it follows the stage, and turns the mouse into edits."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPaintEvent,
    QWheelEvent,
)

from glmviz.document import scheduler
from glmviz.document.document import Gesture
from glmviz.document.fit_controller import FitController
from glmviz.document.presenter import Presenter
from glmviz.errors import InputError
from glmviz.fitting.data import Frame
from glmviz.plots import notes, viewport
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import Dots, Mark
from glmviz.scene import edits
from glmviz.scene.scene import Scene
from glmviz.ui.canvas.note import NoteKeeper
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.canvas.tools import GRIP, TOOLS, Stroke, Tool, rows_near
from glmviz.ui.guard import guarded

Button = Qt.MouseButton
BY_TAB = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
SLOP = 4  # pixels that a click may wander before it is a drag


class _Drag(NamedTuple):
    button: Button
    stroke: Stroke
    gesture: Gesture | None  # a pan has none


class Canvas(Plot):
    mouse_moved = Signal()

    def __init__(self, controller: FitController) -> None:
        super().__init__(controller.document.scene, controller.theme)
        self.controller, self.document = controller, controller.document
        self.label, self.places_test_points, self.reach = 0, False, 26.0
        self.tools = [tool(self) for tool in TOOLS]
        self.tool: Tool = self.tools[0]
        self.note = NoteKeeper(self)
        self.has_halo = False  # round the pointer, for an audience
        self.pointer: QPointF | None = None
        self.is_keyboard_pointer = False
        self._drag: _Drag | None = None
        self._points_shown: tuple[object, ...] = (None, None, None)
        self._presenters = [
            Presenter(
                layer, controller.scheduler, partial(self.show_marks, layer), 0.015, is_urgent=True
            )
            for layer in LAYERS
        ]
        self.describing = QTimer(self, singleShot=True, interval=300)  # not on every frame
        self.describing.timeout.connect(self.describe)
        # Qt may shift a wide line's dashes where it repaints only a patch, so end with the whole.
        self._resting = QTimer(self, singleShot=True, interval=200)
        self._resting.timeout.connect(lambda: self.plot_area.update())

        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self.setMinimumSize(420, 240)
        # Left alone, Qt fills the background and then pyqtgraph copies an image of it on top.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)  # they go to the window
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.document.changed.connect(self._follow_scene)
        self.document.selection_changed.connect(self._show_points)
        controller.highlight_changed.connect(self._show_points)
        controller.state_changed.connect(self._follow_fit)
        controller.theme_changed.connect(lambda: self.set_theme(controller.theme))
        self.plotItem.vb.sigRangeChanged.connect(self._adopt_range)

    # From the scene to the picture.

    def _follow_scene(self) -> None:
        self.shown_scene = self.document.scene
        super().arrange()
        self.controller.view = self.data_transform.view
        self.controller.refresh()

    def arrange(self) -> bool:
        """After a change of size or theme, which the stage does not otherwise hear of."""
        has_changed = super().arrange()
        if has_changed and "controller" in vars(self):
            self.controller.view = self.data_transform.view
            self.controller.publish()
        return has_changed

    def _follow_fit(self) -> None:
        state = self.controller.state
        for presenter in self._presenters:
            presenter.refresh(state)
        sources = self.shown_scene.points, self.shown_scene.model, state and state.snapshot.shown
        if any(new is not old for new, old in zip(sources, self._points_shown, strict=True)):
            self._points_shown = sources
            self._show_points()
            self.describing.start()
        self.note.refresh()

    def _show_points(self) -> None:
        state = self.controller.state
        with np.errstate(all="ignore"):
            self.show_points(
                state.snapshot if state else None,
                [self.document.selection, self.controller.highlighted],
            )
        self._resting.start()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        scheduler.frame.begin()
        super().paintEvent(event)

    def describe(self) -> None:
        state = self.controller.state
        with np.errstate(all="ignore"):
            self.setAccessibleDescription(
                notes.description(state.snapshot, state.viewport) if state else ""
            )

    def _adopt_range(self, _: object, ranges: list[list[float]]) -> None:
        """A program may set the range through pyqtgraph."""
        view = Frame(*map(float, (*ranges[0], *ranges[1])))
        if not self.is_arranging and view != self.data_transform.view:
            self.document.set_look(view=view)

    # What the tools and the keyboard ask of it.

    def row_at(self, at: QPointF) -> int | None:
        points = self.document.scene.points
        rows = rows_near(
            self.data_transform, points.x, points.y, at, at, GRIP * self.plot_area.theme.scale
        )
        return int(rows[0]) if len(rows) else None

    def with_points_at(self, x: Any, y: Any) -> Scene:
        return edits.add(self.document.scene, x, y, self.label, self.places_test_points)

    def choose_tool(self, tool: Tool) -> None:
        self.let_go()
        self.tool = tool
        self.point_at(self.pointer, self.is_keyboard_pointer)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        place = self.data_transform.place(about or self.data_transform.area.center())
        frame = self.document.scene.frame
        self.document.set_look(view=viewport.zoomed(self.data_transform.view, frame, place, factor))

    def pan(self, pixels: QPointF) -> None:
        right, vertical = (
            -pixels.x() / self.data_transform.per_x,
            pixels.y() / self.data_transform.per_y,
        )
        self.document.set_look(view=viewport.panned(self.data_transform.view, right, vertical))

    def point_at(self, at: QPointF | None, by_keyboard: bool = False) -> None:
        self._move_pointer(at, by_keyboard)
        self.controller.point_at(None if at is None else self.data_transform.place(at))

    def _move_pointer(self, at: QPointF | None, by_keyboard: bool = False) -> None:
        self.pointer, self.is_keyboard_pointer = at, by_keyboard
        marks: list[Mark] = []
        if at is not None:
            place, marks = self.data_transform.place(at), self.tool.marks(at)
            if self.has_halo:
                marks.append(Dots(*place, 17, ring=9, colour="series0", alpha=0.5))
            if by_keyboard:
                marks += [Dots(*place, radius, ring=2, colour="accent") for radius in (1, 12)]
        self.show_pointer(marks)

    def press(self, button: Button, at: QPointF, keys: Qt.KeyboardModifier) -> None:
        self.let_go()
        self.pointer = at
        if button == Button.LeftButton:
            gesture = self.document.begin(self.tool.name)
            self._drag = _Drag(button, self.tool.stroke(gesture, at, keys), gesture)
        else:
            self._drag = _Drag(button, self._pan_or_remove(at, button == Button.RightButton), None)
        self._send(None)

    def let_go(self, keep: bool = True) -> bool:
        """End the drag, if there is one. Unless it is kept, the points go back."""
        if self._drag is None:
            return False
        (_, stroke, gesture), self._drag = self._drag, None
        stroke.close()
        if gesture:
            (gesture.finish if keep else gesture.cancel)()
        return True

    def _send(self, at: Any) -> None:
        assert self._drag is not None
        _, stroke, gesture = self._drag
        if gesture and not gesture.is_open:  # something else has changed the scene under it
            self.let_go()
            return
        try:
            stroke.send(at)
        except InputError as error:
            self.let_go()
            self.document.message.emit(str(error))

    def _pan_or_remove(self, start: QPointF, may_remove: bool) -> Stroke:
        last = start
        try:
            while True:
                at = yield
                if last is not start or QLineF(start, at).length() > SLOP:
                    self.pan(at - last)
                    last = at
        finally:
            if may_remove and last is start and (row := self.row_at(start)) is not None:
                scene = edits.remove(self.document.scene, np.array([row]))
                self.document.edit(scene, "Remove point")

    # Qt's events. They stop here, since pyqtgraph's own handling costs a pass over the scene.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_known = event.button() in (Button.LeftButton, Button.RightButton, Button.MiddleButton)
        if is_known and self.data_transform.area.contains(event.position()):
            self.setFocus()
            self.press(event.button(), event.position(), event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self.mouse_moved.emit()
        if self._drag and not event.buttons() & self._drag.button:
            self.let_go()  # the release went to some other window
        if self._drag and self._drag.gesture is None:  # the plane goes with it, so the cursor stays
            self._send(at)
            self._move_pointer(at)
            return
        if self._drag:
            self.controller.cursor = self.data_transform.place(
                at
            )  # so that one pass draws the edit and the cursor
            self._send(at)
        else:
            is_on = self.tool.is_on_handle(at)
            shape = Qt.CursorShape.OpenHandCursor if is_on else Qt.CursorShape.CrossCursor
            if self.viewport().cursor().shape() != shape:
                self.viewport().setCursor(shape)
        self.point_at(at if self._drag or self.data_transform.area.contains(at) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.button() == self._drag.button:
            if event.position() != self.pointer:  # a quick flick's last move may not have been sent
                self._send(event.position())
            self.let_go()
            self.point_at(
                event.position() if self.data_transform.area.contains(event.position()) else None
            )

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The keyboard's pointer shows that Tab has come here."""
        if event.reason() in BY_TAB:
            self.point_at(self.pointer or self.data_transform.area.center(), by_keyboard=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.is_keyboard_pointer and event.reason() in BY_TAB:
            self.show_pointer([])

    def leaveEvent(self, event: QEvent) -> None:
        if not self._drag:
            self.point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(0.85 ** (max(min(event.angleDelta().y(), 2400), -2400) / 120), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):  # a pinch on a trackpad
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 / max(1 + event.value(), 0.1), event.position())
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the window handles keys, wherever the focus is
