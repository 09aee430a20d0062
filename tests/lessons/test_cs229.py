"""What each step of the CS229 lessons asserts, checked on its own scene."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from glmviz import lessons
from glmviz.analysis.data_space.curves import curves
from glmviz.analysis.data_space.distributions import distributions
from glmviz.analysis.notation.units import symbols_of
from glmviz.analysis.probing import family
from glmviz.plots.update_rule import worked_step
from glmviz.scene import Slice, generators
from glmviz.scene.split import split
from tests.lessons.claims import Seen, about, falls, find, rises

LESSONS = [entry.name for entry in lessons.catalogue() if entry.lecture.startswith("CS229")]


def place(seen, row):
    return np.array([seen.x[row], seen.y[row]])


def member_at(seen, x):
    """What the family view shows with the pointer at x."""
    return family.distribution_at(
        seen.fit.model.family, float(seen.fit.scores(np.array([x])[:, None])[0])
    )


def slice_at(seen, x):
    return distributions(seen.snapshot.shown, Slice(), (x,))[0]


def spread_of(found):
    p = found.density / found.density.sum()
    return math.sqrt(p @ (found.y - p @ found.y) ** 2)


def costs(seen):
    p = seen.fit.probabilities(seen.train.design)
    return -np.log(p[seen.fit.data.y, np.arange(len(seen.x))])


def follows_the_shared_rule(seen, response):
    """Whether the step at the playhead is θ + rate · mean((y − h) x)."""
    old, x = seen.at(seen.snapshot.step - 1).w, np.column_stack([np.ones(len(seen.x)), seen.x])
    return seen.w == approx(old + seen.run.rate * (seen.y - response(x @ old)) @ x / len(x))


@pytest.mark.parametrize("name", LESSONS)
def test_every_page_is_in_the_datas_units(name):
    """No text here explains u, v or a tilde."""
    for page in find(name).pages:
        scene = page.setup.scene
        assert not symbols_of(scene, split(scene).problem).definitions, page.step.title


@about("perceptron-update", "A line and an arrow")
def test_the_arrow_can_be_dragged_until_all_is_right(step, seen):
    step.says("Six points are misclassified")
    assert seen.mistakes == 6 and seen.w[0] == 0
    horizontal = np.array([-seen.w[2], seen.w[1]])
    assert seen.design(*horizontal) @ seen.w == approx(0)
    assert seen.fit.classes(seen.design(*seen.w[1:])) == 1 == seen.fit.classes(seen.design(0, 0))
    assert seen.starting(0, -0.4, 0.6).mistakes == 0


@about("perceptron-update", "Learning from one mistake")
def test_one_update_need_not_fix_the_point(step, seen):
    step.says("from −0.33 to about −0.1", "half of x is added", "rate to 1")
    x, after = place(seen, 0), step.after
    assert seen.scene.look.probe == tuple(x) and seen.fit.data.y[0] == 1 and seen.train.wrong[0]
    assert seen.snapshot.step == 0 and after.w[1:] == approx(seen.w[1:] + x / 2)
    assert (seen.w[1:] @ x, after.w[1:] @ x) == approx((-0.33, -0.1), abs=0.006)
    assert after.train.wrong[0] and not after.set(rate=1).train.wrong[0]


@about("perceptron-update", "The other kind of mistake")
def test_a_false_one_is_subtracted(step, seen):
    x, after = place(seen, 0), step.after
    before = Seen(find("perceptron-update").steps[1].revealed.scene)
    assert seen.w == approx(before.w) and seen.snapshot.step == 0 and seen.note == ""
    assert (seen.x == np.roll(before.x, -1)).all() and (seen.y == np.roll(before.y, -1)).all()
    assert seen.scene.look.probe == tuple(x) and seen.fit.data.y[0] == 0 and seen.train.wrong[0]
    assert after.w[1:] == approx(seen.w[1:] - x / 2) and not after.train.wrong[0]


@about("perceptron-update", "No mistake, no move")
def test_a_right_point_changes_nothing(step, seen):
    step.says("Two steps later", "One more update")
    assert seen.snapshot.step == 3 and (seen.at(2).w == seen.w).all()
    assert seen.run.has_stopped and seen.at(seen.run.next_mistake(3)).mistakes == 0 < seen.mistakes


@about("perceptron-update", "Does the rate matter?")
def test_from_zero_the_rate_only_scales_theta(step, seen):
    step.says("rate of 0.25", "three times")
    assert seen.run.rate == 0.25 and not seen.at(0).w.any()
    assert seen.run.updates > 1 and seen.mistakes == 0
    assert step.after.w == approx(3 * seen.w)
    for rate in (0.001, 0.07, 1.3, 40):
        assert seen.set(rate=rate).w == approx(rate / 0.25 * seen.w)


@about("perceptron-never-stops", "A promise, with a condition")
def test_the_mistake_bound_holds(step, seen):
    step.says("it needs ten")
    assert seen.run.has_stopped and seen.run.updates == 10 and not seen.at(0).w.any()
    basis = seen.fit.model.basis_on(seen.scene.frame_for())
    signed = basis.design(seen.fit.data.X) * (2.0 * seen.fit.data.y - 1)[:, None]
    margins = optimize.LinearConstraint(signed, lb=1)
    widest = optimize.minimize(lambda w: w @ w, np.ones(3), constraints=margins)
    assert widest.success and seen.run.updates <= (signed**2).sum(axis=1).max() * widest.fun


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


@about("perceptron-never-stops", "Keep the best in your pocket")
def test_the_pocket_misses_only_the_stray(step, seen):
    assert seen.train.wrong.nonzero()[0].tolist() == [len(seen.x) - 1] and seen.note
    assert seen.move(len(seen.x) - 1, 0.45, 0.3).note == ""


@about("perceptron-never-stops", "When no line will do")
def test_the_product_separates_xor(step, seen):
    assert ((seen.x * seen.y > 0) == (seen.fit.data.y == 0)).all()
    assert seen.fit.status == "not_separable" and seen.train.accuracy < 0.8
    after = step.after
    assert after.mistakes == 0
    assert np.abs(after.w).argmax() == 4  # 1, x₁, x₂, x₁², x₁x₂, x₂²
    circles = Seen(generators.generate(after.scene, "circles"))
    assert circles.mistakes == 0 and set(np.argsort(-np.abs(circles.w[1:]))[:2] + 1) == {3, 5}


@about("step-to-sigmoid", "Soften the step")
def test_the_boundary_is_at_one_half(step, seen):
    assert seen.fit.status == "ok" and seen.mistakes > 0
    assert seen.p(0, -seen.w[0] / seen.w[2]) == approx([0.5, 0.5])
    assert seen.p(0.2, 0.1)[1] == approx(1 / (1 + math.exp(-seen.w @ [1, 0.2, 0.1])))


@about("step-to-sigmoid", "The sigmoid from the side")
def test_challenger(step, seen):
    step.says("More than 99.9%", "or 1.26", "22 degrees", "55 °F")
    assert seen.scene.view.left > 31 > step.after.scene.view.left
    assert seen.h(31) > 0.999 and seen.x.min() == 31 + 22
    odds = [seen.h(x) / (1 - seen.h(x)) for x in (60, 61)]
    assert odds[0] / odds[1] == approx(1.26, abs=0.005) and seen.w[1] == approx(-0.232, abs=5e-4)
    assert 0 < seen.add(55, 0).w[1] / seen.w[1] < 0.7


@about("step-to-sigmoid", "Climb the likelihood")
def test_descent_heads_for_one_place(step, seen):
    y, h, best = seen.fit.data.y, seen.train.fitted, seen.snapshot.best.fit.weights
    assert seen.train.loss == approx(-(y * np.log(h) + (1 - y) * np.log(1 - h)).sum())
    x = np.column_stack([np.ones(len(y)), seen.x, seen.y])
    assert seen.at(4).w == approx(seen.w + seen.run.rate * (y - h) @ x / len(y))
    for start in ((0, 0, 0), (0, -10, 10), (0, 10, -10), (0, -10, -10), (0, 10, 10)):
        assert seen.starting(*start).ended().w == approx(best, abs=1)


@about("step-to-sigmoid", "Separable classes")
def test_separable_weights_grow_for_ever(step, seen):
    after = step.after
    assert seen.mistakes == 0 and seen.note == ""
    assert after.snapshot.best.fit.status == "no_maximum"
    assert rises([np.linalg.norm(after.at(n).w[1:]) for n in (0, 10, 100, 2000, 8000)])
    assert after.starting(*2 * after.w).train.loss < after.train.loss


@about("step-to-sigmoid", "A penalty brings it to rest")
def test_a_penalty_gives_an_optimum(step, seen):
    assert seen.fit.status == "ok" and seen.mistakes == 0
    assert seen.train.penalty == approx(seen.fit.model.lam / 2 * seen.w[1:] @ seen.w[1:])
    assert rises([np.linalg.norm(seen.set(lam=lam).w[1:]) for lam in (0.5, 0.1, 0.01, 1e-4)])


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


@about("one-rule", "Error times input")
def test_the_gaussian_follows_the_rule(step, seen):
    assert follows_the_shared_rule(seen, lambda z: z)
    end = seen.ended()
    assert (end.residuals.mean(), (end.residuals * end.x).mean()) == approx((0, 0), abs=2e-3)


@about("one-rule", "The same rule for yes or no")
def test_the_bernoulli_follows_the_rule(step, seen):
    assert follows_the_shared_rule(seen.at(5), lambda z: 1 / (1 + np.exp(-z)))
    end = seen.ended()
    sticks, wrong = np.abs(end.residuals), end.train.wrong
    assert sticks[wrong].min() > sticks[~wrong].max()


@about("one-rule", "And for counts")
def test_the_poisson_needs_a_smaller_rate(step, seen):
    step.says("rate of 1", "below 0.2")
    after = step.after
    assert seen.run is None and after.run.rate == 1 and follows_the_shared_rule(after, np.exp)
    assert after.train.loss > after.at(0).train.loss
    assert after.w @ seen.w > seen.w @ seen.w  # past the optimum
    for safe in (after.set(model="linear"), after.set(rate=None)):
        assert safe.ended().w == approx(safe.snapshot.best.fit.weights, abs=1e-3)
    assert after.set(rate=None).run.rate < 0.2


@about("one-rule", "Let the curvature set the step")
def test_newton_needs_four_steps(step, seen):
    step.says("needs 27 steps", "within 0.001", "Four: one of length 1/4, then three of length 1")

    def gap(of, steps):
        return of.at(steps).train.loss - of.snapshot.best.train.loss

    after = step.after
    assert gap(seen, 27) < 1e-3 < gap(seen, 26) and gap(after, 4) < 1e-3 < gap(after, 3)
    assert gap(after, 4) < gap(after, 3) ** 2 < gap(after, 2) ** 4
    lengths = [worked_step(after.at(n).snapshot).size for n in (1, 2, 3, 4)]
    assert lengths == [1 / 4, 1, 1, 1]
    assert gap(after.choose("linear"), 1) == approx(0, abs=1e-12)


@about("one-rule", "Where the rule stops")
def test_gamma_has_another_gradient(step, seen):
    x, (poisson,) = np.array([np.ones(len(seen.x)), seen.x]), seen.others
    assert x @ (seen.y / seen.h(seen.x) - 1) == approx([0, 0], abs=1e-6)
    assert x @ poisson.residuals == approx([0, 0], abs=1e-6)
    step.says("nearly agree")
    assert 0.1 < np.abs(poisson.h(seen.x) - seen.h(seen.x)).max() < 0.1 * seen.y.max()


@about("counts-and-waiting-times", "A line is wrong for counts")
def test_a_line_predicts_negative_counts(step, seen):
    assert seen.h(-0.95) < 0 and seen.y[seen.x > 0.5].std() > 2 * seen.y[seen.x < -0.5].std()
    left = slice_at(seen, -0.85)
    assert spread_of(left) == approx(spread_of(slice_at(seen, 0.85)))
    assert left.density[left.y < 0].sum() > 0.4 * left.density.sum()


@about("counts-and-waiting-times", "Choose the family to suit y")
def test_the_poisson_band_opens_out(step, seen):
    band = curves(seen.snapshot.shown, seen.scene.view, Slice(), 0).prediction_interval
    assert (band.high - band.low)[-1] > 3 * (band.high - band.low)[0]
    assert spread_of(slice_at(seen, 0.5)) ** 2 == approx(seen.h(0.5), rel=0.05)
    left = np.flatnonzero(seen.x < -0.5)
    assert 0 < seen.move(left, seen.x[left], 0 * left).h(-1) < seen.h(-1)


@about("counts-and-waiting-times", "Weights that multiply")
def test_each_magnitude_multiplies_the_stations(step, seen):
    step.says("about 14", "46 at", "About 146, not 78", "or 3.2")
    assert seen.h([4, 5, 6]).round().tolist() == [14, 46, 146] and seen.scene.view.right < 5.5
    assert seen.w[1] == approx(1.16, abs=0.005) and math.exp(seen.w[1]) == approx(3.2, abs=0.05)
    assert (seen.residuals**2 / seen.train.fitted).mean() > 2
    largest = seen.x >= 6
    assert (seen.residuals[largest] < 0).all()
    eased = seen.set(degree=2).residuals[largest]
    assert np.abs(eased).mean() < np.abs(seen.residuals[largest]).mean() / 2


@about("counts-and-waiting-times", "Waiting times")
def test_a_gammas_spread_is_a_share_of_its_mean(step, seen):
    for x in (-0.8, 0.8):
        found, shape = slice_at(seen, x), 1 / seen.train.dispersion
        gamma = stats.gamma(shape, scale=seen.h(x) / shape)
        assert found.density == approx(gamma.pdf(found.y))
        assert (gamma.mean(), gamma.std()) == approx((seen.h(x), seen.h(x) / math.sqrt(shape)))
    noisy = seen.redraw(noise=1)
    assert 1 / seen.train.dispersion > 3 and 1 / noisy.train.dispersion == approx(1, abs=0.2)
    found = slice_at(noisy, 0)
    assert found.y[found.density.argmax()] < noisy.h(0) / 4


@about("counts-and-waiting-times", "The mean wait")
def test_few_outlive_the_mean(step, seen):
    step.says("37%", "33 patients, 13 are above")
    assert (len(seen.x), (seen.residuals > 0).sum()) == (33, 13)
    for x in (3.2, 4.8):
        found = slice_at(seen, x)
        assert falls(found.density)
        assert found.density == approx(stats.expon.pdf(found.y, scale=seen.h(x)))
        assert stats.expon.sf(seen.h(x), scale=seen.h(x)) == approx(0.37, abs=0.005)


@about("softmax", "A score for every class")
def test_softmax_shares_out_one(step, seen):
    z = seen.w @ [1, *seen.scene.look.probe]
    assert seen.fit.status == "ok" and len(z) == 3
    assert seen.p(*seen.scene.look.probe) == approx(np.exp(z) / np.exp(z).sum())
    assert (seen.fit.classes(seen.train.design) == seen.train.scores.argmax(axis=0)).all()


@about("softmax", "Where boundaries meet")
def test_the_boundaries_meet_at_a_third(step, seen):
    assert not seen.views and seen.p(*seen.scene.look.probe) == approx([1 / 3] * 3, abs=1e-3)
    assert seen.train.scores.sum(axis=0) == approx(0, abs=1e-9)
    shifted = seen.starting(*(seen.w + np.array([10, 0, 0])).ravel())
    assert shifted.p(0.3, 0.1) == approx(seen.p(0.3, 0.1))


@about("softmax", "The price of a label")
def test_sure_and_wrong_costs_most(step, seen):
    step.says("More than fifty", "under 0.1", "over 5")
    after = step.after
    cost = costs(after)
    assert tuple(place(after, -1)) == seen.scene.look.probe and seen.p(*place(after, -1))[0] > 0.95
    assert np.median(cost) < 0.1 and cost[-1] == cost.max() > 5
    assert cost.sum() == approx(after.train.loss)
    way = np.linspace(place(after, -1), (-0.45, -0.25), 5)
    assert falls([costs(after.move(len(cost) - 1, *at))[-1] for at in way])


@about("softmax", "The same rule once more")
def test_a_blind_guess_costs_n_ln_3(step, seen):
    step.says("60 points", "65.9")
    start, first = step.after, step.after.at(1)
    assert start.train.loss == approx(60 * math.log(3)) == approx(65.9, abs=0.05)
    x = np.column_stack([np.ones(60), seen.x, seen.y])
    assert first.w == approx(start.run.rate * (np.eye(3)[seen.fit.data.y].T - 1 / 3) @ x / 60)
    end = start.ended()
    assert (first.train.wrong == end.train.wrong).mean() > 0.9
    assert np.abs(end.w).max() > 5 * np.abs(first.w).max()


@about("softmax", "Three kinds of penguin")
def test_adelie_and_chinstrap_are_confused_most(step, seen):
    step.says("96%")
    actual, predicted = seen.fit.data.y, seen.fit.classes(seen.train.design)
    assert round(seen.train.accuracy, 2) == 0.96
    assert seen.snapshot.shown.split.classes[:2] == ("Adelie", "Chinstrap")
    assert (actual + predicted == 1).sum() > seen.mistakes / 2
    bill, flipper = (
        abs(axis[actual == 0].mean() - axis[actual == 1].mean()) / axis[actual == 0].std()
        for axis in (seen.x, seen.y)
    )
    assert flipper < 1 and bill > 3
