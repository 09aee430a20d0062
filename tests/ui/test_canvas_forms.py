"""The finish of the heat map, the class rows and weighted points, on screen and in exports."""

import pytest

from glmviz.plots.theme import THEMES
from glmviz.scene import choices, generators, inputs, teaching
from glmviz.ui.export import export_picture
from tests.scene.many import KINDS_OF_SCENE, scene_of
from tests.ui.screen import assert_screen_is_true, draw_lines_solid
from tests.ui.text_boxes import text_boxes, text_faults


def many(kind, x, form=1):
    return inputs.set_form(scene_of(**(KINDS_OF_SCENE[kind] | {"x": x})), form)


def crowded_hill():
    scene = generators.generate(teaching.opening_scene(), "hill")
    return generators.redraw(scene, scene.source.replace(size=900))


SCENES = {
    "hill": crowded_hill,
    "trials map": lambda: many("trials", ["size", "age", "rooms"], 2),
    "map on a category": lambda: inputs.put_on_axis(
        many("error bars", ["size", "age", "town"], 2), 2, 1
    ),
    "softmax": lambda: many("softmax", ["size", "age"]),
    "softmax on a category": lambda: many("softmax", ["town"]),
    "perceptron": lambda: many("perceptron", ["size"]),
    "error bars": lambda: many("error bars", ["size", "age"]),
    "trials": lambda: choices.set_model(many("trials", ["size", "town"]), method="bayes"),
    "exposure": lambda: many("exposure", ["size"]),
}


@pytest.mark.parametrize("name", SCENES)
def test_it_depends_on_the_scene_alone_and_no_text_collides(user, monkeypatch, tmp_path, name):
    draw_lines_solid(monkeypatch)
    user.given(lambda _: SCENES[name]())
    for size in ((900, 560), (1366, 768)):
        user.window.resize(*size)
        user.window.settle()
        x, y, _ = user.canvas.plot_area.points
        before = user.scene.points
        user.drag((x[0], y[0]), (x[1], y[2]), (x[3], y[4] + 1e-3))
        assert user.scene.points != before or size[0] > 900
        assert not text_faults(text_boxes(user.canvas), user.canvas.rect())
    assert_screen_is_true(user.window)
    for suffix in ("png", "pdf"):
        export_picture(user.scene, tmp_path / f"a.{suffix}", (700, 450), "canvas", THEMES["dark"])
        assert (tmp_path / f"a.{suffix}").stat().st_size > 3000
