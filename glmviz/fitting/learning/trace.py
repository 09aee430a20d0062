"""A run of a learning rule, which can give the fit after any number of steps."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import Fit, Reason, pocket, solver
from glmviz.fitting.glm_fit import objective_of
from glmviz.fitting.learning.rules import Learning
from glmviz.models import perceptron
from glmviz.models.learning import descent
from glmviz.models.learning.objective import Objective
from glmviz.numerics.arrays import Array

MAX_STORED = 2000  # weights kept; those between are replayed, so memory is bounded


class Trace(ABC):
    """The weights after each step of a run: flat, and in the units that the rate acts in."""

    def __init__(self, optimum: Fit, learning: Learning, seed: int) -> None:
        self.optimum = optimum
        self.rule = learning.rule_for(optimum.model)
        self.rate: float | None = None
        self.is_rate_high = self.is_rate_low = False  # far from the safe rate
        problem = optimum.problem
        self.order = np.arange(len(problem.data))  # of the visits, as rows of the optimum's data
        if learning.shuffle and "shuffle" in learning.settings_in_use(problem.model):
            self.order = np.random.default_rng(seed).permutation(self.order)
            problem = replace(problem, data=problem.data[self.order])
        self.problem, self.basis = problem, problem.basis
        zeros = problem.zeros(self.basis.size)
        self.shape, self.start = zeros.shape, zeros.ravel()
        if learning.start is not None and len(learning.start) == zeros.size:
            self.start = np.array(learning.start)
        self.steps: list[int] = [0]  # the steps that are stored, and the weights after each
        self.thetas: list[Array] = [self.start]
        self.stride = 1  # updates from one stored step to the next
        self.length = 0  # steps that can be shown
        self.updates = 0  # steps that changed θ
        self.has_stopped = False  # by itself, before the steps asked for ran out
        self.has_diverged = False

    @abstractmethod
    def iterate(self, theta: Array, step: int) -> Iterator[tuple[int, Array]]:
        """(steps taken, θ) each time that θ changes, carrying on from `step`."""

    @cached_property
    def objective(self) -> Objective:
        return objective_of(self.problem, self.optimum)

    def loss_at(self, theta: Array) -> float:
        """J, or for the perceptron the number of misclassified points."""
        return self.objective.value(theta)

    def run(self, steps: int) -> None:
        last = 0, self.start
        self.length = steps
        for step, theta in self.iterate(self.start, 0):
            if step > steps:
                break
            if self.diverges(theta):
                self.has_diverged, self.length = True, step - 1
                break
            last = step, theta
            self.updates += 1
            if self.updates % self.stride == 0:
                self.steps.append(step)
                self.thetas.append(theta)
            if len(self.steps) > MAX_STORED:
                self.steps, self.thetas = self.steps[::2], self.thetas[::2]
                self.stride *= 2
        else:
            self.has_stopped, self.length = True, last[0]
        if self.steps[-1] != last[0]:
            self.steps.append(last[0])
            self.thetas.append(last[1])

    def diverges(self, theta: Array) -> bool:
        return not np.isfinite(theta).all()

    @cached_property
    def losses(self) -> Array:
        """At each stored step."""
        losses = []
        for theta in self.thetas:
            checkpoint()
            losses.append(self.loss_at(theta))
        return np.array(losses)

    @property
    def steps_a_pass(self) -> int:
        return len(self.order)

    def theta_at(self, step: int) -> Array:
        step = min(step, self.length)
        stored = bisect_right(self.steps, step) - 1
        theta = self.thetas[stored]
        if self.steps[stored] < step and stored + 1 < len(self.steps):
            for taken, after in self.iterate(theta, self.steps[stored]):
                if taken > step:
                    break
                theta = after
        return theta

    def fit_at(self, step: int) -> Fit:
        best, weights = self.optimum, self.theta_at(step).reshape(self.shape)
        fit = Fit(best.problem, self.basis, weights, count=self.length + 1)
        fit = replace(fit, alpha=best.alpha, beta=best.beta, shape=best.shape)
        is_diverged = self.has_diverged and step >= self.length
        return fit.with_status("diverged", Reason.DIVERGED) if is_diverged else fit

    def point_visited(self, step: int) -> int | None:
        """The row of the data that step number `step` (from 1) looks at, if it looks at one."""
        if step < 1 or self.rule in ("batch", "newton"):
            return None
        return int(self.order[(step - 1) % len(self.order)])


class DescentTrace(Trace):
    def __init__(self, optimum: Fit, learning: Learning, seed: int) -> None:
        super().__init__(optimum, learning, seed)
        if self.rule != "newton":
            end = optimum.at_mode.weights.ravel()
            safe = descent.safe_rate(self.objective, self.rule, self.start, end)
            self.rate = learning.rate or safe
            self.is_rate_high, self.is_rate_low = self.rate > 1.5 * safe, self.rate < safe / 3
        # Measured without J's constant, which says nothing about how far θ has moved.
        constant = self.objective.constant
        self._limit = constant + 1e6 * (1 + abs(self.loss_at(self.start) - constant))
        self._safe = self.objective.safe_radius(self._limit) ** 2

    @property
    def steps_a_pass(self) -> int:
        return len(self.order) if self.rule == "stochastic" else 1

    def iterate(self, theta: Array, step: int) -> Iterator[tuple[int, Array]]:
        rule = descent.STEP_OF[self.rule]
        for taken in count(step):
            checkpoint()
            before, theta = theta, rule(self.objective, theta, self.rate or 0.0, taken)
            if theta is before:
                return  # Newton's method can lower J no further
            yield taken + 1, theta

    def diverges(self, theta: Array) -> bool:
        return not (theta @ theta < self._safe or self.loss_at(theta) <= self._limit)


class PerceptronTrace(Trace):
    def __init__(self, optimum: Fit, learning: Learning, seed: int) -> None:
        super().__init__(optimum, learning, seed)
        self.rate = learning.rate or 1.0
        self.Phi, self.y = pocket.arrays_of(self.problem)
        if self.problem.model.through_origin:
            self.start[:: self.basis.size] = 0.0

    def run(self, steps: int) -> None:
        super().run(steps)
        if self.has_stopped:  # it takes one more round, with no mistake, to be sure
            self.length = min(steps, self.length + len(self.order))

    def iterate(self, theta: Array, step: int) -> Iterator[tuple[int, Array]]:
        theta, rate = theta.reshape(self.shape), self.rate or 1.0
        for visits, after in perceptron.train(theta, self.Phi, self.y, rate, step):
            yield visits, after.ravel()

    def loss_at(self, theta: Array) -> float:
        return perceptron.mistakes(theta.reshape(self.shape), self.Phi, self.y)

    def updates_by(self, step: int) -> int:
        """How many of the first `step` steps changed θ."""
        if step >= self.steps[-1]:
            return self.updates
        stored = bisect_right(self.steps, step) - 1
        since = self.iterate(self.thetas[stored], self.steps[stored])
        return stored * self.stride + len([*takewhile(lambda each: each[0] <= step, since)])

    def next_mistake(self, step: int) -> int | None:
        """The number of the first step after `step` that changes θ."""
        return next((visits for visits, _ in self.iterate(self.theta_at(step), step)), None)


class SequentialTrace(Trace):
    """Each posterior is the next prior, so step n is the posterior given the first n."""

    def __init__(self, optimum: Fit, learning: Learning, seed: int) -> None:
        super().__init__(optimum, learning, seed)
        self.start[:] = 0.0

    def posterior(self, n: int, previous: Fit | None = None) -> Fit:
        problem = replace(self.optimum.settled_problem, data=self.problem.data[:n])
        return solver.fit(problem, previous)

    def run(self, steps: int) -> None:
        super().run(steps)
        self.length = min(steps, len(self.order))

    def iterate(self, theta: Array, step: int) -> Iterator[tuple[int, Array]]:
        fit = None
        for n in np.unique(np.linspace(0, len(self.order), 61).round()).astype(int).tolist():
            if n > step:
                fit = self.posterior(n, fit)
                yield n, fit.weights.ravel()

    def theta_at(self, step: int) -> Array:
        return self.fit_at(step).weights.ravel()

    def fit_at(self, step: int) -> Fit:
        fit = self.posterior(min(step, self.length))
        return fit.with_status("ok", *([] if step else [Reason.PRIOR_ONLY]))


def trace(optimum: Fit, learning: Learning, steps: int, seed: int = 0) -> Trace:
    """Run the rule for `steps` steps on the problem that `optimum` solves. It needs a point."""
    kinds: dict[str, type[Trace]] = {"perceptron": PerceptronTrace, "sequential": SequentialTrace}
    with np.errstate(all="ignore"):  # overflow is a result here: the run has diverged
        run = kinds.get(learning.rule_for(optimum.model), DescentTrace)(optimum, learning, seed)
        run.run(steps)
    return run
