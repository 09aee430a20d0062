import ast
import csv
import io
import re
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from glmviz import tables
from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import intervals, predictions
from glmviz.errors import InputError
from glmviz.files import importing
from glmviz.files.csv_export import points_table, predictions_csv, safe_cell
from glmviz.files.latex_export import equation
from glmviz.files.script_export import script
from glmviz.fitting.data import Rect
from glmviz.fitting.model import METHODS, Model
from glmviz.fitting.registry import FORMS, KINDS
from glmviz.models.bases import BASES, Basis
from glmviz.scene import Column
from glmviz.scene.flags import apply_flags
from glmviz.scene.inputs import remove_input
from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Names, Scene
from glmviz.ui.export.gif import MAX_STEPS
from glmviz.ui.export.playback import steps_to_show

AWKWARD = ["<b>x</b>", "=1+1", "a_b%", "'); x", "two\nlines", '"""\\', "{$#&^~}", "키, ünï"]
MODELS = [(kind, inputs, 2) for kind, inputs in FORMS]
MODELS += [(kind, inputs, 3) for kind, inputs in FORMS if KINDS[kind].family is None]
TIMESTAMP = 1.7e9
# In textbook mode a penalty acts on raw powers, and at this degree the fit itself is rounding.
ON_TIMESTAMPS = [*((method, False) for method in METHODS), ("ml", True), ("bayes", True)]


def scene_of(kind="linear", inputs=1, classes=2, start=3.0, span=4.0, size=40, **flags):
    random = np.random.default_rng(5)
    u, v = random.uniform(0, 1, (2, size))
    wave = np.sin(5 * u)
    y = {
        "poisson": random.poisson(np.exp(1.5 + wave)),
        "gamma": random.gamma(4, np.exp(wave)),
        "logistic": random.random(size) < 0.5 + 0.3 * wave,
    }.get(kind, 50 + 9 * wave + random.normal(0, 1, size))
    label = (classes * (u + v + random.normal(0, 0.3, size)) / 2).clip(0, classes - 1).astype(int)
    x, model = start + span * u, Model(kind, inputs, centres=4)
    if inputs == 1 and model.family:
        points = Points.at(x, y)
    elif model.is_classifier:
        points, model = Points.at(x, 7 - 3 * v, label), model.replace(inputs=2)
    else:
        points = Points.at(x, 7 - 3 * v, response=y)
    scene = Scene(points, Rect.around(points.x, points.y), model)
    if scene.is_heat_map:
        scene = scene.replace(response=Column(low=float(y.min()), high=float(y.max())))
    return apply_flags(remove_input(scene, 1) if model.inputs > inputs else scene, flags)


def every_fit(kind, inputs, classes):
    methods = ["ml"] if kind == "perceptron" else METHODS
    for basis, method, textbook in product(BASES, methods, (False, True)):
        flags = {"basis": basis, "method": method, "textbook": textbook, "degree": 3}
        yield solve(scene_of(kind, inputs, classes, **flags))
    yield solve(scene_of(kind, inputs, classes, degree=0))
    yield solve(scene_of(kind, inputs, classes, degree=2, steps=7))


def places(snapshot):
    """The points, and as many others among them."""
    return np.vstack([X := snapshot.fit.data.X, (X + np.roll(X, 1, axis=0)) / 2])


def named(scene, name):
    names = Names(Axis(name, name), Axis(name + "!"), (name, "other"), ("other", name))
    return scene.replace(names=names)


# The script.


def run(source):
    exec(source, found := {"__name__": "fit"})
    return found


def assert_script_predicts(snapshot):
    x, found = places(snapshot), run(script(snapshot))
    with np.errstate(over="ignore"):
        wanted, given = predictions(snapshot, x), x.squeeze()
    if "class" in wanted and "probabilities" not in wanted:
        assert found["predict"](given).tolist() == wanted["class"].tolist()
        return
    expected = wanted.get("mean", wanted.get("probabilities"))
    close = {"rtol": 1e-7, "atol": 1e-9, "equal_nan": False, "err_msg": str(snapshot.model)}
    np.testing.assert_allclose(found["predict"](given), expected, **close)
    if "sd" in wanted:
        np.testing.assert_allclose(found["predictive_sd"](given), wanted["sd"], **close)


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_the_script_predicts_what_every_fit_does(model):
    for snapshot in every_fit(*model):
        assert_script_predicts(snapshot)


