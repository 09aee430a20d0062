"""Turning the surface view, and a drag with it open, on ten inputs. Beside a plain drag."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks.driving import (
    Frames,
    circling,
    dragging,
    framed,
    mouse,
    random,
    scene_for,
    window_on,
)
from benchmarks.measuring import Row, interleaved
from PySide6.QtCore import QEvent

from glmviz.files.arrays import from_arrays
from glmviz.scene import Scene
from glmviz.ui.window import MainWindow

INPUTS, POINTS = 10, 1000
CASES = {"linear": 1, "logistic": 2}  # each with the inputs of its plain scene


def ten_inputs(kind: str, size: int) -> Scene:
    X = random.uniform(-1, 1, (size, INPUTS))
    y = X @ random.normal(size=INPUTS) + random.normal(size=size)
    return from_arrays(X, y if kind == "linear" else y > 0, {"model": kind}).scene


def turning(window: MainWindow) -> Frames:
    widget = window.views.cards["surface"].block_widget
    path = circling(widget.rect().center().toPointF(), 40)
    mouse(widget, QEvent.Type.MouseButtonPress, next(path))
    return framed(window, lambda: mouse(widget, QEvent.Type.MouseMove, next(path)))


def _rows(scale: int) -> list[Row]:
    os.environ["QT_SCALE_FACTOR"] = str(scale)
    rows = []
    for kind, inputs in CASES.items():
        for size in (POINTS, 100_000):
            scene, goal = ten_inputs(kind, size).looking(views=("surface",)), size == POINTS
            gestures = {"Turn the surface": turning, "Drag with the surface open": dragging}
            for name, gesture in gestures.items():
                with (
                    window_on(scene_for(kind, inputs, size)) as plain,
                    window_on(scene, plain.size()) as window,
                ):
                    times = interleaved(gesture(window), dragging(plain), each=20 if goal else 4)
                what = f"{name}, {kind}, {size:,} points, scale {scale}"
                rows.append(Row(what, *times, "a plain drag", 0.5 if goal else None))
    return rows


def measure() -> Iterator[Row]:
    for scale in (1, 2):  # each in a new process, since Qt reads the scale factor only as it starts
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            yield from pool.submit(_rows, scale).result()
