"""Point moved → refitted → repainted, beside scikit-learn with matplotlib."""

from collections.abc import Iterator

from benchmarks import baselines
from benchmarks.driving import dragging, scene_for, window_on
from benchmarks.measuring import Row, interleaved

SIZES = (100, 1000, 10_000, 100_000)
PEER = "scikit-learn and matplotlib"


# How to make each case's scene of so many points, its baseline, and its goal at each size.
CASES = {
    "logistic": (lambda n: scene_for("logistic", 2, n), baselines.logistic, (6, 8, 30, 150)),
    "Bayesian regression": (
        lambda n: scene_for("linear", 1, n, basis="polynomial", degree=9),
        baselines.bayesian,
        (7, 7, 10, 40),
    ),
}


def drag_row(name: str, size: int, goal: float) -> Row:
    make, baseline, _ = CASES[name]
    scene = make(size)
    with window_on(scene) as window:
        frame, theirs = dragging(window), baseline(scene.points)
        ours, peer = [], []
        for _ in range(5):
            ours += interleaved(frame, rounds=1, each=40)[0]
            peer += interleaved(theirs, rounds=1, each=2 if size > 10_000 else 6)[0]
    return Row(f"Drag, {name}, {size:,} points", ours, peer, PEER, goal)


def measure() -> Iterator[Row]:
    for name, (_, _, goals) in CASES.items():
        for size, goal in zip(SIZES, goals, strict=True):
            yield drag_row(name, size, goal)
