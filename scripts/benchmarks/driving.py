"""A real window, driven by mouse events, and fresh points to put in it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, cycle
from typing import Any

import numpy as np
from benchmarks.measuring import timed
from PySide6.QtCore import QEvent, QEventLoop, QPointF, QSize, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from glmviz.scene import teaching
from glmviz.scene.inputs import remove_input
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from glmviz.ui import open_window
from glmviz.ui.window import MainWindow

Frames = Callable[[], None]

CANVAS = QSize(1000, 760)
LEFT, MIDDLE, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton
random = np.random.default_rng()  # unseeded, so that nothing can be tuned to the inputs


def scene_for(kind: str, inputs: int, size: int, classes: int = 2, **settings: Any) -> Scene:
    """With the window's opening settings. Classes overlap."""
    model = teaching.opening_model(kind, inputs).replace(**settings)
    x = random.uniform(-1, 1, size)
    if model.is_classifier and (inputs == 2 or model.family is None):
        label = np.arange(size) % classes
        centres = 0.35 * np.exp(2j * np.pi * (label / classes + random.random()))
        x, y = np.array([centres.real, centres.imag]) + random.normal(0, 0.3, (2, size))
        scene = Scene(Points.at(x, y, label), model=model.replace(inputs=2))
        return scene if inputs == 2 else remove_input(scene, 1)
    if model.is_linear_regression:
        y = 0.6 * np.sin(3 * x) + random.normal(0, 0.15, size)
    else:
        example = model.family.example
        y = model.family.draw(example.truth(x), example.noise, random)
    if inputs == 2:
        points = Points.at(x, random.uniform(-1, 1, size), response=y)
        return Scene(points, model=model, response=teaching.opening_response(model))
    return Scene(Points.at(x, y), teaching.opening_frame(model), model)


def application() -> QApplication:
    if not QApplication.instance():
        qInstallMessageHandler(lambda *said: "does not support" in said[2] or print(said[2]))
    return QApplication.instance() or QApplication([])


@contextmanager
def window_on(scene: Scene, size: QSize | None = None) -> Iterator[MainWindow]:
    """A window of this size, or else one whose canvas is 1000 × 760."""
    import scipy.optimize  # noqa: F401  # the window loads it in its first seconds

    application()
    window = open_window()
    window.close_guard.is_enabled = False
    window.document.reset(scene)
    for _ in range(4):
        window.settle()
        window.resize(size or window.size() + CANVAS - window.canvas.size())
        wait(0.02)
    window.settle()
    try:
        yield window
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait(seconds: float) -> None:
    """Idle in the event loop, as the window does between mouse moves."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def mouse(widget: QWidget, kind: QEvent.Type, at: QPointF, button: Qt.MouseButton = LEFT) -> None:
    changed = NONE if kind == QEvent.Type.MouseMove else button
    held = NONE if kind == QEvent.Type.MouseButtonRelease else button
    keys = Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(
        widget, QMouseEvent(kind, at, widget.mapToGlobal(at), changed, held, keys)
    )


def repaint() -> None:
    """Twice: the first pass turns the canvas's dirty items into a request to repaint."""
    QApplication.processEvents()
    QApplication.processEvents()


def framed(window: MainWindow, act: Callable[[], object], settles: bool = True) -> Frames:
    """Each call is one frame: `act`, the workers' part too if it `settles`, and the repaint."""

    def frame() -> None:
        act()
        if settles:
            window.context.scheduler.settle()
        repaint()

    return frame


def sliding(window: MainWindow, slider: QWidget, shares: Iterable[float]) -> Frames:
    """To and fro between these shares of its length."""
    places = [QPointF(8 + share * (slider.width() - 16), 5) for share in shares]
    mouse(slider, QEvent.Type.MouseButtonPress, places[0])
    path = cycle(places[1:] + places[-2::-1])
    return framed(window, lambda: mouse(slider, QEvent.Type.MouseMove, next(path)))


def circling(centre: QPointF, radius: float = 120) -> Iterator[QPointF]:
    """Some eight pixels a move, as a hand goes."""
    for move in count(1):
        turn = np.exp(8j * move / radius)
        yield centre + QPointF(turn.real, turn.imag) * radius


def dragging(window: MainWindow, button: Qt.MouseButton = LEFT, settles: bool = True) -> Frames:
    """Press on a point. Each call is then one frame: moved, refitted and repainted."""
    canvas, points = window.canvas, window.document.scene.points
    row = (
        canvas.data_transform.viewport.grown(0.7).holds(points.x, points.y).argmax()
        if len(points)
        else None
    )
    start = (
        canvas.data_transform.area.center()
        if row is None
        else canvas.data_transform.to_pixel(points.x[row], points.y[row])
    )
    mouse(canvas.viewport(), QEvent.Type.MouseButtonPress, start, button)
    path = circling(canvas.data_transform.area.center())

    def move() -> None:
        mouse(canvas.viewport(), QEvent.Type.MouseMove, next(path), button)

    return framed(window, move, settles)


def paced(frame: Frames, seconds: float) -> list[float]:
    """Frame times at sixty frames a second, which leaves the worker the rest of each."""
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        times.append(timed(frame))
        wait(max(1 / 60 - times[-1], 0.002))
    return times


def longest_stall(frame: Frames, seconds: float) -> float:
    """The longest that the event loop is held up, by a paced `frame` or by anything between."""
    beats, pulse = [time.perf_counter()], QTimer(interval=1)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    longest_frame = max(paced(frame, seconds))
    pulse.stop()
    return max(longest_frame, float(np.diff(beats).max()))
