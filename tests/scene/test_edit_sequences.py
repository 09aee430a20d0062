"""Any run of edits leaves a scene that fits, draws, reopens and can be undone."""

from contextlib import suppress

import numpy as np
import pytest

from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.fitting import KINDS
from glmviz.plots import notes
from glmviz.plots.drawing import RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.layers import LAYERS
from glmviz.plots.point_styles import point_styles
from glmviz.scene import choices, comparison, edits, generators, hand_weights, inputs
from glmviz.scene.annotations import PenArrow
from glmviz.scene.history import Change
from glmviz.tables.points import read_input
from tests.scene.many import KINDS_OF_SCENE, houses, scene_of

TABLE = houses(24)
SWITCHES = "residuals", "squares", "bases", "slices", "partial-residuals"


def edited(scene, random):
    def pick(options):
        return list(options)[random.integers(len(options))]

    number, view = pick(range(len(scene.inputs))), scene.view
    x, y = random.uniform(view.left, view.right), random.uniform(view.bottom, view.top)
    rows = random.permutation(len(scene.points))[: pick([1, 1, 1, 5, 30])]
    return pick(
        [
            lambda: edits.add(scene, x, y, pick(range(3)), random.random() < 0.2),
            lambda: edits.move(scene, rows[:1], x, y),
            lambda: edits.remove(scene, rows),
            lambda: edits.set_input(scene, rows, number, x),
            lambda: edits.hold_out(scene, pick([0, 0.3])),
            lambda: edits.refit_frame(scene),
            lambda: edits.annotate(scene, 0, PenArrow((x, y), (y, x))),
            lambda: pick(
                [
                    edits.clear(scene),
                    generators.generate(scene, pick(generators.GENERATORS)),
                    *[scene] * 6,
                ]
            ),
            lambda: inputs.put_on_axis(scene, number, pick([0, 0, 1])),
            lambda: inputs.set_form(scene, pick([1, 2])),
            lambda: inputs.set_log(scene, number, pick([True, False])),
            lambda: inputs.remove_input(scene, number),
            lambda: inputs.add_input(scene, read_input(TABLE, pick(range(4))))[0],
            lambda: inputs.move_slice(scene, number, pick([0, 1, 2, x])),
            lambda: inputs.rename_axis(scene, pick([0, 1]), pick(["", "a", "$b"])),
            lambda: (
                inputs.rename_class(scene, pick([0, 1]), pick("az")) if scene.has_classes else scene
            ),
            lambda: choices.choose_model(scene, pick(KINDS), pick([1, 2])),
            lambda: choices.set_model(scene, degree=pick([0, 2, 9])),
            lambda: choices.set_model(
                scene, basis=pick(["polynomial", "gaussian"]), method=pick(["ml", "ridge"])
            ),
            lambda: choices.pin(scene),
            lambda: comparison.add_panel(scene),
            lambda: hand_weights.set_weights(scene, solve(scene).fit.coefficients),
            lambda: scene.looking(
                colour_by=pick([None, number]), probe=(x, y), step=pick([None, None, 3])
            ),
            lambda: scene.looking(options={key: pick([True, False]) for key in SWITCHES}),
        ]
    )()


@np.errstate(all="ignore")
def draw(scene):
    state = RenderState(snapshot := solve(scene, length=3), scene, scene.view, (0.5, 0.5))
    for layer in LAYERS:
        if layer.applies(state):
            job = layer.request(state)
            layer.draw(state, job and job())
    notes.note(snapshot, scene.view)
    styles, _ = point_styles(scene, snapshot, [])
    assert len(styles) == len(positions(scene, snapshot.fit)[0]) == len(scene.points)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_random_edits(kind, seed):
    random = np.random.default_rng([seed, *kind.encode()])
    scenes, changes = [scene := scene_of(table=TABLE, **KINDS_OF_SCENE[kind])], []
    for _ in range(40):
        with suppress(InputError):
            scene = hand_weights.without_stale(scene, edited(scene, random))
        changes.append(Change.between("", scene, scenes[-1], False))
        scenes.append(scene)
        for number in range(len(scene.panels) or 1):
            draw(comparison.panel_scene(scene, number))
        assert scene_file.decode(scene_file.encode(scene)) == scene
    for change, before in zip(changes[::-1], scenes[-2::-1], strict=True):
        scene = change.applied_to(scene)
        assert scene.has_content_of(before)
        assert np.array_equal(scene.points.source_row, before.points.source_row)
        scene_file.decode(scene_file.encode(scene))
