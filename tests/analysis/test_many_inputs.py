"""Equations, exports, residuals and sweeps on many inputs, against statsmodels or by hand."""

import csv
import io
import re

import numpy as np
import pytest
import statsmodels.api as sm

from glmviz.analysis.notation import equation as header
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import predictions
from glmviz.analysis.statistics.residuals import residuals
from glmviz.analysis.sweeps import size_parameter, strength_parameter, without_parameter
from glmviz.analysis.sweeps.bias_variance import decompositions
from glmviz.analysis.sweeps.model_sizes import compare_sizes
from glmviz.analysis.sweeps.path import path
from glmviz.analysis.worked_step import worked_step
from glmviz.files import latex_export
from glmviz.files.csv_export import points_table, terms_table
from glmviz.files.script_export import script
from glmviz.fitting import Model
from glmviz.fitting.limits import check
from glmviz.scene import Scene, choices, generators, inputs
from glmviz.scene.columns import input_matrix
from glmviz.text import maths, spoken
from tests import arithmetic
from tests.analysis.test_exports import as_python, read_back, run
from tests.analysis.wide import HOSTILE, SCENES
from tests.scene.many import KINDS_OF_SCENE, TOWNS, scene_of

INPUTS = ["size", "town", "age", "rooms"]


def columns_of(scene):
    """The exported points, as a list of cells for each title."""
    titles, *rows = csv.reader(io.StringIO(points_table(scene)))
    return dict(zip(titles, zip(*rows, strict=True), strict=True))


def design_by_hand(columns):
    numeric = [np.array(columns[name], float) for name in ("size", "age", "rooms")]
    levels = [np.array(columns["town"]) == town for town in TOWNS[1:]]
    return sm.add_constant(np.column_stack(numeric + levels))


def by_statsmodels(kind):
    columns = columns_of(SCENES[kind])
    X = design_by_hand(columns)
    y, weight = (np.array(cells, float) for cells in list(columns.values())[-2:])
    if kind == "error bars":
        return sm.WLS(y, X, weight**-2 / np.mean(weight**-2)).fit()
    if kind == "exposure":
        return sm.GLM(y, X, sm.families.Poisson(), exposure=weight).fit()
    return sm.GLM(np.column_stack([y, weight - y]), X, sm.families.Binomial()).fit()


def evaluated(sums, definitions, scene):
    """Sums in LaTeX, worked out at the points as a reader with the table would."""
    cells = list(columns_of(scene).values())
    known = {"np": np, "ln": np.log}
    for n, column in enumerate(scene.inputs):
        levels = column.axis.levels
        known[f"c{n}"] = known[f"x_{n + 1}"] = np.array(cells[n], str if levels else float)

    def python(latex):
        latex = latex.replace("&", "").replace("\\ln", "ln")
        for n, name in enumerate(scene.input_names):
            latex = latex.replace(rf"u(\text{{{name}}})", f"u{n}").replace(
                rf"\text{{{name}}}", f"c{n}"
            )
        latex = re.sub(r"\[(c\d+) = \\text\{(\w+)\}\]", r"(\1=='\2')", latex)
        return as_python(latex.replace("\\phi", "phi").replace("\\pi ", "\\pi*")).replace(
            "**u", "*u"
        )

    sides = [python(line).split(" = ") for line in definitions]
    for left, right in sorted(sides, key=lambda side: side[0].startswith("phi")):
        is_function = left == "g(d)"
        known[left[: 1 if is_function else None]] = eval("lambda d: " * is_function + right, known)
    return np.array(
        [eval(python(each), known) + np.zeros(len(cells[0])) for each in sums]
    ).squeeze()


WRITTEN = [
    case
    for case in SCENES
    if case not in ("hostile names", "ten", "fifty", "softmax on one", "perceptron on one")
]


@pytest.mark.parametrize("case", WRITTEN)
def test_the_equations_give_the_fit_at_every_point(case):
    snapshot = solve(scene := SCENES[case])
    wanted = snapshot.fit.problem.scale.to_data(snapshot.fit.scores(input_matrix(scene)))
    sums, where = header.equation(snapshot, scene.view)
    sums = [header.written_sum(each).replace("×", r" \times ").replace("−", "-") for each in sums]
    sums = [
        re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: f"^{{{m[0].translate(arithmetic.PLAIN)}}}", s)
        for s in sums
    ]
    np.testing.assert_allclose(evaluated(sums, where, scene), wanted, 0, np.ptp(wanted) / 500)

    lines = latex_export.equation(snapshot).replace(" \\\\\n&\\quad", "").replace("&=", "=")
    lines = [line.removesuffix(" \\\\") for line in lines.splitlines() if " = " in line]
    where = [line for line in lines if line[0] in "gusPQ"]
    sums = [line for line in lines if line[0] == "z"] or lines[:1]
    found = evaluated([line.partition(" = ")[2] for line in sums], where, scene)
    np.testing.assert_allclose(found, wanted, 1e-5, 1e-5 * np.ptp(wanted))


def test_the_equation_names_every_term_wherever_the_slice_is():
    scene = scene_of(log=["age"])
    written = [
        header.equation(solve(each), scene.view) for each in (scene, inputs.move_slice(scene, 1, 2))
    ]
    assert written[0] == written[1]
    terms = [spoken(maths(term)).split(" ", 1)[1] for term in written[0].sums[0][1:]]
    assert [term.replace(" ", "") for term in terms] == [
        "size",
        "ln(age)",
        "rooms",
        "[town=north]",
        "[town=west]",
    ]


def test_a_name_with_an_equals_sign_stays_whole_in_the_latex():
    latex = latex_export.equation(
        solve(choices.set_model(SCENES["hostile names"], basis="sigmoid", method="ridge"))
    )
    name = latex_export.text(HOSTILE)
    assert f"u({name}) &= ({name} - " in latex


