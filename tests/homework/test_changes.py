import msgspec
import numpy as np
import pytest

from glmviz.files import importing, scene_file
from glmviz.fitting import Model, Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.setting import settings_of
from glmviz.lessons.changes import CHANGES, differences, sentence
from glmviz.lessons.setups import CONTROLS
from glmviz.scene import Scene, Source, choices, comparison, edits, generators, hand_weights
from glmviz.scene.annotations import PenStroke
from glmviz.scene.inputs import set_form
from glmviz.scene.scene import Look, Panel
from tests.homework.classroom import CURVE, LASSO, PERCEPTRON

TRAIN, TEST = np.flatnonzero(~CURVE.points.test), np.flatnonzero(CURVE.points.test)
BY_HAND = hand_weights.set_weights(CURVE, np.array([0.5]))
RUN = choices.set_learning(CURVE, rate=0.01, length=50).looking(step=5)
PANELS = comparison.compare(CURVE, [Panel(CURVE.model, 4), Panel(LASSO.model)])
SHUFFLED = choices.set_learning(PERCEPTRON, shuffle=True)
FIRST = np.array([0])


def redrawn(scene, **changes):
    return generators.redraw(scene, scene.source.replace(**changes))


def renamed(scene, *classes):
    return scene.replace(names=scene.names.replace(classes=classes))


ALLOWABLE = [
    (CURVE, choices.set_model(CURVE, degree=4), ["degree"]),
    (CURVE, LASSO, ["degree", "method", "lambda"]),
    (CURVE, choices.set_model(CURVE, textbook=True), ["textbook"]),
    (CURVE, BY_HAND, ["weights"]),
    (BY_HAND, CURVE, ["best-fit"]),
    (RUN, RUN.looking(step=None), ["best-fit"]),
    (CURVE, CURVE.looking(step=3), ["steps"]),
    (RUN, RUN.looking(step=50), ["steps"]),
    (RUN, RUN.looking(step=51), ["steps", "length"]),
    (RUN, choices.set_learning(RUN, rate=0.1), ["rate"]),
    (RUN, choices.choose_rule(RUN, "stochastic"), ["learn"]),
    (PERCEPTRON, choices.start_from(PERCEPTRON, np.ones(3)), ["weights"]),
    (PERCEPTRON, SHUFFLED, ["shuffle"]),
    (SHUFFLED, SHUFFLED.replace(seed=7), ["seed"]),
    (PERCEPTRON, edits.relabel(PERCEPTRON, FIRST, 1), ["classes"]),
    (CURVE, edits.move(CURVE, TRAIN[:1], 0.5, 0.5), ["move-points"]),
    (CURVE, edits.add(CURVE, 0.5, 0.5), ["add-points"]),
    (CURVE, edits.remove(CURVE, TRAIN[[2, 7]]), ["remove-points"]),
    (CURVE, edits.add(edits.move(CURVE, TRAIN[:1], 0, 0), 0, 1), ["move-points", "add-points"]),
    (CURVE, redrawn(CURVE, size=200), ["size"]),
    (CURVE, redrawn(CURVE, noise=0.0), ["noise"]),
    (CURVE, redrawn(CURVE, seed=5), ["seed"]),
    (CURVE, redrawn(CURVE, even=True), ["even"]),
    (PANELS, comparison.choose_panel(PANELS, 1), ["panel"]),
]


@pytest.mark.parametrize(("start", "scene", "names"), ALLOWABLE)
def test_a_change_is_named_and_only_its_own_name_allows_it(start, scene, names):
    scene = scene_file.decode(scene_file.encode(scene))
    assert differences(start, scene) == names
    assert differences(start, scene, names) == []
    for name in names:
        assert differences(start, scene, set(names) - {name})
        assert sentence(name).endswith(".")


@pytest.mark.parametrize(
    ("start", "scene", "name"),
    [
        (CURVE, edits.remove(CURVE, TEST[:1]), "test-points"),
        (CURVE, edits.move(CURVE, TEST[:1], 0.5, 0.0), "test-points"),
        (CURVE, edits.add(CURVE, 0.5, 0.0, test=True), "test-points"),
        (CURVE, edits.mark_as_test(CURVE, TEST[:1], False), "test-points"),
        (CURVE, edits.mark_as_test(CURVE, TRAIN[:1], True), "test-points"),
        (CURVE, edits.hold_out(CURVE, 0.1), "test-points"),
        (CURVE, CURVE.replace(source=CURVE.source.replace(noise=0.01)), "test-points"),
        (CURVE, CURVE.replace(frame=Rect(-9, 9, -9, 9)), "data"),
        (CURVE, generators.generate(CURVE, "blobs"), "data"),
        (CURVE, choices.choose_model(CURVE, "logistic", 2), "data"),
        (CURVE, generators.freeze_truth(CURVE, np.arange(2.0), np.zeros(2), 0.1), "data"),
        (PERCEPTRON, renamed(PERCEPTRON, "Z", "B"), "class-names"),
        (CURVE, PANELS, "first"),
        (PANELS, comparison.end(PANELS), "first"),
    ],
)
def test_some_changes_cannot_be_allowed(start, scene, name):
    assert name in differences(start, scene, CHANGES)


