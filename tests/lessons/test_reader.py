"""A teacher's own file: what it may say, and how its mistakes are reported."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.fitting.data import Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.model import Model
from glmviz.lessons import prose, reader, setups
from glmviz.lessons.compiling import compile_lesson
from glmviz.scene.flags import FLAGS, spelling
from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Look, Names, Panel, Source

DOCS = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1]
HEAD = "format = 2\ntitle = 'Mine'\n"
STEP = "[[step]]\ntitle = 'One'\ntext = 'Look.'\n[step.scene]\n"  # its keys start on line 7
KEYS = [*setups.ORIGINS, *setups.EDITS, *map(spelling, FLAGS), "controls"]


def parse(text):
    return compile_lesson(reader.decode(text.encode(), Path("wild.toml")))


def scenes(*tables):
    return [step.scene for step in parse(HEAD + "".join(f"{STEP}{t}\n" for t in tables)).steps]


def test_the_example_in_the_docs_loads_and_is_true(tmp_path):
    (path := tmp_path / "wild.toml").write_text(EXAMPLE, encoding="utf-8-sig", newline="\r\n")
    first, second = lessons.find(str(path)).steps
    assert first.scene == second.scene and first.scene.names.horizontal.name == "dose"
    assert solve(second.scene).fit.weights[1] > 0 > solve(second.revealed.scene).fit.weights[1]
    assert second.revealed.controls == ("equation",)


def test_a_lesson_saved_in_format_1_opens_whole():
    lesson = lessons.find(Path(__file__).parents[1] / "fixtures" / "lesson-1" / "lesson.toml")
    saved, generated, given, learning = lesson.steps
    assert (lesson.title, saved.title, len(lesson.pages)) == ("Every key", "A saved scene", 5)
    assert saved.text[0].text == "It costs $2 to fit "
    assert prose.formulae(saved.text) == ["w_1", "t = w_0 + w_1 x"]
    passages = map(prose.plain, (saved.question, saved.answer, saved.to_try))
    assert list(passages) == ["Which way does it slope?", "Up.", "Drag a point."]

    scene, revealed = saved.scene, saved.revealed.scene
    assert scene.points == Points.at([1, 2, 3, 4], [2.5, 4, 6.5, 8])
    assert scene.model == Model(method="ridge", lam=0.25)
    assert scene.names == Names(Axis("dose", "mg"), Axis("response"))
    assert scene.look == Look(Rect(0, 5, 0, 10), None, ("weights",), (2, 4), {"bands": False})
    assert revealed.points == scene.points.joined(Points.at(5, 11))
    assert revealed.look == scene.look.replace(view=None, probe=None)
    assert saved.revealed.controls == ("degree", "statistics", "view-options")

    scene = generated.scene
    model = Model(basis="gaussian", centres=4, width=1.5, method="bayes", alpha=2, textbook=True)
    assert (scene.model, scene.source, scene.seed) == (model, Source("sine", 20, 0.1, 3), 3)
    assert (len(scene.points), scene.points.test.sum()) == (20, 5)
    assert (scene.frame, scene.names.axes(model)) == (Rect(0, 2, -3, 3), ("time", "height"))
    lq = model.replace(method="lq", lam=0.5, q=1.25)
    assert scene.pins == (lq, model.replace(kind="gamma", exponential=True))

    scene = given.scene
    assert scene.points == Points.at([-0.5, 0.5], [0.5, 0.25], [0, 1])
    assert scene.model == Model("perceptron", 2, centres=5, through_origin=True)
    assert (scene.names.classes, scene.look.step) == (("cat", "dog"), 2)

    scene = learning.scene
    assert scene.points == given.scene.points
    assert (scene.model.kind, scene.look.step) == ("logistic", None)
    assert scene.learning == Learning("stochastic", 0.5, True, length=30, start=(0, 0.5, -0.5))


def test_the_weights_bars_of_format_1_become_a_view_for_as_long_as_they_were_shown():
    tables = (
        "data = 'sine'\ncontrols = ['weights', 'degree', 'figures']",
        "views = ['loss']",
        "controls = ['equation']",
    )
    text = "format = 1\ntitle = 'Old'\n" + "".join(f"{STEP}{table}\n" for table in tables)
    steps = parse(text.replace("'One'", "'From $2 to $3'")).steps
    assert [(step.scene.look.views, step.setup.controls) for step in steps] == [
        (("coefficients",), ("degree", "statistics")),
        (("loss", "coefficients"), ("degree", "statistics", "view-options")),
        (("loss",), ("equation", "view-options")),
    ]
    assert steps[0].heading == (prose.Span("words", "From $2 to $3"),)


def test_a_lesson_saved_in_format_2_opens_whole():
    lesson = lessons.find(Path(__file__).parents[1] / "fixtures" / "lesson-2" / "lesson.toml")
    staged, compared, fresh = lesson.steps
    assert lesson.cover == 1 and prose.formulae(staged.heading) == ["w_1"]
    assert staged.scene.look == Look(views=("loss", "weights"), notation="prml", stage="weights")
    assert staged.revealed.scene.look == staged.scene.look.replace(hides_canvas=True)
    assert staged.setup.controls == ("statistics", "formula")

    model = Model(method="ridge")
    assert compared.scene.look == Look(views=("loss", "weights"), notation="cs229")
    panels = Panel(model.replace(degree=0)), Panel(model.replace(degree=3), 4), Panel(model)
    assert compared.scene.comparison.panels == panels
    assert compared.revealed.scene.comparison is None
    assert compared.revealed.scene.model == panels[0].model
    assert fresh.scene.look.notation == "prml"


def test_a_view_that_is_closed_leaves_the_stage():
    one, two = scenes("data = 'line'\nstage = 'loss'\nhide-canvas = true", "views = ['basis']")
    assert one.look == Look(views=("loss",), stage="loss", hides_canvas=True)
    assert two.look == Look(views=("basis",))


def test_the_docs_give_every_key_and_a_real_message():
    assert [key for key in KEYS if not re.search(rf"`{key}[` ]", DOCS)] == []
    with pytest.raises(InputError) as raised:
        parse(EXAMPLE.replace("controls", "contrls"))
    assert str(raised.value) in DOCS


def test_a_step_changes_the_one_before_unless_it_brings_points():
    one, two, three = scenes(
        "data = 'sine'\nsize = 40\nhold-out = 0.25\nmethod = 'bayes'\nalpha = 2\nsteps = 3\n"
        "zoom = [0, 1, 0, 2]\nprobe = [0.5, 0]\noptions.bands = false\npins = [{degree = 3}]",
        "alpha = 'auto'\nsteps = 'optimum'\nzoom = []\nprobe = []\noptions.truth = false",
        "data = 'cars'",
    )
    assert (one.points.test.sum(), one.look.step, one.look.view) == (10, 3, Rect(0, 1, 0, 2))
    assert one.pins == two.pins == (one.model.replace(degree=3),) and one.points == two.points
    assert two.model == one.model.replace(alpha=None)
    assert (two.look.step, two.look.view, two.look.probe) == (None, None, None)
    assert two.look.options == {"bands": False, "truth": False}
    assert (three.model.method, three.pins, three.look.options) == ("ml", (), {})


def test_classes_keep_their_names_as_points_are_added():
    one, two = scenes("points = [[0, 0, 'yes'], [5, 9, 'no']]", "add = [[1, 1, 7], [2, 2, 'yes']]")
    assert (one.model.kind, two.model.kind, two.frame) == ("logistic", "softmax", Rect(0, 5, 0, 9))
    assert [two.names.classes[label] for label in two.points.label] == ["yes", "no", "7", "yes"]


def test_a_start_is_dropped_when_the_weights_change_in_number():
    one, two = scenes("data = 'line'\nstart = [1, 2]\nsteps = 0", "degree = 2")
    assert solve(one).fit.weights == pytest.approx([1, 2]) and two.learning.start is None


def test_a_saved_scene_beside_the_lesson(tmp_path):
    (mine,) = scenes("data = 'penguins'\nviews = ['scores']")
    scene_file.save(mine, tmp_path / "mine.glmviz")
    (tmp_path / "mine.toml").write_text(f"{HEAD}{STEP}file = 'mine.glmviz'\ndegree = 2")
    assert lessons.find(tmp_path / "mine.toml").steps[0].scene == mine.replace(
        model=mine.model.replace(degree=2)
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("data = 'sine'\ndegre = 3", "line 8, step 1, scene.degre: .*did you mean degree"),
        ("data = 'sine'\ndegree = 99", "line 8, step 1, scene.degree: .*from 0 to 20"),
        ("data = 'sine'\ndegree = true", "line 8, step 1, scene.degree: "),
        ("data = 'sine'\nlambda = nan", "line 8, step 1, scene.lambda"),
        ("data = 'sin'", "line 7, step 1, scene.data: .*there are line, sine"),
        ("degree = 3", "line 6, step 1, scene: give just one of data, points and file"),
        ("data = 'sine'\npoints = []", "just one of"),
        ("points = [[1, 2], [1, 2, 3]]", r"line 7, .*each \[x, y\]"),
        ("points = [[1, inf]]", "line 7, step 1, scene.points"),
        ("data = 'cars'\nsize = 5", "line 8, .*only generated data"),
        ("data = 'sine'\nsize = 1_000_000_000", "line 8, .*whole number"),
        ("data = 'sine'\nmodel = 'softmax'", "line 8, .*cannot fit"),
        ("data = 'iris'\nmodel = 'logistic'", "step 1, scene: .*try softmax"),
        ("data = 'sine'\nlearn = 'sequential'", "step 1, scene: .*needs the bayes method"),
        ("data = 'sine'\nzoom = [1, 0, 0, 1]", "line 8, .*left must be below right"),
        ("data = 'sine'\nstart = [1]", "line 8, .*has 2 weights, not 1"),
        ("data = 'sine'\npins = [\n{q = 2},\n{q = 9}]", "line 10, step 1, scene.pins.q"),
        ("data = 'sine'\nviews = 'loss'", "line 8, .*a list of names"),
        ("data = 'sine'\ncompare = [{}]", "line 8, step 1, scene.compare: .*2 to 4 tables"),
        ("data = 'sine'\ncompare = [{},\n{first = -1}]", "line 9, .*compare.first: .*whole"),
        ("data = 'sine'\ncompare = [{},\n{rate = 1}]", "line 9, .*compare.rate: .*no key"),
        ("data = 'sine'\ncompare = [{}, {model = 'softmax'}]", "line 8, .*cannot fit"),
        ("data = 'sine'\nhide-canvas = true", "line 8, .*only while a view has the stage"),
        ("data = 'sine'\nstage = 3", "line 8, step 1, scene.stage: .*name of a view"),
        ("data = 'sine'\nnotation = 'esl'", 'line 8, .*scene.notation: .*"cs229", "prml"'),
        ("data = 'sine'\n[[step]]\ntext = 'a'\ntitle = '$5'", r"line 10, step 2, title: a \$"),
        ("file = '../mine.glmviz'", "line 7, .*own folder"),
        ("file = 'absent.glmviz'", "line 7, .*Cannot open absent.glmviz"),
        ("data = 'sine'\n[step.reveal]\ndegree = 2", "line 8, step 1, reveal: .*has none"),
        (f"data = 'sine'\nq = 2\n{STEP}q = 9", "line 13, step 2, scene.q"),
        ("data = 'sine'\n[[step]]\ntext = 'a'\nquestion = 'b'", "step 2: .*go together"),
        ("data = 'sine'\n[[step]]\ntext = 'costs $5'", r"line 9, step 2, text: a \$ opens"),
        ("data = 'sine'\n[[step]]\ntext = \"$\\theta$\"", "line 9, .*three quotes"),
        ("data = 'sine'\n[[step]]\ntext = \"$\\beta$\"", "line 9, .*three quotes"),
        ("data = 'sine'\n[[step]]\ntext = \"$\\alpha$\"", "line 9.*three quotes"),
        ("data = sine", "not valid TOML.*line 7"),
        ("a = " + "[\n" * 5000, "nested too deeply"),
        ("a" + ".a" * 20_000 + " = 1", "line 7: it is past the limit"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_error_is_reported_with_its_location(table, message):
    with pytest.raises(InputError, match=f"^wild.toml.*{message}"):
        scenes(table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a glmviz lesson"),
        (b"format = 3\nnovelty = 1", "line 1, format: it needs a newer glmviz"),
        (HEAD.encode(), "each headed"),
        (f"{HEAD}notation = 1".encode(), "line 3, notation: it must be"),
        (f"{HEAD}cover = 2\n{STEP}points = []".encode(), "line 3, cover: .*from 1 to 1"),
        (b"format = 1\n\xff", "line 2: .*UTF-8"),
        (b"#\n" * 2_100_000, "past the limit"),
        ((HEAD + f"{STEP}points = []\n" * 31).encode(), "from 1 to 30"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_lesson(tmp_path, content, message):
    (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        lessons.find(tmp_path / "a.toml")


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(InputError, match="Cannot open"):
            lessons.find(str(path))


ATOMS = (
    "0 1 -1 2 3 0.5 1e300 -1e300 1e-320 nan inf 99999999999999999999999 true 1979-05-27 '' 'auto' "
    "'optimum' 'sine' 'blobs' 'cars' 'softmax' 'perceptron' 'logistic' 'gamma' 'bayes' 'lasso' "
    "'gaussian' 'newton' 'A' 'x.glmviz' \"\\u0000\" [0,1] [0,1,'A'] [0,1,0,1] 'loss' 'prml' [{},{}]"
)
VALUES = st.recursive(
    st.sampled_from(ATOMS.split()),
    lambda inner: (
        st.lists(inner, max_size=4).map(lambda items: f"[{', '.join(items)}]")
        | st.tuples(st.sampled_from(KEYS), inner).map(lambda pair: f"{{{pair[0]} = {pair[1]}}}")
    ),
    max_leaves=5,
)
ORIGINS = ["data = 'sine'", "data = 'three-blobs'", "points = []", "points = [[0, 0, 'A']]", ""]


def loads_or_is_refused(text):
    try:
        lesson = parse(text)
    except InputError as error:
        assert str(error).startswith("wild.toml")
        return
    for page in lesson.pages:  # whatever loads is a sound scene
        assert scene_file.decode(scene_file.encode(page.setup.scene)) == page.setup.scene


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.sampled_from(ORIGINS), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_values_give_a_lesson_or_an_input_error(origin, table):
    loads_or_is_refused(HEAD + STEP + "\n".join([origin, *map(" = ".join, table.items())]))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.integers(0, len(EXAMPLE)),
    st.integers(0, 30),
    st.text("[]{}$\\'\"=.,#\n\t -9e", max_size=4) | st.text(max_size=3) | VALUES,
)
def test_any_damage_gives_a_lesson_or_an_input_error(at, cut, put):
    loads_or_is_refused(EXAMPLE[:at] + put + EXAMPLE[at + cut :])


def test_weights_are_set_by_hand_and_given_back():
    by_hand, best = scenes("data = 'line'\nweights = [5, 2]", "weights = []")
    assert solve(by_hand).fit.data_weights == pytest.approx([5, 2]) and best.weights is None
    with pytest.raises(InputError, match="has 2 weights, not 1"):
        scenes("data = 'cars'\nweights = [5]")
    with pytest.raises(InputError, match="during a learning run"):
        scenes("data = 'cars'\nsteps = 1\nweights = [5, 2]")


def test_on_axes_chooses_a_slice_or_a_heat_map():
    sliced, own = scenes(
        "data = 'plane'\non-axes = 1", "points = []\non-axes = 2\nadd = [[0, 1, 0.5]]"
    )
    assert len(sliced.inputs) == 2 and not sliced.is_heat_map
    assert own.is_heat_map and own.points.response.tolist() == [0.5]
