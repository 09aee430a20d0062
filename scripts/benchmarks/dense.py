"""Drags of 100 points on a screen with a scale factor of 2: alone, in Compare, and with views."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks.drag import CASES, drag_row
from benchmarks.driving import dragging, window_on
from benchmarks.measuring import Row, interleaved

from glmviz.scene import comparison

POINTS, GOAL, MAX_FRAMES = 100, 6, 2.5
PAIRS = [("weights", "loss"), ("coefficients", "residuals"), ("basis", "family")]


def _crowded_rows(name: str) -> Iterator[Row]:
    """Beside a plain drag in a window of the same size."""
    scene = CASES[name][0](POINTS)
    degrees = next(series for series in comparison.SERIES if series.applies(scene))
    crowded = {"four panels": degrees.lay_out(scene)}
    crowded |= {f"{' and '.join(views)} open": scene.looking(views=views) for views in PAIRS}
    with window_on(scene) as plain:
        plain_frame = dragging(plain)
        for what, other in crowded.items():
            with window_on(other, plain.size()) as window:
                # A slow view catches up on a worker, but every panel is drawn in every frame.
                frame = dragging(window, settles=bool(other.panels))
                ours, peer = [], []
                for _ in range(5):
                    ours += interleaved(frame, rounds=1, each=20)[0]
                    window.settle()
                    peer += interleaved(plain_frame, rounds=1, each=20)[0]
            yield Row(f"Drag, {name}, {what}", ours, peer, "a plain drag", 1 / MAX_FRAMES)


def _rows() -> list[Row]:
    os.environ["QT_SCALE_FACTOR"] = "2"
    rows = [drag_row(name, POINTS, GOAL) for name in CASES]
    return rows + [row for name in CASES for row in _crowded_rows(name)]


def measure() -> Iterator[Row]:
    # In a new process, since Qt reads the scale factor only as it starts.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        rows = process.submit(_rows).result()
    return (row._replace(name=f"{row.name}, scale factor 2") for row in rows)
