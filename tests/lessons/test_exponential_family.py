"""What each step of `exponential-family` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx

from glmviz.analysis.probing import family
from tests.lessons.claims import about, rises
from tests.lessons.cs229 import slice_at, spread_of


def member_at(seen, x):
    """What the family view shows with the pointer at x."""
    return family.distribution_at(
        seen.fit.model.family, float(seen.fit.scores(np.array([x])[:, None])[0])
    )


@about("exponential-family", "One form for many distributions")
def test_a_coins_eta_is_its_log_odds(step, seen):
    for x in (-0.5, 0.3):
        one, h = member_at(seen, x), seen.h(x)
        assert one.eta == approx(math.log(h / (1 - h)))
        assert np.exp(one.eta * np.array([0, 1]) - one.log_partition) == approx([1 - h, h])


@about("exponential-family", "Mean and variance from A")
def test_a_fair_coin_varies_most(step, seen):
    step.says("A′ = 0.5", "= 0.25")
    one = family.distribution_at(seen.fit.model.family, step.after.scene.look.options["family-eta"])
    assert not seen.views and (one.eta, one.mean, one.variance) == approx((0, 0.5, 0.25), abs=1e-3)
    others = [family.distribution_at(one.family, eta) for eta in (-6, -1, 0.2, 6)]
    assert all(0 < other.variance < 0.25 for other in others)
    assert all(o.log_partition == approx(math.log(1 + math.exp(o.eta))) for o in others)


@about("exponential-family", "The Gaussian")
def test_a_gaussians_variance_is_constant(step, seen):
    for x in (-1.0, 0.8):
        one = member_at(seen, x)
        y, p = family.density(one, (-3, 3))
        base = np.exp(-y * y / 2) / math.sqrt(2 * math.pi)
        assert p == approx(base * np.exp(one.eta * y - one.eta**2 / 2))
        assert (one.eta, one.variance) == approx((seen.h(x), 1))
    assert seen.train.dispersion == approx(1, abs=0.005)  # so the canvas shows the same Gaussian


@about("exponential-family", "The Poisson")
def test_a_poissons_variance_is_its_mean(step, seen):
    step.says("mean count is 9", "Also 9")
    one = member_at(seen, seen.scene.look.probe[0])
    assert (one.mean, one.variance, math.exp(one.eta)) == approx((9, 9, 9), abs=0.005)
    assert not seen.views and rises([member_at(seen, x).variance for x in (-1, 0, 1)])


@about("exponential-family", "A recipe for models")
def test_the_family_decides_the_curve(step, seen):
    x, line = np.array([-0.5, 0, 0.5]), seen.choose("linear")
    assert seen.h(x) == approx(np.exp(seen.w[0] + seen.w[1] * x))
    assert np.diff(line.h(x), 2) == approx(0)
    assert spread_of(slice_at(line, -0.5)) == approx(spread_of(slice_at(line, 0.5)))
