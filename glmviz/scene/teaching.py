"""The settings that the window opens each model with: whatever teaches best."""

from glmviz.fitting.data import Frame
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.model import Model
from glmviz.scene.scene import Scene

PERCEPTRON_START = (0.0, 0.5, -0.5)  # from zero there is no boundary to see
PERCEPTRON_RATE = 0.25

_UP = {"poisson": (0.0, 20.0), "gamma": (0.0, 10.0), "logistic": (0.0, 1.1)}


def opening_model(kind: str, inputs: int) -> Model:
    if kind == "linear":
        return Model(basis="gaussian", degree=3, method="bayes")
    # Clicked classes are usually separable, and then only a penalised fit has an optimum.
    method = "ml" if kind in ("poisson", "gamma") else "ridge"
    centres = 5 if inputs == 2 else 9
    return Model(kind, inputs, centres=centres, method=method, alpha=0.1)


def opening_frame(model: Model) -> Frame:
    if model.has_two_inputs or model.kind not in _UP:
        return Frame()
    return Frame(-1.0, 1.0, *_UP[model.kind])


def opening_scene() -> Scene:
    return Scene(model=opening_model("linear", 1))


def opening_learning(rule: str, scene: Scene) -> Learning:
    if rule != "perceptron":
        return Learning(rule, shuffle=rule == "stochastic")
    size = scene.model.basis_on(scene.frame).size
    start = (*PERCEPTRON_START, *[0.0] * size)[:size]
    return Learning(rule, rate=PERCEPTRON_RATE, start=start)
