"""Frames with linked views open and while a rule learns, beside a plain drag. 200 points."""

from collections.abc import Iterator

import numpy as np
from benchmarks.driving import Frames, dragging, longest_stall, paced, scene_for, sliding, window_on
from benchmarks.measuring import Row, interleaved, timed

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.margin import MARGIN
from glmviz.plots.layers.weight_arrows import ARROWS
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import choices, generators
from glmviz.scene.scene import Scene
from glmviz.ui.window import MainWindow

PAIRS = [("weights", "loss"), ("basis", "residuals"), ("path", "evidence"), ("family", "scores")]


def _scene(*views: str) -> Scene:
    if {"scores", "path", "sigmoid"} & set(views):
        return scene_for("logistic", 2, 200)
    scene = generators.generate(scene_for("linear", 1, 1), "sine")
    assert scene.source is not None
    scene = generators.redraw(scene, scene.source.replace(size=200))
    return choices.set_model(scene, method="bayes") if "occam" in views else scene


def other_pictures() -> Iterator[tuple[str, Scene, Scene]]:
    """Each Show choice but the default, and two switches: a name, a scene, and that without it."""
    for name in VIEWS:
        plain = _scene(name)
        if name == "weights":
            plain = scene_for("linear", 1, 200, degree=1, method="bayes")
        elif name == "path":
            plain = scene_for("linear", 1, 200, method="lasso")
        scene = plain.looking(views=(name,))
        for option in view_called(name).options(RenderState(solve(scene), scene, scene.view)):
            for value, label in (option.setting.choices or {}).items():
                if option.key == f"{name}-show" and value != option.default:
                    yield f"{name} showing {label}", option.set(scene, value), plain
    perceptron = generators.generate(scene_for("perceptron", 2, 2), "blobs")
    assert perceptron.source is not None
    perceptron = generators.redraw(perceptron, perceptron.source.replace(size=200))
    for switch, plain in ((MARGIN, perceptron), (ARROWS, scene_for("softmax", 2, 200, 3))):
        yield f"{switch.setting.label} on", switch.set(plain, True), plain


def _beside_plain(name: str, window: MainWindow, frame: Frames, plain: MainWindow) -> Row:
    """The canvas refits in every frame; a slow view catches up on the worker meanwhile."""
    ours, peer, plain_frame = [], [], dragging(plain)
    for _ in range(3):
        ours += paced(frame, 0.4)
        window.settle()
        peer += paced(plain_frame, 0.3)
    return Row(name, ours, peer, "a plain drag", 0.5)


def _scrubbing(window: MainWindow) -> Frames:
    return sliding(window, window.playback_bar.scrubber, np.linspace(0.07, 0.5, 87))


def measure() -> Iterator[Row]:
    for views in [*((name,) for name in VIEWS), *PAIRS]:
        scene, name = _scene(*views), f"Drag with {' and '.join(views)} open"
        with window_on(scene) as plain, window_on(scene.looking(views=views)) as window:
            frame = dragging(window, settles=False)
            yield _beside_plain(name, window, frame, plain)
            if len(views) == 1:
                yield Row(f"{name}: longest stall", [longest_stall(frame, 1.0)], [0.05], "50 ms", 1)

    for name, scene, without in other_pictures():
        with window_on(without) as plain, window_on(scene) as window:
            yield _beside_plain(f"Drag with {name}", window, dragging(window, settles=False), plain)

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
