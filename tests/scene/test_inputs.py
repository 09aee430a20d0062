import json

import numpy as np
import pytest

from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.fitting import limits
from glmviz.scene import Scene, choices, comparison, edits, generators, hand_weights, inputs, points
from glmviz.scene.annotations import TextLabel
from glmviz.scene.columns import input_matrix
from glmviz.scene.history import Change
from glmviz.scene.split import split
from glmviz.tables.points import read_input
from tests.scene.many import KINDS_OF_SCENE, houses, scene_of

SIZE, TOWN, AGE, ROOMS = range(4)
every_scene = pytest.mark.parametrize("kind", KINDS_OF_SCENE)


def arrangements(scene):
    """The scene with each input on each axis, in both forms, each reached from the last."""
    count = len(scene.inputs)
    for form in (1, 2, 1)[: 2 * count - 1]:
        scene = inputs.set_form(scene, form)
        for axis in range(form):
            for number in range(count):
                yield (scene := inputs.put_on_axis(scene, number, axis))


def undone(before, after):
    return Change.between("", after, before, False).applied_to(after)


def test_the_fit_is_least_squares_on_the_tables_own_columns():
    table, scene = houses(), scene_of(log=["age"], sd="error")
    size, _, age, rooms, price, *_, error, _ = (
        c.parsed.values if c.kind == "number" else None for c in table.columns
    )
    town = np.take(table.columns[1].labels[1], table.columns[1].labels[0])
    design = np.column_stack(
        [size * 0 + 1, size, np.log(age), rooms, town == "north", town == "west"]
    )
    wanted = np.linalg.lstsq(design / error[:, None], price / error)[0]
    fit = solve(scene).fit
    assert fit.data_weights == pytest.approx(wanted)
    assert inputs.term_names(scene, fit.problem.basis)[1:] == [
        "size",
        "ln(age)",
        "rooms",
        "[town = north]",
        "[town = west]",
    ]


@every_scene
def test_the_axes_change_neither_the_fit_nor_what_is_compared_with_it(kind):
    scene = choices.pin(choices.set_model(scene_of(**KINDS_OF_SCENE[kind]), degree=2))
    scene = comparison.SERIES[3].lay_out(edits.hold_out(choices.set_model(scene, degree=1), 0.2))
    scene = comparison.choose_panel(scene, 3)
    scene = hand_weights.set_weights(scene, solve(scene).fit.coefficients + 1)
    first = solve(scene)
    for other in arrangements(scene):
        snapshot = solve(hand_weights.without_stale(scene, other))
        assert snapshot.shown.is_by_hand
        assert snapshot.best.split.classes == first.best.split.classes
        assert [panel.first for panel in other.panels] == [panel.first for panel in scene.panels]
        for ours, theirs in zip(
            (snapshot.best, snapshot.shown, *snapshot.pins),
            (first.best, first.shown, *first.pins),
            strict=True,
        ):
            assert np.array_equal(ours.fit.data_weights, theirs.fit.data_weights)
            assert np.array_equal(ours.test.data.y, theirs.test.data.y)


@every_scene
@pytest.mark.parametrize("listed", [0, 20_000])
def test_every_arrangement_reopens_and_is_undone(kind, listed, monkeypatch):
    monkeypatch.setattr(scene_file, "MAX_LISTED", listed)
    before = scene_of(**KINDS_OF_SCENE[kind])
    for scene in arrangements(before):
        text = scene_file.encode(scene)
        assert scene_file.decode(text) == scene
        assert b"secret" not in text and b"source_row" not in text
        assert undone(before, scene) == before
        before = scene


@every_scene
def test_a_new_point_lies_on_the_slice_which_stays_where_it_is(kind):
    for scene in arrangements(scene_of(**KINDS_OF_SCENE[kind])):
        changed = edits.add(edits.remove(scene, np.arange(25)), [1.2] * 3, [0.9] * 3)
        assert changed.slice == scene.slice
        place = np.array([[1.2, 0.9]])
        assert np.array_equal(split(changed).problem.data.X[-1:], scene.slice.inputs(place))
        assert scene_file.decode(scene_file.encode(changed)) == changed


def test_the_slice_starts_at_the_median_and_the_commonest_level():
    scene = scene_of()
    X = input_matrix(scene)
    assert scene.slice.values == (0, 1, np.median(X[:, AGE]), np.median(X[:, ROOMS]))
    moved = inputs.move_slice(inputs.move_slice(scene, TOWN, 7), AGE, 3.5)
    assert moved.slice.inputs(np.array([90.0])).tolist() == [[90, 2, 3.5, np.median(X[:, ROOMS])]]
    assert moved.has_content_of(scene)


def test_a_move_shares_the_other_columns_and_snaps_a_category():
    scene = inputs.put_on_axis(scene_of(sd="error"), TOWN)
    moved = edits.move(scene, np.array([3]), 1.7, 300.0)
    assert (moved.points.x[3], moved.points.y[3]) == (2, 300)
    assert moved.points.others is scene.points.others and moved.points.weight is scene.points.weight
    assert len(Change.between("", moved, scene, False).target.points) == 1


