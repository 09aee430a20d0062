"""The largest scenes: the window must stay alive, and cost must grow no faster than the points."""

import tracemalloc
from collections.abc import Iterator

from benchmarks.driving import dragging, longest_stall, scene_for, window_on
from benchmarks.measuring import STALL_GOAL, Row, interleaved, timed


def _drag_costs(size: int) -> tuple[list[float], float]:
    """Frame times, and the MiB that the scene, its picture and ten undo entries hold."""
    tracemalloc.start()
    with window_on(scene_for("logistic", 2, size)) as window:
        for _ in range(10):
            dragging(window)()
            window.canvas.end_drag()
        memory = tracemalloc.get_traced_memory()[0] / 2**20
        tracemalloc.stop()
        return interleaved(dragging(window), each=4)[0], memory


def measure() -> Iterator[Row]:
    scenes = {
        "softmax, 10 classes, 8 × 8 Gaussians, 100,000 points": lambda: scene_for(
            "softmax", 2, 100_000, 10, basis="gaussian", centres=8
        ),
        "logistic, 1,000,000 points": lambda: scene_for("logistic", 2, 1_000_000),
        "Bayesian regression, 1,000,000 points": lambda: scene_for("linear", 1, 1_000_000),
    }
    for name, make in scenes.items():
        with window_on(make()) as window:
            frame = dragging(window, settles=False)
            stall = longest_stall(frame, 4.0)
            yield Row(f"Drag, {name}: longest stall", [stall], *STALL_GOAL)
            window.settle()
            frame()
            yield Row(f"Drag, {name}: the fit catches up", [timed(window.settle)])

    (small_times, small), (large_times, large) = _drag_costs(100_000), _drag_costs(1_000_000)
    yield Row("Drag and refit, 1,000,000 points", large_times, small_times, "100,000 points", 0.1)
    name = "Memory with undo history, 1,000,000 points"
    yield Row(name, [large], [small], "100,000 points", 0.1, "MiB")
