"""What each step of `one-rule` asserts, checked on its own scene."""

import numpy as np
from pytest import approx
from scipy.optimize import approx_fprime

from glmviz.analysis.probing.chain import chain_at
from glmviz.analysis.probing.family import distribution_at
from glmviz.analysis.probing.probe import probe_of
from tests.lessons.claims import about


def follows_the_shared_rule(seen, response):
    """Whether the step at the playhead is θ + rate · mean((y − h) x)."""
    old, x = seen.at(seen.snapshot.step - 1).w, np.column_stack([np.ones(len(seen.x)), seen.x])
    return seen.w == approx(old + seen.run.rate * (seen.y - response(x @ old)) @ x / len(x))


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


@about("one-rule", "Why the rule never changes")
def test_the_gradient_is_the_error_times_the_input(step, seen):
    for model in ("logistic", "poisson", "linear"):
        theta, x = np.array([0.3, -0.8]), np.column_stack([np.ones(len(seen.x)), seen.x])
        family = seen.set(model=model).fit.family

        def likelihood(theta, family=family, x=x):
            A = [distribution_at(family, eta).log_partition for eta in x @ theta]
            return np.sum(x @ theta * seen.y - A)

        h = [distribution_at(family, eta).mean for eta in x @ theta]
        assert approx_fprime(theta, likelihood) == approx((seen.y - h) @ x, abs=1e-4)


@about("one-rule", "One hill")
def test_the_likelihood_never_bends_upward(step, seen):
    for one, other in np.random.default_rng(0).uniform(-8, 8, (10, 2, 2)):
        losses = [seen.starting(*w).train.loss for w in (one, (one + other) / 2, other)]
        assert np.diff(losses, 2) > 0


@about("one-rule", "And for counts")
def test_the_poisson_needs_a_smaller_rate(step, seen):
    step.says("rate of 1")
    after = step.after
    assert (
        seen.snapshot.step == 0 and after.run.rate == 1 and follows_the_shared_rule(after, np.exp)
    )
    assert after.train.loss > after.at(0).train.loss
    best = seen.snapshot.best.fit.weights
    assert after.w @ best > 2 * best @ best
    step.marks("Overshoot")
    for safe in (after.set(model="linear"), after.set(rate=None)):
        assert safe.ended().w == approx(safe.snapshot.best.fit.weights, abs=1e-3)
    assert after.set(rate=None).run.rate < 0.2


@about("one-rule", "Let the curvature set the step")
def test_newton_needs_four_steps(step, seen):
    step.says("needs 27 steps", "within 0.001", "Four.")

    def gap(of, steps):
        return of.at(steps).train.loss - of.snapshot.best.train.loss

    after = step.after
    assert gap(seen, 27) < 1e-3 < gap(seen, 26) and gap(after, 4) < 1e-3 < gap(after, 3)
    step.marks("4")
    assert gap(after, 4) < gap(after, 3) ** 2 < gap(after, 2) ** 4
    assert gap(after.choose("linear"), 1) == approx(0, abs=1e-12)


@about("one-rule", "Where the rule stops")
def test_gammas_eta_is_not_its_score(step, seen):
    chain = chain_at(seen.snapshot.shown, probe_of(seen.scene, None), 0)
    assert seen.h(0.5) == approx(np.exp(chain.z[0]))
    assert chain.distribution.eta == approx(-1 / seen.h(0.5)) and chain.z[0] > 0


@about("one-rule", "The wrong rule fits another model")
def test_gamma_has_another_gradient(step, seen):
    x, (poisson,) = np.array([np.ones(len(seen.x)), seen.x]), seen.others
    assert x @ (seen.y / seen.h(seen.x) - 1) == approx([0, 0], abs=1e-6)
    assert x @ poisson.residuals == approx([0, 0], abs=1e-6)
    step.says("nearly agree", "y = 9")
    assert 0.1 < np.abs(poisson.h(seen.x) - seen.h(seen.x)).max() < 0.1 * seen.y.max()
    after = step.after
    assert seen.w[1] - after.w[1] > 1.2 * (poisson.w[1] - after.others[0].w[1]) > 0
    assert after.y[-1] / seen.h(after.x[-1]) > 50
    assert (after.x[-1], after.y[-1]) == seen.scene.look.probe == (-0.9, 9)
    step.marks("The Gamma's")


@about("one-rule", "Ten steps to the top")
def test_only_a_rate_just_short_of_bouncing_is_quick_enough(step, seen):
    assert seen.snapshot.step == 10
    rates = None, 1e-4, 0.1, 0.2, 0.25, 0.27, 0.34, 0.36, 0.5, 1, 100
    assert [rate for rate in rates if step.is_met_by(seen.set(rate=rate))] == [0.27, 0.34]
    high = seen.set(rate=0.4)
    moves = np.diff([high.at(n).w[0] for n in range(5, 11)])
    assert (moves[1:] * moves[:-1] < 0).all()