def test_undo_and_equality_see_every_column():
    scene, row = inputs.set_form(scene_of(sd="error"), 2), np.array([5])
    for changed in (
        edits.set_input(scene, row, ROOMS, 9),
        edits.set_response(scene, row, 1),
        edits.set_weight(scene, row, 2),
    ):
        assert changed != scene and undone(scene, changed) == scene
        assert not np.array_equal(solve(changed).fit.weights, solve(scene).fit.weights)


def test_a_column_added_later_finds_each_points_row():
    table, whole = houses(), scene_of(x=["size", "town"])
    scene = edits.remove(scene_of(x=["size"]), np.arange(0, 20, 2))
    scene = edits.add(undone(scene, edits.remove(scene, np.array([7]))), 100, 400)
    scene, notes = inputs.add_input(scene, read_input(table, TOWN))
    kept = edits.remove(whole, np.arange(0, 20, 2))
    assert np.array_equal(input_matrix(scene), [*input_matrix(kept), (100, scene.slice.values[1])])
    assert "1 added point" in notes[0]

    gappy = read_input(table, AGE)._replace(values=np.where(np.arange(60) < 4, np.nan, 2.0))
    shorter, notes = inputs.add_input(scene, gappy)
    assert len(shorter.points) == len(scene.points) - 2 and "Removed 2 points" in notes[0]
    with pytest.raises(InputError, match="did not come from"):
        inputs.add_input(scene_file.decode(scene_file.encode(scene)), gappy)


@pytest.mark.parametrize("form", [1, 2])
@pytest.mark.parametrize("number", range(4))
def test_removing_an_input_gives_the_fit_without_it(number, form):
    names = ["size", "town", "age", "rooms"]
    before = inputs.move_slice(inputs.set_form(scene_of(), form), ROOMS, 4.5)
    scene = inputs.remove_input(before, number)
    del names[number]
    assert solve(scene).fit.data_weights == pytest.approx(solve(scene_of(x=names)).fit.data_weights)
    assert scene.look.slice == ({} if number == ROOMS else {2: 4.5})
    assert undone(before, scene) == before


def test_the_last_input_stays():
    with pytest.raises(InputError, match="at least one input"):
        inputs.remove_input(scene_of(x=["size"]), 0)


def test_logging_an_input_is_as_if_it_had_been_read_so():
    before = inputs.move_slice(scene_of(), AGE, 20.0)
    scene = inputs.set_log(inputs.set_log(before, AGE, True), SIZE, True)
    assert scene.has_content_of(scene_of(log=["size", "age"]))
    assert scene.slice.values[AGE] == np.log(20)
    assert inputs.set_log(inputs.set_log(scene, AGE, False), SIZE, False) == before
    assert undone(before, scene).slice == before.slice
    with pytest.raises(InputError, match="zero or less at 1 point"):
        inputs.set_log(edits.set_input(before, np.array([0]), AGE, 0), AGE, True)
    with pytest.raises(InputError, match="levels"):
        inputs.set_log(before, TOWN, True)


def test_drawings_wait_for_their_axes():
    label = TextLabel((100, 400), "here")
    scene = edits.annotate(scene_of(), 0, label).looking(probe=(100, 400))
    for other in (
        inputs.put_on_axis(scene, AGE),
        inputs.set_form(scene, 2),
        inputs.set_log(scene, SIZE, True),
    ):
        assert not other.annotations and other.look.probe is None
        back = inputs.set_log(inputs.put_on_axis(inputs.set_form(other, 1), SIZE), SIZE, False)
        assert back.annotations == (label,) and not back.other_drawings


def test_a_model_that_does_not_suit_the_response_is_refused():
    for scene, kind, cause in (
        (scene_of(), "logistic", "whole numbers"),
        (scene_of("sold", "logistic"), "linear", "response of numbers"),
        (scene_of(sd="error"), "poisson", "Error bars"),
    ):
        with pytest.raises(InputError, match=cause):
            choices.choose_model(scene, kind, 1)


def test_whole_numbers_pass_between_classes_and_a_response():
    counts = scene_of("rooms", "poisson", ["size", "town", "age"])
    classes = choices.choose_model(counts, "softmax", 2)
    assert split(classes).classes == ("1", "2", "3", "4", "5")
    assert choices.choose_model(classes, "poisson", 1).points == counts.points


def test_renaming_keeps_names_apart():
    scene = inputs.rename_input(
        inputs.rename_axis(scene_of("sold", "logistic"), 1, " years "), ROOMS, "beds"
    )
    assert scene.input_names == ("size", "town", "years", "beds")
    assert split(inputs.rename_class(scene, 1, "sold")).classes == ("no", "sold")
    with pytest.raises(InputError, match="already called"):
        inputs.rename_input(scene, SIZE, "beds")
    with pytest.raises(InputError, match="of its own"):
        inputs.rename_class(scene, 0, "yes")


