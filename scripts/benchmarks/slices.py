"""A drag and a slice's slider on ten inputs, beside a drag on a plain scene with the same model."""

from collections.abc import Iterator

import numpy as np
from benchmarks.driving import dragging, random, scene_for, sliding, window_on
from benchmarks.measuring import Row, interleaved

from glmviz.plots.drawn_points import PARTIAL
from glmviz.scene import Column, Scene
from glmviz.ui.panels.slice_control import SliceControl

INPUTS, SIZE, GOAL = 10, 1000, 1 / 1.5


def with_more_inputs(scene: Scene) -> Scene:
    count = INPUTS - scene.model.inputs
    others = np.asfortranarray(random.uniform(-1, 1, (len(scene.points), count)))
    points = scene.points.replace(others=others)
    return scene.replace(points=points, others=(Column(typical=0.0),) * count)


def measure() -> Iterator[Row]:
    regression = scene_for("linear", 1, SIZE, basis="polynomial", degree=1, method="ml")
    cases = {
        "linear": regression,
        "partial residuals": PARTIAL.set(regression, True),
        "logistic": scene_for("logistic", 2, SIZE),
    }
    for name, scene in cases.items():
        wide = with_more_inputs(scene)
        with window_on(scene) as plain, window_on(wide) as dragged, window_on(wide) as window:
            slider = next(
                c.slider for c in window.findChildren(SliceControl) if c.slider.isVisible()
            )
            frames = dragging(dragged), sliding(window, slider, np.linspace(0.2, 0.8, 24))
            *ours, peer = interleaved(*frames, dragging(plain), each=24)
        for action, times in zip(("Drag", "Slice slider"), ours, strict=True):
            title = f"{action}, {name}, {INPUTS} inputs, {SIZE:,} points"
            yield Row(title, times, peer, "a plain drag", GOAL)
