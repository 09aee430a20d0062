"""Fingers on a touch screen: one uses the tool, two pan and zoom, and a long press removes."""

from enum import Enum, auto
from typing import Protocol

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QEventPoint, QGuiApplication, QInputDevice, QPointerEvent, QTouchEvent

TAP_SLOP = 10  # pixels that a finger may wander before it drags
SURE_DRAG = 80  # pixels after which another finger is a sleeve or a palm, and not a pinch
MIN_SPAN = 10  # pixels between two fingers, below which their distance is noise


class Surface(Protocol):
    """What fingers do to a canvas."""

    def begin_touch(self, at: QPointF, keys: Qt.KeyboardModifier, is_tap: bool) -> None: ...
    def move_pointer(self, at: QPointF) -> None: ...
    def end_drag(self, keep: bool = True) -> bool: ...
    def remove_under_finger(self, at: QPointF) -> bool: ...
    def zoom(self, factor: float, about: QPointF, to: QPointF) -> None: ...


class _State(Enum):
    PRESSED = auto()  # nothing is edited yet, since it may become any of the others
    HELD = auto()  # a long press with nothing under it, which may still become a drag
    DRAGGING = auto()
    SURELY_DRAGGING = auto()
    FINISHED = auto()  # by a long press or a second finger: the tool is not used again


def is_from_touch_screen(event: QPointerEvent) -> bool:
    """Also true of the mouse events that Windows sends after each touch."""
    return event.deviceType() == QInputDevice.DeviceType.TouchScreen


class TouchHandler(QObject):
    def __init__(self, surface: Surface, parent: QObject) -> None:
        super().__init__(parent)
        self._surface, self._state = surface, _State.FINISHED
        self._first, self._start = 0, QPointF()  # the first finger's id, and where it landed
        self._fingers: dict[int, QPointF] = {}  # by id, in the order of landing
        self.hold_timer = QTimer(self, singleShot=True)
        self.hold_timer.timeout.connect(self._hold)

    def handle(self, event: QTouchEvent) -> None:
        if event.type() == QEvent.Type.TouchCancel:
            self._finish()
            return
        places = {point.id(): point.position() for point in event.points()}
        if event.type() == QEvent.Type.TouchBegin:
            self._fingers, self._state = {}, _State.PRESSED
            self._first, self._start = next(iter(places.items()))
            self.hold_timer.start(QGuiApplication.styleHints().mousePressAndHoldInterval())
        before, now = self._fingers, self._fingers | places
        lifted = {p.id() for p in event.points() if p.state() == QEventPoint.State.Released}
        self._fingers = {finger: at for finger, at in now.items() if finger not in lifted}
        if len(now) > 1 and self._state != _State.SURELY_DRAGGING:
            self._finish()
            if len(pair := list(before)[:2]) == 2:
                self._pinch(*(QLineF(*map(each.__getitem__, pair)) for each in (before, now)))
        elif self._state != _State.FINISHED:
            self._move(now[self._first], event.modifiers())
            if self._first in lifted:
                self._lift(event.modifiers())

    def _finish(self) -> None:
        """Take back whatever the first finger has begun."""
        if self._state in (_State.DRAGGING, _State.SURELY_DRAGGING):
            self._surface.end_drag(keep=False)
        self._state = _State.FINISHED

    def _pinch(self, old: QLineF, new: QLineF) -> None:
        """Keep the data that lay between two fingers between them."""
        if old != new:
            factor = max(old.length(), MIN_SPAN) / max(new.length(), MIN_SPAN)
            self._surface.zoom(factor, old.center(), new.center())

    def _move(self, at: QPointF, keys: Qt.KeyboardModifier) -> None:
        distance = QLineF(self._start, at).length()
        if self._state in (_State.PRESSED, _State.HELD):
            if distance <= TAP_SLOP:
                return
            self._state = _State.DRAGGING
            self._surface.begin_touch(self._start, keys, is_tap=False)
        if distance > SURE_DRAG:
            self._state = _State.SURELY_DRAGGING
        self._surface.move_pointer(at)

    def _lift(self, keys: Qt.KeyboardModifier) -> None:
        if self._state == _State.PRESSED:
            self._surface.begin_touch(self._start, keys, is_tap=True)
            self._surface.move_pointer(self._start)
        self._state = _State.FINISHED
        self._surface.end_drag()

    def _hold(self) -> None:
        if self._state == _State.PRESSED:
            has_removed = self._surface.remove_under_finger(self._start)
            self._state = _State.FINISHED if has_removed else _State.HELD
