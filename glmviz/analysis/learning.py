"""A learning run in numbers: the update at the playhead, J, the loss curves, and θ's arrow."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result, Snapshot
from glmviz.checkpoints import relay
from glmviz.fitting import Fit
from glmviz.fitting.glm_fit import objective_of
from glmviz.fitting.learning.rules import Learning, why_not
from glmviz.fitting.learning.trace import Trace, trace
from glmviz.models.bases.polynomial import Polynomial
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array

MAX_PASSES = 30  # over which rules are compared
MAX_VISITS = 30_000  # or fewer passes, where each is long


class Update(NamedTuple):
    """The step that led to the playhead. Weights are flat, in the units that the rate acts in."""

    before: Array
    after: Array
    row: int | None  # the training point that it visited

    @property
    def changed(self) -> bool:
        return bool((self.before != self.after).any())


def last_update(snapshot: Snapshot) -> Update | None:
    run, step = snapshot.trace, snapshot.step
    if run is None or not step:
        return None
    after = snapshot.fit.weights.ravel()
    # Each posterior stands alone, and the one before would cost a whole fit.
    before = after if run.rule == "sequential" else run.theta_at(step - 1)
    return Update(before, after, run.point_visited(step))


def objective(result: Result) -> float:
    """J, or for the perceptron the number of misclassified points."""
    fit, train = result.fit, result.train
    if not fit.model.has_likelihood:
        return int(np.count_nonzero(train.wrong))
    if fit.shape is not None:  # which multiplies Gamma's loss, and changes its constant
        return objective_of(fit.problem, fit).value(fit.weights)
    prior = fit.alpha * float((fit.weights**2).sum()) / 2 if fit.alpha else None
    return (fit.beta or 1.0) * (train.loss or 0.0) + (prior or train.penalty or 0.0)


def best_loss(snapshot: Snapshot) -> float | None:
    """J at the optimum, or None if there is no optimum."""
    best = snapshot.best
    if best.fit.mode is not None:  # J is least at a posterior's mode, not at its mean
        best = Result.of(best.split, best.fit.at_mode)
    return objective(best) if snapshot.best.fit.has_optimum else None


class LossCurve(NamedTuple):
    rule: str
    steps: Array  # as far as the run has been worked out
    losses: Array
    steps_a_pass: int
    length: int  # of the whole run


def _curve(run: Trace) -> LossCurve:
    steps, losses = np.array([*run.steps, run.horizon]), np.append(run.losses, run.losses[-1])
    if not run.optimum.model.has_likelihood:  # nothing changes between mistakes
        steps, losses = steps.repeat(2)[1:], losses.repeat(2)[:-1]
    return LossCurve(run.rule, steps, losses, run.steps_a_pass, run.length)


def loss_curves(
    optimum: Fit, run: Trace | None, learning: Learning, seed: int, others: bool
) -> list[LossCurve]:
    """The loss along the scene's run; then, if `others`, the other rules' at their safe rates."""
    model, points = optimum.model, len(optimum.data)
    with relay(Trace, loss_curves, lambda so_far: [_curve(so_far)]):
        run = run or trace(optimum, learning, learning.length_for(model, points), seed)
        run = run.with_path()
    curves = [_curve(run)]
    if others:
        passes = math.ceil(run.length / run.steps_a_pass)
        passes = max(min(passes, MAX_PASSES, MAX_VISITS // points), 1)
        for rule in ("batch", "stochastic", "newton"):
            if rule != run.rule and not why_not(rule, model):
                other = Learning(rule, shuffle=True, start=tuple(run.start.tolist()))
                steps = passes * (points if rule == "stochastic" else 1)
                curves.append(_curve(trace(optimum, other, steps, seed)))
    return curves


class Plane(NamedTuple):
    """The scales between the canvas and θ's units. θ = (θ₀, θ₁, θ₂) is the arrow (θ₁, θ₂)."""

    horizontal: Scale
    vertical: Scale

    @property
    def origin(self) -> tuple[float, float]:
        return self.horizontal.centre, self.vertical.centre

    def tip(self, theta: Array) -> tuple[float, float]:
        return float(self.horizontal.to_data(theta[1])), float(self.vertical.to_data(theta[2]))

    def with_tip(self, theta: Array, x: float, y: float) -> Array:
        tip = self.horizontal.normalise(np.array(x)), self.vertical.normalise(np.array(y))
        return np.append(theta[0], tip)


def input_plane(snapshot: Snapshot) -> Plane | None:
    """θ's plane, if the features are just the canvas's two inputs."""
    basis = snapshot.fit.problem.basis
    # With an input off the axes or a category on one, θ has no arrow in the canvas's plane.
    if snapshot.scene.shown != (0, 1) or len(basis.terms.numeric) != 2:
        return None
    return Plane(*basis.units) if isinstance(basis, Polynomial) and basis.size == 3 else None


def plane_of(snapshot: Snapshot) -> Plane | None:
    """θ's plane while the perceptron learns a straight boundary between two classes, or None."""
    if snapshot.trace is None or snapshot.model.has_likelihood or snapshot.fit.data.classes != 2:
        return None
    return input_plane(snapshot)
