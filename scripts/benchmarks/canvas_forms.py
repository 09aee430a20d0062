"""A drag on a heat map, on class rows and on weighted points, beside one on a plain scene."""

from collections.abc import Iterator

import numpy as np
from benchmarks.driving import dragging, random, scene_for, window_on
from benchmarks.measuring import Row, interleaved

from glmviz.fitting import Model, Rect
from glmviz.scene import Column, Names, Points, Scene, row_weights
from glmviz.scene.scene import Weighting

GOAL = 1 / 1.5


def cases(size: int) -> dict[str, tuple[Scene, Scene]]:
    """Each scene, and the plain one that is most like it."""
    x, y = random.uniform(-1, 1, (2, size))
    noisy, amounts = x + y / 2 + random.normal(0, 0.3, size), random.integers(5, 40, size)
    line = scene_for("linear", 1, size, basis="polynomial", degree=1, method="ml")
    classes, three = scene_for("logistic", 2, size), scene_for("softmax", 2, size, 3)
    counts = scene_for("poisson", 1, size)
    heat = Scene(
        Points.at(x, y, response=noisy), model=Model(inputs=2), response=Column(low=-2, high=2)
    )
    rows = Points.at(x, np.digitize(noisy, (-0.4, 0.4)))
    shares = random.binomial(amounts, 1 / (1 + np.exp(-2 * x))) / amounts
    rates = random.poisson(amounts * np.exp(x)) / amounts
    return {
        "heat map": (heat, classes),
        "Bayesian heat map": (
            heat.replace(model=heat.model.replace(method="bayes")),
            scene_for("logistic", 2, size, method="bayes"),
        ),
        "class rows": (
            Scene(
                rows,
                Rect(-1, 1, 0, 2),
                three.model.replace(inputs=1),
                names=Names(levels=("a", "b", "c")),
            ),
            three,
        ),
        "error bars": (row_weights.add_error_bars(line), line),
        "trials": (
            Scene(
                Points.at(x, shares, weight=amounts),
                Rect(-1, 1, 0, 1),
                Model("logistic"),
                weighting=Weighting("trials"),
            ),
            counts,  # the plain scene whose band is also of whole counts
        ),
        "exposure": (
            Scene(
                Points.at(x, rates, weight=amounts),
                Rect(-1, 1, 0, 4),
                counts.model,
                weighting=Weighting("exposure"),
            ),
            counts,
        ),
    }


def measure() -> Iterator[Row]:
    for size, goal in ((1000, GOAL), (100_000, None)):
        for name, (scene, plain) in cases(size).items():
            with window_on(scene) as window, window_on(plain) as other:
                ours, peer = interleaved(dragging(window), dragging(other), each=20)
            yield Row(f"Drag, {name}, {size:,} points", ours, peer, "a plain drag", goal)
