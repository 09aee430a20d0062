"""The window's default settings for each model, chosen for teaching."""

from glmviz.fitting import Model, Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.scene import Scene

PERCEPTRON_START = (0.0, 0.5, -0.5)  # from zero there is no boundary to see
PERCEPTRON_RATE = 0.25


def default_centres(numeric_inputs: int) -> int:
    return 5 if numeric_inputs == 2 else 9  # on two inputs they make a grid


def opening_model(kind: str, inputs: int) -> Model:
    model = Model(kind, inputs, centres=default_centres(inputs))
    if model.is_linear_regression:
        return model.replace(basis="gaussian", degree=3, method="bayes")
    # Clicked classes are usually separable, and then only a penalised fit has an optimum.
    return model.replace(method="ridge" if model.is_classifier else "ml", alpha=0.1)


def opening_frame(model: Model) -> Rect:
    if model.has_two_inputs or model.family is None or model.family.is_unbounded:
        return Rect()
    return Rect(-1.0, 1.0, *model.family.example.y_range)


def opening_scene() -> Scene:
    return Scene(model=opening_model(DEFAULT_REGRESSION, 1))


def opening_learning(rule: str, scene: Scene) -> Learning:
    if scene.model.has_likelihood:
        return Learning(rule, shuffle=rule == "stochastic")
    size = scene.model.basis_on(scene.frame_for()).size
    start = (*PERCEPTRON_START, *[0.0] * size)[:size]
    return Learning(rule, rate=PERCEPTRON_RATE, start=start)
