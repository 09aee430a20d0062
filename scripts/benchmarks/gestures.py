"""The other gestures at 10,000 points, beside a drag frame on the same points."""

from collections.abc import Callable, Iterator
from itertools import cycle

from benchmarks.driving import (
    MIDDLE,
    NONE,
    circling,
    dragging,
    mouse,
    repaint,
    scene_for,
    window_on,
)
from benchmarks.measuring import Row, interleaved
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from glmviz.ui.window import MainWindow

Frames = Callable[[], None]


def _with_tool(name: str) -> Callable[[MainWindow], Frames]:
    def start(window: MainWindow) -> Frames:
        window.toolbar.tools[name].trigger()
        if name == "Select":
            window.document.present(view=window.stage.view.grown(1.2))
            mouse(window.canvas.viewport(), QEvent.Type.MouseButtonPress, QPointF(80, 20))
            return _moving(window, circling(window.canvas.to.area.center()))
        window.canvas.reach = 8  # so that the eraser still finds points on its later laps
        return dragging(window)

    return start


def _moving(window: MainWindow, path: Iterator[QPointF]) -> Frames:
    return _settled(
        window, lambda: mouse(window.canvas.viewport(), QEvent.Type.MouseMove, next(path))
    )


def _settled(window: MainWindow, act: Callable[[], object]) -> Frames:
    def frame() -> None:
        act()
        window.stage.scheduler.settle()
        repaint()

    return frame


def _sliding(window: MainWindow) -> Frames:
    slider = window.inspector.controls[
        "lam" if window.document.scene.model.classifies else "width"
    ].slider
    places = cycle([*range(50, 100, 2), *range(100, 50, -2)])
    mouse(slider, QEvent.Type.MouseButtonPress, QPointF(48, 5))
    return _settled(window, lambda: mouse(slider, QEvent.Type.MouseMove, QPointF(next(places), 5)))


def _zooming(window: MainWindow) -> Frames:
    turns, at = cycle([40] * 15 + [-41] * 15), window.canvas.to.area.center()
    plain = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False

    def turn() -> None:
        event = QWheelEvent(at, at, QPoint(), QPoint(0, next(turns)), NONE, *plain)
        QApplication.sendEvent(window.canvas.viewport(), event)

    return _settled(window, turn)


def _undoing(window: MainWindow) -> Frames:
    dragging(window)()
    window.canvas.let_go()
    actions = cycle([window.commands.undo, window.commands.redo])
    return _settled(window, lambda: next(actions).trigger())


GESTURES: dict[str, Callable[[MainWindow], Frames]] = {
    "Brush": _with_tool("Brush"),
    "Eraser": _with_tool("Erase"),
    "Box select": _with_tool("Select"),
    "Slider": _sliding,
    "Pan": lambda window: dragging(window, MIDDLE),
    "Zoom": _zooming,
    "Undo and redo": _undoing,
}


def measure() -> Iterator[Row]:
    for kind, inputs in (("logistic", 2), ("linear", 1)):
        scene = scene_for(kind, inputs, 10_000)
        with window_on(scene) as plain:
            for name, start in GESTURES.items():
                with window_on(scene) as window:
                    ours, peer = interleaved(start(window), dragging(plain), each=16)
                yield Row(f"{name}, {kind}, 10,000 points", ours, peer, "a drag", 0.5)
