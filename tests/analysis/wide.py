"""Scenes of many inputs, in every form and with every kind of fit."""

import numpy as np

from glmviz import tables
from glmviz.scene import Scene, choices, edits, generators, inputs
from tests.scene.many import KINDS_OF_SCENE, scene_of

HOSTILE = "a=$b_{1}\\ <i>é²"


def long_names(count, rows=200, **more):
    """A regression on so many inputs with long names, of which every third matters."""
    random = np.random.default_rng(1)
    X = random.normal(50, 10, (rows, count)).round(2)
    y = X[:, ::3] @ np.linspace(2, -1, len(X[0, ::3])) + random.normal(0, 5, rows)
    names = [f"Serum measurement number {n + 1}" for n in range(count)]
    lines = [",".join(map(str, row)) for row in ([*names, "y"], *np.column_stack([X, y]))]
    return scene_of("y", x=names, table=tables.parse_table("\n".join(lines)), **more)


def _scenes():
    for name, keywords in KINDS_OF_SCENE.items():
        yield name, scene_of(**keywords)
    houses, rates = scene_of(log=["age"]), KINDS_OF_SCENE["exposure"]
    yield "lasso", edits.hold_out(choices.set_model(houses, method="lasso", degree=2), 0.2)
    yield "bumps", choices.set_model(houses, basis="gaussian", centres=3, method="bayes")
    yield "category on the axis", choices.set_model(inputs.put_on_axis(houses, 1), method="ridge")
    yield "heat map", choices.set_model(inputs.set_form(houses, 2), method="ridge")
    pair = scene_of(x=["age", "town", "size"], sd="error")
    yield "swapped pair", choices.set_model(inputs.put_on_axis(pair, 2), degree=2, method="bayes")
    counts = scene_of(**rates | {"model": "negative-binomial"})
    yield "learning counts", choices.choose_rule(counts, "stochastic").looking(step=3)
    shares = inputs.set_form(scene_of(**KINDS_OF_SCENE["trials"]), 2)
    yield "shares on two", choices.set_model(shares, method="ridge").looking(step=2)
    classes = inputs.set_form(scene_of(**KINDS_OF_SCENE["softmax"]), 1)
    yield "softmax curves", choices.set_model(classes, method="lasso")
    yield "perceptron on one", scene_of("band", "perceptron", ["size"]).looking(step=4)
    yield "hostile names", inputs.rename_input(inputs.rename_input(houses, 0, HOSTILE), 1, "$x^2")
    yield "hill", choices.set_model(generators.generate(Scene(), "hill"), degree=2)
    yield "ten", choices.set_model(long_names(10), method="lasso")
    yield "fifty", long_names(50)


SCENES = dict(_scenes())
