import re

import numpy as np
import pytest

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.analysis.sweeps import size_parameter, strength_parameter
from glmviz.analysis.sweeps.bias_variance import decompositions
from glmviz.analysis.sweeps.model_sizes import compare_sizes
from glmviz.errors import InputError
from glmviz.files import importing
from glmviz.fitting import KINDS
from glmviz.lessons import challenge, reader
from glmviz.lessons.challenge import Reading
from glmviz.lessons.changes import CHANGES
from glmviz.lessons.compiling import compile_lesson
from glmviz.lessons.statistics import STATISTICS
from glmviz.lessons.tasks import Goal
from glmviz.plots.statistics import headline_statistics
from glmviz.scene import choices, edits, hand_weights, teaching
from tests.homework.classroom import CURVE, LASSO, PATH, PERCEPTRON

CUBIC = choices.set_model(CURVE, degree=3)
BAYES = choices.set_model(CUBIC, method="bayes", alpha=0.5, beta=5.0)


def value(name, scene):
    return STATISTICS[name].value(solve(scene))


def test_errors_and_weights_agree_with_numpy():
    x, y, test = CUBIC.points.x, CUBIC.points.y, CUBIC.points.test
    line = np.polynomial.Polynomial.fit(x[~test], y[~test], 3).convert()
    for name, rows in (("training-rmse", ~test), ("test-rmse", test)):
        assert value(name, CUBIC) == pytest.approx(np.sqrt(np.mean((line(x) - y)[rows] ** 2)))
    assert [value(f"weight-{j}", CUBIC) for j in range(4)] == pytest.approx(line.coef)
    assert value("weight-4", CUBIC) is None
    assert value("effective-parameters", CUBIC) == pytest.approx(4)
    assert (value("points", CUBIC), value("degree", CUBIC)) == (18, 3)


def test_it_is_the_number_in_the_header():
    by_hand = hand_weights.set_weights(CUBIC, np.array([0.3, -1, 0, 0.2]))
    pairs = [(CUBIC, "test-rmse"), (CUBIC, "training-rmse"), (by_hand, "loss")]
    for scene, name in pairs:
        header = {each.name: each.train for each in headline_statistics(solve(scene))}
        assert STATISTICS[name].text(value(name, scene)) == header[STATISTICS[name].label]
    assert value("loss-gap", by_hand) == pytest.approx(
        value("loss", by_hand) - value("loss", CUBIC)
    )


def test_a_run_is_judged_at_its_playhead():
    points = PERCEPTRON.points
    wrong = (-0.5 * points.x + 0.2 * points.y >= 0) != points.label
    assert value("misclassified", PERCEPTRON) == wrong.sum() > 0
    assert value("accuracy", PERCEPTRON) == pytest.approx(1 - wrong.mean())
    end = PERCEPTRON.looking(step=1000)
    assert value("misclassified", end) == value("updates", PERCEPTRON) == 0 < value("updates", end)
    assert value("steps", end) == solve(end).trace.length < 1000


def test_the_updates_to_stop_are_those_of_the_whole_run():
    made = value("updates", PERCEPTRON.looking(step=1000))
    assert value("updates-to-stop", PERCEPTRON) == made > value("updates", PERCEPTRON)


def test_zero_weights_leave_out_a_free_intercept():
    flat = choices.set_model(LASSO, lam=1e3)
    assert (value("zero-weights", flat), value("non-zero-weights", flat)) == (5, 0)
    assert (value("zero-weights", LASSO), value("non-zero-weights", LASSO)) == (0, 5)


def test_the_gaps_in_evidence_are_those_of_the_view():
    sweep = compare_sizes(BAYES, size_parameter(BAYES.model))
    gaps = [value("evidence-gap", choices.set_model(BAYES, degree=d)) for d in range(21)]
    assert gaps == pytest.approx(sweep.log_evidence.max() - sweep.log_evidence, abs=1e-4)
    assert min(gaps) == 0
    tuned = choices.set_model(BAYES, alpha=None, beta=None)
    rise = value("log-evidence", tuned) - value("log-evidence", BAYES)
    assert value("precision-gap", BAYES) == pytest.approx(rise)
    assert (value("precision-gap", tuned), value("alpha", tuned)) == (0, solve(tuned).fit.alpha)