@pytest.mark.parametrize(("method", "textbook"), ON_TIMESTAMPS)
def test_the_script_is_accurate_at_degree_15_on_timestamps(method, textbook):
    flags = {"degree": 15, "method": method, "textbook": textbook}
    assert_script_predicts(solve(scene_of(start=TIMESTAMP, span=86_400, **flags)))


def test_the_script_of_a_prior_needs_no_points():
    snapshot = solve(Scene(model=Model(method="bayes", alpha=2.0, beta=25.0)))
    sd = run(script(snapshot))["predictive_sd"]([1.0])
    assert sd == pytest.approx(predictions(snapshot, np.ones(1)[:, None])["sd"])


def test_the_script_is_short_and_runs_by_itself(tmp_path):
    snapshot = solve(scene_of(degree=3))
    (path := tmp_path / "fit.py").write_text(source := script(snapshot), encoding="utf-8")
    printed = subprocess.run([sys.executable, "-I", path], capture_output=True, text=True).stdout
    wanted = predictions(snapshot, snapshot.scene.points.x[:5][:, None])["mean"]
    assert list(map(float, printed.strip("[]\n").split())) == pytest.approx(wanted)
    assert re.findall(r"^(?:import|from) .*", source, re.M) == ["import numpy as np"]
    assert source.count("\n") < 70


def test_a_new_basis_is_exported(monkeypatch):
    class Wave(Basis):
        label, settings = "Wave", ("degree",)

        def count(self):
            return 1

        def functions(self, u):
            return np.sin((2 - u[None]) ** 2) - 1

        def functions_source(self):
            return "[np.sin((2 - u) ** 2) - 1]"

        def written(self, u):
            return [f"(sin((2 − {u})²) − 1)"]

    monkeypatch.setitem(BASES, "wave", Wave)
    snapshot = solve(scene_of().replace(model=Model(basis="wave")))
    assert_script_predicts(snapshot)
    assert_equation_fits(snapshot)


@pytest.mark.parametrize("name", AWKWARD)
def test_names_are_not_code_in_the_script(name):
    def code(name):
        tree = ast.parse(script(solve(named(scene_of("perceptron", 2), name))))
        return [type(node) for node in ast.walk(tree)]

    assert code(name) == code("a" if name < "other" else "z")  # the classes in the same order
    found = run(script(solve(named(scene_of("perceptron", 2), name))))
    assert found["INPUTS"] == [name, name + "!"]
    assert set(found["CLASSES"]) == {name, "other"}


@pytest.mark.parametrize("write", [script, equation])
def test_with_no_fit_there_is_nothing_to_write(write):
    with pytest.raises(InputError, match="no fit"):
        write(solve(Scene()))
    with pytest.raises(InputError, match="one class"):
        write(solve(scene_of("logistic", 2, classes=1)))


# The equation.


def as_python(latex):
    """Enough of LaTeX's arithmetic to work the equation out as a reader would."""
    for pattern, replacement in (
        (r" \\times 10\^\{(-?\d+)\}", r"e\1"),
        (r"\^\{(\d+)\}", r"**\1"),
        (r"_\{(\d+)\}", r"_\1"),
        (r"\\,| \\times |(?<=[\w)]) (?=[a-zA-Z])|(?<=\d)(?=[sxuPQ]|\\pi)", "*"),
        (r"\\(exp|sin|cos|pi)", r"np.\1"),
    ):
        latex = re.sub(pattern, replacement, latex)
    return latex


