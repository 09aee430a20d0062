"""The numbers of the learning step at the playhead: all that it takes to check it by hand."""

from dataclasses import dataclass, replace

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.learning import Update, last_update
from glmviz.fitting.learning.trace import DescentTrace, Trace
from glmviz.models.learning.descent import newton_move
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array

ROUNDING = 1e-10  # of the terms of a sum; below this, its first digits would be rounding error


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """after = before + size × error × direction − shrink. With many classes, it is one's row."""

    after: Array
    row: int = 0  # the class whose weights these are
    before: Array | None = None  # None at the start, and in sequential learning
    size: float = 0.0  # the rate, or Newton's step length
    direction: Array | None = None  # the visited point's features, Σ error × features, or −H⁻¹∇J
    target: float | None = None  # of the visited point, if there is one
    prediction: float | None = None  # there, before the step
    row_weight: float | None = None  # which multiplies its error, where rows have weights
    shrink: Array | None = None  # the penalty's or the prior's part
    move: Array | None = None  # after − before
    point: int | None = None  # the visited point's row in the training data


def _rounded(values: Array, terms: Array | float) -> Array:
    """`values`, with 0 for each that is only the rounding error of summing terms this large."""
    return np.where(np.abs(values) <= ROUNDING * terms, 0.0, values)


def worked_step(snapshot: Snapshot) -> WorkedStep:
    trace, update, fit = snapshot.trace, last_update(snapshot), snapshot.fit
    assert trace is not None
    point = update.row if update else None
    # One class's weights stand for all: the visited point's, if there is one.
    row = int(trace.optimum.data.y[point]) if fit.problem.is_multiclass and point is not None else 0
    after = np.atleast_2d(fit.weights)[row]
    if update is None:
        return WorkedStep(after)
    if trace.rule == "sequential":
        return WorkedStep(_rounded(after, _weight_sizes(trace, after)), row, point=point)
    before = update.before.reshape(-1, len(after))[row]
    step = WorkedStep(after, row, before, trace.rate or 0.0, point=point)
    if point is not None:
        step, terms = _visit(trace, update, step, point)
    else:
        step, terms = (_newton if trace.rule == "newton" else _batch)(trace, update, step)
    terms = terms + np.abs(before)
    if isinstance(trace, DescentTrace) and trace.rate and (J := trace.objective).penalty.lam:
        pull = np.reshape(J.penalty_gradient(update.before), (-1, len(after)))[row]
        shrink = trace.rate * pull / J.points
        is_noise = (_rounded(before, terms) == 0) & (_rounded(shrink, terms) == 0)
        step = replace(step, shrink=np.where(is_noise, 0.0, shrink))
    before, after, move = (_rounded(each, terms) for each in (before, after, after - before))
    return replace(step, before=before, after=after, move=move)


def _weight_sizes(trace: Trace, weights: Array) -> Array:
    """The size at which each weight would count for as much in the score as the largest does."""
    reach = np.abs(trace.basis.design(trace.problem.data.X[:2000])).max(axis=0)
    return (np.abs(weights) * reach).max() / np.maximum(reach, 1.0)


def _visit(trace: Trace, update: Update, step: WorkedStep, row: int) -> tuple[WorkedStep, Array]:
    problem = trace.optimum.problem
    point, family = problem.data[row : row + 1], problem.model.family
    features, weights = trace.basis.design(point.X)[0], update.before.reshape(trace.shape)
    z = weights @ features
    if problem.is_multiclass:
        is_softmax = problem.model.has_likelihood
        y, h = 1.0, float(softmax(z)[step.row] if is_softmax else z.argmax() == step.row)
    else:
        y = float(replace(problem, data=point).targets()[0])
        if family is None:
            h = float(z >= 0)
        else:
            h = float(family.link.mean(_rounded(z, np.abs(weights) @ np.abs(features))))
    features = np.where(np.abs(features) < 1e-15, 0.0, features)  # as sin π is
    row_weight = None if point.weights is None else float(point.weights[0])
    step = replace(step, direction=features, target=y, prediction=h, row_weight=row_weight)
    assert step.before is not None
    return step, np.abs(step.after - step.before)


def _error_sizes(trace: Trace) -> Array:
    """The sizes of the terms of Σ error × features. An error is a difference from the target."""
    problem, likelihood = trace.problem, trace.objective.likelihood
    least = 0.0 if problem.model.is_linear_regression else 1.0
    targets = np.ones(len(problem.data)) if problem.is_multiclass else np.abs(problem.targets())
    weights = 1.0 if problem.data.weights is None else problem.data.weights
    return (weights * np.maximum(targets, least)) @ np.abs(likelihood.design)


def _batch(trace: Trace, update: Update, step: WorkedStep) -> tuple[WorkedStep, Array]:
    J, terms = trace.objective, _error_sizes(trace)
    gradient = J.likelihood.gradient(J.likelihood.mean(J.likelihood.scores(update.before)))
    direction = _rounded(-gradient.reshape(-1, len(terms))[step.row], terms)
    return replace(step, direction=direction), step.size * J.beta * terms / J.points


def _newton(trace: Trace, update: Update, step: WorkedStep) -> tuple[WorkedStep, Array]:
    J, terms = trace.objective, _weight_sizes(trace, step.after)
    move, length = newton_move(J, update.before)
    gradient = J.gradient(update.before).reshape(-1, len(terms))
    direction = _rounded(-move.reshape(gradient.shape)[step.row], terms)
    if not _rounded(gradient, J.beta * _error_sizes(trace)).any():  # it has converged
        direction, length = 0.0 * direction, 1.0
    return replace(step, size=length, direction=direction), terms
