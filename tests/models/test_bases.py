"""Bases on any number of inputs, and the limits on their size."""

import numpy as np
import pytest

from glmviz.errors import InputError
from glmviz.fitting import Data, Frame, Model, Problem, limits
from glmviz.models.bases import BASES
from glmviz.models.bases.scale import Scale
from glmviz.models.bases.terms import Term

YEARS, SMALL, UNIT = Scale(2000, 20), Scale(0.01, 0.002), Scale()
INPUTS = [
    (YEARS,),
    (YEARS, SMALL),
    (YEARS, SMALL, UNIT),
    (3, YEARS),
    (SMALL, 3, YEARS, 2),
    (UNIT, 1, YEARS, SMALL, 4, UNIT),
    (2, 3),
]


def inside(inputs, count=60):
    rng = np.random.default_rng(0)
    columns = [
        each.to_data(rng.uniform(-1, 1, count))
        if isinstance(each, Scale)
        else rng.integers(each, size=count)
        for each in inputs
    ]
    return np.column_stack(columns).astype(float)


def test_three_inputs_add_up_and_indicators_come_last():
    basis = Model(degree=2).basis_on(Frame((3, UNIT, UNIT, 2, Scale(10, 2))))
    assert basis.design(np.array([[2.0, 2, 3, 0, 20]])).tolist() == [
        [1, 2, 4, 3, 9, 5, 25, 0, 1, 0]
    ]
    names = basis.names(["g", "a", "b", "sex", "c"], [("p", "q", "r"), (), (), ("F", "M"), ()])
    assert names == ["", "a", "a²", "b", "b²", "c", "c²", "[g = q]", "[g = r]", "[sex = M]"]
    assert basis.terms[4] == Term((2,), (2,)) and basis.terms[8] == Term((0,), (), 2)
    assert basis.terms.of_input(0) == [7, 8]


def test_two_numeric_inputs_have_products_beside_a_category():
    basis = Model(degree=2).basis_on(Frame((UNIT, 2, UNIT)))
    assert basis.design(np.array([[2.0, 1, 3]])).tolist() == [[1, 2, 3, 4, 6, 9, 1]]
    assert basis.names(["wt", "am", "hp"])[4:] == ["wt × hp", "hp²", "[am = 1]"]
    assert basis.names(["x₁", "x₂", "x₃"])[4] == "x₁x₃"


@pytest.mark.parametrize("name", BASES)
def test_many_inputs_repeat_the_one_input_set(name):
    model, inputs = Model(basis=name, degree=3, centres=4), (YEARS, SMALL, UNIT)
    X = inside(inputs)
    alone = [
        model.basis_on(Frame((each,))).design(X[:, [i]])[:, 1:] for i, each in enumerate(inputs)
    ]
    assert (model.basis_on(Frame(inputs)).design(X)[:, 1:] == np.hstack(alone)).all()


@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize("name", BASES)
def test_source_names_and_changes_of_basis_agree_with_the_design(name, inputs):
    basis, X = Model(basis=name, degree=2, centres=3).basis_on(Frame(inputs)), inside(inputs)
    design, (centres, halves) = basis.design(X), np.transpose(basis.units)
    symbols = [f"x{i}" for i in range(len(inputs))]
    assert len({*basis.names(symbols)}) == len({*basis.expressions(symbols)[0]}) == basis.size
    features = basis.conditioned(X)
    roots, scales = np.transpose(getattr(features, "factors", np.ones((1, 1, 2))), (2, 0, 1))
    for each in (basis, features):
        scope = {"np": np, "x": X, "CENTRE": centres, "HALF": halves, "ROOTS": roots}
        exec("\n".join(each.source()), scope := scope | {"SCALES": scales})
        assert np.transpose(scope["phi"]) == pytest.approx(each.design(X), abs=1e-12)
    assert design @ features.weights_matrix() == pytest.approx(features.design(X), abs=1e-12)
    raw = Model(basis=name, degree=2, centres=3, textbook=True).basis_on(Frame(inputs)).design(X)
    assert raw @ basis.data_weights_matrix() == pytest.approx(design, abs=1e-9)
    assert raw @ features.data_weights_matrix() == pytest.approx(features.design(X), abs=1e-9)


@pytest.mark.parametrize(
    ("model", "inputs", "classes", "points", "words"),
    [
        (Model(), (UNIT,) * 51, 0, 9, "51 inputs are past the limit of 50"),
        (Model(), (UNIT, 51), 0, 9, "Input 2 has 51 levels"),
        (Model(degree=9), (UNIT, 3, UNIT), 0, 9, "degree is at most 8"),
        (Model(degree=20), (UNIT,) * 50, 0, 9, "1,001 weights.*Lower the degree"),
        (Model("softmax", basis="sigmoid"), (UNIT,) * 12, 10, 9, "1,090 weights.*fewer centres"),
        (Model(), (50,) * 21, 0, 9, "1,030 weights.*fewer levels"),
        (Model(degree=10), (UNIT,) * 10, 0, 10**6, "70,000,000 cells"),
    ],
)
def test_a_model_past_a_limit_is_refused(model, inputs, classes, points, words):
    data = Data(np.broadcast_to(0.0, (points, len(inputs))), np.zeros(points), classes)
    with pytest.raises(InputError, match=words):
        Problem(model, Frame(inputs), data)


def test_the_largest_size_follows_the_frame():
    assert limits.highest("degree", Model("logistic", 2), Frame((UNIT, 3))) == 20
    assert limits.highest("degree", Model(), Frame((UNIT, 3, UNIT))) == 8
    assert limits.within_limits(Model(degree=20), Frame((UNIT,) * 50)).degree == 19
    largest = Model("softmax", 2, "gaussian", centres=8)
    limits.check(largest, Frame((UNIT, UNIT)), classes=10, points=10**6)


@pytest.mark.parametrize("count", [5, 1500])
@pytest.mark.parametrize("inputs", INPUTS)
def test_powers_built_together_are_the_products_that_the_terms_name(inputs, count):
    basis, X = Model(degree=4).basis_on(Frame(inputs)), inside(inputs, count)
    functions = [
        basis.functions(unit.normalise(x)) for unit, x in zip(basis.units, X.T, strict=True)
    ]
    for column, (own, powers, level) in zip(basis.design(X).T, basis.terms, strict=True):
        if level is None:
            wanted = np.prod(
                [functions[i][k - 1] for i, k in zip(own, powers, strict=True)], axis=0
            )
        else:
            wanted = X[:, own[0]] == level
        assert np.allclose(column, wanted, atol=1e-14)
