"""Fits a family's shape together with the weights, by maximising over each in turn."""

import math
from collections.abc import Callable
from dataclasses import replace

from glmviz.fitting import Fit, Problem, Reason

# The shape and the weights are nearly uncorrelated, so each round gains a digit or two.
TOLERANCE = 1e-5
MAX_ROUNDS = 40


def fit(problem: Problem, previous: Fit | None, solve: Callable[[Problem, Fit | None], Fit]) -> Fit:
    """`solve` fits the weights at a shape that is held. The result's problem holds the best one."""
    family, data = problem.model.family, problem.data
    assert family is not None
    shape = 1.0  # never the previous fit's, which could lead to another local maximum
    for _ in range(MAX_ROUNDS):
        previous = found = solve(replace(problem, shape=shape), previous)
        if not len(data):
            return found
        held, shape = shape, family.best_shape(family.link.mean(found.scores(data.X)), data.y)
        if math.isclose(shape, held, rel_tol=TOLERANCE):
            break
    limit = found if held == math.inf else solve(replace(problem, shape=math.inf), found)
    return (
        found if _objective(found) < _objective(limit) else limit.with_reason(Reason.SHAPE_INFINITE)
    )


def _objective(fit: Fit) -> float:
    if fit.log_evidence is not None:
        return -fit.log_evidence
    z, y = fit.scores(fit.data.X), fit.data.y
    penalty, w = fit.model.penalty, fit.weights
    return penalty.value(w, penalty.strengths(len(w))) - float(fit.family.log_density(y, z).sum())
