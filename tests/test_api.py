"""glmviz.fit, on whatever people have to hand."""

import datetime
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import glmviz

X, Y = [1, 2, 3, 4], [3, 5, 7, 9]
SQUARE = [[0, 0], [1, 0], [0, 1], [1, 1]]


def test_importing_and_fitting_need_no_qt():
    code = "import sys, glmviz; glmviz.fit([1, 2], [3, 5]).predict([3]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "glmviz.api" in loaded
    assert not {"PySide6", "pyqtgraph", "scipy", "pandas"} & set(loaded)


@pytest.mark.parametrize(
    "make", [list, tuple, np.float32, np.uint8, pd.Series, pd.DataFrame, pd.Index, np.vstack]
)
def test_any_kind_of_array(make):
    fit = glmviz.fit(make(X), make(Y))
    assert (fit.model, fit.status, fit.n) == ("linear", "ok", 4)
    assert_allclose(fit.weights, [1, 2])
    assert_allclose(fit.predict(make([5, 6])), [11, 13])


@pytest.mark.parametrize(
    "y",
    [
        [3, None, 7, 9],
        [3, np.nan, 7, 9],
        [3, pd.NA, 7, 9],
        pd.Series([3, None, 7, 9], dtype="Int64"),
        np.ma.array([3, 99, 7, 9], mask=[0, 1, 0, 0]),
    ],
)
def test_a_missing_number_skips_its_row(y):
    for fit, weights in ((glmviz.fit(X, y), [1, 2]), (glmviz.fit(y, X), [-0.5, 0.5])):
        assert (fit.n, fit.skipped) == (3, 1)
        assert_allclose(fit.weights, weights)


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        (["b", np.nan, "a", "b"], ["a", "b"]),
        (["b", pd.NA, "a", "b"], ["a", "b"]),
        ([1, None, 0, 1], ["0", "1"]),
        (pd.Series(["10", None, "9", "10"], dtype="category"), ["9", "10"]),
        (pd.Series([True, None, False, True], dtype="boolean"), ["False", "True"]),
        (np.ma.array([1, 2, 0, 1], mask=[0, 1, 0, 0]), ["0", "1"]),
    ],
)
def test_a_missing_label_is_no_class(y, classes):
    fit = glmviz.fit(X, y)
    assert (fit.model, fit.classes, fit.skipped) == ("logistic", classes, 1)


@pytest.mark.parametrize(
    "days",
    [
        pd.date_range("1970-01-02", periods=4),
        pd.Series(pd.date_range("1970-01-02 09:00", periods=4, tz="Asia/Tokyo")),
        [datetime.date(1970, 1, 1 + day) for day in X],
        np.array(X, "datetime64[D]"),
        pd.to_timedelta(X, unit="D"),
    ],
)
def test_dates_are_days(days):
    fit = glmviz.fit(days, Y)
    assert_allclose(fit.weights, [1, 2])
    assert_allclose(fit.predict(days), Y)


def test_each_model_predicts_in_its_own_shape():
    labels = ["c", "a", "b", "b"]
    softmax = glmviz.fit(SQUARE, labels, method="ridge")
    assert (softmax.model, softmax.classes) == ("softmax", ["a", "b", "c"])
    assert softmax.predict(SQUARE).argmax(axis=1).tolist() == [2, 0, 1, 1]
    assert softmax.predict([0.5, 0.5]).shape == (1, 3)
    assert softmax.predict([]).shape == (0, 3)
    for y in (labels, [7, -2, 7, -2]):
        assert glmviz.fit(SQUARE, y, model="perceptron").predict(SQUARE).tolist() == y


def test_points_outside_the_support_are_counted():
    fit = glmviz.fit(X, [0, -1, 2, 4], model="gamma")
    assert (fit.n, fit.skipped) == (2, 2)


def test_with_no_points_there_is_no_prediction():
    assert np.isnan(glmviz.fit([], []).predict([1])).all()