def test_refitting_the_frame_covers_the_inputs_off_the_axes():
    scene = edits.refit_frame(edits.set_input(scene_of(), np.array([0]), AGE, 500))
    assert scene.inputs[AGE].high == 500


@every_scene
def test_clearing_and_generating_leave_a_plain_scene(kind):
    for scene in arrangements(scene_of(**KINDS_OF_SCENE[kind])):
        for plain in (
            edits.add(edits.clear(scene), 0, 1),
            *(generators.generate(scene, name) for name in ("sine", "xor")),
        ):
            assert plain.is_plain and len(solve(plain).fit.data) == len(plain.points)
            assert scene_file.decode(scene_file.encode(plain)) == plain


def test_too_many_values_are_refused(monkeypatch):
    monkeypatch.setattr(points, "MAX_VALUES", 300)
    with pytest.raises(InputError, match="Use fewer inputs, or fewer rows"):
        edits.add(scene_of(), 0, 0)


def damaged(path, value):
    file = json.loads(scene_file.encode(scene_of(sd="error")))
    part = file["scene"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["on_axes"], [4], "axes"),
        (["on_axes"], [0, 1], "axes"),
        (["others"], [], "do not have its inputs"),
        (["points", "others", 1], [1.0], "differ in length"),
        (["points", "others", 0, 0], 3, "none of its levels"),
        (["points", "others", 0, 0], 0.5, "none of its levels"),
        (["points", "others", 1, 0], 1e200, "must be a number"),
        (["points", "others"], [[]] * 51, "damaged"),
        (["points", "weight", 0], 0, "above zero"),
        (["points", "response"], [0] * 60, "response"),
        (["weighting"], None, "weights"),
        (["weighting", "role"], "trials", "does not suit"),
        (["others", 0, "axis", "levels"], ["a", "b", "a"], "different levels"),
        (["others", 0, "axis", "levels"], list(map(str, range(51))), "51 levels"),
        (["others", 0, "axis", "is_log"], True, "logarithm"),
        (["others", 1, "high"], -5, "frame"),
        (["look", "slice"], {"1": 9}, "none of its levels"),
        (["look", "slice"], {"2": 1e300}, "too far"),
        (["source"], {"name": "sine"}, "generator"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_damaged_scene_is_refused(path, value, cause):
    with pytest.raises(InputError, match=cause):
        scene_file.decode(damaged(path, value))


def test_a_file_need_not_say_where_the_slice_starts():
    scene: Scene = scene_file.decode(damaged(["others", 1, "typical"], None))
    assert scene.slice == scene_of().slice


def test_a_class_that_takes_the_model_past_its_limit_is_refused_and_a_pin_is_put_away(monkeypatch):
    small = scene_of("sold", "logistic")
    large = choices.set_model(small, degree=4)
    monkeypatch.setattr(limits, "MAX_WEIGHTS", 20)
    with pytest.raises(InputError, match="45 weights"):
        edits.add(large, 100, 40, label=2)
    pinned = small.replace(pins=(large.model,))
    assert solve(pinned).pins[0] and solve(edits.add(pinned, 100, 40, label=2)).pins == (None,)


@pytest.mark.parametrize("x", [["size", "age"], ["size", "town"], ["size", "age", "rooms"]])
@pytest.mark.parametrize("form", [1, 2])
def test_every_comparison_on_offer_can_be_laid_out(x, form):
    scene = inputs.set_form(scene_of(x=x), form)
    offered = [series for series in comparison.SERIES if series.applies(scene)]
    assert len(offered) == len(comparison.SERIES) - 1
    assert all(series.lay_out(scene).panels for series in offered)


@every_scene
@pytest.mark.parametrize("listed", [0, 20_000])
def test_a_scene_with_added_and_deleted_rows_reopens_to_the_same_fit(kind, listed, monkeypatch):
    monkeypatch.setattr(scene_file, "MAX_LISTED", listed)
    for scene in arrangements(scene_of(**KINDS_OF_SCENE[kind])):
        # Every row of one town goes, which leaves its level empty.
        first = input_matrix(scene)[:, min(TOWN, len(scene.inputs) - 1)]
        scene = edits.remove(scene, first == first.min())
        scene = edits.add(scene, scene.points.x[:3], scene.points.y[3:6])
        scene = edits.hold_out(edits.remove(scene, np.array([1, 7])), 0.1)
        kept, reopened = solve(scene), solve(scene_file.decode(scene_file.encode(scene)))
        assert np.array_equal(kept.fit.data_weights, reopened.fit.data_weights)
        assert kept.fit.message == reopened.fit.message
        assert kept.best.test.loss == reopened.best.test.loss


def test_a_table_with_error_bars_opens_with_every_bar_in_view():
    scene = scene_of(sd="error")
    points = scene.points
    for ends in (points.y - points.weight, points.y + points.weight):
        assert scene.view.holds(points.x, ends).all()
