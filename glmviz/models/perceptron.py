"""The perceptron: θ ← θ + rate · (y − h(x)) φ(x), where h = 1 if θᵀφ ≥ 0 and else 0."""

from collections.abc import Iterator

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting.fit import Problem
from glmviz.numerics.arrays import Array

STRETCH = 512  # points looked at together, in the search for the next mistake
_ZERO = np.zeros(())  # NumPy compares with this sooner than with a Python 0


class Perceptron:
    def __init__(self, problem: Problem, rate: float = 1.0) -> None:
        self.basis = problem.model.basis_on(problem.frame)
        self.design = np.ascontiguousarray(self.basis.design(problem.data.X))
        if problem.model.through_origin:
            self.design[:, 0] = 0.0  # so θ₀ is neither used nor changed
        self.problem, self.rate = problem, rate
        self.y = problem.targets().astype(np.intp if problem.is_multiclass else bool)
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
