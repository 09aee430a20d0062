"""What each step of `perceptron-never-stops` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from glmviz.analysis.data_space.margin import margin_of
from glmviz.analysis.three_d.lifting import lift
from tests.lessons.claims import about
from tests.lessons.cs229 import place


def radius_and_margin(seen):
    """By trying every direction."""
    turns = np.linspace(0, 2 * np.pi, 100_000)
    signed = np.column_stack([seen.x, seen.y]) * (2.0 * seen.fit.data.y - 1)[:, None]
    margins = signed @ [np.cos(turns), np.sin(turns)]
    return np.hypot(seen.x, seen.y).max(), margins.min(axis=0).max()


@about("perceptron-never-stops", "The margin and the radius")
def test_no_line_through_the_origin_leaves_more_room(step, seen):
    margin = margin_of(seen.fit)
    assert (margin.R, margin.gamma) == approx(radius_and_margin(seen), abs=1e-4)
    assert (margin.R, margin.gamma) == approx((1, 0.2))


@about("perceptron-never-stops", "A promise")
def test_the_mistake_bound_holds(step, seen):
    step.says("bound is 25", "it needs 6")
    R, gamma = radius_and_margin(seen)
    assert seen.run.has_stopped and seen.run.updates == 6 and not seen.at(0).w.any()
    assert (R / gamma) ** 2 == approx(25, abs=0.02)


@about("perceptron-never-stops", "A narrower margin")
def test_half_the_margin_is_four_times_the_bound(step, seen):
    step.says("two more points", "was 25", "100:")
    assert len(step.after.x) == len(seen.x) + 2
    assert radius_and_margin(seen) == approx((1, 0.2), abs=1e-4)
    assert radius_and_margin(step.after) == approx((1, 0.1), abs=1e-4)
    step.marks(round(np.divide(*radius_and_margin(step.after)) ** 2))


@about("perceptron-never-stops", "One point astray")
def test_one_stray_point_keeps_it_going(step, seen):
    after, count = step.after, len(step.after.x)
    assert seen.run.has_stopped and seen.mistakes == 0
    assert tuple(place(after, -1)) == seen.scene.look.probe and after.fit.data.y[-1] == 1
    assert after.snapshot.best.fit.status == "not_separable" and not after.run.has_stopped
    rounds = range(count, after.run.length, count)
    assert len(rounds) > 5
    assert all(after.at(n).mistakes > after.at(n - 1).mistakes for n in rounds)
    assert after.remove(count - 1).run.has_stopped
    step.marks("Keep jumping")


@about("perceptron-never-stops", "Keep the best in your pocket")
def test_the_pocket_misses_only_the_stray(step, seen):
    assert seen.train.wrong.nonzero()[0].tolist() == [len(seen.x) - 1] and seen.note
    assert seen.move(len(seen.x) - 1, 0.45, 0.3).note == ""


@about("perceptron-never-stops", "When no line will do")
def test_only_the_product_separates_xor(step, seen):
    x, y, labels = seen.x, seen.y, seen.fit.data.y
    assert ((x * y < 0) == (labels == 1)).all()
    assert seen.fit.status == "not_separable" and seen.train.accuracy < 0.8
    for feature in (x + y, x - y, x**2):
        assert np.count_nonzero(np.diff(labels[feature.argsort()].astype(int))) > 1
    step.marks("x₁x₂")
    assert step.after.mistakes == 0
    assert step.after.w.nonzero()[0].tolist() == [4]  # 1, x₁, x₂, x₁², x₁x₂, x₂²


@about("perceptron-never-stops", "XOR, lifted")
def test_the_circles_rise_and_the_squares_sink(step, seen):
    features, geometry = lift(seen.snapshot.shown, seen.snapshot.best, (None,) * 3, (0, 1))
    heights = geometry.scales[2].to_data(geometry.points[2])
    assert features == [1, 2, 4] and geometry.adjusted is None
    assert heights == approx(seen.x * seen.y) and ((heights > 0) == (seen.fit.data.y == 0)).all()
    assert margin_of(seen.fit).gamma > 0.1 and seen.at(0).run.has_stopped


@about("perceptron-never-stops", "Make it work hard")
def test_many_updates_need_a_narrow_margin(step, seen):
    step.says("needs 6", "no more than 25")
    assert seen.run.updates == 6 and radius_and_margin(seen) == approx((1, 0.2), abs=1e-4)
    narrow, astray = seen.move(9, -0.55, 0.51), seen.move(9, -0.45, -0.25)
    assert step.is_met_by(narrow) and radius_and_margin(narrow)[1] < 0.1
    assert astray.run.updates > 25 and not step.is_met_by(astray)
    places = np.random.default_rng(0).uniform(-1, 1, (52, 2))
    assert sum(step.is_met_by(seen.move(n % 13, *at)) for n, at in enumerate(places)) <= 2
