"""Many inputs, categories and row weights, on the command line and in Python."""

import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import glmviz
from glmviz import lessons
from glmviz.cli import main
from glmviz.scene.columns import input_matrix
from glmviz.scene.inputs import levels


def field_trial(rows=60):
    random = np.random.default_rng(3)
    frame = pd.DataFrame(
        {
            "farmer": [f"Farmer {i}" for i in range(rows)],
            "soil": random.choice(["sand", "clay", "peat, wet"], rows),
            "dose": random.uniform(1, 40, rows).round(2),
            "rain": random.normal(size=rows).round(2),
            "plot": random.choice([2, 10, 9], rows),
            "fenced": random.random(rows) < 0.5,
            "seeds": random.integers(5, 30, rows),
            "spread": random.uniform(0.5, 2, rows).round(2),
        }
    )
    z = 0.4 * np.log(frame.dose) + 0.3 * frame.rain + 0.5 * (frame.soil == "sand") - 1
    frame["crop"] = (z + frame.spread * random.normal(size=rows)).round(3)
    frame["sprouts"] = random.binomial(frame.seeds, 1 / (1 + np.exp(-z)))
    frame["failures"] = frame.seeds - frame.sprouts
    return frame


TRIAL = field_trial()
INPUTS = ["soil", "dose", "rain", "plot", "fenced"]
ROLES = "--x soil dose rain plot fenced --log dose --category plot"
FORMULA = "np.log(dose) + rain + soil + C(plot) + fenced"
TERMS = {
    "intercept": "Intercept",
    "ln(dose)": "np.log(dose)",
    "rain": "rain",
    "[soil = peat, wet]": "soil[T.peat, wet]",
    "[soil = sand]": "soil[T.sand]",
    "[plot = 9]": "C(plot)[T.9]",
    "[plot = 10]": "C(plot)[T.10]",
    "[fenced = True]": "fenced[T.True]",
}
NEW = pd.DataFrame([["peat, wet", 12.5, -0.5, 10, True]], columns=INPUTS)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    TRIAL.to_csv("trial.csv", index=False)
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def oracle(role):
    if role == "trials":
        return smf.glm(f"sprouts + failures ~ {FORMULA}", TRIAL, family=sm.families.Binomial())
    if role == "exposure":
        family = sm.families.Poisson()
        return smf.glm(f"sprouts ~ {FORMULA}", TRIAL, family=family, exposure=TRIAL.seeds)
    return smf.wls(f"crop ~ {FORMULA}", TRIAL, weights=TRIAL.spread**-2 if role else 1.0)


@pytest.mark.parametrize(
    ("y", "role", "column"),
    [
        ("crop", None, None),
        ("crop", "sd", "spread"),
        ("sprouts", "trials", "seeds"),
        ("sprouts", "exposure", "seeds"),
    ],
)
def test_the_command_a_saved_scene_and_python_agree_with_statsmodels(answer, y, role, column):
    expected, order = oracle(role).fit(), list(TERMS.values())
    at, flag = "--at='\"peat, wet\",12.5,-0.5,10.0,True'", f"--{role} {column}" if role else ""
    first = answer(f"trial.csv {ROLES} --y {y} {flag} {at} --save kept.glmviz")
    weights = {role: TRIAL[column]} if role else {}
    fit = glmviz.fit(TRIAL[INPUTS], TRIAL[y], log="dose", category=["plot"], **weights)
    results = [(fit.terms, fit.weights, fit.standard_errors, fit.predict(NEW).ravel()[-1])]
    for found in (first, answer(f"kept.glmviz {at}")):
        (prediction,) = found["predictions"]
        mean = prediction["probabilities"][-1] if role == "trials" else prediction["mean"]
        results.append((found["terms"], found["weights"], found["standard_errors"], mean))
    for terms, weights, errors, mean in results:
        assert terms == list(TERMS)
        assert_allclose(weights, expected.params[order], rtol=1e-6)
        assert_allclose(errors, expected.bse[order], rtol=1e-5)
        assert_allclose(mean, expected.predict(NEW), rtol=1e-6)
    assert_allclose(fit.weight_intervals, expected.conf_int().loc[order], atol=1e-5)
    assert (first["category"], first["log"]) == (["soil", "plot", "fenced"], ["dose"])
    assert first.get(role) == column


