"""The window's default settings for each model, chosen for teaching."""

from glmviz.fitting import Model, Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.scene import Column, Names, Scene

PERCEPTRON_START = (0.0, 0.5, -0.5)  # from zero there is no boundary to see
PERCEPTRON_RATE = 0.25


def default_centres(numeric_inputs: int) -> int:
    return 5 if numeric_inputs == 2 else 9  # on two inputs they make a grid


def opening_model(kind: str, inputs: int) -> Model:
    model = Model(kind, inputs, centres=default_centres(inputs))
    if model.is_linear_regression and model.has_two_inputs:
        return model.replace(method="bayes")  # a plane
    if model.is_linear_regression:
        return model.replace(basis="gaussian", degree=3, method="bayes")
    # Clicked classes are usually separable, and then only a penalised fit has an optimum.
    return model.replace(method="ridge" if model.is_classifier else "ml", alpha=0.1)


def opening_frame(model: Model) -> Rect:
    return Rect() if model.has_two_inputs else Rect(-1.0, 1.0, *_response_range(model))


def opening_response(model: Model) -> Column:
    """The range of an empty heat map's colours."""
    if model.is_classifier or not model.has_two_inputs:
        return Column()
    low, high = _response_range(model)
    return Column(low=low, high=high)


def opening_names(model: Model) -> Names:
    """Softmax on one input opens with rows for three classes."""
    has_three = not model.has_two_inputs and model.is_multiclass(2)
    return Names(levels=("0", "1", "2")) if has_three else Names()


def _response_range(model: Model) -> tuple[float, float]:
    if model.family is None:
        return 0.0, len(opening_names(model).levels) - 1.0
    return (-1.0, 1.0) if model.family.is_unbounded else model.family.example.y_range


def opening_scene() -> Scene:
    return Scene(model=opening_model(DEFAULT_REGRESSION, 1))


def opening_learning(rule: str, scene: Scene) -> Learning:
    if scene.model.has_likelihood:
        return Learning(rule, shuffle=rule == "stochastic")
    size = scene.model.basis_on(scene.frame_for()).size
    start = (*PERCEPTRON_START, *[0.0] * size)[:size]
    return Learning(rule, rate=PERCEPTRON_RATE, start=start)
