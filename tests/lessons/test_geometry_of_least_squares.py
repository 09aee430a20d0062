"""What each step of `geometry-of-least-squares` asserts, checked on its own scene."""

from functools import partial

import numpy as np
from pytest import approx

from glmviz.analysis.three_d.projection import section
from tests.lessons import claims
from tests.lessons.claims import falls

about = partial(claims.about, "geometry-of-least-squares")


def drawn(seen):
    return section(seen.snapshot.shown, seen.fit.data)


def error(seen):
    return seen.residuals @ seen.residuals


@about("Three targets, one arrow")
def test_the_arrows_coordinates_are_the_targets(step, seen):
    found = drawn(seen)
    assert found.axes @ found.axes.T == approx(np.eye(3)) and found.axes @ found.t == approx(seen.y)


@about("Every line is an arrow too")
def test_a_lines_heights_are_a_sum_of_the_columns(step, seen):
    found = drawn(seen)
    assert found.columns @ found.axes.T == approx(np.array([np.ones(3), seen.x]))
    assert found.y == approx(seen.w @ found.columns) and found.rank == 2
    assert found.axes @ found.y == approx(seen.h(seen.x))


@about("Error is distance")
def test_the_squared_distance_is_the_sum_of_squares(step, seen):
    found, best = drawn(seen), np.polyval(np.polyfit(seen.x, seen.y, 1), seen.x)
    assert np.sum((found.t - found.y) ** 2) == approx(error(seen))
    assert found.axes @ found.y_ml == approx(best)
    assert error(seen) > 2 * np.sum((seen.y - best) ** 2)


@about("The nearest place makes a right angle")
def test_lowering_every_point_keeps_the_residual(step, seen):
    step.says("by 0.5", "The same")
    assert np.vander(seen.x, 2).T @ seen.residuals == approx([0, 0])
    assert drawn(seen).squares() == approx([2, 1.46, 0.54])
    assert step.after.y == approx(seen.y - 0.5) and step.after.residuals == approx(seen.residuals)
    assert drawn(seen).t - drawn(step.after).t == approx(0.5 * drawn(seen).columns[0])
    step.marks("The same")


@about("Each basis function adds a dimension")
def test_three_columns_leave_no_residual(step, seen):
    assert drawn(seen).rank == 1 and seen.h(seen.x) == approx(seen.y.mean())
    assert step.after.fit.model.degree == 2 and drawn(step.after).rank == 3
    assert error(step.after) == approx(0)
    step.marks(error(step.after))


@about("A penalty gives up the right angle")
def test_a_penalised_fit_falls_short_within_the_plane(step, seen):
    after, found = step.after, drawn(step.after)
    assert drawn(seen).is_projection and (np.abs(after.w) < np.abs(seen.w)).all()
    assert found.y[2] == approx(0) and found.y @ found.y < found.y_ml @ found.y_ml
    assert after.residuals @ after.h(after.x) > 0.1 and error(after) > 1.2 * error(seen)
    phi, lam = np.vander(seen.x, 2, True), after.fit.model.lam
    assert phi.T @ after.residuals == approx(lam * after.w)
    step.marks("Along the plane")


@about("Many points, the same triangle")
def test_a_larger_span_is_never_farther(step, seen):
    step.says("25 points", "degree 3")
    assert len(seen.x) == 25 and step.after.fit.model.degree == 3
    assert drawn(seen).squares()[::2] == approx([seen.y @ seen.y, error(seen)])
    assert falls([error(seen.set(degree=degree)) for degree in range(15)])
    step.marks("Never")


@about("An arrow with no shadow")
def test_only_targets_normal_to_both_columns_will_do(step, seen):
    def with_targets(*t):
        return seen.move([0, 1, 2], seen.x, np.array(t, float))

    assert with_targets(-0.5, 1, -0.5).w == approx([0, 0])
    assert step.is_met_by(with_targets(-0.5, 1, -0.5)) and step.is_met_by(
        with_targets(0.5, -1, 0.5)
    )
    assert not any(step.is_met_by(with_targets(*t)) for t in ((0, 0, 0), (-1, 1, -1), (-1, 0, 1)))
