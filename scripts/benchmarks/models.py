"""A drag frame under every model and method, beside logistic regression's. 200 points."""

from collections.abc import Iterator

from benchmarks.driving import dragging, scene_for, window_on
from benchmarks.measuring import Row, interleaved

from glmviz.analysis.notation.wording import describe_model
from glmviz.fitting.model import METHODS
from glmviz.fitting.registry import FORMS
from glmviz.models.bases import BASES


def measure() -> Iterator[Row]:
    scenes = [
        scene_for(kind, inputs, 200, 3 if kind == "softmax" else 2, **settings)
        for kind, inputs in FORMS
        for settings in ([{}] if kind == "perceptron" else [{}, {"method": "bayes"}])
    ]
    defaults = len(scenes)
    for kind, inputs in (("linear", 1), ("logistic", 2)):
        scenes += [scene_for(kind, inputs, 200, method=method) for method in METHODS]
        scenes += [scene_for(kind, inputs, 200, basis=basis, degree=3) for basis in BASES]
        scenes.append(scene_for(kind, inputs, 200, method="bayes", alpha=None, beta=None))
    with window_on(scene_for("logistic", 2, 200)) as plain:
        for number, scene in enumerate(scenes):
            if any(scene.model == earlier.model for earlier in scenes[:number]):
                continue
            with window_on(scene) as window:
                ours, peer = interleaved(dragging(window), dragging(plain), each=20)
            goal = 0.5 if number < defaults else None
            yield Row(f"Drag: {describe_model(scene.model)}", ours, peer, "logistic's drag", goal)
