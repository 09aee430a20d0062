import numpy as np
import pytest
from scipy.optimize import minimize

from glmviz.analysis.snapshot import solve
from glmviz.analysis.weight_space.constraint import tangency
from glmviz.scene import generators
from glmviz.scene.scene import Scene


def fit_of(name, **settings):
    scene = generators.generate(Scene(), name)
    return solve(scene.replace(model=scene.model.replace(**settings))).fit


def loss_at(fit, pair, place):
    w = fit.weights.ravel().copy()
    w[list(pair)] = place
    design = fit.model.basis_on(fit.problem.frame).design(fit.data.X)
    z, y = w.reshape(fit.weights.shape) @ design.T, fit.problem.targets()
    match fit.model.kind:
        case "linear":
            return ((y - z) ** 2).sum() / 2
        case "poisson":
            return (np.exp(z) - y * z).sum()
        case "logistic":
            return (np.logaddexp(0, z) - y * z).sum()
    return (np.logaddexp.reduce(z) - z[y, np.arange(len(y))]).sum()


def saturated_loss(fit, found):
    return minimize(lambda place: loss_at(fit, found.pair, place), found.at).fun


@pytest.mark.parametrize("name", ["sine", "counts", "overlapping-blobs", "three-blobs"])
@pytest.mark.parametrize("q", [1.0, 1.5, 2.0, 4.0])
def test_the_contour_is_level_and_touches_the_region_without_entering(name, q):
    # Textbook mode holds the intercept with the other weights, as softmax always does here.
    fit = fit_of(name, degree=2, method="lq", q=q, lam=3.0, textbook=name != "three-blobs")
    found = tangency(fit)
    contour = found.contours[0][np.isfinite(found.contours[0]).all(axis=1)]
    level, floor = loss_at(fit, found.pair, found.at), saturated_loss(fit, found)
    losses = [loss_at(fit, found.pair, place) for place in contour]
    assert losses == pytest.approx([level] * len(contour), abs=0.01 * (level - floor))
    size = (np.abs(found.at) ** q).sum()
    assert (np.abs(found.region) ** q).sum(axis=1) == pytest.approx(size)
    assert (np.abs(contour) ** q).sum(axis=1).min() == pytest.approx(size, rel=1e-3)


@pytest.mark.parametrize("q", [1.0, 2.0])
def test_a_free_intercept_is_refitted_all_along_the_contour(q):
    fit = fit_of("line", degree=2, method="lq", q=q, lam=1.0)
    found, (x,) = tangency(fit, 1, 2), fit.data.X.T
    misses = fit.data.y - np.vstack([found.at, found.contours[0]]) @ [x, x**2]
    level, *others = misses.var(axis=1)
    assert others == pytest.approx([level] * len(others), rel=1e-3)


@pytest.mark.parametrize("name", ["line", "sine", "counts"])
@pytest.mark.parametrize("method", ["lasso", "ridge"])
def test_the_unpenalised_dot_does_not_move_with_lambda(name, method):
    plain = fit_of(name, degree=2, method="ml").weights[1:]
    for lam in (0.01, 1.5, 300.0):
        found = tangency(fit_of(name, degree=2, method=method, lam=lam), 1, 2)
        assert found.unpenalised == pytest.approx(plain) and not found.holds_others


def test_there_is_no_dot_while_other_weights_are_held():
    found = tangency(fit_of("sine", degree=3, method="lasso", lam=1.0))
    assert found.holds_others and found.unpenalised is None


def test_a_lasso_with_zeros_is_shown_at_a_corner():
    found = tangency(fit_of("sine", basis="gaussian", method="lasso", lam=2.0))
    assert found.at[0] != 0 == found.at[1]
    assert np.abs(found.region - found.at).sum(axis=1).min() < 1e-12


def test_a_free_intercept_makes_the_region_a_strip():
    found = tangency(fit_of("line", method="ridge", lam=5.0))
    assert found.pair == (0, 1)
    assert np.abs(found.region[:, 1]) == pytest.approx(abs(found.at[1]))
    assert np.abs(found.region[:, 0]).min() > 10 * found.half_width


@pytest.mark.parametrize("wanted", [(2, 2), (None, 0), (0, None), (None, 1), (3, 1)])
def test_the_two_weights_always_differ(wanted):
    horizontal, vertical = tangency(fit_of("sine", degree=3, method="ridge"), *wanted).pair
    assert horizontal != vertical
    assert horizontal == wanted[0] if wanted[0] is not None else vertical == wanted[1]


@pytest.mark.parametrize("name", ["sine", "counts"])
def test_a_contour_too_small_to_see_is_joined_by_level_ones_that_can_be_seen(name):
    fit = fit_of(name, basis="gaussian", method="lasso", lam=0.2, textbook=True)
    found = tangency(fit)
    assert found.is_tiny
    assert np.ptp(found.contours[1], axis=0).max() > 0.4 * found.half_width
    losses = [loss_at(fit, found.pair, place) for place in found.contours[1]]
    assert np.ptp(losses) < 0.01 * (losses[0] - saturated_loss(fit, found))
