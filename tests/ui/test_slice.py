import numpy as np
import pytest

from glmviz.analysis.learning import plane_of
from glmviz.analysis.probing.probe import probe_of, scores_at
from glmviz.analysis.snapshot import solve
from glmviz.plots.layers.bases import weighted_bases
from glmviz.plots.marks import FADES, RINGED, STYLES
from glmviz.plots.theme import class_colour
from glmviz.scene import choices, inputs
from glmviz.scene.columns import input_matrix
from glmviz.text import spoken
from tests.scene.many import KINDS_OF_SCENE, TOWNS, houses, scene_of
from tests.ui.user import RIGHT, pixels

SIZE, TOWN, AGE, ROOMS = range(4)
NUMERIC = ("size", "age", "rooms")


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_the_window_takes_clicks_with_every_input_on_every_axis(user, kind):
    scene = scene_of(**KINDS_OF_SCENE[kind])
    count = len(scene.inputs)
    for form in (1, 2)[:count]:
        for number in range(count):
            user.document.reset(inputs.put_on_axis(inputs.set_form(scene, form), number))
            view = user.state.viewport
            user.canvas.grab()
            user.click(
                view.left + 0.03 * view.horizontal.half, view.top - 0.05 * view.vertical.half
            )
            assert len(user.state.fit.data) == len(scene.points) + 1


def show(user, scene, **options):
    user.document.reset(scene.looking(options=options))
    user.window.settle()


def drawn(user):
    """Each point's x, y and style, as they are painted."""
    user.window.settle()
    return user.canvas.plot_area.points


def predicted(user, *columns):
    fit = user.state.fit
    return fit.mean(fit.features.design(np.column_stack(np.broadcast_arrays(*columns))))


def test_the_curve_the_pins_and_the_caption_follow_the_slice_with_no_refit(user):
    def pin():
        user.window.settle()
        return next(mark for mark in user.canvas.plot_area.under if mark.detail == "for comparison")

    scene = choices.set_model(choices.pin(scene_of(x=NUMERIC)), degree=2)
    show(user, scene)
    fitted, pinned = user.state.snapshot, pin().y
    user.document.set_scene(inputs.move_slice(inputs.move_slice(user.scene, 1, 70), 2, 1.5))
    curve = user.mark("fitted mean")
    assert curve.y == pytest.approx(predicted(user, curve.x, 70, 1.5))
    before = scene.slice.values
    shift = fitted.pins[0].fit.data_weights[2:] @ np.subtract((70, 1.5), before[1:])
    assert pin().y - pinned == pytest.approx(shift)
    assert user.canvas.plot_area.captions[0] == "Slice at age = 70, rooms = 1.5"
    assert user.state.snapshot is fitted and not user.document.undos

    user.move(100, 400)
    shown = float(spoken(user.window.status.reading).split("predicted ")[1].split()[0])
    assert shown == pytest.approx(predicted(user, [100], 70, 1.5)[0], abs=0.1)


def test_the_boundary_is_where_the_slice_is_undecided(user):
    show(user, inputs.move_slice(scene_of("sold", "logistic"), TOWN, 2))
    line = user.mark("boundary")
    assert predicted(user, line.x, 2, line.y, user.scene.slice.values[ROOMS]) == pytest.approx(0.5)
    fit = user.state.fit
    is_wrong = fit.classes(fit.features.design(input_matrix(user.scene))) != user.scene.points.label
    assert np.array_equal(drawn(user)[2] % STYLES >= RINGED, is_wrong)


def test_points_fade_with_their_distance_and_a_new_one_not_at_all(user):
    show(user, inputs.move_slice(scene_of(x=["size", "age"]), 1, 10))
    user.click(45, 540)
    age, fade = input_matrix(user.scene)[:, 1], drawn(user)[2] // STYLES
    assert (age[-1], fade[-1], fade.max()) == (10, 0, FADES - 1)
    assert (np.diff(fade[np.abs(age - 10).argsort()].astype(int)) >= 0).all()
    near = user.colour_at(45, 540).sum()
    user.document.set_scene(inputs.move_slice(user.scene, 1, 80))
    assert user.colour_at(45, 540).sum() > near + 300


@pytest.mark.parametrize("count", [60, 2000])
def test_a_slice_that_was_moved_is_painted_as_a_new_one(user, another, count, tmp_path):
    show(user, scene_of(table=houses(count)))
    for age in (20, 20.5, 70):
        user.canvas.grab()
        user.document.set_scene(inputs.move_slice(user.scene, AGE, age))
        user.window.settle()
    user.window.save(path := tmp_path / "a.glmviz")
    (other := another(path)).settle()
    assert np.array_equal(pixels(user.canvas.grab()), pixels(other.canvas.grab()))


