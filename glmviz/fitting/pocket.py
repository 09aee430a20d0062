"""The perceptron's fit: where its rule stops or, if it never will, the best θ that it met."""

from itertools import islice

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import high_leverage, messages
from glmviz.fitting.fit import Fit, Problem
from glmviz.models.perceptron import STRETCH, Perceptron
from glmviz.numerics import separability
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import Directions, capped, qr_r
from glmviz.numerics.margins import Margins

POCKET_UPDATES = 200  # tried before asking whether the rule can ever stop
MAX_UPDATES = 10_000  # tried when it can, unless each update is dear


def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """Run the rule from zero until it stops. If it will not, keep the best θ met: the pocket."""
    rule = Perceptron(problem)
    pocket = theta = problem.zeros(rule.basis.size)
    walk, fewest, gap = rule.walk(theta), len(rule.y) + 1, None
    most_updates = min(MAX_UPDATES, int(2e9 / (theta.size * len(rule.y))))
    for updates in range(POCKET_UPDATES, most_updates + POCKET_UPDATES + 1, POCKET_UPDATES):
        met = [theta, *(after for _, after in islice(walk, POCKET_UPDATES))]
        theta = met[-1]
        if len(met) <= POCKET_UPDATES or not rule.mistakes(theta):
            return _finished(problem, rule, theta)
        if gap is not None:
            met = [theta]  # a separator exists, so the pocket is only a last resort
        errors = _errors(rule, met)
        if errors.min() < fewest:
            pocket, fewest = met[errors.argmin()], errors.min()
        if updates == POCKET_UPDATES:
            gap = _old_overlap(problem, previous) or _gap(rule, pocket)
            if gap.size <= separability.TOUCHING:
                said = messages.NOT_SEPARABLE
                return Fit(problem, rule.basis, pocket, "not_separable", said, solver_state=gap)
    assert gap is not None
    if np.isfinite(gap.direction).all() and not rule.mistakes(gap.direction):
        return Fit(problem, rule.basis, gap.direction, "ok", messages.narrow_gap(updates, True))
    return Fit(problem, rule.basis, pocket, "not_converged", messages.narrow_gap(updates, False))


def _finished(problem: Problem, rule: Perceptron, theta: Array) -> Fit:
    if not np.isfinite(rule.design @ theta.T).all():
        raise OverflowError  # a score that is not a number is never seen as a mistake
    return Fit(problem, rule.basis, theta)


def _errors(rule: Perceptron, thetas: list[Array]) -> Array:
    """How many points each θ gets wrong."""
    if len(rule.y) <= STRETCH:  # few enough to judge every θ at once
        stack = np.array(thetas)
        h = stack @ rule.design.T >= 0 if stack.ndim == 2 else (rule.design @ stack.mT).argmax(-1)
        return (h != rule.y).sum(axis=1, dtype=np.int16)
    errors = []
    for theta in thetas:
        checkpoint()
        errors.append(rule.mistakes(theta))
    return np.array(errors)


def _gap(rule: Perceptron, pocket: Array) -> separability.Gap:
    """The gap between the classes. If there is one, its direction is a θ that separates them."""
    problem = high_leverage.marked(rule.problem)
    data, design, to_weights = problem.data, rule.design, rule.basis.to_weights()
    if not problem.model.through_origin:
        conditioned = rule.basis.conditioned(problem.near)
        design, to_weights = capped(conditioned.design(data.X)), conditioned.to_weights()
    if pocket.size > 2 * separability.FEW and (overlap := _two_that_overlap(rule, pocket, design)):
        return overlap
    row_space = Directions.of(qr_r(design)).row_space
    if not row_space.size:
        return separability.Gap(0.0, row_space, np.arange(len(data)))
    gap = separability.gap_between(Margins.of_classes(design @ row_space, data.y, data.classes))
    rows = gap.direction.reshape(data.classes - 1, -1) @ (to_weights @ row_space).T
    if problem.model.through_origin:
        rows[:, 0] = 0.0
    theta = np.vstack([np.zeros_like(rows[0]), rows]) if len(rows) > 1 else rows[0]
    return gap._replace(direction=theta / (np.abs(theta).max() or 1.0))


def _two_that_overlap(rule: Perceptron, pocket: Array, design: Array) -> separability.Gap | None:
    """A short cut among many classes: try the two that the pocket confuses most, by themselves."""
    y, said, classes = rule.y, rule.h(pocket, rule.design), len(pocket)
    confusions = np.bincount(y * classes + said, y != said, classes**2).reshape(classes, classes)
    first, second = divmod(int((confusions + confusions.T).argmax()), classes)
    rows = np.flatnonzero((y == first) | (y == second))
    row_space = Directions.of(qr_r(design[rows])).row_space
    if first == second or not row_space.size:
        return None
    labels = (y[rows] == second).astype(np.intp)
    gap = separability.gap_between(Margins.of_classes(design[rows] @ row_space, labels, 2))
    return gap._replace(points=rows[gap.points]) if gap.size <= separability.TOUCHING else None


def _old_overlap(problem: Problem, previous: Fit | None) -> separability.Gap | None:
    """The last proof that no separator exists, if the points that it rests on have not moved."""
    if previous is None or not isinstance(gap := previous.solver_state, separability.Gap):
        return None
    old, new = previous.data, problem.data
    if (previous.model, previous.problem.frame) != (problem.model, problem.frame):
        return None
    if old.classes != new.classes or gap.points.max() >= len(new) or gap.size > 1e-14:
        return None
    columns = zip((old.X, old.y), (new.X, new.y), strict=True)
    return gap if all((a[gap.points] == b[gap.points]).all() for a, b in columns) else None