def test_a_saved_scene_holds_only_the_chosen_columns_and_takes_flags(answer):
    answer(f"trial.csv {ROLES} --y crop --sd spread --save kept.glmviz")
    text = Path("kept.glmviz").read_text(encoding="utf-8")
    assert "soil" in text
    assert not any(name in text for name in ("armer", "seeds", "sprouts"))
    flags = "--degree 2 --method lasso --lambda 0.3"
    fresh = answer(f"trial.csv {ROLES} --y crop --sd spread {flags}")
    assert answer(f"kept.glmviz {flags}")["weights"] == fresh["weights"]


def test_the_table_for_people_has_each_terms_interval(run):
    output = run(f"fit --y crop {ROLES} trial.csv")[1].replace("−", "-")
    expected = oracle(None).fit()
    assert 'compare each level with "clay"' in output
    for term, name in TERMS.items():
        (line,) = (line for line in output.splitlines() if line.startswith(f"{term}  "))
        row = expected.params[name], expected.bse[name], *expected.conf_int().loc[name]
        assert_allclose([float(cell) for cell in line.split()[-4:]], row, rtol=1e-5)


def test_the_table_for_people_says_what_was_left_out_and_what_is_predicted(run):
    assert 'Not used: "lot", "style".' in run("fit --data houses")[1]
    assert "Not used" not in run("fit --data houses --x size")[1]
    assert "at 13: p(success) = 0.4973" in run("fit --data menarche --at 13")[1]
    assert "0.00549203 per unit of exposure" in run("fit --data doctors --at 60,smokers")[1]


def test_a_posteriors_intervals_are_in_the_datas_units():
    x, y = TRIAL[["dose", "rain"]], 1000 * TRIAL.crop
    fit = glmviz.fit(x, y, method="bayes", alpha=1e-9, beta=4)
    design = np.column_stack([np.ones(len(x)), x])
    sd = np.ptp(y) / 2 * np.sqrt(np.diag(np.linalg.inv(4 * design.T @ design)))
    assert_allclose(fit.weight_intervals[:, 1] - fit.weights, 1.959964 * sd, rtol=1e-6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trial.csv --x soil --y crop --at=silt", 'Its levels are "clay", "peat, wet", "sand"'),
        ("trial.csv --x dose --log dose --y crop --at=0", '"dose" above zero'),
        ("trial.csv --x dose soil --y crop --at=sand,3", 'a number for "dose"'),
        ("trial.csv --x dose soil --y crop --at=3", '2 values, for "dose", "soil"'),
        ("trial.csv --x farmer --y crop", "limit of 50 levels"),
        ("trial.csv --x rain --log rain --y crop", "logarithm"),
        ("trial.csv --x rain --y sprouts --trials seeds --model gamma", "Choose logistic"),
        ("kept.glmviz --sd spread", "--sd chooses among a table's columns"),
        ("kept.glmviz --model gamma", "poisson"),
        ("--data sine --log x", "generated"),
    ],
)
def test_the_commands_refusals(run, line, cause):
    run("fit trial.csv --x dose soil --y sprouts --exposure seeds --save kept.glmviz")
    code, output, errors = run(f"fit {line}")
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_gallery_set_keeps_its_weights_while_they_suit(answer):
    def roles(flags):
        found = answer(f"--data {flags}")
        return found["model"], found["x"], found.get("trials") or found.get("exposure")

    assert roles("menarche --log age") == ("logistic", ["age"], "girls")
    assert roles("doctors --x age") == ("poisson", ["age"], "person-years")
    assert roles("doctors --model negative-binomial")[1:] == (["age", "group"], "person-years")
    assert roles("doctors --model linear") == ("linear", ["age", "group"], None)


def test_a_lesson_can_name_a_set_with_many_inputs(answer):
    lesson = 'format = 2\ntitle = "Rates"\n[[step]]\ntitle = "Age"\ntext = "Look."\n'
    lesson += '[step.scene]\ndata = "doctors"\ndegree = 2\n'
    Path("rates.toml").write_text(lesson)
    expected = answer("--data doctors --degree 2")
    assert answer("--lesson rates.toml")["weights"] == expected["weights"]