def test_the_callers_arrays_are_neither_changed_nor_kept():
    x, y = np.array(X, float), np.array([3.0, 6, 7, 9])
    fit = glmviz.fit(x, y)
    assert x.tolist() == X
    x[:], y[:] = 0, 0
    assert fit.metrics == glmviz.fit(X, [3, 6, 7, 9]).metrics


@pytest.mark.parametrize(
    ("x", "y", "flags", "cause"),
    [
        (X, Y[:3], {}, "4 points"),
        (X, None, {}, "shape"),
        (np.ones((4, 3, 2)), Y, {}, "a column an input"),
        (pd.DataFrame(), [], {}, "at least one input"),
        (X, [[1, 2], [3], [4], [5]], {}, "differ in length"),
        (list("abcd"), Y, {"log": True}, "no logarithm"),
        ([1j, 2, 3, 4], Y, {}, "complex"),
        ([1, 2, 3, np.inf], Y, {}, "coordinate"),
        (X, list("abab"), {"model": "poisson"}, "y must be numbers"),
        (X, list("abca"), {"model": "logistic"}, "softmax"),
        (SQUARE, Y, {"model": "logistic"}, "softmax"),
        (np.ones((11, 2)), range(11), {"model": "softmax"}, "10 classes"),
        (SQUARE, [0, 1, 1, 0], {"degree": 9}, "at most 8"),
        (X, Y, {"degree": 2.5}, "whole number"),
        (X, Y, {"lam": np.nan}, "lambda"),
        (X, Y, {"lamda": 1}, "lamda is not a setting"),
        (X, Y, {"textbook": pd.NA}, "true or false"),
        (X, Y, {"model": "probit"}, "one of linear"),
    ],
)
def test_refusals_name_the_cause(x, y, flags, cause):
    with pytest.raises(glmviz.InputError, match=cause):
        glmviz.fit(x, y, **flags)


def test_predictions_that_make_no_sense_are_refused():
    with pytest.raises(glmviz.InputError, match="1 column"):
        glmviz.fit(X, Y).predict(SQUARE)
    with pytest.raises(glmviz.InputError, match="Bayesian"):
        glmviz.fit(X, Y).predict_sd(X)
    with pytest.raises(glmviz.InputError, match="missing"):
        glmviz.fit(SQUARE, Y, model="perceptron").predict([np.nan, 0])


def test_a_data_frames_columns_go_by_name():
    frame = pd.DataFrame(SQUARE, columns=["a", "b"])
    fit = glmviz.fit(frame, [0, 1, 0, 1], method="ridge")
    assert_allclose(fit.predict(frame[["b", "a"]]), fit.predict(SQUARE))


def test_columns_sorted_or_filtered_apart_are_refused():
    x, y = pd.Series([1, None, 3, 4]), pd.Series([9, 7, None, 3])
    for pair in [(x, y.sort_values()), (x.dropna(), y.dropna())]:
        with pytest.raises(glmviz.InputError, match="indexes of x and y differ"):
            glmviz.fit(*pair)
    assert glmviz.fit(x.dropna(), pd.Series([1, 2, 3])).n == 3


def test_measurements_on_two_inputs_are_not_taken_for_classes():
    assert_allclose(glmviz.fit(SQUARE, [1.2, 2.5, 3.1, 4.4]).weights, [1.2, 1.3, 1.9])
    assert glmviz.fit(SQUARE, [0.5, 1.5, 0.5, 1.5]).classes == ["0.5", "1.5"]


@pytest.mark.parametrize("make", [list, np.array, pd.Series])
def test_an_empty_name_is_a_missing_class(make):
    fit = glmviz.fit(X, make(["a", "", "b", "a"]))
    assert (fit.classes, fit.skipped) == (["a", "b"], 1)


PEOPLE = pd.DataFrame(
    {"age": [20, 30, 40, 50, 60], "pay": [900, 3000, 1500, 4200, 800], "owns": [0, 1, 0, 1, 1]},
    index=list("vwxyz"),
)