def test_partial_residuals_are_the_residuals_about_each_levels_curve(user):
    show(user, scene_of())
    user.push(user.window.inspector.options.controls["partial-residuals"].box)
    (x, y, styles), X, held = drawn(user), input_matrix(user.scene), user.scene.slice.values
    residuals = user.scene.points.y - predicted(user, *X.T)
    assert y - predicted(user, x, X[:, TOWN], *held[2:]) == pytest.approx(residuals)
    assert np.array_equal(styles, X[:, TOWN])
    for level, name in enumerate(TOWNS):
        curve = user.mark(name)
        assert name in user.labels and curve.colour == class_colour(level)
        assert curve.y == pytest.approx(predicted(user, curve.x, level, *held[2:]))


@pytest.mark.parametrize("model", ["linear", "gamma"])
def test_a_partial_residual_is_picked_where_it_is_drawn_and_follows_the_pointer(user, model):
    show(user, scene_of(model=model, x=NUMERIC, table=houses(12)), **{"partial-residuals": True})
    (x, y, _), before = drawn(user), user.scene.points
    row = int(np.abs(y - before.y).argmax())
    assert abs(y[row] - before.y[row]) > 20
    user.drag((x[row], y[row]), (x[row] + 3, y[row] + 10), to := (x[row] + 9, y[row] + 40))
    x, y, _ = drawn(user)
    assert (user.pixel(x[row], y[row]) - user.pixel(*to)).manhattanLength() < 1
    assert np.array_equal(user.scene.points.others, before.others)
    assert np.flatnonzero(user.scene.points.y != before.y).tolist() == [row]
    user.click(*to, button=RIGHT)
    assert np.array_equal(user.scene.points.x, np.delete(before.x, row))


def test_a_category_on_the_axis_has_a_mean_at_each_level_and_its_ties_apart(user):
    scene = scene_of("rooms", x=["town"])
    show(user, scene)
    line, town = user.mark("fitted mean"), scene.points.x
    for level in range(3):
        own = np.abs(line.x - level) < 0.5
        assert line.y[own] == pytest.approx(scene.points.y[town == level].mean())
    assert np.isnan(line.x).sum() == 2
    assert [text for _, text in user.canvas.plot_area.ticks.x] == list(TOWNS)

    x, y, _ = drawn(user)
    assert len(set(zip(x, y, strict=True))) == len(x)
    assert np.array_equal(x.round(), town) and np.array_equal(y, scene.points.y)
    row = int(np.where(town == 0, np.abs(x), 0).argmax())
    user.drag((x[row], y[row]), (1.9, y[row]))
    assert np.flatnonzero(user.scene.points.x != town).tolist() == [row]
    assert user.scene.points.x[row] == 2


def test_no_boundary_runs_between_two_levels(user):
    show(user, inputs.put_on_axis(scene_of("sold", "logistic"), TOWN, 1))
    line = user.mark("boundary")
    x, y = (each[np.isfinite(line.x)] for each in (line.x, line.y))
    assert predicted(user, x, y.round().clip(0, 2), *user.scene.slice.values[2:]) == pytest.approx(
        0.5, abs=0.01
    )


def test_a_logged_axis_says_so_and_a_logged_slice_has_its_own_units(user):
    show(user, inputs.move_slice(scene_of(x=NUMERIC, log=["size", "age"]), 1, np.log(20)))
    assert user.canvas.plotItem.getAxis("bottom").labelText == "ln(size)"
    assert "age = 20," in user.canvas.plot_area.captions[0]


def test_the_perceptron_has_arrows_only_where_they_are_its_weights():
    def has_arrows(scene):
        return plane_of(solve(scene.looking(step=1))) is not None

    both = scene_of("sold", "perceptron", ["size", "age"])
    assert has_arrows(both)
    assert not has_arrows(inputs.set_form(both, 1))
    assert not has_arrows(scene_of("sold", "perceptron", NUMERIC))
    assert not has_arrows(inputs.set_form(scene_of("sold", "perceptron", ["size", "town"]), 2))


def test_the_probe_is_on_the_slice_unless_it_is_on_a_point():
    scene = inputs.move_slice(scene_of("band", "softmax", NUMERIC), 2, 4.5)
    assert probe_of(scene, (1e3, 7.0)).inputs == (1e3, 7, 4.5)
    own = input_matrix(scene)[5]
    scores = scores_at(solve(scene), probe_of(scene, tuple(own[:2])), scene.view)
    assert (scores.row, scores.probe.inputs) == (5, tuple(own))


def test_the_weighted_bases_add_up_to_the_curve_on_the_slice():
    scene = inputs.move_slice(choices.set_model(scene_of(), degree=2), AGE, 70)
    fit = solve(scene).fit
    x, terms = weighted_bases(fit, scene.view, scene.slice)
    drawn, centre = terms[np.isfinite(terms[:, 0])], fit.problem.scale.centre
    curve = fit.mean(fit.features.design(scene.slice.inputs(x)))
    assert len(drawn) == 3 and (drawn - centre).sum(axis=0) + centre == pytest.approx(curve)