@pytest.mark.parametrize(
    ("data", "point", "inputs"),
    [
        ('data = "insulation"', "[3, 4.5]", [3, 0]),
        ('data = "doctors"', "[55, 0.01]", [55, 0]),
        ('data = "plane"', "[0.5, 0.25, 1]", [0.5, 0.25]),
        ('file = "kept.glmviz"', "[1, 0.5]", [1]),
    ],
)
def test_a_lesson_adds_points_on_the_slice_and_renames_axes(answer, data, point, inputs):
    answer("trial.csv --x soil --y crop --save kept.glmviz")
    step = f'[[step]]\ntitle = "A"\ntext = "B"\n[step.scene]\n{data}\n'
    lesson = f'format = 2\ntitle = "C"\n{step}{step}add = [{point}]\naxes = ["a", "b"]\n'
    Path("more.toml").write_text(lesson)
    before, after = (step.scene for step in lessons.find("more.toml").steps)
    assert input_matrix(after).tolist() == [*input_matrix(before).tolist(), inputs]
    assert (after.input_names[0], levels(after)) == ("a", levels(before))


@pytest.mark.parametrize(("y", "role"), [("crop", "sd"), ("sprouts", "trials"), ("soil", None)])
def test_show_gives_back_what_it_was_given(monkeypatch, y, role):
    monkeypatch.setattr("glmviz.ui.application.edit_scene", lambda scene: scene)
    x, weights = TRIAL[["fenced", "dose", "rain"]], {role: "seeds"} if role else {}
    edited = glmviz.show(x, TRIAL[y], log="dose", **{key: TRIAL[c] for key, c in weights.items()})
    assert edited.x[:, 0].tolist() == list(map(str, x.fenced))
    assert_allclose(edited.x[:, 1:].astype(float), x[["dose", "rain"]])
    assert edited.y.tolist() == TRIAL[y].tolist()
    assert np.array_equal(edited.weights, TRIAL.seeds if role else None)


MIXED = TRIAL[["dose", "soil", "rain"]]


@pytest.mark.parametrize(
    "make",
    [
        lambda frame: frame.astype({"soil": "category"}),
        lambda frame: frame.astype({"soil": object, "dose": "Float64"}),
        lambda frame: frame.to_numpy(),
        lambda frame: frame.to_numpy().astype(str),
        lambda frame: frame.to_numpy().tolist(),
        lambda frame: frame.to_dict("list"),
        lambda frame: frame.to_dict("records"),
        lambda frame: frame.to_records(index=False),
    ],
)
def test_any_container_of_mixed_columns(make):
    expected = smf.ols("crop ~ dose + rain + soil", TRIAL).fit()
    fit = glmviz.fit(make(MIXED), TRIAL.crop.to_numpy())
    assert_allclose(fit.weights, expected.params.iloc[[0, 3, 4, 1, 2]])
    assert_allclose(fit.predict(make(MIXED[5:7])), expected.fittedvalues[5:7])
    assert_allclose(fit.predict(MIXED.iloc[5].tolist()), expected.fittedvalues[5:6])


def test_a_wide_array_in_either_order():
    random = np.random.default_rng(0)
    x, w = random.normal(size=(3000, 20)), random.normal(size=20)
    for same in (x, np.asfortranarray(x)):
        fit = glmviz.fit(same, x @ w + 1)
        assert_allclose(fit.weights, [1, *w])
        assert_allclose(fit.predict(same), x @ w + 1)


def test_columns_can_be_named_or_numbered():
    expected = glmviz.fit(TRIAL[["dose", "plot"]], TRIAL.sprouts, category="plot", trials=40)
    frame = TRIAL[["sprouts", "dose", "plot"]].assign(n=40)
    named = glmviz.fit(frame, "sprouts", category=["plot"], trials="n")
    numbered = glmviz.fit(frame.to_numpy()[:, 1:3], frame.sprouts, category=[2], trials=frame.n)
    for fit, x in ((named, frame), (numbered, frame.to_numpy()[:, 1:3])):
        assert_allclose(fit.predict(x), expected.predict(TRIAL[["plot", "dose"]]))


