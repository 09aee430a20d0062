"""A start for classifiers whose penalty is so weak that Newton's method crawls.

A point well inside its class adds no curvature, so Newton's step runs through it and is cut short,
and the boundary meets such points one step at a time. A primal-dual interior-point method sees them
all from the start. It takes the probabilities p as unknowns of their own, and solves

    ∇ penalty + Σ (p − T) φ = 0        ln p = z + slack + a constant a point        p × slack = μ

while μ falls to 0, where p is the softmax of z. Under the penalty Σ |w|^q, a weight is w₊ − w₋, and
each part is positive, with a slack of its own. The steps are Mehrotra's, corrected as by Gondzio.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import report
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.likelihood import Likelihood
from glmviz.models.penalties import Penalty
from glmviz.models.softmax import SoftmaxLikelihood, contrasts
from glmviz.numerics.arrays import Array
from glmviz.numerics.symmetric import conjugate_gradients, damped_cholesky
from glmviz.numerics.triangular import cholesky_solve

MAX_STEPS = 80
CORRECTIONS = 2  # to each step, which cost far less than its Hessian
SIGNS = np.array([[1.0], [-1.0]])  # of w₊ and w₋
FIRST_PRODUCT, FIRST_PART = 100.0, 1e4  # too large costs a step or two, and too small costs many


class Point(NamedTuple):
    """The unknowns, or a step in them."""

    theta: Array
    positive: Array  # p, w₊ and w₋, end to end
    slack: Array

    def moved(self, step: "Point", length: float) -> "Point":
        return Point(*(now + length * change for now, change in zip(self, step, strict=True)))

    def longest(self, step: "Point") -> float:
        """The length of step at which something positive reaches 0."""
        falls = -(step.positive / self.positive).min(), -(step.slack / self.slack).min()
        return 1 / float(max(*falls, 1e-9))

    @property
    def products(self) -> Array:
        """Their sum is the duality gap: about how far J is above its minimum."""
        return self.positive * self.slack


def suits(likelihood: Likelihood) -> bool:
    """Whether it is softmax or logistic regression. Each row must have one class, not a share."""
    return isinstance(likelihood, SoftmaxLikelihood) or likelihood.family is BERNOULLI


def ridge(likelihood: Likelihood, penalty_hessian: Array) -> Array:
    """Weights near the minimum of the loss + ½ θᵀ penalty_hessian θ."""
    none = np.arange(0)
    return minimise(_Objective(_as_softmax(likelihood), penalty_hessian, Penalty(0.0), none, none))


def lq(likelihood: Likelihood, penalty: Penalty, strengths: Array) -> Array:
    """Weights near the minimum of the loss + ½ Σ strengths × |w|^q, for q ≥ 1."""
    quadratic, split = np.zeros((len(strengths), len(strengths))), np.flatnonzero(strengths)
    # One number added to every class's free intercept changes nothing, so hold the first at 0.
    quadratic[0, 0] = penalty.free_intercept and likelihood.rows > 1
    return minimise(
        _Objective(_as_softmax(likelihood), quadratic, penalty, split, strengths[split])
    )


def _as_softmax(likelihood: Likelihood) -> SoftmaxLikelihood:
    """Logistic regression is softmax on two classes."""
    if isinstance(likelihood, SoftmaxLikelihood):
        return likelihood
    design = likelihood.design / (contrasts(2)[1] - contrasts(2)[0])
    return SoftmaxLikelihood(2, True, design, likelihood.y, likelihood.row_weights)


def minimise(J: "_Objective") -> Array:
    p = np.full(J.likelihood.one_hot.size, 1 / J.likelihood.classes)
    parts = np.minimum((FIRST_PRODUCT / J.strengths) ** (1 / J.penalty.q), FIRST_PART)
    positive = np.concatenate([p, parts, parts])
    now = Point(np.zeros(len(J.quadratic)), positive, FIRST_PRODUCT / positive)
    for _ in range(MAX_STEPS):
        report(minimise, None, partial(np.copy, now.theta))
        step = _corrected_step(_Linearisation(J, now))
        length = min(0.99 * now.longest(step), 1.0)
        if not np.isfinite(step.theta).all():
            break
        now = now.moved(step, length)
        gap = now.products.sum() / J.value(now.theta)
        if gap < 1e-13 or (gap < 1e-9 and length < 0.1):  # rounding has taken over
            break
    if J.penalty.q == 1:  # a part or its slack tends to 0, and the lasso's zeros must be exact
        parts, slacks = J.unpack(now.positive)[1], J.unpack(now.slack)[1]
        is_zero = (parts / max(parts.max(), 1.0) < slacks / J.strengths) & (parts < 1e-4)
        now.theta[J.split[is_zero.all(axis=0)]] = 0.0
    return now.theta


def _corrected_step(equations: "_Linearisation") -> Point:
    now, products = equations.now, equations.now.products
    # The further a step toward μ = 0 could go, the lower the μ that is aimed at.
    trial = equations.step(-products)
    reached = now.moved(trial, min(now.longest(trial), 1.0)).products
    mu = products.mean() * max((reached.sum() / products.sum()) ** 3, 0.01)
    changes = mu - products - trial.products
    step = equations.step(changes)
    for _ in range(CORRECTIONS):  # bring back the products that a longer step would leave far out
        if (length := now.longest(step)) > 1:
            break
        reached = now.moved(step, min(1.5 * length + 0.1, 1.0)).products
        changes = changes + np.maximum(reached.clip(mu / 10, 10 * mu) - reached, -10 * mu)
        if now.longest(trial := equations.step(changes)) < length:
            break
        step = trial
    return step


class _Objective(NamedTuple):
    """J = loss + ½ θᵀ quadratic θ + the penalty on the weights that are `split` in two."""

    likelihood: SoftmaxLikelihood
    quadratic: Array
    penalty: Penalty
    split: Array
    strengths: Array  # of those weights

    def value(self, theta: Array) -> float:
        penalty = self.penalty.value(theta[self.split], self.strengths)
        loss = self.likelihood.loss(self.likelihood.scores(theta))
        return loss + penalty + float(theta @ self.quadratic @ theta) / 2

    def unpack(self, values: Array) -> tuple[Array, Array]:
        """Those of p, a row a class; and those of w₊ and w₋, a row each."""
        one_hot = self.likelihood.one_hot
        return values[: one_hot.size].reshape(one_hot.shape), values[one_hot.size :].reshape(2, -1)


class _Linearisation:
    """Newton's equations at a point, reduced to those of θ. They have the form of softmax's own."""

    def __init__(self, J: _Objective, now: Point) -> None:
        self.J, self.now = J, now
        (self.p, parts), (slack, part_slack) = J.unpack(now.positive), J.unpack(now.slack)
        # By how much each equation is out, and how far its unknown moves for a change of 1 in that.
        self.p_error = J.likelihood.scores(now.theta) + slack - np.log(self.p)
        self.p_rate = self.p / (1 + slack)
        self.part_error = part_slack - J.penalty.tangents(parts, J.strengths)
        self.part_rate = 1 / (J.penalty.curvature(parts, J.strengths) + part_slack / parts)
        self.shares = self.p_rate / self.p_rate.sum(axis=0)
        self.likeliest = self.shares.argmax(axis=0), np.arange(self.p.shape[1])
        self.curvature = 1 / self.part_rate.sum(axis=0)
        self.quadratic_gradient = J.quadratic @ now.theta
        hessian = J.likelihood.hessian(np.sqrt(self.p_rate * self.shares))
        hessian += J.quadratic
        hessian[J.split, J.split] += self.curvature
        self.solve = partial(cholesky_solve, damped_cholesky(hessian))

    def step(self, changes: Array) -> Point:
        """The step that makes these changes in the products, to first order."""
        J, now = self.J, self.now
        of_p, of_parts = J.unpack(changes / now.positive)
        of_p, of_parts = of_p + self.p_error, of_parts + self.part_error
        slope = -(SIGNS * self.part_rate * of_parts).sum(axis=0) * self.curvature
        gradient = J.likelihood.gradient(self.p + self._p_change(of_p)) + self.quadratic_gradient
        gradient[J.split] += slope
        # The Hessian's factor loses the smallest curvatures to rounding. Products with it do not.
        theta = conjugate_gradients(self._hessian_times, -gradient, 1e-6, 8, self.solve)
        p = self._p_change(of_p + J.likelihood.scores(theta))
        parts = self.part_rate * (of_parts + SIGNS * (slope + self.curvature * theta[J.split]))
        positive = np.concatenate([p.ravel(), parts.ravel()])
        return Point(theta, positive, (changes - now.slack * positive) / now.positive)

    def _p_change(self, z: Array) -> Array:
        """For this change in the scores. Each point's probabilities keep their sum."""
        z = z - z[self.likeliest]  # which keeps the digits of that class's change
        return self.p_rate * (z - np.einsum("kn,kn->n", self.shares, z))

    def _hessian_times(self, theta: Array) -> Array:
        J = self.J
        product = J.likelihood.gradient(self._p_change(J.likelihood.scores(theta)))  # linear in p
        product[J.split] += self.curvature * theta[J.split]
        return product + J.quadratic @ theta
