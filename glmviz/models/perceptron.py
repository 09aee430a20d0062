"""The perceptron: θ ← θ + rate · (y − h(x)) φ(x), where h = 1 if θᵀφ ≥ 0 and else 0."""

from collections.abc import Iterator

import numpy as np

from glmviz.models import messages, separation
from glmviz.models.data import Array
from glmviz.models.fit import Fit, Problem
from glmviz.models.linalg import Directions, triangle
from glmviz.models.pause import checkpoint

POCKET_UPDATES = 300  # tried before asking whether the rule can ever stop
MOST_UPDATES = 200_000  # tried when it can
STRETCH = 512  # points looked at together, in the search for the next mistake


class Perceptron:
    def __init__(self, problem: Problem, rate: float = 1.0) -> None:
        self.basis = problem.model.basis_on(problem.frame)
        self.design = np.ascontiguousarray(self.basis.design(problem.data.x))
        if problem.model.through_origin:
            self.design[:, 0] = 0.0  # so θ₀ is neither used nor changed
        self.problem, self.rate = problem, rate
        self.y = problem.targets().astype(np.intp if problem.has_rows else bool)

    def h(self, theta: Array, design: Array) -> Array:
        """With more than two classes, the highest score wins, and the first wins a tie."""
        return design @ theta >= 0 if theta.ndim == 1 else (design @ theta.T).argmax(axis=-1)

    def update(self, theta: Array, point: int, h: int) -> Array:
        phi, y = self.design[point], int(self.y[point])
        if theta.ndim == 1:
            return theta + self.rate * (y - h) * phi
        theta = theta.copy()
        theta[y] += self.rate * phi
        theta[h] -= self.rate * phi
        return theta

    def mistakes(self, theta: Array) -> int:
        return int(np.count_nonzero(self.h(theta, self.design) != self.y))

    def walk(self, theta: Array, visits: int = 0) -> Iterator[tuple[int, Array]]:
        """(visits so far, θ) after each update. It ends after a whole round without a mistake."""
        points, last_mistake = len(self.y), visits
        while visits < last_mistake + points:
            checkpoint()
            at = visits % points
            h = self.h(theta, self.design[at : at + STRETCH])
            wrong = h != self.y[at : at + STRETCH]
            first = int(wrong.argmax())
            if wrong[first]:
                theta = self.update(theta, at + first, int(h[first]))
                visits = last_mistake = visits + first + 1
                yield visits, theta
            else:
                visits += len(wrong)

    def can_stop(self) -> bool:
        """Whether some θ gets every point right."""
        data = self.problem.data
        if self.problem.model.through_origin:
            design = self.design
        else:
            design = self.basis.steady(data.x).design(data.x)
        if not (seen := Directions.of(triangle(design)).seen).size:
            return False
        return separation.is_separable(
            separation.Margins.of_classes(design @ seen, data.y, data.classes)
        )


def fit(problem: Problem) -> Fit:
    """Run the rule from zero until it stops. If it will not, keep the best θ met: the pocket."""
    rule = Perceptron(problem)
    met = [problem.zeros(rule.basis.size)]
    pocket, fewest = met[0], len(problem.data) + 1
    for updates, (_, theta) in enumerate(rule.walk(met[0]), start=1):
        met.append(theta)
        if updates % POCKET_UPDATES:
            continue
        errors = _errors(rule, met)
        if errors.min() < fewest:
            pocket, fewest = met[errors.argmin()], errors.min()
        met = [theta]
        if fewest and updates == POCKET_UPDATES and not rule.can_stop():
            return Fit(problem, rule.basis, pocket, "not_separable", messages.NOT_SEPARABLE)
        if fewest and updates >= MOST_UPDATES * min(1, 1000 / len(rule.y)):
            return Fit(problem, rule.basis, pocket, "not_converged", messages.narrow_gap(updates))
    return Fit(problem, rule.basis, met[-1])


def _errors(rule: Perceptron, thetas: list[Array]) -> Array:
    """How many points each θ gets wrong."""
    if thetas[0].ndim == 1 and len(rule.y) <= 2000:
        return ((np.array(thetas) @ rule.design.T >= 0) != rule.y).sum(axis=1)
    errors = []
    for theta in thetas:
        checkpoint()
        errors.append(rule.mistakes(theta))
    return np.array(errors)
