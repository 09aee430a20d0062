"""Tells two fingers on a trackpad, which pan, from a mouse wheel, which zooms."""

import sys

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

NOTCH = 120  # of a wheel, in eighths of a degree
FINE_STEP = NOTCH // 8  # of a high-resolution wheel
PAUSE = 300  # milliseconds without an event, which end a scroll
PLATFORM = sys.platform


def zoom_factor(event: QWheelEvent) -> float:
    return float(0.85 ** max(min(event.angleDelta().y() / NOTCH, 20), -20))


class Scrolling:
    def __init__(self) -> None:
        self._last_fine_event: int | None = None  # its timestamp

    def pan_of(self, event: QWheelEvent) -> QPointF | None:
        """The pixels by which to pan; or None, if the event zooms."""
        angle = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:  # as Windows sends a pinch
            return None
        # Wheels have pixel deltas too, on macOS and X11, but only fingers have phases.
        if event.phase() != Qt.ScrollPhase.NoScrollPhase or angle.isNull():
            return QPointF(event.pixelDelta())
        return QPointF(angle) / 2 if self._is_trackpad(event) or angle.x() else None

    def _is_trackpad(self, event: QWheelEvent) -> bool:
        if PLATFORM == "darwin":  # where Qt may give a mouse the trackpad's device
            return False
        if PLATFORM != "win32":
            return event.deviceType() == QInputDevice.DeviceType.TouchPad
        # Windows calls a trackpad a mouse, but its steps are of any size, and a wheel's are not.
        last, now = self._last_fine_event, event.timestamp()
        if event.angleDelta().y() % FINE_STEP or (last is not None and 0 <= now - last < PAUSE):
            self._last_fine_event = now
            return True
        return False
