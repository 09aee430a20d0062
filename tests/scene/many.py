"""Scenes of several inputs, for tests."""

import numpy as np

from glmviz import tables
from glmviz.files import importing
from glmviz.fitting.registry import KINDS
from glmviz.scene import choices, generators
from glmviz.scene.inputs import remove_input

TOWNS = ("east", "north", "west")


def houses(rows=60, seed=0):
    """A table with numeric inputs, a category, and a response for every kind of model."""
    random = np.random.default_rng(seed)
    size, age = random.uniform(40, 200, rows).round(1), random.uniform(1, 80, rows).round(1)
    rooms, town = random.integers(1, 6, rows), random.choice(3, rows, p=(0.25, 0.5, 0.25))
    z = (size - 120) / 50 - (age - 40) / 40 + (rooms - 3) / 3 + town - 1
    noisy, viewings = z + random.normal(0, 0.7, rows), random.integers(3, 20, rows)
    columns = {
        "size": size,
        "town": np.take(TOWNS, town),
        "age": age,
        "rooms": rooms,
        "price": (400 + 50 * noisy).round(1),
        "sold": np.where(noisy > 0, "yes", "no"),
        "band": np.take(["cheap", "fair", "steep"], np.digitize(noisy, [-0.7, 0.7])),
        "offers": random.binomial(viewings, 1 / (1 + np.exp(-z))),
        "viewings": viewings,
        "error": random.uniform(10, 40, rows).round(1),
        "owner": [f"secret {row}" for row in range(rows)],
    }
    lines = [",".join(map(str, row)) for row in (columns, *zip(*columns.values(), strict=True))]
    return tables.parse_table("\n".join(lines))


def scene_of(y="price", model="linear", x=("size", "town", "age", "rooms"), table=None, **more):
    table = table or houses()
    return importing.from_table(table, tables.choose_columns(table, x, y, model, **more)).scene


# The keywords of `scene_of` for each way in which a scene holds its response.
KINDS_OF_SCENE = {
    "linear": {},
    "logged": {"log": ["size", "age"]},
    "error bars": {"sd": "error"},
    "exposure": {"y": "offers", "model": "poisson", "exposure": "viewings"},
    "trials": {"y": "offers", "model": "logistic", "trials": "viewings"},
    "logistic": {"y": "sold", "model": "logistic"},
    "softmax": {"y": "band", "model": "softmax"},
    "perceptron": {"y": "sold", "model": "perceptron"},
    "softmax on one": {"y": "band", "model": "softmax", "x": ["size"]},
    "a category alone": {"x": ["town"]},
}


def with_example(scene, kind, inputs, classes=2):
    """The scene with generated points that suit this model, with so many inputs on the axes."""
    if inputs == 1 and KINDS[kind].family:
        name = generators.suited_to(kind)
    elif KINDS[kind].is_classifier:
        name = "three-blobs" if classes == 3 else "overlapping-blobs"
    else:
        name = "hill"
    scene = generators.generate(scene, name)
    if len(scene.inputs) > inputs:
        scene = remove_input(scene, 1)
    return choices.choose_model(scene, kind, inputs)
