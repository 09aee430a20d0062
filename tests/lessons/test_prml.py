"""What each step of the PRML lessons asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx
from scipy import stats

from glmviz.analysis.data_space.curves import curves
from glmviz.analysis.data_space.distributions import distributions
from glmviz.analysis.sweeps import size_parameter, strength_parameter, without_parameter
from glmviz.analysis.sweeps.bias_variance import decomposition
from glmviz.analysis.sweeps.model_sizes import compare_sizes
from glmviz.scene import Slice
from tests.lessons.claims import Seen, about, falls, rises

ALONG = np.linspace(0.02, 0.98, 97)
WIDE = 2 * ALONG - 1


def basis_of(seen, x=ALONG):
    return seen.fit.model.basis_on(seen.scene.frame_for()).design(x[:, None])


def from_truth(seen):
    return np.sqrt(np.mean((seen.h(ALONG) - np.sin(2 * np.pi * ALONG)) ** 2))


def many_fits(seen):
    """What the bias-variance view shows."""
    scene = seen.scene
    parameter = strength_parameter(scene.model, scene.source.size) or size_parameter(scene.model)
    return decomposition(scene.source, scene.frame, scene.model, parameter)


def by_degree(seen):
    """What the evidence view shows."""
    parameter = size_parameter(seen.scene.model)
    return compare_sizes(without_parameter(seen.scene, parameter), parameter)


def covariance(seen):
    root = seen.fit.features.weights_matrix() @ seen.fit.covariance_factor
    return root @ root.T


def samples_at(seen, x):
    found = curves(seen.snapshot.shown, seen.scene.view, Slice(), seen.scene.seed)
    return found.samples[:, np.abs(found.x - x).argmin()]


def band_at(seen, *x):
    return seen.fit.predictive_sd(seen.design(x))


def hovering(seen):
    """How far the last round strays from the optimum."""
    best = seen.snapshot.best.fit.weights
    return max(np.linalg.norm(seen.run.theta_at(n) - best) for n in range(570, 600))


def visited_residuals(seen, steps):
    """Of each visited point, before its step and after it."""
    rows = [(n, seen.run.point_visited(n)) for n in range(1, steps + 1)]
    return np.array([[seen.at(k).residuals[row] for k in (n - 1, n)] for n, row in rows]).T


@about("three-bases", "A curve from a linear model")
def test_the_curve_is_a_weighted_sum(step, seen):
    assert seen.h(ALONG) == approx(np.vander(ALONG, 4, True) @ seen.fit.data_weights)
    moved = seen.move(0, 0.5, 1.2)
    assert moved.w != approx(seen.w) and (basis_of(moved) == basis_of(seen)).all()


@about("three-bases", "Gaussian bumps")
def test_narrow_bumps_are_lumpy(step, seen):
    assert basis_of(seen)[:, 4] == approx(np.exp(-((ALONG - 0.5) ** 2) / (2 * (1 / 6) ** 2)))
    turns = [
        np.count_nonzero(np.diff(np.diff(s.h(ALONG)) > 0)) for s in (seen, seen.set(width=0.3))
    ]
    assert turns[0] == 2 and turns[1] > 5


@about("three-bases", "Local or global?")
def test_a_polynomial_feels_a_change_everywhere(step, seen):
    step.says("twelve bumps", "eight new points", "several times")
    after, left = step.after, ALONG[ALONG < 0.5]
    assert seen.fit.model.centres == 12 and len(after.x) == len(seen.x) + 8
    bumps = np.abs(after.h(left) - seen.h(left)).max()
    assert np.abs(after.others[0].h(left) - seen.others[0].h(left)).max() > 3 * bumps


@about("three-bases", "Sigmoid steps")
def test_one_sigmoid_makes_the_jump(step, seen):
    sizes, (polynomial,) = np.sort(np.abs(seen.w[1:])), seen.others
    assert sizes[-1] > 5 * sizes[-2] and len(polynomial.w) == len(seen.w)
    assert np.count_nonzero(np.diff(np.diff(polynomial.h(ALONG)) > 0)) >= 4
    assert min(polynomial.train.rmse, seen.set(width=2).train.rmse) > 1.2 * seen.train.rmse


@about("three-bases", "Beyond the data")
def test_each_basis_extrapolates_its_own_way(step, seen):
    bumps, sigmoids = seen.others
    assert len(seen.w) == len(bumps.w) == len(sigmoids.w) == 6
    assert all(np.abs(pin.h(seen.x) - seen.h(seen.x)).max() < 0.2 for pin in seen.others)
    assert (seen.scene.view.left, seen.scene.view.right) == (0, 1)
    assert (np.abs(seen.h([-1, 2])) > 50).all()
    assert bumps.h([-1, 2]) == approx([bumps.fit.data_weights[0]] * 2, abs=1e-6)
    assert sigmoids.h([-1, 2]) == approx(sigmoids.h([-9, 9]), abs=0.02)
    assert abs(sigmoids.h(2) - sigmoids.h(-1)) > 1
    assert seen.add(1.8, 3).h(1.8) == approx(3, abs=0.02)


@about("least-squares", "A curve plus noise")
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
    for other in (seen, seen.starting(0, 0), seen.starting(*seen.w + 0.01)):
        log_p = stats.norm.logpdf(other.residuals, scale=1 / 5).sum()
        assert log_p == approx(
            len(seen.x) / 2 * math.log(25 / (2 * math.pi)) - 25 * other.train.loss
        )
        assert other is seen or other.train.loss > seen.train.loss


@about("least-squares", "The normal equations")
def test_the_residuals_are_normal_to_the_basis(step, seen):
    phi, moved = np.vander(seen.x, 2, True), seen.move(0, seen.x[0], seen.y[0] + 0.5)
    assert seen.w == approx(np.linalg.inv(phi.T @ phi) @ phi.T @ seen.y)
    assert phi.T @ seen.residuals == approx([0, 0]) and moved.residuals.sum() == approx(0)
    assert moved.h(seen.x[0]) > seen.h(seen.x[0])


@about("least-squares", "What the intercept does")
def test_the_line_passes_through_the_means(step, seen):
    step.says("50 cars", "15.4 mph", "43 feet")
    assert (len(seen.x), seen.x.mean(), round(seen.y.mean())) == approx((50, 15.4, 43))
    assert seen.scene.view.right < 15.4 and seen.h(15.4) == approx(seen.y.mean())
    assert seen.set(degree=0).fit.data_weights == approx([seen.y.mean()])


@about("least-squares", "The noise is fitted too")
def test_beta_is_one_over_the_mean_square(step, seen):
    after = step.after
    assert (seen.scene.source.noise, after.scene.source.noise) == (0.1, 0.2)
    assert 1 / seen.train.beta_ml == approx(np.mean(seen.residuals**2))
    assert after.residuals == approx(2 * seen.residuals)
    assert after.train.beta_ml == approx(seen.train.beta_ml / 4)
    assert rises([after.set(degree=degree).train.beta_ml for degree in range(1, 21)])
    estimates = [1 / seen.redraw(seed=n, size=5).train.beta_ml for n in range(400)]
    assert np.mean(estimates) == approx(0.01 * (5 - 2) / 5, rel=0.1)


@about("overfitting", "Too stiff")
def test_a_line_underfits(step, seen):
    step.says("Ten training points", "other 30")
    cubic = seen.set(degree=3)
    assert (len(seen.train.data), len(seen.test.data)) == (10, 30)
    assert cubic.train.rmse < 0.6 * seen.train.rmse and cubic.test.rmse < 0.6 * seen.test.rmse


@about("overfitting", "Ten weights for ten points")
def test_degree_nine_overfits(step, seen):
    step.says("is 0.31", "noise of 0.25", "doubles")
    after = step.after
    assert round(seen.test.rmse, 2) == 0.31 and seen.scene.source.noise == 0.25
    assert after.train.rmse < 1e-9 and after.test.rmse / seen.test.rmse == approx(2, abs=0.25)
    moved = after.move(34, after.x[34], after.y[34] + 0.1)
    assert (
        after.x[34] == 0.44 and (np.abs(moved.h([0.04, 0.96]) - after.h([0.04, 0.96])) > 0.2).all()
    )


@about("overfitting", "Two errors part company")
def test_test_error_rises_while_training_error_falls(step, seen):
    found = by_degree(seen)
    assert (np.diff(found.train) < 1e-9).all() and 3 <= found.sizes[found.test.argmin()] <= 6
    assert min(found.test[0], found.test[9]) > 2 * found.test.min()


@about("overfitting", "Look at the weights")
def test_the_weights_blow_up(step, seen):
    step.says("about 39", "Hundreds of thousands")
    weights = step.after.fit.data_weights
    assert round(np.abs(seen.fit.data_weights).max()) == 39 and np.abs(seen.fit.data.y).max() < 1.5
    assert 2e5 < np.abs(weights).max() < 1e6 and (weights[1:] * weights[:-1] < 0).all()
    assert falls([np.abs(seen.set(degree=d).fit.data_weights).max() for d in (9, 8, 6, 3)])


@about("overfitting", "More data")
def test_more_data_cures_it(step, seen):
    step.says("100 training points", "to 24")
    assert len(seen.train.data) == 100 and seen.fit.model.degree == 9 and from_truth(seen) < 0.1
    assert seen.test.rmse - seen.train.rmse < 0.05
    few = seen.redraw(size=24)
    assert len(few.train.data) == 12 and few.test.rmse > 3 * few.train.rmse


@about("one-point-at-a-time", "Least mean squares")
def test_each_step_nears_its_point(step, seen):
    before, after = visited_residuals(seen, 10)
    assert (np.abs(after) < np.abs(before)).all()
    old = seen.at(1)
    assert seen.at(2).w == approx(
        old.w + seen.run.rate * old.residuals[1] * np.array([1, seen.x[1]])
    )


@about("one-point-at-a-time", "Does it stay?")
def test_it_hovers_round_the_optimum(step, seen):
    step.says("20 rounds of all 30 points")
    assert seen.w == approx(seen.snapshot.best.fit.weights, abs=1e-4) and seen.note == ""
    assert step.after.snapshot.step == 20 * len(seen.x) == 600
    assert 0.1 < hovering(step.after) < 0.5


@about("one-point-at-a-time", "Smaller steps")
def test_a_small_rate_hovers_closer(step, seen):
    step.says("a tenth of the rate", "0.001")
    hasty = seen.set(rate=10 * seen.run.rate)
    assert not seen.at(0).w.any() and hasty.run.rate == approx(0.3)
    assert hovering(seen) < hovering(hasty) / 5
    assert seen.at(20).train.loss > hasty.at(20).train.loss and hovering(seen.set(rate=0.001)) > 0.3


@about("one-point-at-a-time", "Larger steps")
def test_a_large_rate_overshoots(step, seen):
    step.says("rate of 2.5", "within one round")
    after = step.after
    old, new = visited_residuals(after, 8)
    assert new / old == approx(1 - 2.5 * (1 + seen.x[:8] ** 2)) and np.abs(seen.x).max() < 1
    assert after.run.has_diverged and after.run.length < len(seen.x)
    old, new = visited_residuals(after.set(rate=0.99), 30)
    assert (np.abs(new) < np.abs(old)).all()


@about("one-point-at-a-time", "Why put up with the noise?")
def test_one_pass_of_lms_beats_one_batch_step(step, seen):
    step.says("all 200")
    best = seen.snapshot.best.train.loss
    assert len(seen.x) == seen.snapshot.step == 200 and seen.train.loss < 1.1 * best
    assert seen.set(learn="batch", rate=None).at(1).train.loss > 1.5 * best
    assert seen.set(learn="newton").at(1).train.loss == approx(best)


@about("ridge-and-lasso", "Make large weights costly")
def test_ridge_halves_the_test_error(step, seen):
    (wild,) = seen.others
    assert wild.train.rmse < 1e-9 < seen.train.rmse and len(seen.w) == len(seen.train.data) == 10
    assert seen.train.penalty == approx(seen.fit.model.lam / 2 * seen.w[1:] @ seen.w[1:])
    assert seen.test.rmse / wild.test.rmse == approx(0.5, abs=0.03)
    assert seen.set(lam=1e-9).h(WIDE) == approx(wild.h(WIDE), abs=0.01)


@about("ridge-and-lasso", "Too much of a good thing")
def test_a_huge_penalty_leaves_the_mean(step, seen):
    after = step.after
    assert after.h(WIDE) == approx(seen.fit.data.y.mean(), abs=0.01) and after.w.all()
    path = [seen.set(lam=lam) for lam in np.geomspace(1e-9, 1e3, 13)]
    assert rises([each.train.rmse for each in path])
    assert 2 < np.argmin([each.test.rmse for each in path]) < 10


@about("ridge-and-lasso", "The lasso")
def test_the_lasso_zeroes_eight_weights(step, seen):
    step.says("eight of the twelve", "only four", "at 20 none")
    after = step.after
    assert np.count_nonzero(seen.w[1:]) == 12 and np.count_nonzero(after.w[1:]) == 4
    assert after.fit.model.lam == seen.fit.model.lam
    assert np.abs(after.h(ALONG) - seen.h(ALONG)).mean() < 0.1
    negative_gradient = basis_of(after, after.x).T @ after.residuals
    assert (np.abs(negative_gradient[after.w == 0]) < after.fit.model.lam / 2).all()
    assert not after.set(lam=20).w[1:].any()


@about("ridge-and-lasso", "Why exactly zero?")
def test_only_the_diamond_has_a_corner(step, seen):
    assert seen.w[1] != 0 == seen.w[2] and abs(seen.set(method="ridge").w[2]) > 0.01


@about("ridge-and-lasso", "A family of penalties")
def test_weights_vanish_only_up_to_q_one(step, seen):
    assert "local optimum" in seen.note
    assert [seen.set(q=q).w[2] == 0 for q in (0.5, 1, 1.5, 2, 4)] == [True] * 2 + [False] * 3


@about("bias-and-variance", "One data set among many")
def test_a_supple_fit_leaps_about(step, seen):
    step.says("25 points", "24 bumps")
    assert (len(seen.x), seen.fit.model.centres) == (25, 24)
    assert seen.train.rmse < seen.scene.source.noise
    for n in range(1, 4):
        assert (
            np.abs(seen.redraw(seed=seen.scene.source.seed + n).h(ALONG) - seen.h(ALONG)).max()
            > 0.7
        )


@about("bias-and-variance", "The average fit")
def test_the_average_fit_is_good(step, seen):
    step.says("100 such", "over fifty times")
    found = many_fits(step.after)
    bias, variance, _ = found.current
    assert not seen.views and len(found.fits) == 100 and variance > 50 * bias
    assert np.abs(found.fits.mean(axis=0) - found.truth).mean() < 0.05


@about("bias-and-variance", "Steady, but wrong")
def test_a_strong_penalty_has_bias(step, seen):
    step.says("600 times")
    weak = many_fits(seen.set(lam=seen.fit.model.lam / 600)).current
    bias, variance, _ = many_fits(seen).current
    assert seen.fit.model.lam / 600 == approx(0.02)
    assert variance < weak[1] / 5 and bias > 10 * variance
    assert all(np.ptp(seen.redraw(seed=n).h(ALONG)) < 1.2 for n in range(20))


@about("bias-and-variance", "The trade")
def test_the_error_splits_into_three(step, seen):
    found = many_fits(seen)
    bias, variance, test = found.swept
    near = (found.places > -4) & (found.places < 3)
    assert found.noise == approx(0.09) and (test - bias - variance)[near] == approx(0.09, abs=0.001)
    assert falls(variance[near]) and rises(bias[near & (found.places > -2)])
    assert found.places[(bias + variance).argmin()] == approx(math.log(seen.fit.model.lam), abs=0.6)


@about("bias-and-variance", "More points")
def test_more_points_cut_the_variance(step, seen):
    step.says("200 points instead of 25", "Less than a tenth")
    few, many = many_fits(seen), many_fits(step.after)
    assert many.current[1] < few.current[1] / 10 and few.current[0] < few.current[1] / 20
    assert (len(seen.x), len(step.after.x), few.noise) == (25, 200, many.noise)


@about("bias-and-variance", "What data cannot cure")
def test_more_points_leave_the_bias(step, seen):
    bias, variance, _ = many_fits(seen).current
    more = seen.redraw(size=2000)
    assert variance < bias / 50 and many_fits(more).current[0] == approx(bias, rel=0.02)
    assert many_fits(more.set(degree=3)).current[0] < bias / 30


@about("bayesian-regression", "Before any data")
def test_the_prior(step, seen):
    step.says("Five are drawn")
    assert not len(seen.x) and covariance(seen) == approx(np.eye(2) / seen.fit.model.alpha)
    assert len(samples_at(seen, 1)) == 5
    assert (np.abs(samples_at(seen.set(alpha=200), 1)) < np.abs(samples_at(seen, 1)) / 5).all()
    assert samples_at(Seen(seen.scene.replace(seed=1)), 1) != approx(samples_at(seen, 1))


@about("bayesian-regression", "One point")
def test_one_point_leaves_a_thin_ellipse(step, seen):
    step.says("x = 0.8", "t = 0.1", "deviation 0.05")
    after = step.after
    (thin, long), axes = np.linalg.eigh(covariance(after))
    assert (after.x, after.y) == (0.8, 0.1) and long > 16 * thin
    assert axes[:, 1] @ [1, 0.8] == approx(0, abs=1e-9) and after.h(0.8) == approx(0.1, abs=0.01)
    assert after.fit.beta == approx(0.05**-2) and samples_at(after, 0.8) == approx(0.1, abs=0.12)
    assert min(ALONG, key=lambda x: np.ptp(samples_at(after, x))) == approx(0.8, abs=0.1)
    assert np.ptp(samples_at(after, -1)) > 1.5
    assert np.linalg.eigvalsh(covariance(after.add(-0.9, -0.5))).max() < long / 10


@about("bayesian-regression", "Each posterior is the next prior")
def test_the_posterior_only_shrinks(step, seen):
    model, phi, end = seen.fit.model, np.vander(seen.x, 2, True), seen.ended()
    spread = np.linalg.inv(model.alpha * np.eye(2) + model.beta * phi.T @ phi)
    assert covariance(end) == approx(spread) and end.w == approx(
        model.beta * spread @ phi.T @ seen.y
    )
    shrinking = -np.diff([covariance(seen.at(n)) for n in range(len(seen.x) + 1)], axis=0)
    assert np.linalg.eigvalsh(shrinking).min() > -1e-12
    assert end.at(None).set(method="ridge", lam=model.alpha / model.beta).w == approx(end.w)
    shuffled = seen.set(shuffle=True)
    assert shuffled.w != approx(seen.w) and shuffled.ended().w == approx(end.w)


@about("bayesian-regression", "Knowing what it does not know")
def test_the_band_is_widest_in_the_gap(step, seen):
    x, beta = np.linspace(-0.95, 0.95, 191), seen.fit.beta
    phi, band = basis_of(seen, x), band_at(seen, *x)
    assert band**2 == approx(1 / beta + np.einsum("ij,jk,ik->i", phi, covariance(seen), phi))
    assert abs(x[band.argmax()]) < 0.3 and seen.scene.look.options["bands"] is False
    assert (band_at(seen, *seen.x) < 1.4 / beta**0.5).all()
    edge = band_at(seen, step.after.scene.view.right)
    assert edge == approx(band_at(seen, 30), rel=1e-3) and edge < band.max()
    assert band_at(seen.add(0, 0.2), 0) < band_at(seen, 0) / 3


@about("bayesian-regression", "The evidence")
def test_the_evidence_peaks_at_three(step, seen):
    step.says("At degree 3")
    after, found = step.after, by_degree(step.after)
    assert not seen.views and seen.fit.model.degree != 3 == found.sizes[found.log_evidence.argmax()]
    assert found.log_evidence[2] < found.log_evidence[1] and not len(after.test.data)
    assert after.fit.model.alpha is None and after.fit.model.beta is None
    phi, t = np.vander(after.x, 4, True), after.y
    prior = stats.multivariate_normal(
        cov=np.eye(len(t)) / after.fit.beta + phi @ phi.T / after.fit.alpha
    )
    assert after.fit.log_evidence == approx(prior.logpdf(t))
    assert falls([after.set(method="ml", degree=degree).train.rmse for degree in range(12)])
    assert after.h(-WIDE) == approx(-after.h(WIDE), abs=0.15)
