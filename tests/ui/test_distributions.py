import numpy as np
import pytest
from scipy import stats

from glmviz.analysis.data_space.distributions import distributions
from glmviz.analysis.snapshot import solve
from glmviz.fitting.model import Model
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.distributions import DISTRIBUTIONS, DistributionsLayer
from glmviz.plots.marks import Bars, Dots, Line
from glmviz.scene import Slice, edits, generators
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from tests.scene.many import KINDS_OF_SCENE, scene_of
from tests.ui.views.reading import leave

X = np.linspace(-1, 1, 6)


def flat(kind, y, **settings):
    """The distribution of a fit whose mean is the mean of y."""
    scene = Scene(Points.at(X, y), model=Model(kind, degree=0, **settings))
    return distributions(solve(scene).shown, Slice(), (0.3,))


def drawn(user, kind, colour):
    user.window.settle()
    return [m for m in user.canvas.plot_area.under if isinstance(m, kind) and m.colour == colour]


def test_a_gaussian_distribution_has_the_fitted_noise():
    y = np.array([0.1, 0.5, -0.2, 0.3, 0.9, 0.0])
    (found,), law = flat("linear", y), stats.norm(y.mean(), y.std(ddof=1))
    assert found.density == pytest.approx(law.pdf(found.y))
    assert law.cdf(found.y[[0, -1]]) == pytest.approx([0.001, 0.999])


def test_a_bayesian_distribution_is_the_predictive_distribution():
    (found,) = flat("linear", np.ones(6), method="bayes", alpha=2.0, beta=3.0)
    law = stats.norm(18 / 20, np.sqrt(1 / 3 + 1 / 20))
    assert found.density == pytest.approx(law.pdf(found.y))


@pytest.mark.parametrize("total", [1, 20, 600, 60_000])
def test_a_poisson_distribution_holds_nearly_all_of_the_probability(total):
    (found,), law = flat("poisson", [total, 0, 0, 0, 0, 0]), stats.poisson(total / 6)
    assert found.y[[0, -1]].tolist() == law.ppf([0.001, 0.999]).tolist()
    assert found.is_discrete == (total < 1000)
    exact = law.pmf(found.y if found.is_discrete else found.y.round())
    assert found.density == pytest.approx(exact, rel=1e-5 if found.is_discrete else 0.02)


@pytest.mark.parametrize("y", [[1, 2, 3, 2, 1, 4], [0.01, 0.1, 0.02, 9, 0.3, 0.1]])
@pytest.mark.parametrize("exponential", [False, True])
def test_a_gamma_distribution_has_the_fitted_shape_and_is_no_mere_spike(y, exponential):
    (found,), mean = flat("gamma", y, exponential=exponential), np.mean(y)
    shape = 1 if exponential else mean**2 / np.var(y, ddof=1)
    law = stats.gamma(shape, scale=mean / shape)
    assert found.density == pytest.approx(law.pdf(found.y), rel=1e-5)
    assert law.pdf(mean) > 0.05 * found.density.max()


def test_a_yes_or_no_distribution_is_two_probabilities():
    (found,) = flat("logistic", [0, 1, 1, 0, 1, 1])
    assert found.density == pytest.approx(stats.bernoulli(2 / 3).pmf(found.y))


@pytest.mark.parametrize("kind", ["linear", "gamma"])
def test_an_exact_fit_has_no_distribution(kind):
    assert flat(kind, np.full(6, 0.7)) == []


@pytest.mark.parametrize("name", ["sine", "outcomes", "counts", "waiting-times"])
def test_distributions_stand_on_the_curve_at_a_few_places_and_under_the_cursor(user, name):
    user.generate(name)
    user.move(0.5, 0.5)
    assert not drawn(user, Dots, "series2") and not drawn(user, Dots, "foreground")
    user.push(user.window.inspector.options.controls["slices"].box)
    user.move(0.4, 0.5)
    (here,), fixed = drawn(user, Dots, "foreground"), drawn(user, Dots, "series2")
    assert here.x == pytest.approx(0.4) and len(fixed) == 4
    fit, x = user.state.fit, np.array([dot.x for dot in (here, *fixed)])
    assert [dot.y for dot in (here, *fixed)] == pytest.approx(
        fit.mean(fit.features.design(x[:, None]))
    )
    assert sum(label.startswith("distribution of") for label in user.legend) == 1
    leave(user.canvas)
    assert not drawn(user, Dots, "foreground")


def test_what_is_drawn_is_in_proportion_to_the_distribution(user):
    user.generate("counts")
    user.push(user.window.inspector.options.controls["slices"].box)
    user.move(0.4, 18)
    (bars,), (mean,) = drawn(user, Bars, "foreground"), drawn(user, Dots, "foreground")
    p = stats.poisson(mean.y).pmf(((bars.y + bars.base) / 2).round())
    assert bars.width / bars.width.max() == pytest.approx(p / p.max())
    assert bars.x - bars.width / 2 == pytest.approx(0.4)

    user.given(generators.generate, "waiting-times")
    user.move(0.4, 9)
    (line,), (mean,) = drawn(user, Line, "foreground"), drawn(user, Dots, "foreground")
    shape = 1 / user.state.snapshot.shown.train.dispersion
    p = stats.gamma(shape, scale=mean.y / shape).pdf(line.y)
    assert (line.x - mean.x) / (line.x - mean.x).max() == pytest.approx(p / p.max())


@pytest.mark.parametrize("kind", ["error bars", "exposure"])
def test_with_row_weights_it_is_that_of_a_typical_new_point(kind):
    scene = DISTRIBUTIONS.set(scene_of(**KINDS_OF_SCENE[kind]), True)
    snapshot, amounts, typical = solve(scene), scene.points.weight, edits.default_weight(scene)
    found = DistributionsLayer().request(RenderState(snapshot, scene, scene.view))()[1]
    variance = np.average((found.y - found.mean) ** 2, weights=found.density)
    if kind == "exposure":
        assert variance == pytest.approx(found.mean / typical, rel=0.04)
    else:
        scaled = (scene.points.y - snapshot.best.train.fitted) / amounts
        assert variance == pytest.approx(typical**2 * (scaled @ scaled) / (60 - 6), rel=0.04)
