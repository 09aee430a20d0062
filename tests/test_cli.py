"""glmviz fit, and the manual's account of it."""

import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import glmviz
from glmviz.cli import main

MANUAL = (Path(__file__).parents[1] / "docs" / "command-line.md").read_text(encoding="utf-8")
TABLES = {
    "line.csv": "x,y\n0,1\n1,3\n2,\n3,7\n4,10\n",
    "three.csv": re.search(r"```csv\n(.*?)```", MANUAL, re.DOTALL)[1],
    "kinds.csv": "a,b,kind\n0,0,ant\n1,0,bee\n0,1,cat\n1,1,bee\n0.2,0.1,ant\n",
    "dates.csv": "day,y\n2020-01-01,1\n2020-01-02,2\n2020-01-04,4\n",
    "empty.csv": "x,y\n",
    "points.json": '[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]',
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line among the tables: (exit code, output, errors)."""
    monkeypatch.chdir(tmp_path)
    for name, text in TABLES.items():
        Path(name).write_text(text)
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def test_a_regression(answer):
    found = answer("line.csv --at=−1 --at 2")
    assert (found["status"], found["model"], found["n"], found["skipped"]) == ("ok", "linear", 4, 1)
    assert (found["x"], found["y"]) == (["x"], "y")
    assert_allclose(found["weights"], [0.85, 2.2])
    assert_allclose([each["mean"] for each in found["predictions"]], [-1.35, 5.25])
    assert found["metrics"]["beta_ml"] == pytest.approx(4 / 0.35)
    assert found["metrics"]["rmse"] == pytest.approx((0.35 / 4) ** 0.5)


def test_a_classification(answer):
    found = answer("kinds.csv --method ridge --at=0,1")
    assert (found["model"], found["classes"]) == ("softmax", ["ant", "bee", "cat"])
    assert found["predictions"][0]["class"] == "cat"
    assert sum(found["predictions"][0]["probabilities"]) == pytest.approx(1)
    assert answer("kinds.csv --model perceptron --at=1,0")["predictions"] == [{"class": "bee"}]


@pytest.mark.parametrize(
    "flags",
    [
        {"model": "poisson", "degree": 2},
        {"basis": "gaussian", "centres": 4, "width": 0.7, "method": "bayes", "alpha": 2},
        {"model": "gamma", "method": "lq", "lam": 0.3, "q": 3},
        {"learn": "stochastic", "steps": 7, "rate": 0.1},
    ],
    ids=str,
)
def test_the_command_and_python_agree(answer, flags):
    line = " ".join(f"--{flag.replace('lam', 'lambda')} {value}" for flag, value in flags.items())
    found, fit = answer(f"line.csv {line}"), glmviz.fit([0, 1, 3, 4], [1, 3, 7, 10], **flags)
    assert_allclose(found["weights"], fit.weights)
    assert found["metrics"] == pytest.approx(fit.metrics)


def test_what_is_undefined_is_null(answer):
    assert answer("empty.csv --x x --y y --at=1")["predictions"] == [{"mean": None}]
    (overflowed,) = answer("line.csv --model poisson --at=1e9")["predictions"]
    assert overflowed == {"mean": None, "mean_interval": None, "interval": None}


def test_predicting_at_a_date(answer):
    assert answer("dates.csv --at=2020-01-10")["predictions"][0]["mean"] == pytest.approx(10)


def test_a_saved_scene_keeps_its_model_until_a_flag_overrides_it(answer):
    saved = answer("line.csv --degree 2 --method bayes --save kept.glmviz")
    assert answer("kept.glmviz")["weights"] == saved["weights"]
    assert_allclose(answer("kept.glmviz --degree 1 --method ml")["weights"], [0.85, 2.2])


def test_a_flag_that_does_nothing_gets_a_note(answer):
    assert "--lambda makes no difference here." in answer("line.csv --lambda 3")["notes"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "FILE"),
        ("absent.csv", "absent.csv"),
        ("line.csv --data sine", "just one"),
        ("--data nothing", "sine"),
        ("kinds.csv --x height", "kind"),
        ("kinds.csv --model logistic", "softmax"),
        ("kinds.csv --degree 9", "at most 8"),
        ("kinds.csv --model perceptron --method ridge", "no likelihood"),
        ("kinds.csv --model perceptron --learn newton --steps 1", "own rule"),
        ("kinds.csv --at=1", '2 values, for "a", "b"'),
        ("line.csv --at=nan", 'a number for "x"'),
        ("line.csv --degree 21", "degree"),
        ("line.csv --degree two", "degree"),
        ("line.csv --lambda=-1", "lambda"),
        ("line.csv --q 5", "0.5 to 4"),
        ("line.csv --alpha 0", "alpha"),
        ("line.csv --rate inf", "rate"),
        ("line.csv --steps 1000001", "steps"),
        ("line.csv --basis wavelet", "polynomial"),
        ("line.csv --through-origin", "perceptron"),
        ("line.csv --method lasso --learn newton --steps 1", "below 2"),
        ("line.csv --learn sequential --steps 1", "bayes"),
        ("line.csv --colour red", "--colour"),
        ("line.csv --save absent/kept.glmviz", "kept.glmviz"),
        ("line.csv --save kinds.csv", "ends in .glmviz"),
        ("--data iris --decimal ,", "--decimal"),
        ("points.json", "JSON"),
    ],
)
def test_a_refusal_is_one_message_that_names_the_cause(run, line, cause):
    code, output, errors = run(f"fit {line}")
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert Path("line.csv").read_text() == TABLES["line.csv"]


def test_fit_never_imports_qt():
    command = [sys.executable, "-X", "importtime", "-m", "glmviz", "fit", "--data", "iris"]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"glmviz.cli" in imports
    assert b"PySide6" not in imports
    assert b"pyqtgraph" not in imports


def test_the_manuals_exercise(run, answer):
    line, output = re.search(r"```console\n\$ glmviz (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()
    assert run(line) == (0, output, "")
    by_hand = re.findall(r"^\| (\d) \|.*\| ([\d.]+), ([\d.]+) \|$", MANUAL, re.MULTILINE)
    assert len(by_hand) == 2
    for steps, *theta in by_hand:
        found = answer(f"{line.removeprefix('fit ')} --steps {steps}")
        assert_allclose(found["weights"], [float(weight) for weight in theta])


@pytest.mark.parametrize("line", re.findall(r"^glmviz (fit --data.*)$", MANUAL, re.MULTILINE))
def test_the_manuals_commands_run(run, line):
    code, output, _ = run(line)
    assert code == 0
    assert "ok" in output


@pytest.mark.parametrize("command", ["fit", "render", "lessons"])
def test_the_manual_names_every_flag(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"--(?!no-)[a-z][a-z-]*", capsys.readouterr().out))
    assert flags <= set(re.findall(r"--[a-z][a-z-]*", MANUAL))


def test_at_reads_a_date_as_a_table_does(run, answer):
    places = ["2020-01-03", "'3 Jan 2020'", "2020-01-03T09:00+09:00", "18264"]
    found = answer("dates.csv " + " ".join(f"--at={place}" for place in places))
    assert_allclose([each["mean"] for each in found["predictions"]], 3)
    assert "two dates" in run("fit dates.csv --at=01/02/2020")[2]
    assert run("fit line.csv --at=2020-01-03")[0] == 2


def test_flags_may_come_in_any_order_and_a_place_may_be_negative(answer):
    found = answer("--y kind --at -1,2 --x a b kinds.csv")
    assert found == answer("kinds.csv --x a b --y kind --at=-1,2")
    assert len(found["predictions"]) == 1


def test_rows_outside_the_support_are_explained(answer):
    assert "needs" in answer("line.csv --x y --y x --model gamma")["notes"][-1]


def test_a_gallery_set_offers_its_other_columns(answer):
    assert answer("--data iris --model linear")["x"] == ["sepal length"]
    assert answer("--data penguins --y 4")["model"] == "linear"


def test_a_minus_survives_a_windows_code_page(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    run("fit line.csv --at=-10")
    assert "at -10: −21.15" in pipe.buffer.getvalue().decode()


def test_inputs_can_be_named_one_at_a_time(answer):
    assert answer("kinds.csv --x b --x a --y kind")["x"] == ["b", "a"]


def test_marks_can_be_named_in_words(answer):
    assert answer("line.csv --delimiter comma --decimal point")["n"] == 4


def test_a_refusal_says_what_to_type(run):
    Path("days.csv").write_text("day,y\n01/02/2024,1\n01/03/2024,2\n")
    assert "Use --day-first or --no-day-first." in run("fit days.csv")[2]
    assert "the commands are fit" in run("fti days.csv")[2]


@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize(
    ("values", "models"),
    [
        ((-1, 1), ("logistic", "logistic")),
        ((1, 2), ("logistic", "logistic")),
        ((0.0, 1.0), ("logistic", "logistic")),
        ((1, 2, 3), ("linear", "softmax")),
        ((0.25, 0.75), ("linear", "logistic")),
        ((100, 200), ("linear", "logistic")),
    ],
)
def test_the_command_and_python_choose_the_same_model(answer, values, models, inputs):
    x, y = [[i, i * i % 7] for i in range(12)], [values[i % len(values)] for i in range(12)]
    rows = (f"{a},{b},{c}\n" for (a, b), c in zip(x, y, strict=True))
    Path("t.csv").write_text("a,b,y\n" + "".join(rows))
    found = answer("t.csv --y y --x a" + " b" * (inputs - 1))
    fit = glmviz.fit([row[:inputs] for row in x], y)
    assert (found["model"], found["notes"]) == (fit.model, fit.notes)
    assert fit.model == models[inputs - 1]
    assert_allclose(found["weights"], fit.weights)


def test_responses_that_the_s_curve_rounds_get_a_note(answer):
    assert "nearer of the two" in answer("--data sine --model logistic")["notes"][0]
    assert not answer("--data outcomes")["notes"]


def test_missing_value_codes_can_be_named(answer):
    Path("gaps.csv").write_text("x,y\n0,1\n1,-1e30\n2,5\nM,0\n3,7\n")
    found = answer("gaps.csv --missing -1e30 --missing M")
    assert (found["n"], found["skipped"]) == (3, 2)
    assert_allclose(found["weights"], [1, 2])
