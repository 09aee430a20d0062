import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glmviz.errors import InputError
from glmviz.files import importing, scene_file
from glmviz.files.importing import GALLERY
from glmviz.fitting.data import Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.model import Model
from glmviz.fitting.setting import settings_of
from glmviz.scene import generators, teaching
from glmviz.scene.annotations import PenArrow, PenStroke, TextLabel
from glmviz.scene.points import LARGEST, MAX_POINTS, Points
from glmviz.scene.scene import (
    Axis,
    Column,
    Comparison,
    Drawings,
    Look,
    Names,
    Panel,
    Scene,
    Source,
    Weighting,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
numbers = st.floats(-LARGEST, LARGEST)
words = st.text(max_size=8)
seeds = st.integers(0, 2**70)


def declared(struct):
    """Any value that each declared setting allows, so that a new setting is covered too."""

    def values(setting):
        if setting.choices:
            return st.sampled_from(list(setting.choices))
        if setting.holds is bool:
            return st.booleans()
        found = (st.integers if setting.holds is int else st.floats)(*setting.limits)
        return st.none() | found if setting.automatic else found

    return {name: values(setting) for name, setting in settings_of(struct).items()}


@st.composite
def models(draw):
    values = draw(st.fixed_dictionaries(declared(Model)))
    inputs = draw(st.sampled_from((1, 2)))
    if inputs == 2:
        values |= {name: min(values[name], 8) for name in ("degree", "centres")}
    return Model().replace(inputs=inputs, **values)


def tuples(of, least=0, most=4, **named):
    return st.lists(of, min_size=least, max_size=most, **named).map(tuple)


rows = st.lists(st.tuples(numbers, numbers, st.integers(0, 9), st.booleans()), max_size=6)
places = st.tuples(numbers, numbers)
ordinary = numbers.filter(lambda number: number == 0 or abs(number) > 1e-90)
frames = tuples(st.tuples(ordinary, ordinary), 1).map(lambda found: Rect.around(*np.array(found).T))
axes = st.builds(Axis, words, words, st.booleans())
scenes = st.builds(
    Scene,
    points=rows.map(lambda found: Points.at(*zip(*found, strict=True))),
    frame=frames,
    model=models(),
    other_model=st.none() | models(),
    learning=st.builds(Learning, **declared(Learning), start=st.none() | tuples(numbers)),
    pins=tuples(models()),
    source=st.none()
    | st.builds(
        Source,
        name=st.sampled_from(["", *generators.GENERATORS]),
        seed=seeds,
        curve=tuples(places, 2).map(sorted).map(tuple),
        **declared(Source),
    ),
    names=st.builds(
        Names, axes, axes, tuples(words, 0, 10, unique=True), tuples(words, 1, 2, unique=True)
    ),
    seed=seeds,
    look=st.builds(
        Look,
        st.none() | frames.filter(lambda view: min(view.horizontal.half, view.vertical.half) > 1),
        st.none() | st.integers(0, 10**6),
        tuples(words),
        st.none() | places,
        st.dictionaries(words, st.booleans() | st.integers(-9, 9) | numbers | words, max_size=3),
    ),
)


def with_response(scene):
    """A heat map's points have a number each, in place of a class."""
    points = scene.points
    if scene.model.inputs == 1 or scene.model.is_classifier:
        return scene
    return scene.replace(points=Points.at(points.x, points.y, 0, points.test, response=-points.x))


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(scenes.map(with_response))
def test_every_scene_reopens_equal(scene):
    reopened = scene_file.decode(scene_file.encode(scene))
    assert reopened == scene
    assert scene_file.encode(reopened) == scene_file.encode(
        scene
    )  # which tells 1 from 1.0, and 0 from −0


@pytest.mark.parametrize("name", [None, *generators.GENERATORS, *GALLERY])
def test_the_empty_scene_and_every_built_in_one_reopen_equal(name, tmp_path):
    scene = importing.from_name(name).scene if name else teaching.opening_scene()
    scene_file.save(scene, tmp_path / "a.glmviz")
    assert scene_file.load(tmp_path / "a.glmviz") == scene


@pytest.mark.parametrize("size", [scene_file.MAX_LISTED, scene_file.MAX_LISTED + 1])
def test_points_reopen_equal_both_listed_and_packed(size):
    random = np.random.default_rng(1)
    x, y = random.normal(size=(2, size))
    scene = Scene(Points.at(x, y, random.integers(0, 10, size), x > 1)[::-1])
    text = scene_file.encode(scene)
    assert isinstance(json.loads(text)["scene"]["points"]["x"], list) == (
        size <= scene_file.MAX_LISTED
    )
    assert scene_file.decode(text) == scene


def test_numpy_numbers_are_saved_as_numbers():
    scene = Scene(seed=np.int64(3)).looking(probe=(np.float64(0.5), np.float32(2)))
    assert scene_file.decode(scene_file.encode(scene)) == Scene(seed=3).looking(probe=(0.5, 2.0))


def test_every_format_version_has_a_fixture_that_opens():
    for version in range(1, scene_file.VERSION + 1):
        assert len(scene_file.load(FIXTURES / f"version-{version}.glmviz").points)


def test_version_1_opens_whole():
    model = Model("softmax", 2, "gaussian", degree=2, centres=4, width=1.5, method="lq", lam=0.25)
    model = model.replace(
        q=1.25, alpha=3, beta=50, exponential=True, through_origin=True, textbook=True
    )
    assert scene_file.load(FIXTURES / "version-1.glmviz") == Scene(
        points=Points.at([0.1, -2.5, 1e-7], [1, 2, -3.5], [0, 2, 1], [False, True, False]),
        frame=Rect(-3, 1, -4, 2),
        model=model,
        other_model=Model("poisson", 1, "sigmoid"),
        learning=Learning(rule="stochastic", rate=0.05, shuffle=True, length=40, start=(0.5, -0.5)),
        pins=(Model("perceptron", 2),),
        source=Source("", 12, 0.1, 5, ((0, 1), (1, 2))),
        names=Names(
            Axis("día", "", True), Axis("<b>mass</b>", "kg"), ("=1+1", "고양이", "c"), ("no", "yes")
        ),
        seed=7,
        look=Look(
            Rect(-5, 5, -6, 6),
            3,
            ("weights", "points"),
            (0.5, 0.25),
            {"contours": False, "samples": 3, "level": 0.5, "plot": "gap"},
        ),
    )


def test_version_2_opens_whole():
    """It sets every field but `source`, which is as in version 1 and needs a plain scene."""
    first = scene_file.load(FIXTURES / "version-1.glmviz")
    model, pin = first.model.replace(kind="linear"), Model("linear", 2)
    others = np.array([[0, 2, 1], [0.5, 1.5, 2.5]]).T
    wanted = first.replace(
        points=Points.at(*first.points.columns, others, [3, 4, 8], [0.5, 1, 2]),
        model=model,
        preset=pin,
        pins=(pin,),
        comparison=Comparison((Panel(model.replace(lam=1), 2), Panel(model)), current=1),
        weights=(0.5, -1),
        annotations=(
            PenStroke(((0, 0), (1, 0.5), (1, 1))),
            PenArrow((0, 0), (-1, 1)),
            TextLabel((-2, 1), "<b>$1"),
        ),
        source=None,
        names=first.names.replace(vertical=Axis("<b>mass</b>", "kg", is_log=True)),
        on_axes=(2, 0),
        others=(
            Column(Axis("town", levels=("east", "north", "west")), -0.5, 2.5, 1),
            Column(Axis("age", "years"), 0, 3, 1.5),
        ),
        response=Column(Axis("price", "€"), 3, 8),
        weighting=Weighting("sd", "error"),
        other_drawings=(Drawings((0,), (True,), (PenArrow((0, 3), (1, 4)),)),),
    ).looking(notation="prml", stage="weights", hides_canvas=True, slice={3: 2}, colour_by=1)
    scene = scene_file.load(FIXTURES / "version-2.glmviz")
    assert scene == wanted
    assert scene.input_titles == ("ln(<b>mass</b>)", "town", "día", "age")
    for part, default in (scene, Scene()), (scene.look, Look()):
        same = [
            name for name in part.__struct_fields__ if getattr(part, name) == getattr(default, name)
        ]
        assert same == ["source"] * (part is scene)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1, "scene": {', '"version": 3, "scene": {"new": 1,', "newer glmviz"),
        ("glmviz scene", "shopping list", "not a glmviz scene"),
        ("\n}}", "", "damaged"),
        ("[0.1, -2.5, 1e-7]", "[0.1]", "differ in length"),
        ("[0.1, -2.5, 1e-7]", "[0.1, NaN, 1]", "damaged"),
        ("AAAAAAAA8D8A", "AAAAAAAA+H8A", "must be a number"),
        ("AAAAAAAA8D8A", "AAAA", "damaged"),
        ('"AAEA"', '"AAIA"', "out of range"),
        ("[0, 2, 1]", '"AAoA"', "out of range"),
        ('"degree": 2', '"degree": 2000', "degree"),
        ('"right": 1.0', '"right": -3.0', "no area"),
        ('"left": -3.0, "right": 1.0', '"left": 0, "right": 1e-300', "too narrow"),
        ('"left": -3.0, "right": 1.0', '"left": 0, "right": 1e-150', "too narrow"),
        ('"left": -5.0, "right": 5.0', '"left": 0, "right": 1e-300', "too narrow"),
        ('"right": 1.0', '"right": 1e140', "too large"),
        ('"pins": [', '"pins": [' + "{}," * 5, "more than 4 pins"),
        ('"pins": [', '"pins": [' + "{}," * 400_000, "pins” is past the limit"),
        ('"views": [', '"views": [' + '"loss",' * 1000, "more than 1000 views"),
        ("[0.1, -2.5, 1e-7]", "[" + "0," * 4_000_000 + "0]", "limit of 1,000,000 points"),
        ("[[0.0, 1.0], [1.0, 2.0]]", "[[1.0, 1.0], [0.0, 2.0]]", "true curve"),
        ('"seed": 7', '"seed": ' + "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_scene_is_refused_with_its_name_and_the_cause(old, new, cause, tmp_path):
    text = (FIXTURES / "version-1.glmviz").read_text("utf-8")
    assert old in text
    (path := tmp_path / "bad.glmviz").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"bad.glmviz.*{cause}"):
        scene_file.load(path)


@pytest.mark.parametrize("version", [1, 2])
def test_damaged_bytes_give_a_scene_or_a_refusal(version):
    text, random = (FIXTURES / f"version-{version}.glmviz").read_bytes(), np.random.default_rng(2)
    opened = 0
    for _ in range(3000):
        at, other = random.integers(len(text), size=2)
        patch = [random.bytes(1), b"", text[other : other + 9], b"9"][random.integers(4)]
        try:
            scene = scene_file.decode(text[:at] + patch + text[at + random.integers(3) :])
        except InputError:
            continue
        assert scene_file.decode(scene_file.encode(scene)) == scene
        opened += 1
    assert 100 < opened < 2900


@pytest.mark.parametrize("unit", [1e-250, 1e-30, 1e99])
def test_points_in_extreme_units_reopen_and_so_does_their_frame_alone(unit, tmp_path):
    points = Points.at([unit, 3 * unit], [-unit, unit])
    for kept in (points, points[:0]):
        scene_file.save(
            scene := Scene(kept, Rect.around(points.x, points.y)), tmp_path / "a.glmviz"
        )
        assert scene_file.load(tmp_path / "a.glmviz") == scene


def test_the_most_points_open_as_lists():
    zeros = [0] * MAX_POINTS
    points = {"x": zeros, "y": zeros, "label": zeros, "test": [False] * MAX_POINTS}
    text = json.dumps({"format": "glmviz scene", "version": 1, "scene": {"points": points}})
    assert len(scene_file.decode(text.encode()).points) == MAX_POINTS


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.glmviz").open("wb") as huge:
        huge.truncate(scene_file.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200 MB"):
        scene_file.load(path)


@pytest.fixture
def old(tmp_path):
    scene_file.save(Scene(seed=1), path := tmp_path / "old.glmviz")
    return path


def test_a_scene_that_would_not_reopen_replaces_nothing(old):
    with pytest.raises(InputError, match="would not open again"):
        scene_file.save(Scene().looking(probe=(np.nan, 0.0)), old)
    assert scene_file.load(old) == Scene(seed=1)


def saving(path, before):
    """A process that runs `before`, and then saves a large scene over `path`."""
    script = f"""
import os, pathlib, sys, time
from glmviz.files.scene_file import save
from glmviz.scene import points, scene
{before}
save(scene.Scene(points.Points.at(range(50_000), range(50_000))), pathlib.Path(sys.argv[1]))
"""
    command = [sys.executable, "-c", script, str(path)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_full_disk_leaves_the_old_file_whole(old):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
    with saving(old, limit) as process:
        assert f"InputError: Cannot write {old}: File too large" in process.communicate()[0]
    assert scene_file.load(old) == Scene(seed=1)
    assert list(old.parent.iterdir()) == [old]


def test_a_kill_leaves_the_old_file_whole_and_a_later_save_tidies_up(old):
    with saving(old, "os.fsync = lambda _: (print('writing', flush=True), time.sleep(60))") as slow:
        assert slow.stdout.readline() == "writing\n"
        slow.kill()
    assert scene_file.load(old) == Scene(seed=1)
    [draft] = old.parent.glob(".*.part")
    os.utime(draft, (0, 0))
    scene_file.save(Scene(), old)
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes differ there")
def test_saving_keeps_a_link_and_a_private_mode(old):
    old.chmod(0o600)
    (link := old.with_name("link.glmviz")).symlink_to(old)
    scene_file.save(Scene(seed=2), link)
    assert (link.is_symlink(), scene_file.load(old).seed, old.stat().st_mode & 0o777) == (
        True,
        2,
        0o600,
    )


@pytest.mark.parametrize("count", [30_000, 60_001, 90_002])
def test_points_that_are_written_in_pieces_reopen_equal(count, tmp_path):
    x, y = np.random.default_rng(count).normal(size=(2, count))
    scene = Scene(Points.at(x, y, np.arange(count) % 7, x > 1)).looking(options={"\0": "\0"})
    scene_file.save(scene, tmp_path / "a.glmviz")
    assert scene_file.load(tmp_path / "a.glmviz") == scene
