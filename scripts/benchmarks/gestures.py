"""The other gestures at 10,000 and 100,000 points, beside a drag frame on the same points."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle, product

import numpy as np
from benchmarks.driving import (
    MIDDLE,
    NONE,
    Frames,
    circling,
    dragging,
    framed,
    mouse,
    scene_for,
    window_on,
)
from benchmarks.measuring import Row, interleaved
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from glmviz.ui.window import MainWindow


def _stroking(window: MainWindow, tool: str, path: Iterator[QPointF]) -> Frames:
    next(each for each in window.toolbar.tools.values() if each.text() == tool).trigger()
    mouse(window.canvas.viewport(), QEvent.Type.MouseButtonPress, next(path))
    assert window.document.gesture is not None, "the press missed the canvas"
    return _moving(window, path)


def _brushing(window: MainWindow) -> Frames:
    return _stroking(window, "Brush", circling(window.canvas.data_transform.area.center()))


def _erasing(window: MainWindow) -> Frames:
    """Along a curve that both kinds of scene have points on, so that every move erases some."""
    window.canvas.tool_options.radius, x = 8, np.linspace(-0.6, 0.6, 90)
    return _stroking(
        window, "Erase", map(window.canvas.data_transform.to_pixel, x, 0.6 * np.sin(3 * x))
    )


def _selecting(window: MainWindow) -> Frames:
    area = window.canvas.data_transform.area
    return _stroking(
        window, "Select", chain([area.topLeft() + QPointF(5, 5)], circling(area.center()))
    )


def _moving(window: MainWindow, path: Iterator[QPointF]) -> Frames:
    return framed(
        window, lambda: mouse(window.canvas.viewport(), QEvent.Type.MouseMove, next(path))
    )


def _zooming(window: MainWindow) -> Frames:
    turns, at = cycle([40] * 15 + [-41] * 15), window.canvas.data_transform.area.center()
    plain = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False

    def turn() -> None:
        event = QWheelEvent(at, at, QPoint(), QPoint(0, next(turns)), NONE, *plain)
        QApplication.sendEvent(window.canvas.viewport(), event)

    return framed(window, turn)


def _undoing(window: MainWindow) -> Frames:
    dragging(window)()
    window.canvas.end_drag()
    actions = cycle([window.scene_menus.undo, window.scene_menus.redo])
    return framed(window, lambda: next(actions).trigger())


GESTURES: dict[str, Callable[[MainWindow], Frames]] = {
    "Brush": _brushing,
    "Eraser": _erasing,
    "Box select": _selecting,
    "Pan": lambda window: dragging(window, MIDDLE),
    "Zoom": _zooming,
    "Undo and redo": _undoing,
}


def measure() -> Iterator[Row]:
    for size, (kind, inputs) in product((10_000, 100_000), (("logistic", 2), ("linear", 1))):
        scene, goal = scene_for(kind, inputs, size), 0.5 if size == 10_000 else None
        with window_on(scene) as plain:
            for name, start in GESTURES.items():
                with window_on(scene) as window:
                    ours, peer = interleaved(start(window), dragging(plain), each=16)
                yield Row(f"{name}, {kind}, {size:,} points", ours, peer, "a drag", goal)
