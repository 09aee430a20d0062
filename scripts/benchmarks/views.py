"""Frames with linked views open and while a rule learns, beside a plain drag. 200 points."""

from collections.abc import Iterator

import numpy as np
from benchmarks.driving import Frames, dragging, longest_stall, paced, scene_for, sliding, window_on
from benchmarks.measuring import Row, interleaved, timed

from glmviz import lessons
from glmviz.plots.views import VIEWS
from glmviz.scene import choices, generators
from glmviz.scene.scene import Scene
from glmviz.ui.window import MainWindow

PAIRS = [("weights", "loss"), ("basis", "residuals"), ("path", "evidence"), ("family", "scores")]


def _scene(*views: str) -> Scene:
    if {"scores", "path", "sigmoid"} & set(views):
        return scene_for("logistic", 2, 200)
    scene = generators.generate(scene_for("linear", 1, 1), "sine")
    assert scene.source is not None
    return generators.redraw(scene, scene.source.replace(size=200))


def _scrubbing(window: MainWindow) -> Frames:
    return sliding(window, window.playback_bar.scrubber, np.linspace(0.07, 0.5, 87))


def measure() -> Iterator[Row]:
    for views in [*((name,) for name in VIEWS), *PAIRS]:
        scene, name = _scene(*views), f"Drag with {' and '.join(views)} open"
        with window_on(scene) as plain, window_on(scene.looking(views=views)) as window:
            # The canvas refits in every frame; a slow view catches up on the worker meanwhile.
            frame, plain_frame = dragging(window, settles=False), dragging(plain)
            ours, peer = [], []
            for _ in range(3):
                ours += paced(frame, 0.4)
                window.settle()
                peer += paced(plain_frame, 0.3)
            yield Row(name, ours, peer, "a plain drag", 0.5)
            if len(views) == 1:
                yield Row(f"{name}: longest stall", [longest_stall(frame, 1.0)], [0.05], "50 ms", 1)

    logistic = scene_for("logistic", 2, 200)
    runs = {
        "batch": logistic,
        "stochastic": logistic,
        "perceptron": scene_for("perceptron", 2, 200),
        "sequential": scene_for("linear", 1, 200),
    }
    for rule, scene in runs.items():
        learning = choices.choose_rule(scene, rule).looking(step=0, views=("weights", "loss"))
        with window_on(scene) as plain, window_on(learning) as window:
            ours, peer = interleaved(_scrubbing(window), dragging(plain), each=20)
        yield Row(f"Scrub or play {rule}, both views open", ours, peer, "a plain drag", 0.5)

    long_run = choices.set_learning(choices.choose_rule(logistic, "stochastic"), length=1_000_000)
    with window_on(logistic) as window:
        window.document.reset(long_run.looking(step=0))
        stall = longest_stall(lambda: None, 2.0)
        yield Row("Computing a million-step run: longest stall", [stall], [0.05], "50 ms", 1)

    with window_on(logistic) as window:
        opening = [
            timed(lambda name=entry.name: (window.lessons.open(name), window.settle()))
            for entry in lessons.catalogue()
        ]
    yield Row("Open a lesson, until all is drawn", opening)
