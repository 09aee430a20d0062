"""What each step of `least-squares` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx
from scipy import optimize, stats

from glmviz.analysis.data_space.distributions import distributions
from glmviz.scene import Slice
from tests.lessons.claims import about, rises


@about("least-squares", "A line plus noise")
def test_the_bells_share_one_width(step, seen):
    def heights(of):
        return np.array(
            [
                found.density.max()
                for found in distributions(of.snapshot.shown, Slice(), (-0.8, 0.7))
            ]
        )

    assert heights(seen)[0] == approx(heights(seen)[1])
    assert (heights(seen.move(0, -0.5, 0.8)) < 0.8 * heights(seen)).all()


@about("least-squares", "Why squares?")
def test_the_likelihood_is_a_sum_of_squares(step, seen):
    best = step.after
    for other in (best, seen, best.starting(*best.w + 0.01)):
        log_p = stats.norm.logpdf(other.residuals, scale=1 / 5).sum()
        constant = len(seen.x) / 2 * math.log(25 / (2 * math.pi))
        assert other.train.loss == approx(other.residuals @ other.residuals / 2)
        assert log_p == approx(constant - 25 * other.train.loss)
        assert other is best or other.train.loss > best.train.loss
    for beta in (25, 50):
        found = optimize.minimize(
            lambda w, sd: -stats.norm.logpdf(seen.y, w[0] + w[1] * seen.x, sd).sum(),
            [0, 0],
            args=(beta**-0.5,),
        )
        assert found.x == approx(best.fit.data_weights, abs=1e-4)
    step.marks("Nothing")


@about("least-squares", "The error is a bowl")
def test_the_error_rises_alike_on_opposite_sides(step, seen):
    for turn in np.exp(1j * np.arange(6)):
        change = 0.2 * np.array([turn.real, turn.imag])
        one, other = (seen.starting(*seen.w + sign * change).train.loss for sign in (1, -1))
        assert one == approx(other) and one > seen.train.loss


@about("least-squares", "The normal equations")
def test_the_residuals_are_normal_to_the_basis(step, seen):
    phi, moved = np.vander(seen.x, 2, True), seen.move(0, seen.x[0], seen.y[0] + 0.5)
    assert seen.w == approx(np.linalg.inv(phi.T @ phi) @ phi.T @ seen.y)
    assert phi.T @ seen.residuals == approx([0, 0]) and moved.residuals.sum() == approx(0)
    assert moved.h(seen.x[0]) > seen.h(seen.x[0])
    step.marks(seen.residuals.sum())


@about("least-squares", "What the intercept does")
def test_the_line_passes_through_the_means(step, seen):
    step.says("Fifty cars", "15.4 mph", "43 feet")
    assert (len(seen.x), seen.x.mean(), round(seen.y.mean())) == approx((50, 15.4, 43))
    assert seen.scene.view.right < 15.4 and seen.h(15.4) == approx(seen.y.mean())
    step.marks(seen.h(15.4))
    assert seen.fit.data_weights[0] == approx(seen.y.mean() - seen.fit.data_weights[1] * 15.4)
    assert seen.set(degree=0).fit.data_weights == approx([seen.y.mean()])


@about("least-squares", "The noise is fitted too")
def test_beta_is_one_over_the_mean_square(step, seen):
    after = step.after
    assert (seen.scene.source.noise, after.scene.source.noise) == (0.1, 0.2)
    assert 1 / seen.train.beta_ml == approx(np.mean(seen.residuals**2))
    assert after.residuals == approx(2 * seen.residuals)
    assert after.train.beta_ml == approx(seen.train.beta_ml / 4)
    assert rises([after.set(degree=degree).train.beta_ml for degree in range(1, 21)])
    assert seen.train.beta_ml**-0.5 == approx(seen.train.rmse)
    assert seen.train.rmse == approx(0.1, rel=0.1)
    step.marks(f"1/{seen.train.beta_ml / after.train.beta_ml:.0f}")


@about("least-squares", "Level the line")
def test_one_far_point_cancels_the_slope(step, seen):
    assert seen.x @ seen.residuals == approx(0)
    pulls = [seen.w[1] - seen.add(x, seen.h(x) - 1).w[1] for x in (0, 0.5, 1)]
    assert rises(pulls) and pulls[0] == approx(0)
    assert step.is_met_by(seen.add(1.5, -1.056))
    assert not step.is_met_by(seen.add(1, -0.66).add(-1, 0.66))
    clicks = [(x, t) for x in np.linspace(-2.2, 2.2, 15) for t in np.linspace(-1.7, 1.7, 14)]
    assert np.mean([step.is_met_by(seen.add(*click)) for click in clicks]) < 0.03
