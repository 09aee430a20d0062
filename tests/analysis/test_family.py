import numpy as np
import pytest
from scipy import special, stats

from glmviz.analysis.probing import family as maths
from glmviz.analysis.probing.probe import Probe
from glmviz.analysis.snapshot import solve
from glmviz.fitting.data import Rect
from glmviz.fitting.model import Model
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.families.gamma import GAMMA
from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.models.families.poisson import POISSON
from glmviz.scene import generators
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene

LAWS = {
    GAUSSIAN: stats.norm,
    BERNOULLI: lambda eta: stats.bernoulli(special.expit(eta)),
    POISSON: lambda eta: stats.poisson(np.exp(eta)),
    GAMMA: lambda eta: stats.expon(scale=-1 / eta),
}
MEMBERS = [
    *[(GAUSSIAN, eta) for eta in (-3.0, 0.0, 900.0)],
    *[(BERNOULLI, eta) for eta in (-9.0, 0.0, 2.0)],
    *[(POISSON, eta) for eta in (-6.0, 1.0, 4.0, 11.0)],
    *[(GAMMA, eta) for eta in (-4e5, -0.7, -1e-6)],
]


def generated(name, **settings):
    scene = generators.generate(Scene(), name)
    return solve(scene.replace(model=scene.model.replace(**settings)))


@pytest.mark.parametrize("family, eta", MEMBERS)
def test_a_member_is_the_distribution_that_scipy_knows(family, eta):
    law, one = LAWS[family](eta), maths.distribution_at(family, eta)
    assert (one.mean, one.variance) == pytest.approx((law.mean(), law.var()))
    etas = maths.eta_span(family, eta, eta)
    assert etas[0] <= eta <= etas[1]
    y, p = maths.density(one, maths.y_span(one, etas))
    assert p == pytest.approx(law.pmf(y) if family.is_discrete else law.pdf(y), rel=1e-7)
    assert law.cdf(y[-1]) - law.cdf(y[0] - family.is_discrete) > 0.85  # most of it is in sight


@pytest.mark.parametrize("family, eta", MEMBERS)
def test_the_tangent_and_the_parabola_touch_the_log_partition(family, eta):
    one, step = maths.distribution_at(family, eta), 1e-3 * (-eta if family is GAMMA else 1)
    near = eta + step * np.array([-1, 0, 1])
    exact = family.log_partition(near)
    tangent, parabola = maths.taylor(one, near, 1), maths.taylor(one, near, 2)
    assert np.diff(tangent[::2]) == pytest.approx(np.diff(exact[::2]), rel=1e-5, abs=1e-15)
    assert np.diff(parabola, 2) == pytest.approx(np.diff(exact, 2), rel=1e-3)
    assert tangent[1] == parabola[1] == exact[1]


def test_a_nearly_certain_bernoulli_keeps_its_variance():
    assert maths.distribution_at(BERNOULLI, 50.0).variance == pytest.approx(
        np.exp(-50), rel=1e-9, abs=0
    )


def test_the_dispersion_narrows_the_gaussian_and_shapes_the_gamma():
    y, p = maths.density(maths.distribution_at(GAUSSIAN, 0.4), (-7, 7), 0.09)
    assert p == pytest.approx(stats.norm(0.4, 0.3).pdf(y))
    y, p = maths.density(maths.distribution_at(GAMMA, -0.5), (0, 10), 0.25)
    assert p == pytest.approx(stats.gamma(4, scale=0.5).pdf(y))


@pytest.mark.parametrize(
    "name, natural",
    [("line", float), ("outcomes", special.logit), ("counts", np.log), ("waiting-times", None)],
)
def test_the_fit_sets_eta_so_that_the_mean_is_the_curve(name, natural):
    fit, probe = generated(name).fit, Probe(0.3, 0.0, "cursor")
    h = fit.mean(probe.design(fit))[0]
    assert maths.fitted_eta(fit, probe)[0] == pytest.approx(natural(h) if natural else -1 / h)


def test_softmax_gives_the_log_odds_of_its_likeliest_class():
    fit, probe = generated("three-blobs").fit, Probe(0.1, -0.1, "cursor")
    p = fit.probabilities(probe.design(fit))[:, 0]
    assert maths.fitted_eta(fit, probe) == (pytest.approx(special.logit(p.max())), p.argmax())


@pytest.mark.parametrize("textbook", [False, True])
def test_large_responses_go_into_frame_units_with_their_noise(textbook):
    x, y = np.arange(4.0), np.array([1000.0, 1300.0, 1100.0, 1400.0])
    scene = Scene(Points.at(x, y), Rect.around(x, y), Model(textbook=textbook))
    result, line = solve(scene).shown, stats.linregress(x, y)
    eta, _ = maths.fitted_eta(result.fit, Probe(3.0, 0.0, "cursor"))
    assert eta == pytest.approx((line.intercept + 3 * line.slope - 1200) / 200)
    variance = ((y - line.intercept - line.slope * x) ** 2).sum() / 2
    assert maths.fitted_dispersion(result) == pytest.approx(variance / 200**2)


@pytest.mark.parametrize("family, anchor", MEMBERS)
def test_the_axis_keeps_still_while_eta_is_dragged_along_it(family, anchor):
    span = maths.eta_span(family, anchor, anchor)
    for wanted in (-1e12, *span, 1e12):
        eta = maths.nearest_eta(family, span, wanted)
        assert maths.is_drawable(family, eta)
        assert maths.eta_span(family, anchor, eta) == span