def worked_out(latex, X):
    """The scores that the equation gives."""
    x = X.T
    lines = latex.replace(" \\\\\n&\\quad", "").replace("&=", "=").splitlines()
    sides = [line.removesuffix(" \\\\").split(" = ") for line in lines if " = " in line]
    known = {"np": np, "x": x[0], "x_1": x[0], "x_2": x[-1]}
    for left, right in sides:
        if left == "g(d)":
            known["g"] = eval(f"lambda d: {as_python(right)}", known)
        elif left[0] in "usPQ":
            known[as_python(left)] = eval(as_python(right), known)
    sums = [right for left, right in sides if left[0] == "z"] or [sides[0][1]]
    sums = [right.partition(r" \text")[0] for right in sums]
    return np.array([eval(as_python(right), known) + 0 * x[0] for right in sums]).squeeze()


def assert_equation_fits(snapshot):
    fit, x = snapshot.fit, places(snapshot)
    wanted = fit.problem.scale.to_data(fit.scores(x))
    np.testing.assert_allclose(
        worked_out(equation(snapshot), x), wanted, 1e-5, 5e-5, False, str(snapshot.model)
    )


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_the_equation_reproduces_every_fit(model):
    for snapshot in every_fit(*model):
        assert_equation_fits(snapshot)


@pytest.mark.parametrize(("method", "textbook"), ON_TIMESTAMPS)
def test_the_equation_is_accurate_at_degree_15_on_timestamps(method, textbook):
    flags = {"degree": 15, "method": method, "textbook": textbook}
    assert_equation_fits(solve(scene_of(start=TIMESTAMP, span=86_400, **flags)))


def test_the_equation_is_accurate_on_a_cluster_with_a_far_point():
    scene = scene_of(degree=9)
    points = scene.points.changed(np.array([0]), x=1e6)
    snapshot = solve(scene.replace(points=points, frame=Rect.around(points.x, points.y)))
    x = points.x[:, None]
    wanted = predictions(snapshot, x)["mean"]
    assert worked_out(equation(snapshot), x) == pytest.approx(wanted, rel=1e-5)
    assert run(script(snapshot))["predict"](points.x) == pytest.approx(wanted, rel=1e-8)


def test_a_plain_fit_has_a_plain_equation():
    scene = Scene(Points.at([0, 1, 2], [1, -1.5, -4]), Rect(0, 2, -4, 1))
    assert equation(solve(scene)) == r"y = 1 - 2.5\,x"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("<b>x</b>", r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}"),
        ("a_b%", r"a\_b\%"),
        ("two\n\nlines", "two lines"),
        (r"}\input{x}$", r"\}\textbackslash{}input\{x\}\$"),
        ("a--b", "a-{}-b"),
    ],
)
def test_names_are_text_in_the_equation(name, written):
    latex = equation(solve(named(scene_of("softmax", 2), name)))
    assert rf"z_{{\text{{{written}}}}} &=" in latex
    assert rf"x_1 &: \text{{{written} ({written})}}" in latex


# Cells.


