"""Whatever the scene reader lets through, the window can show."""

import json
import random

import pytest

from glmviz.errors import InputError
from glmviz.files import importing, scene_file
from glmviz.files.importing import Imported
from glmviz.plots.views import VIEWS

NUMBERS = [0, 1, -1, 2, 9, 0.5, 1e-300, 1e-12, 1e9, 1e100, -1e100, 1e149, 1e308, 10**30, None]
WORDS = ["", "<b>$\\x{", "\0\n", "x" * 5000, "points", "sine", "blobs", "perceptron", "logistic"]
WORDS += ["gamma", "poisson", "bayes", "lasso", "sigmoid", "newton", "sequential"]


def places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def changed(value, chance):
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        return chance.choice([[], value[:1], value * 2, value[::-1]])
    return chance.choice(WORDS if isinstance(value, str) else NUMBERS)


def odd_scenes(seed):
    chance = random.Random(seed)
    while True:
        scene = importing.from_name(
            chance.choice(["sine", "counts", "outcomes", "three-blobs"])
        ).scene
        scene = scene.replace(
            points=scene.points[:4],
            other_model=scene.model,
            pins=(scene.model,),
            learning=type(scene.learning)(length=20, start=(0.5, 0.5)),
            source=scene.source.replace(curve=((0.0, 0.0), (1.0, 1.0))),
            names=scene.names.replace(classes=("a", "b")),
        )
        views = ("points", chance.choice(list(VIEWS)))
        step = chance.choice([None, 2])
        scene = scene.looking(view=scene.frame, probe=(0.5, 0.5), views=views, step=step)
        tree = json.loads(scene_file.encode(scene))
        for _ in range(chance.randint(1, 5)):
            parent, key = chance.choice(list(places(tree["scene"])))
            parent[key] = changed(parent[key], chance)
        try:
            yield scene_file.decode(json.dumps(tree).encode())
        except InputError:
            continue


@pytest.mark.parametrize("seed", range(2))
def test_a_scene_that_opens_can_be_shown(user, seed):
    for _, scene in zip(range(25), odd_scenes(seed), strict=False):
        user.window.opener.load(Imported(scene), None)
        assert user.state.scene.has_content_of(scene)
        user.window.grab()  # an exception while painting fails the test