@pytest.mark.parametrize(
    "row",
    [
        {"pay": 3000, "age": 30},
        {"pay": [3000], "age": [30]},
        pd.Series({"pay": 3000, "age": 30}),
        pd.Series([30, 3000]),
        PEOPLE.loc["w", ["owns", "pay", "age"]],
        PEOPLE.loc[["w"], ["pay", "owns", "age"]],
        next(PEOPLE.loc[["w"], ["pay", "age"]].itertuples()),
        pd.DataFrame([[30, 3000]]),
    ],
    ids=lambda row: type(row).__name__,
)
def test_predict_takes_a_row_by_name(row):
    fit = glmviz.fit(PEOPLE[["age", "pay"]], PEOPLE["owns"], method="ridge")
    assert_allclose(fit.predict(row), fit.predict([[30, 3000]]))


def test_a_series_of_one_input_is_a_row_or_a_column():
    fit = glmviz.fit(PEOPLE["age"], PEOPLE["pay"])
    for x in (PEOPLE["age"], PEOPLE[["pay", "age"]], pd.Series(PEOPLE["age"].tolist())):
        assert_allclose(fit.predict(x), fit.predict([20, 30, 40, 50, 60]))
    assert_allclose(fit.predict(PEOPLE.loc["w", ["pay", "age"]]), fit.predict([30]))


@pytest.mark.parametrize(
    ("inputs", "x", "cause"),
    [
        (["age", "pay"], pd.DataFrame({"Age": [30], "pay": [1]}), 'no "Age".*"age", "pay"'),
        (["age", "pay"], pd.Series({"age": 30, "pay": 1, "height": 2}), 'no "height"'),
        (["age", "pay"], {"age": 30}, "each input once"),
        (["age", "pay"], PEOPLE[["age", "owns"]], "each input once"),
        (["age", "pay"], {"age": [30, 40], "pay": [1]}, "differ in length"),
        ("age", PEOPLE["pay"], 'no "pay"'),
        ("age", pd.Series({"aeg": 30}), 'no "aeg"'),
    ],
)
def test_predict_refuses_names_that_it_does_not_know(inputs, x, cause):
    with pytest.raises(glmviz.InputError, match=cause):
        glmviz.fit(PEOPLE[inputs], PEOPLE["owns"]).predict(x)


def test_a_fit_to_unnamed_inputs_goes_by_position():
    fit = glmviz.fit(X, Y)
    assert_allclose(fit.predict(pd.DataFrame({"any": [5]})), [11])
    with pytest.raises(glmviz.InputError, match="unnamed"):
        fit.predict({"any": 5})


@pytest.mark.parametrize(
    "flags", [{"lam": 5}, {"centres": 4}, {"rate": 0.1}, {"method": "ridge", "alpha": 1}], ids=str
)
def test_a_keyword_that_makes_no_difference_gets_a_warning(flags):
    with pytest.warns(UserWarning, match=f"{list(flags)[-1]}= makes no difference") as caught:
        fit = glmviz.fit(X, Y, **flags)
    assert (caught[0].filename, fit.notes) == (__file__, [str(caught[0].message)])


@pytest.mark.parametrize("count", [4, 40])
def test_proportions_are_not_cut_in_two(count):
    x, shares = range(count), np.linspace(0, 1, count)
    assert glmviz.fit(x, shares).model == "linear"
    with pytest.raises(glmviz.InputError, match="holds proportions"):
        glmviz.fit(x, shares, model="logistic")


@pytest.mark.parametrize("make", [list, np.float32, pd.Series])
def test_a_missing_value_code_skips_its_row(make):
    x, y = make([1, 2, -99.99, 4, 5]), make([3, 5, 7, -1, 11])
    fit = glmviz.fit(x, y, missing=[-99.99, "-1"])
    assert (fit.n, fit.skipped) == (3, 2)
    assert_allclose(fit.weights, [1, 2])
    assert glmviz.fit(X, ["a", "unknown", "b", "a"], missing="unknown").classes == ["a", "b"]


def test_the_window_is_reached_from_the_package_alone():
    code = "import glmviz; print(glmviz.ui.open_window.__name__, hasattr(glmviz, 'iu'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "open_window False\n"
