import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.confusion import confusion
from glmviz.analysis.statistics.residuals import residuals
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.model import Model
from glmviz.scene import edits, generators
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene


def generated(name, size=None, **settings):
    scene = generators.generate(Scene(), name)
    scene = generators.redraw(scene, scene.source.replace(size=size or scene.source.size))
    return edits.hold_out(scene.replace(model=scene.model.replace(**settings)), 0.3)


@pytest.mark.parametrize("of_tests", [False, True])
def test_a_lines_residuals_and_bell_are_those_of_scipy(of_tests):
    scene = generated("line", 60)
    x, y, _, test = scene.points.columns
    line = stats.linregress(x[~test], y[~test])
    misses = y - line.intercept - line.slope * x
    found = residuals(solve(scene).shown, of_tests, False)
    assert sorted(found.rows) == list(range(60))
    assert found.values == pytest.approx(misses[found.rows])
    assert (found.is_test == test[found.rows]).all()
    counted = misses[test == of_tests]
    assert (found.counts == np.histogram(counted, found.edges)[0]).all()
    assert found.counts.sum() == len(counted)
    sd = np.sqrt((misses[~test] ** 2).sum() / (42 - 2))
    at, expected = found.expected
    area = len(counted) * np.diff(found.edges)[0]
    assert expected == pytest.approx(area * stats.norm(0, sd).pdf(at))
    assert found.noise[1] == pytest.approx(sd)


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("name", ["counts", "waiting-times"])
@pytest.mark.parametrize("size, slack", [(80, 1e-9), (3000, 0.02)])
def test_each_bin_expects_the_sum_of_its_points_chances(name, scaled, size, slack):
    result = solve(generated(name, size)).shown
    found, h = residuals(result, False, scaled), result.train.fitted[:, None]
    shape = 1 / result.train.dispersion
    law = stats.poisson(h) if name == "counts" else stats.gamma(shape, scale=h / shape)
    unit = (np.sqrt(h) if name == "counts" else h) if scaled else 1.0
    expected = np.diff(law.cdf(h + unit * found.edges).sum(axis=0))
    assert found.expected[1][::2] == pytest.approx(expected, abs=slack * len(h))
    values = ((result.fit.data.y[:, None] - h) / unit).ravel()
    assert found.values[~found.is_test] == pytest.approx(values)
    assert found.counts.sum() == len(h)


def test_points_outside_the_support_have_no_residual():
    points = Points.at([0, 0.2, 0.4, 0.6, 0.8], [-1, 2, 3, -2, 7], test=[0, 0, 1, 1, 0])
    found = residuals(solve(Scene(points, model=Model("poisson", degree=0))).shown, False, False)
    assert found.rows.tolist() == [1, 4, 2]
    assert found.values == pytest.approx([-2.5, 2.5, -1.5])


def test_an_exact_fit_has_no_noise_and_its_rounding_is_not_magnified():
    x = np.linspace(-1, 1, 7)
    found = residuals(solve(Scene(Points.at(x, 0.1 + x / 3))).shown, False, False)
    assert found.expected is None and found.noise is None
    assert found.counts[len(found.counts) // 2] == 7


def test_a_crowd_is_thinned_but_keeps_its_outlier_and_is_counted_whole():
    scene = generated("line", 100_000)
    found = residuals(solve(edits.move(scene, np.array([5]), 0.0, 3.0)).shown, False, False)
    assert 5 in found.rows[found.drawn] and len(found.rows[found.drawn]) < 15_000
    assert found.counts.sum() == 70_000


@pytest.mark.parametrize("of_tests", [False, True])
@pytest.mark.parametrize(
    "name, settings",
    [
        ("outcomes", {}),
        ("overlapping-blobs", {}),
        ("moons", {"method": "bayes", "degree": 2}),
        ("moons", {"kind": "softmax", "method": "bayes"}),
        ("moons", {"kind": "perceptron"}),
        ("three-blobs", {}),
    ],
)
def test_the_matrix_and_the_roc_are_those_of_scikit_learn(name, settings, of_tests):
    scene = generated(name, 150, **settings)
    result, points = solve(scene).shown, scene.points[scene.points.test == of_tests]
    found, fit = confusion(result, of_tests), result.fit
    design = fit.features.design(np.column_stack((points.x, points.y)[: fit.model.inputs]))
    actual = points.label if fit.model.has_two_inputs else points.y.astype(int)
    has_odds = fit.model.has_likelihood
    sureness = fit.probabilities(design) if has_odds else fit.decision_function(design)
    assert (found.counts == metrics.confusion_matrix(actual, sureness.argmax(axis=0))).all()
    rows = np.flatnonzero(scene.points.test == of_tests)
    assert (found.rows_in(1, 0) == rows[(actual == 1) & (sureness.argmax(axis=0) == 0)]).all()
    if name == "three-blobs":
        assert found.roc is None
        return
    false_rate, true_rate, _ = metrics.roc_curve(actual, sureness[1], drop_intermediate=False)
    assert found.roc.false_rate == pytest.approx(false_rate)
    assert found.roc.true_rate == pytest.approx(true_rate)
    assert found.roc.area == pytest.approx(metrics.roc_auc_score(actual, sureness[1]))


def test_tied_points_make_one_slanting_step():
    points = Points.at([-1, 0, 0, 0, 1], [0, 0, 1, 1, 1])
    roc = confusion(solve(Scene(points, model=Model("logistic", method="ridge"))).shown, False).roc
    assert roc.positives.tolist() == [0, 1, 4, 5]
    assert roc.area == pytest.approx(metrics.roc_auc_score(points.y, points.x))


def test_a_class_that_only_test_points_have_gets_a_row_of_its_own():
    points = Points.at([-1, 1, 0.9, -0.9], [0] * 4, [0, 1, 2, 0], [0, 0, 1, 1])
    found = confusion(solve(Scene(points, model=Model("logistic", 2, method="ridge"))).shown, True)
    assert found.counts.tolist() == [[1, 0], [0, 0], [0, 1]]
    assert found.rows_in(2, 1).tolist() == [2] and found.roc is None


def part_way(name):
    scene = generated(name, method="bayes").replace(learning=Learning("sequential", shuffle=True))
    return scene, solve(scene.looking(step=9)).shown


def test_a_posterior_on_some_points_has_the_residuals_of_those_points():
    scene, shown = part_way("line")
    found, (w0, w1) = residuals(shown, False, False), shown.fit.data_weights
    assert found.values == pytest.approx((scene.points.y - w0 - w1 * scene.points.x)[found.rows])
    assert found.counts.sum() == 9


def test_a_posterior_on_some_points_has_the_confusion_of_those_points():
    scene, shown = part_way("overlapping-blobs")
    found = confusion(shown, False)
    assert scene.points.x[found.rows].tolist() == shown.fit.data.X[:, 0].tolist()
    assert found.counts.sum() == 9