def test_gaps_in_any_column_skip_the_row_and_predict_nothing():
    x = MIXED.astype(object)
    x.iloc[0, 1], x.iloc[1, 0], x.iloc[2, 1] = None, "?", "unknown"
    sd = TRIAL.spread.mask(TRIAL.index == 3)
    fit = glmviz.fit(x, TRIAL.crop, sd=sd, missing="unknown")
    assert fit.skipped == 4
    assert_allclose(fit.weights, glmviz.fit(MIXED[4:], TRIAL.crop[4:], sd=sd[4:]).weights)
    assert np.isnan(fit.predict(x.iloc[[0, 1, 4]])).tolist() == [True, True, False]


def test_a_declared_level_with_no_rows_has_no_weight_and_no_prediction():
    soil = pd.Series(pd.Categorical(TRIAL.soil, ["silt", *set(TRIAL.soil)]), name="soil")
    fit = glmviz.fit(soil, TRIAL.crop)
    assert_allclose(fit.predict(soil), TRIAL.groupby("soil").crop.transform("mean"))
    with pytest.raises(glmviz.InputError, match=r'"soil" had no level "silt".*"clay", '):
        fit.predict(["sand", "silt"])


def test_one_level_can_stand_beside_a_grid():
    fit = glmviz.fit(MIXED, TRIAL.crop)
    found = fit.predict({"dose": [1, 2], "soil": "sand", "rain": 0})
    assert_allclose(found, fit.predict([[1, "sand", 0], [2, "sand", 0]]))


def test_dates_as_text_are_dates_and_dates_as_levels_are_days():
    days, y = pd.Series(pd.to_datetime([1, 2, 2, 1], unit="D"), name="day"), [3, 5, 5, 3.0]
    assert_allclose(glmviz.fit(days.astype(str), y, model="linear").weights, [1, 2])
    assert_allclose(glmviz.fit(days, y, model="linear").predict(["1970-01-11"]), 21)
    fit = glmviz.fit(days, y, model="linear", category=True)
    assert fit.terms[1] == "[day = 1970-01-03]"
    assert_allclose(fit.predict([days[0], days[1].date(), "1970-01-03"]), [3, 5, 5])


def test_a_truth_table_is_a_grid_of_points():
    x = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], bool)
    fit = glmviz.fit(x, x[:, 0] ^ x[:, 1], model="perceptron", degree=2)
    assert fit.predict(x).tolist() == [False, True, True, False]


@pytest.mark.parametrize(
    ("x", "flags", "cause"),
    [
        (MIXED, {"log": "Dose"}, 'log= names no column .*"dose", "soil", "rain"'),
        (MIXED.to_numpy(), {"category": [0]}, "numbered from 1 to 3"),
        (MIXED, {"log": "rain"}, '"rain" is -.* in data row'),
        (MIXED, {"sd": [1, 2]}, r"60 points, but sd has the shape \(2,\)"),
        (MIXED, {"sd": 0}, "above zero"),
        (MIXED, {"sd": TRIAL.spread.sort_values()}, "indexes of x and sd differ"),
        (MIXED, {"sd": 1, "exposure": 1}, "just one"),
        (MIXED, {"exposure": 1, "model": "linear"}, "does not suit"),
        (TRIAL[["dose", "dose"]], {}, 'two columns called "dose"'),
        (TRIAL[["dose", "farmer"]], {}, '"farmer" has more than 50'),
        (MIXED.assign(rain=np.inf), {}, '"rain" has a coordinate'),
        (MIXED.assign(soil=[[1]] * 60), {}, "one word or number a row"),
        (np.ones((60, 51)), {}, "limit of 50"),
    ],
)
def test_pythons_refusals(x, flags, cause):
    with pytest.raises(glmviz.InputError, match=cause):
        glmviz.fit(x, TRIAL.crop, **flags)


def test_a_long_column_of_ids_is_refused():
    with pytest.raises(glmviz.InputError, match="20,000 different values"):
        glmviz.fit(np.arange(20_000), np.arange(20_000), category=True)


def test_text_columns_need_no_pandas():
    code = (
        "import sys, glmviz; glmviz.fit({'g': list('abab')}, [1.5, 2, 3, 4]); print(*sys.modules)"
    )
    assert "pandas" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