def rows_of(scene):
    text = predictions_csv(solve(scene)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def read_back(scene, tmp_path, **choice):
    (path := tmp_path / "out.csv").write_bytes(predictions_csv(solve(scene)))
    table = tables.read_table(path)
    return importing.from_table(table, tables.choose_columns(table, **choice)).scene


@pytest.mark.parametrize("text", ["=1+1", "+a1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_a_formula_is_marked_as_text(text):
    assert safe_cell(text).startswith("'")
    assert safe_cell(text).replace("'", "") == text


@pytest.mark.parametrize("text", ["-1", "+1", "-1.5e3", "+", "a=b", "'); x", "<b>x</b>", ""])
def test_other_text_is_left_alone(text):
    assert safe_cell(text) == text


@pytest.mark.parametrize("name", [*AWKWARD, "a;=1+1", "a\n=1+1"])
@pytest.mark.parametrize("inputs", [1, 2])
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_at(name, inputs):
    scene = named(scene_of("logistic", inputs), name)
    text = predictions_csv(solve(scene)).decode("utf-8-sig")
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith("=")]
    header, *rows = rows_of(scene)
    assert {len(row) for row in rows} == {len(header)}
    assert {row[inputs] for row in rows} == {safe_cell(name), "other"}


@pytest.mark.parametrize("name", ["sine", "iris", "motorcycle", "penguins"])
def test_glmviz_reads_its_own_table_back(name, tmp_path):
    scene = importing.from_name(name).scene
    scene = scene.replace(points=scene.points.changed(np.array([1, 5]), test=True))
    again = read_back(scene, tmp_path)
    for ours, theirs in zip(scene.points.columns[:3], again.points.columns, strict=False):
        assert ours.tolist() == theirs.tolist()
    assert again.names.axes(again.model) == scene.names.axes(scene.model)
    assert again.names.horizontal.unit == scene.names.horizontal.unit


@pytest.mark.parametrize("name", [name for name in AWKWARD if name == safe_cell(name)])
def test_awkward_names_read_back(name, tmp_path):
    scene = scene_of("softmax", 2).replace(names=Names(Axis(name), classes=(name, "other")))
    names = read_back(scene, tmp_path).names
    assert names.horizontal.name.split() == name.split()
    assert set(names.classes) == {name, "other"}


@pytest.mark.parametrize(
    ("part", "first"),
    [(0, "2024-01-01"), (0.5, "2024-01-01 12:00:00"), (0.25 / 86400, "2024-01-01 00:00:00.250")],
)
def test_dates_are_written_as_dates(part, first, tmp_path):
    points = Points.at(19_723 + part + np.arange(9), np.arange(9.0) ** 2)
    scene = Scene(points, Rect.around(points.x, points.y), names=Names(Axis("day", "", True)))
    assert rows_of(scene)[1][0] == first
    again = read_back(scene, tmp_path)
    assert again.names.horizontal.is_date
    assert again.points.x == pytest.approx(points.x, abs=1e-10, rel=0)


def test_predictions_stand_beside_their_points():
    scene = scene_of(method="bayes", size=9000)
    header, *rows = rows_of(scene)
    found = predictions(solve(scene), scene.points.x[:, None])
    assert header == ["x", "y", "predicted y", "predictive sd", *header[4:8]]
    ends = intervals(solve(scene), scene.points.x[:, None], 0.95).values()
    wanted = np.column_stack([scene.points.x, scene.points.y, found["mean"], found["sd"], *ends])
    np.testing.assert_allclose(np.array(rows, float), wanted, rtol=1e-12)


def test_each_probability_is_headed_by_its_class():
    scene = scene_of("softmax", 2, 3).replace(names=Names(classes=("c", "a", "b")))
    header, *rows = rows_of(scene)
    for row in rows:
        likeliest = 4 + np.array(row[4:], float).argmax()
        assert f"[{row[3]}]" in header[likeliest]
    assert np.mean([row[2] == row[3] for row in rows]) > 0.5


def test_the_table_of_chosen_points():
    scene = Scene(Points.at([1, 2, 3], [-4.5, 5, 6]))
    assert points_table(scene, np.array([2, 0]), "\t") == "x\ty\n3.0\t6.0\n1.0\t-4.5\n"
    assert rows_of(Scene()) == [["x", "y"]]


# Frames.


@pytest.mark.parametrize("length", [0, 1, MAX_STEPS - 1, MAX_STEPS, MAX_STEPS + 1, 5000])
def test_frames_are_few_and_run_from_start_to_end(length):
    steps = steps_to_show(solve(scene_of(steps=0), length=length).trace, MAX_STEPS)
    assert (steps[0], steps[-1], len(steps)) == (0, length, min(length + 1, MAX_STEPS))
    assert steps == sorted(set(steps))


def test_a_perceptron_spends_frames_only_on_updates():
    trace = solve(scene_of("perceptron", 2, steps=0)).trace
    steps = steps_to_show(trace, MAX_STEPS)
    assert len(steps) == MAX_STEPS
    assert all((trace.theta_at(n) != trace.theta_at(n - 1)).any() for n in steps[1:-1])