def test_looks_are_free():
    scene = edits.annotate(choices.pin(CURVE), 0, PenStroke(((0.0, 0.0),)))
    scene = scene.looking(view=Rect(), views=("loss",), probe=(0, 0), options={"bands": True})
    assert differences(CURVE, scene) == []
    assert differences(CURVE, comparison.add_panel(CURVE)) == []
    assert differences(CURVE, choices.set_model(CURVE, lam=5.0)) == []  # which it does not use
    assert differences(CURVE, CURVE.replace(seed=9)) == []  # which draws other sample curves
    iris = importing.from_name("iris").scene
    assert differences(iris, set_form(iris, 1)) == []


def test_what_the_window_changes_by_itself_is_allowed():
    later = PERCEPTRON.looking(step=3)
    assert differences(later, choices.start_from(later, np.ones(3)), ["weights"]) == []
    assert differences(CURVE, choices.start_from(CURVE, np.ones(1)), ["weights"]) == []
    assert differences(CURVE, redrawn(CURVE.replace(seed=9), noise=0.1), ["noise"])
    assert differences(later, later.looking(step=9), ["weights"]) == ["steps"]
    assert differences(later, choices.set_model(later, degree=2), ["degree"]) == []
    assert differences(BY_HAND, choices.set_model(CURVE, degree=2), ["degree"]) == []
    there_and_back = choices.choose_rule(choices.choose_rule(RUN, "newton"), "batch")
    assert differences(RUN, there_and_back, ["learn"]) == []
    assert differences(RUN, choices.set_learning(RUN, rate=0.3), ["learn"]) == ["rate"]
    two = choices.choose_model(PERCEPTRON.looking(step=None), "logistic", 2)
    assert differences(two, edits.add(two, 0, 0, label=2), ["add-points"]) == []
    assert differences(CURVE, choices.choose_model(CURVE, "poisson", 1), ["model"]) == []
    dragged = CURVE
    for size in (*range(30, 8, -1), *range(8, 90)):
        dragged = redrawn(dragged, size=size)
        assert differences(CURVE, dragged, ["size"]) == []


def test_one_edit_cannot_pass_for_another():
    replaced = edits.add(edits.remove(CURVE, TRAIN[:2]), 0.5, 0.5)
    assert differences(CURVE, replaced, ["remove-points"])
    assert differences(CURVE, replaced, ["add-points"])
    assert differences(CURVE, replaced, ["add-points", "remove-points"]) == []
    relabelled = edits.relabel(PERCEPTRON, FIRST, 1)
    assert differences(PERCEPTRON, relabelled, ["move-points"]) == ["classes"]
    assert differences(PERCEPTRON, PERCEPTRON.replace(points=PERCEPTRON.points[::-1]))
    moved = edits.move(redrawn(CURVE, size=50), TRAIN, 0.5, 0.5)
    assert differences(CURVE, moved, ["size"])
    assert differences(CURVE, edits.hold_out(CURVE, 0.37), ["noise"])


def test_another_computers_last_digit_is_no_change():
    points = CURVE.points.replace(y=np.nextafter(CURVE.points.y, 9))
    assert differences(CURVE, CURVE.replace(points=points)) == []


def test_every_setting_and_field_is_accounted_for():
    """A new one must get a name, or be judged to alter no statistic."""
    settings = [name for each in (Model, Learning, Source) for name in settings_of(each)]
    assert len(settings) == len(CONTROLS)
    assert {change.control for change in CHANGES.values()} == {"", *CONTROLS}
    checked = "points frame model learning comparison weights source names seed look on_axes"
    free = "other_model preset pins annotations other_drawings"
    fields = [field.name for field in msgspec.structs.fields(Scene)]
    assert sorted(fields) == sorted(f"{checked} others response weighting {free}".split())
    looks = "view step views probe options notation stage hides_canvas slice colour_by"
    assert sorted(Look.__struct_fields__) == sorted(looks.split())