def test_the_models_name_counts_the_functions_of_every_input():
    scene = SCENES["bumps"]
    assert "on 9 Gaussian bases" in describe_model(scene.model, scene.frame_for())
    assert (
        describe_model(SCENES["linear"].model, scene.frame_for()) == "Linear regression on 4 inputs"
    )


@pytest.mark.parametrize("case", SCENES)
def test_the_script_takes_the_inputs_as_the_table_has_them(case, capsys):
    snapshot = solve(scene := SCENES[case])
    cells = dict(zip(scene.input_names, columns_of(scene).values(), strict=False))
    wanted = predictions(snapshot, input_matrix(scene))
    wanted = wanted.get("mean", wanted.get("probabilities", wanted.get("class")))
    predict = run(source := script(snapshot))["predict"]
    for given in [list(zip(*cells.values(), strict=True))] + [cells] * (not scene.is_plain):
        found = predict(given)
        assert (
            found == pytest.approx(wanted) if found.dtype.kind == "f" else (found == wanted).all()
        )
    exec(source, {"__name__": "__main__"})
    assert capsys.readouterr().out


def test_the_script_refuses_a_new_level_and_the_logarithm_of_zero():
    predict = run(script(solve(SCENES["logged"])))["predict"]
    with pytest.raises(ValueError, match="'town' has no level 'south'"):
        predict([100, "south", 10, 3])
    with pytest.raises(ValueError, match="logarithm"):
        predict([0, "east", 10, 3])


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_the_csv_reads_back_to_the_same_fit(kind, tmp_path):
    choice = {"x": INPUTS, "y": "price", "model": "linear"} | KINDS_OF_SCENE[kind]
    scene = SCENES[kind]
    again = read_back(scene, tmp_path, **choice)
    assert again.points == scene.points
    assert np.array_equal(solve(again).fit.data_weights, solve(scene).fit.data_weights)


def test_the_csv_has_values_and_not_their_logarithms():
    assert columns_of(SCENES["logged"]) == columns_of(SCENES["linear"])
    assert list(columns_of(SCENES["trials"])) == [*INPUTS, "offers", "viewings"]


@pytest.mark.parametrize("kind", ["error bars", "exposure", "trials"])
def test_the_table_of_weights_agrees_with_statsmodels(kind):
    titles, *rows = (line.split("\t") for line in terms_table(solve(SCENES[kind])).splitlines())
    assert titles == ["term", "weight", "standard error", "lower 95%", "upper 95%"]
    assert [row[0] for row in rows] == [
        "intercept",
        "size",
        "age",
        "rooms",
        "[town = north]",
        "[town = west]",
    ]
    oracle = by_statsmodels(kind)
    wanted = np.column_stack([oracle.params, oracle.bse, oracle.conf_int()])
    np.testing.assert_allclose(np.array([row[1:] for row in rows], float), wanted, 1e-4)


def test_weighted_residuals_agree_with_statsmodels():
    found, oracle = (
        residuals(solve(SCENES["error bars"]).shown, False, False, None),
        by_statsmodels("error bars"),
    )
    np.testing.assert_allclose([found.x, found.values], [oracle.fittedvalues, oracle.wresid], 1e-7)
    assert found.noise[1] == pytest.approx(oracle.scale**0.5)
    found, oracle = (
        residuals(solve(SCENES["exposure"]).shown, False, True, None),
        by_statsmodels("exposure"),
    )
    np.testing.assert_allclose(
        [found.x, found.values], [oracle.fittedvalues, oracle.resid_pearson], 1e-5
    )


def test_sweeps_keep_every_input_and_the_rows_weights():
    scene = SCENES["error bars"]
    parameter = size_parameter(scene.model, scene.frame_for())
    found, oracle = (
        compare_sizes(without_parameter(scene, parameter), parameter),
        by_statsmodels("error bars"),
    )
    leverage = sm.OLS(oracle.model.wendog, oracle.model.wexog).fit().get_influence().hat_matrix_diag
    assert found.train[1] == pytest.approx(np.sqrt(np.mean(oracle.wresid**2)))
    assert found.left_out[1] == pytest.approx(
        np.sqrt(np.mean((oracle.wresid / (1 - leverage)) ** 2))
    )
    lasso = choices.set_model(scene, method="lasso")
    parameter = strength_parameter(lasso.model, len(scene.points))
    weights = path(without_parameter(lasso, parameter), parameter).weights
    assert weights[0] == pytest.approx(solve(scene).fit.weights, abs=1e-6)


def test_a_sweep_of_fifty_inputs_stays_within_the_limits():
    scene = choices.set_model(SCENES["fifty"], basis="fourier", degree=9)
    parameter = size_parameter(scene.model, scene.frame_for())
    assert parameter.high == 9
    check(parameter.model_at(scene.model, parameter.high), scene.frame_for())


@pytest.mark.parametrize("kind", ["error bars", "exposure", "trials"])
def test_a_visit_is_times_the_rows_weight(kind):
    step = worked_step(solve(choices.choose_rule(SCENES[kind], "stochastic").looking(step=3)))
    move = step.size * step.row_weight * (step.target - step.prediction) * step.direction
    assert step.before + move == pytest.approx(step.after)


def test_a_plane_has_no_bias_and_the_variance_of_three_weights():
    scene = generators.generate(Scene(), "plane")
    model, source = Model(inputs=2), scene.source
    (found,) = decompositions(
        source, scene.frame, model, size_parameter(model), scene.response.scale
    )
    assert found.current.variance == pytest.approx(3 * source.noise**2 / source.size, rel=0.25)
    assert found.current.bias < found.current.variance / 10
    assert found.truth == pytest.approx(5 + 2.5 * found.x)
