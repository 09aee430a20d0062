import numpy as np
import pytest
from scipy import special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from glmviz import text
from glmviz.analysis.probing.probe import Probe, probe_of, scores_at
from glmviz.analysis.snapshot import solve
from glmviz.fitting.model import Model
from glmviz.scene.points import Points
from glmviz.scene.scene import Names, Scene


def ring_of(classes, kind="softmax", method="ridge"):
    label, random = np.arange(120) % classes, np.random.default_rng(1)
    turn, noise = 2 * np.pi * label / classes, random.normal(0, 0.3, (2, 120))
    points = Points.at(0.6 * np.cos(turn) + noise[0], 0.6 * np.sin(turn) + noise[1], label)
    return Scene(points, model=Model(kind, 2, method=method, lam=0.5, alpha=0.5))


def at(scene, x, y):
    return scores_at(solve(scene), Probe(x, y, "cursor"), scene.view)


@pytest.mark.parametrize("kind, classes", [("logistic", 2), ("softmax", 3), ("softmax", 10)])
def test_every_stage_agrees_with_scikit_learn(kind, classes):
    scene = ring_of(classes, kind)
    x, label = np.column_stack([scene.points.x, scene.points.y]), scene.points.label
    oracle = LogisticRegression(C=2.0, tol=1e-10, max_iter=1000).fit(x, label)
    found = at(scene, *x[7])
    z, p = np.atleast_1d(oracle.decision_function(x)[7]), oracle.predict_proba(x)[7]
    assert found.scores == pytest.approx(np.append(0, z) if classes == 2 else z, abs=1e-5)
    assert found.exps == pytest.approx(np.exp(found.scores))
    assert found.probabilities == pytest.approx(p, abs=1e-5)
    assert (found.row, found.label, found.averaged) == (7, label[7], None)
    expected = log_loss([label[7]], [p], labels=range(classes))
    assert found.losses[found.label] == pytest.approx(expected, abs=1e-5)


def test_far_away_the_largest_score_is_taken_off_and_nothing_overflows():
    found = at(ring_of(3), 4000.0, 100.0)
    assert found.shift == found.scores.max() > 1000
    assert found.probabilities == pytest.approx(special.softmax(found.scores))
    assert found.losses == pytest.approx(-special.log_softmax(found.scores))
    assert found.row is None and found.label is None


@pytest.mark.parametrize("kind, classes", [("logistic", 2), ("softmax", 3)])
def test_under_bayes_the_averaged_probabilities_are_those_of_sampled_weights(kind, classes):
    scene = ring_of(classes, kind, "bayes")
    scene = scene.replace(points=scene.points[:12])
    found = at(scene, 1.0, 0.2)
    fit = solve(scene).fit
    z = fit.samples(40_000, 0) @ found.probe.design(fit)[0]
    p = special.softmax(z if z.ndim == 2 else np.column_stack([0 * z, z]), axis=1).mean(axis=0)
    assert found.averaged == pytest.approx(p, abs=0.035)
    assert found.averaged.max() < found.probabilities.max() - 0.035


def test_the_label_is_the_points_class_in_the_fits_order():
    points = Points.at([-0.5, 0.5, 0.0], [0, 0, 0.5], [0, 2, 1], [False, False, True])
    scene = ring_of(2, "logistic").replace(points=points, names=Names(classes=("z", "new", "a")))
    assert at(scene, -0.49, 0.01)[-2:] == (0, 1)
    assert at(scene, -0.49, 0.01).probe[:2] == (-0.5, 0)
    assert at(scene, 0.5, 0)[-2:] == (1, 0)
    assert at(scene, 0, 0.5)[-2:] == (2, None)  # only a test point has that class


def test_the_cursor_comes_before_the_probe_and_the_probe_before_the_first_point():
    scene = Scene(Points.at([1, 2], [3, 4]))
    assert probe_of(Scene(), None) is None
    assert probe_of(scene, None) == Probe(1, 3, "first point", row=0)
    assert probe_of(scene.looking(probe=(5, 6)), None) == Probe(5, 6, "probe")
    assert probe_of(scene.looking(probe=(5, 6)), (7, 8)) == Probe(7, 8, "cursor")


def test_short_forms_claim_no_certainty_and_keep_both_ends_of_a_name():
    assert [text.chance(p) for p in (0.004, 0.5, 0.996)] == ["<0.01", "0.50", ">0.99"]
    assert text.shortened("Iris versicolor", 9) == "Iris…olor"
