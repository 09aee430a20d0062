"""The perceptron: θ ← θ + rate · (y − h(x)) φ(x), where h = 1 if θᵀφ ≥ 0 and else 0."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from glmviz.models import far_points, messages, separation
from glmviz.models.data import Array
from glmviz.models.fit import Fit, Problem
from glmviz.models.linalg import Directions, capped, triangle
from glmviz.pause import checkpoint

POCKET_UPDATES = 200  # tried before asking whether the rule can ever stop
MOST_UPDATES = 100_000  # tried when it can, unless each update is dear
STRETCH = 512  # points looked at together, in the search for the next mistake
_ZERO = np.zeros(())  # NumPy compares with this sooner than with a Python 0


class Perceptron:
    def __init__(self, problem: Problem, rate: float = 1.0) -> None:
        self.basis = problem.model.basis_on(problem.frame)
        self.design = np.ascontiguousarray(self.basis.design(problem.data.x))
        if problem.model.through_origin:
            self.design[:, 0] = 0.0  # so θ₀ is neither used nor changed
        self.problem, self.rate = problem, rate
        self.y = problem.targets().astype(np.intp if problem.has_rows else bool)
        self._steps = self.design * rate

    def h(self, theta: Array, design: Array) -> Array:
        """With more than two classes, the highest score wins, and the first wins a tie."""
        return design.dot(theta) >= _ZERO if theta.ndim == 1 else design.dot(theta.T).argmax(-1)

    def update(self, theta: Array, point: int, h: int) -> Array:
        """θ after a mistake at `point`."""
        step = self._steps[point]  # rate · φ(x)
        if theta.ndim == 1:
            return theta - step if h else theta + step  # y − h is −1 or 1
        theta = theta.copy()
        theta[self.y[point]] += step
        theta[h] -= step
        return theta

    def mistakes(self, theta: Array) -> int:
        return int(np.count_nonzero(self.h(theta, self.design) != self.y))

    def walk(self, theta: Array, visits: int = 0) -> Iterator[tuple[int, Array]]:
        """(visits so far, θ) after each update. It ends after a whole round without a mistake."""
        points, last_mistake = len(self.y), visits
        starts = range(0, points, STRETCH)
        stretches = [(self.design[at : at + STRETCH], self.y[at : at + STRETCH]) for at in starts]
        while visits < last_mistake + points:
            checkpoint()
            number, place = divmod(visits % points, STRETCH)
            design, y = stretches[number]
            h = self.h(theta, design)
            wrong = (h != y).tobytes().find(1, place)  # the quickest way to the next True
            if wrong < 0:
                visits += len(y) - place
                continue
            theta = self.update(theta, number * STRETCH + wrong, h[wrong])
            visits = last_mistake = visits + wrong - place + 1
            yield visits, theta


def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """Run the rule from zero until it stops. If it will not, keep the best θ met: the pocket."""
    rule = Perceptron(problem)
    pocket = theta = problem.zeros(rule.basis.size)
    walk, fewest, gap = rule.walk(theta), len(rule.y) + 1, None
    most_updates = min(MOST_UPDATES, int(2e9 / (theta.size * len(rule.y))))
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
            gap = _old_overlap(problem, previous) or _gap(rule)
            if gap.size <= separation.TOUCHING:
                said = messages.NOT_SEPARABLE
                return Fit(problem, rule.basis, pocket, "not_separable", said, memo=gap)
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


def _gap(rule: Perceptron) -> separation.Gap:
    """The gap between the classes. If there is one, its direction is a θ that separates them."""
    problem = far_points.marked(rule.problem)
    data, design, to_weights = problem.data, rule.design, rule.basis.to_weights()
    if not problem.model.through_origin:
        steady = rule.basis.steady(problem.near)
        design, to_weights = capped(steady.design(data.x)), steady.to_weights()
    seen = Directions.of(triangle(design)).seen
    if not seen.size:
        return separation.Gap(0.0, seen, np.arange(len(data)))
    gap = separation.hull_gap(separation.Margins.of_classes(design @ seen, data.y, data.classes))
    rows = gap.direction.reshape(data.classes - 1, -1) @ (to_weights @ seen).T
    if problem.model.through_origin:
        rows[:, 0] = 0.0
    theta = np.vstack([np.zeros_like(rows[0]), rows]) if len(rows) > 1 else rows[0]
    return gap._replace(direction=theta / (np.abs(theta).max() or 1.0))


def _old_overlap(problem: Problem, previous: Fit | None) -> separation.Gap | None:
    """The last proof that no separator exists, if the points that it rests on have not moved."""
    if previous is None or not isinstance(gap := previous.memo, separation.Gap):
        return None
    old, new = previous.data, problem.data
    if (previous.model, previous.problem.frame) != (problem.model, problem.frame):
        return None
    if old.classes != new.classes or gap.points.max() >= len(new) or gap.size > 1e-14:
        return None
    columns = zip((*old.x, old.y), (*new.x, new.y), strict=True)
    return gap if all((a[gap.points] == b[gap.points]).all() for a, b in columns) else None