def test_a_cached_peak_is_not_used_for_other_points():
    moved = edits.move(BAYES, np.flatnonzero(~BAYES.points.test)[:1], 0.5, 4.0)
    for scene in (BAYES, moved):
        sweep = compare_sizes(scene, size_parameter(scene.model)).log_evidence
        assert value("evidence-gap", scene) == pytest.approx(sweep.max() - sweep[3])


def test_bias_and_variance_are_those_of_the_view():
    scene = choices.set_model(CUBIC, method="ridge", lam=0.5)
    parameter = strength_parameter(scene.model, scene.source.size)
    terms = decompositions(scene.source, scene.frame, scene.model, parameter)[0].current
    assert (value("bias-squared", scene), value("variance", scene)) == (terms.bias, terms.variance)


def test_what_is_undefined_meets_no_goal():
    one_class = edits.remove(PERCEPTRON, PERCEPTRON.points.label == 1)
    diverged = choices.set_learning(CUBIC, rate=1e6).looking(step=400)
    no_test = edits.hold_out(CUBIC, 0).replace(source=None)
    for scene, name in (
        (one_class, "misclassified"),
        (edits.clear(CUBIC), "training-rmse"),
        (diverged, "loss"),
        (no_test, "test-rmse"),
        (CUBIC, "log-evidence"),
    ):
        goals = [Goal(name, each, 0) for each in challenge.COMPARISONS]
        assert not any(each.is_met for each in challenge.readings(goals, solve(scene)))


def _scenes():
    for kind in KINDS:
        yield choices.choose_model(teaching.opening_scene(), kind, KINDS[kind].opening_inputs)
    yield from (importing.from_name(name).scene for name in ("iris", "cars", "challenger"))
    for entry in lessons.catalogue():
        yield lessons.find(entry.name).steps[-1].revealed.scene


def test_every_statistic_is_a_number_or_undefined_in_every_scene():
    defined = set()
    for scene in (*_scenes(), BAYES, PERCEPTRON, edits.hold_out(PERCEPTRON, 0.3), LASSO):
        snapshot = solve(scene)
        for name, statistic in STATISTICS.items():
            if statistic.is_slow and len(scene.inputs) > 1:
                continue
            if (own := statistic.value(snapshot)) is not None:
                assert statistic.format.low <= own <= statistic.format.high
                assert statistic.text(own)
                defined.add(name)
    assert defined == set(STATISTICS)


def test_a_value_never_looks_equal_to_a_limit_that_it_is_not_equal_to():
    reading = Reading(Goal("test-rmse", "<", 0.35), 0.34996)
    assert (reading.is_met, reading.text, reading.target) == (True, "0.34996", "under 0.35")
    assert not reading._replace(value=0.35).is_met
    assert Reading(Goal("accuracy", ">=", 0.9), 0.5).target == "at least 90%"
    assert not Reading(Goal("accuracy", "=", 1), 0.99999).is_met
    assert Reading(Goal("weight-1", "=", 2), 2.001).is_met
    assert not Reading(Goal("weight-1", "=", 0), 1e-5).is_met


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"test-rmse"', '"test-rsme"', "line 13, step 1, goals: .*did you mean test-rmse"),
        ('["degree"]', '["degre"]', "line 14, step 1, may-change: .*did you mean degree"),
        ('["degree"]', '["test-points"]', "may-change: there is no change called"),
        ('"test-rmse", "<", 0.35', '"accuracy", ">", 90', "write 0.9 for 90%"),
        ('"=", 3', '"=", 2.5', "step 2, goals: .*whole number"),
        ('"<", 0.35', '"<", 0', "never below 0"),
        ('may-change = ["degree"]', "", "say what a student may change"),
    ],
)
def test_a_mistake_in_a_challenge_is_reported_at_its_place(old, new, message):
    content = PATH.read_text("utf-8").replace(old, new).encode()
    with pytest.raises(InputError, match=message):
        compile_lesson(reader.decode(content, PATH))


def test_the_manual_lists_every_name():
    manual = (PATH.parents[3] / "docs" / "homework.md").read_text("utf-8")
    names = [name for name in (*STATISTICS, *CHANGES) if not re.fullmatch(r"weight-[1-8]", name)]
    assert [name for name in names if f"`{name}`" not in manual] == []
