"""What each step of `equivalent-kernel` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from glmviz.analysis.probing.kernel import kernel_probe, weighted_sum
from glmviz.scene.band_level import level_of
from tests.lessons.claims import Seen, about, falls
from tests.lessons.prml import ALONG, WIDE, basis_of


def posterior_covariance(seen):
    Phi, model = basis_of(seen, seen.fit.data.X[:, 0]), seen.fit.model
    return np.linalg.inv(model.alpha * np.eye(Phi.shape[1]) + model.beta * Phi.T @ Phi)


def band_at(seen, x):
    return seen.fit.predictive_sd(seen.design(x))


def doubt_at(seen, x):
    return np.sqrt(seen.fit.score_variance(seen.design(x)))


def k_at(seen, x=None):
    """At `x`, or else at the pinned probe."""
    probe = kernel_probe(seen.scene, None if x is None else (x, 0.0))
    return weighted_sum(seen.snapshot.shown, probe).k


@about("equivalent-kernel", "The predictive distribution")
def test_the_band_is_widest_in_the_gap(step, seen):
    step.says("nine bumps", "In the gap")
    phi, beta = basis_of(seen, WIDE), seen.fit.beta
    variance = 1 / beta + np.einsum("ij,jk,ik->i", phi, posterior_covariance(seen), phi)
    assert band_at(seen, WIDE) ** 2 == approx(variance) and seen.fit.model.centres == 9
    assert band_at(seen, 0) > 4 * band_at(seen, 0.75) and seen.scene.look.options["bands"] is False
    assert (band_at(seen, seen.x) < 1.4 / beta**0.5).all()
    step.marks("x = 0")


@about("equivalent-kernel", "More points, less doubt")
def test_only_the_inner_band_vanishes(step, seen):
    step.says("95%")
    assert [panel.first for panel in seen.scene.panels] == [1, 4, None] and len(seen.x) == 25
    assert level_of(seen.scene) == 0.95
    whole = seen.scene.replace(comparison=None)
    for x in ALONG[::12]:
        fewer = [Seen(whole.replace(points=whole.points[:n])) for n in (1, 4, 25)]
        assert falls([doubt_at(each, x)[0] for each in fewer])
    assert len(step.after.fit.data) == 400
    inside = np.abs(step.after.residuals) < 1.96 * band_at(step.after, step.after.x)
    assert inside.mean() == approx(0.95, abs=0.01)
    assert (doubt_at(step.after, ALONG) < band_at(step.after, ALONG) / 3).all()
    endless = Seen(whole).redraw(size=100_000)
    assert doubt_at(endless, ALONG).max() < 0.01
    assert band_at(endless, ALONG) == approx(seen.fit.beta**-0.5, rel=1e-3)
    step.marks("The inner")


@about("equivalent-kernel", "Curves from the posterior")
def test_sampled_curves_are_smooth_and_agree_near_the_points(step, seen):
    assert len(seen.fit.data) == 1 and seen.scene.look.options["samples"]
    curves = seen.fit.samples(2000, 0) @ seen.design(ALONG).T
    assert np.corrcoef(curves.T).diagonal(2).min() > 0.9
    assert ALONG[curves.std(axis=0).argmin()] == approx(seen.x[0], abs=0.03)


@about("equivalent-kernel", "Beyond the bumps")
def test_far_from_the_bumps_only_the_constant_is_in_doubt(step, seen):
    step.says("only the constant", "x = 3")
    assert seen.scene.view.right < 1.2 < 3 < step.after.scene.view.right
    assert seen.fit.features.mu == approx(np.linspace(-1, 1, 9))
    assert band_at(seen, 3) < 0.6 * band_at(seen, 0)
    assert doubt_at(seen, 3) ** 2 == approx(posterior_covariance(seen)[0, 0])
    step.marks("Narrower")


@about("equivalent-kernel", "A weighted sum of the targets")
def test_the_kernel_ignores_the_targets(step, seen):
    step.says("not the targets")
    assert [k_at(seen, x) @ seen.y for x in WIDE] == approx(seen.h(WIDE))
    assert (step.after.y > seen.y).nonzero()[0] == seen.y.argmin()
    assert k_at(step.after) == approx(k_at(seen))
    between = basis_of(seen, seen.x) @ posterior_covariance(seen) @ basis_of(seen, np.r_[0.4])[0]
    assert k_at(seen) == approx(seen.fit.beta * between)
    for n, x in enumerate(seen.x):
        assert k_at(seen.move(n, x, seen.y[n] + 0.4)) == approx(k_at(seen))
    step.marks("It stays")


@about("equivalent-kernel", "The kernel is local")
def test_the_kernel_peaks_near_x(step, seen):
    step.says("11 bumps", "200 evenly spaced")
    assert seen.fit.model.centres == 11 and seen.x == approx(np.linspace(0, 1, 200))
    for x in ALONG[::8]:
        k = k_at(seen, x)
        assert seen.x[k.argmax()] == approx(x, abs=0.04) and k.sum() == approx(1, abs=0.03)
        assert np.abs(k[np.abs(seen.x - x) > 0.15]).max() < 0.3 * k.max()


@about("equivalent-kernel", "A basis without bumps")
def test_a_polynomials_kernel_is_local_too(step, seen):
    step.says("dips below zero", "add up to 1")
    k, model = k_at(seen), seen.fit.model
    assert (model.basis, model.degree, model.method) == ("polynomial", 10, "ml") and not seen.views
    assert seen.x[k.argmax()] == approx(0.5, abs=0.01) and k.sum() == approx(1)
    assert k[seen.x < 0.5].min() < -0.1 * k.max() > k[seen.x > 0.5].min()
    step.marks("The nearest")


@about("equivalent-kernel", "The kernel is a covariance")
def test_a_new_point_moves_the_curve_in_the_kernels_shape(step, seen):
    curves = seen.fit.samples(200_000, 0) @ seen.design(np.append(0, seen.x)).T
    assert np.cov(curves.T)[0, 1:] == approx(k_at(seen) / seen.fit.beta, abs=3e-4)
    moved, k = step.after.h(seen.x) - seen.h(seen.x), k_at(seen)
    assert moved / moved.max() == approx(k / k.max()) and moved.min() < -0.05
    assert k_at(step.after)[:-1] / moved == approx(1 / 0.9)
    step.says("x = 0", "t = 0.9", "about halfway")
    assert (step.after.x[-1], step.after.y[-1]) == (0, 0.9)
    assert step.after.h(0) == approx(0.45, abs=0.05)


@about("equivalent-kernel", "Choose where to measure")
def test_only_well_spread_points_are_sure_everywhere(step, seen):
    step.says("six measurements")
    rows, even = np.arange(6), np.linspace(-0.95, 0.95, 6)
    assert len(seen.x) == 6 and level_of(seen.scene) == 0.95
    assert all(step.is_met_by(seen.move(rows, even, t)) for t in (seen.y, -seen.y))
    scattered = np.random.default_rng(0).uniform(-1, 1, (50, 6))
    assert not any(step.is_met_by(seen.move(rows, x, seen.y)) for x in scattered)
