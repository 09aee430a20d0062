"""Each view on many points: how soon it shows, and how long it holds the window up."""

import time
from collections.abc import Iterator
from itertools import product

from benchmarks.driving import dragging, longest_stall, scene_for, window_on
from benchmarks.measuring import STALL_GOAL, Row

from glmviz.plots.views import VIEWS, view_called
from glmviz.ui.window import MainWindow


def _rows(window: MainWindow, name: str, where: str) -> Iterator[Row]:
    start = time.perf_counter()
    window.document.set_look(views=(name,))
    window.settle()
    yield Row(f"Open {name}, {where}", [time.perf_counter() - start])
    stall = longest_stall(dragging(window, settles=False), 1.0)
    yield Row(f"Drag with {name} open, {where}: longest stall", [stall], *STALL_GOAL)
    window.canvas.end_drag()
    window.document.set_look(views=())
    window.settle()


def measure() -> Iterator[Row]:
    for size, (kind, inputs) in product((10_000, 1_000_000), (("linear", 1), ("logistic", 2))):
        with window_on(scene_for(kind, inputs, size, method="ridge")) as window:
            for name in VIEWS:
                if not view_called(name).need(window.context.state):
                    yield from _rows(window, name, f"{kind}, {size:,} points")
