"""The loss along a learning run, and along the other rules' runs from the same start."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.fitting.fit import Fit
from glmviz.fitting.learning.rules import Learning, why_not
from glmviz.fitting.learning.trace import Trace, trace
from glmviz.numerics.arrays import Array

MAX_PASSES = 30  # over which rules are compared
MAX_VISITS = 30_000  # or fewer passes, where each is long


class LossCurve(NamedTuple):
    rule: str
    steps: Array
    losses: Array
    steps_a_pass: int


def _curve(run: Trace) -> LossCurve:
    steps, losses = np.array([*run.steps, run.length]), np.append(run.losses, run.losses[-1])
    if not run.optimum.model.has_likelihood:  # nothing changes between mistakes
        steps, losses = steps.repeat(2)[1:], losses.repeat(2)[:-1]
    return LossCurve(run.rule, steps, losses, run.steps_a_pass)


def loss_curves(
    optimum: Fit, run: Trace | None, learning: Learning, seed: int, others: bool
) -> list[LossCurve]:
    """The scene's own rule first. The others run at their own safe rates."""
    model, points = optimum.model, len(optimum.data)
    run = run or trace(optimum, learning, learning.length_for(model, points), seed)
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
