"""A run of a learning rule, which can give the fit after any number of steps.

A long run is worked out in stages, each twice as long as the last, and only as far as is asked.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import count, islice, pairwise, takewhile

import numpy as np

from glmviz.checkpoints import checkpoint, report
from glmviz.fitting import Fit, Reason, pocket, solver
from glmviz.fitting.glm_fit import objective_of
from glmviz.fitting.learning.rules import Learning, usual_length, why_not
from glmviz.models import perceptron
from glmviz.models.learning import descent
from glmviz.models.learning.collocation import batch_steps
from glmviz.models.learning.lms_blocks import lms_steps
from glmviz.models.learning.objective import Objective
from glmviz.numerics.arrays import Array

MAX_STORED = 2000  # weights kept; those between are replayed, so memory is bounded
PATH_FITS = 60  # posteriors, at most, along the path of sequential learning
FIRST_SPELL = 32  # single steps, in which a run that has come to rest is seen to repeat


class Trace(ABC):
    """The weights after each step of a run: flat, and in the units that the rate acts in.

    It is one stage of the run, and holds the steps up to its `horizon`. `up_to` gives the others.
    """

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
        self.length = 0  # steps in the whole run, as far as this stage can tell
        self.horizon = 0  # steps that have been taken
        self.updates = 0  # steps that changed θ
        self.has_stopped = False  # by itself, before the steps asked for ran out
        self.has_diverged = False
        self._last = 0, self.start  # the last step that changed θ, and θ after it
        self._first_horizon = max(MAX_STORED, usual_length(self.rule, len(self.order)))
        self._before: Trace | None = None  # the stages on each side of this one
        self._after: Trace | None = None
        self._losses: dict[bytes, float] = {}  # by θ, for all the stages

    @abstractmethod
    def iterate(self, theta: Array, step: int) -> Iterator[tuple[int, Array]]:
        """(steps taken, θ) each time that θ changes, carrying on from `step`."""

    @cached_property
    def objective(self) -> Objective:
        return objective_of(self.problem, self.optimum)

    def loss_at(self, theta: Array) -> float:
        """J, or for the perceptron the number of misclassified points."""
        return self.objective.value(theta)

    def up_to(self, step: int) -> "Trace":
        """The first stage that reaches `step`, or the end of the run. It reports as `Trace`."""
        stage = self
        while stage._before and stage._before.horizon >= step:
            stage = stage._before
        while stage.horizon < min(step, stage.length):
            stage = stage._after or stage._next_stage(step)
        return stage

    def with_path(self) -> "Trace":
        """The run with its `steps`, `thetas` and `losses`, which for posteriors cost many fits."""
        return self

    @property
    def known_length(self) -> int:
        """`length`; or less, if a later stage has been found to stop or diverge."""
        return self._after.known_length if self._after else self.length

    def _next_stage(self, step: int) -> "Trace":
        stage = self._copy()
        stage._before = self
        if self.updates % self.stride:  # its last step was stored only for being the last
            del stage.steps[-1], stage.thetas[-1]
        stage.run(self.horizon_for(self.horizon + 1), self.horizon_for(step))
        self._after = stage
        return stage

    def horizon_for(self, step: int) -> int:
        """That of the stage which holds `step`."""
        doublings = (max(step - 1, 0) // self._first_horizon).bit_length()
        return min(self._first_horizon * 2**doublings, self.length)

    def updates_until(self, horizon: int) -> Iterator[tuple[int, Array]]:
        """`iterate`, from the last update. It may leave out those that would not be stored."""
        step, theta = self._last
        return self.iterate(theta, step)

    def count_update(self, step: int) -> None:
        self.updates += 1

    @np.errstate(all="ignore")  # overflow is a result here: the run has diverged
    def run(self, horizon: int, goal: int) -> None:
        """Carry on to `horizon`. Progress is measured against the step `goal`."""
        for step, theta in self.updates_until(horizon):
            if step > horizon:
                break
            if self.diverges(theta):
                self.has_diverged, self.length = True, step - 1
                break
            self._last = step, theta
            self.count_update(step)
            if self.updates % self.stride == 0:
                self.steps.append(step)
                self.thetas.append(theta)
            if len(self.steps) > MAX_STORED:
                self.steps, self.thetas = self.steps[::2], self.thetas[::2]
                self.stride *= 2
            report(Trace, step / goal, self._so_far)
        else:
            self.has_stopped, self.length = True, self.length_once_stopped()
        self._end_at(min(horizon, self.length))

    def length_once_stopped(self) -> int:
        return self._last[0]

    def _end_at(self, horizon: int) -> None:
        self.horizon, (step, theta) = horizon, self._last
        if self.steps[-1] != step:
            self.steps.append(step)
            self.thetas.append(theta)

    def _so_far(self) -> "Trace":
        stage = self._copy()
        stage._end_at(self._last[0])
        return stage

    def _copy(self) -> "Trace":
        stage = copy(self)
        stage.steps, stage.thetas, stage._after = self.steps[:], self.thetas[:], None
        vars(stage).pop("losses", None)
        return stage

    def diverges(self, theta: Array) -> bool:
        return not np.isfinite(theta).all()

    @cached_property
    def losses(self) -> Array:
        """At each stored step."""
        losses = []
        for theta in self.thetas:
            if (key := theta.tobytes()) not in self._losses:
                checkpoint()
                self._losses[key] = self.loss_at(theta)
            losses.append(self._losses[key])
        return np.array(losses)

    @property
    def steps_a_pass(self) -> int:
        return len(self.order)

    def theta_at(self, step: int) -> Array:
        step = min(step, self.length)
        if step > self.horizon:
            return self.up_to(step).theta_at(step)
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

    def updates_until(self, horizon: int) -> Iterator[tuple[int, Array]]:
        """Past the first stage, ever longer spells of single steps take turns with short cuts."""
        spell = FIRST_SPELL
        while self.horizon and self.rate and self._last[0] < horizon:
            yield from self._skipping_cycles(horizon, spell)
            yield from self._many_at_once(horizon)
            spell *= 8
        yield from super().updates_until(horizon)

    def count_update(self, step: int) -> None:
        self.updates = step

    def _stored_between(self, step: int, horizon: int) -> Array:
        """The steps after `step` that may be stored. The last is `horizon`."""
        return np.append(np.arange(step - step % self.stride, horizon, self.stride)[1:], horizon)

    def _many_at_once(self, horizon: int) -> Iterator[tuple[int, Array]]:
        (step, theta), J, model = self._last, self.objective, self.optimum.model
        if step == horizon or self.rate is None:
            return
        wanted = self._stored_between(step, horizon)
        if self.rule == "batch" and not why_not("newton", model):
            yield from batch_steps(J, self.rate, theta, step, wanted)
        elif self.rule == "stochastic" and model.is_quadratic:
            yield from lms_steps(J, self.rate, theta, step, wanted, self._limit)

    def _skipping_cycles(self, horizon: int, longest: int) -> Iterator[tuple[int, Array]]:
        """Up to `longest` single steps. If passes bring θ back exactly, the rest only repeats."""
        start, first = self._last
        first_bytes, a_pass = first.tobytes(), self.steps_a_pass
        for step, theta in islice(self.iterate(first, start), min(longest, horizon - start)):
            yield step, theta
            period = step - start
            if period % a_pass == 0 and theta.tobytes() == first_bytes and step < horizon:
                wanted = self._stored_between(step, horizon).tolist()
                phases = [(each - step - 1) % period + 1 for each in wanted]
                needed, cycle = set(phases), islice(self.iterate(theta, step), max(phases))
                known = {n - step: each for n, each in cycle if n - step in needed}
                yield from zip(wanted, map(known.__getitem__, phases), strict=True)
                return

    def diverges(self, theta: Array) -> bool:
        return not (theta @ theta < self._safe or self.loss_at(theta) <= self._limit)


class PerceptronTrace(Trace):
    def __init__(self, optimum: Fit, learning: Learning, seed: int) -> None:
        super().__init__(optimum, learning, seed)
        self.rate = learning.rate or 1.0
        self.Phi, self.y = pocket.arrays_of(self.problem)
        if self.problem.model.through_origin:
            self.start[:: self.basis.size] = 0.0

    def length_once_stopped(self) -> int:
        """It takes one more round, with no mistake, to be sure."""
        return min(self.length, self._last[0] + len(self.order))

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
        self._with_path: Trace | None = None
        # Kept as they come, so that an interrupted search for the path is not lost.
        self._means: dict[int, Array] = {}
        self._warm_starts: dict[int, Fit] = {}  # for the next posterior only

    def posterior(self, n: int, previous: Fit | None = None) -> Fit:
        problem = replace(self.optimum.settled_problem, data=self.problem.data[:n])
        return solver.fit(problem, previous)

    def run(self, horizon: int, goal: int) -> None:
        """No step needs those before it, so they wait for `with_path`."""
        self.length = self.horizon = min(self.length, len(self.order))

    def with_path(self) -> Trace:
        if self._with_path is None:
            run = self._copy()
            Trace.run(run, self.length, self.length)
            run.length = run.horizon = self.length
            self._with_path = run
        return self._with_path

    def iterate(self, theta: Array, step: int) -> Iterator[tuple[int, Array]]:
        counts = np.unique(np.linspace(0, len(self.order), PATH_FITS + 1).round()).astype(int)
        for before, n in pairwise(counts.tolist()):
            if n not in self._means:
                fit = self._warm_starts[n] = self.posterior(n, self._warm_starts.get(before))
                self._means.setdefault(n, fit.weights.ravel())
                self._warm_starts.pop(before, None)
            if n > step:
                yield n, self._means[n]

    def theta_at(self, step: int) -> Array:
        return self.fit_at(step).weights.ravel()

    def fit_at(self, step: int) -> Fit:
        fit = self.posterior(min(step, self.length))
        return fit.with_status("ok", *([] if step else [Reason.PRIOR_ONLY]))


def trace(
    optimum: Fit, learning: Learning, steps: int, seed: int = 0, playhead: int | None = None
) -> Trace:
    """A run of `steps` steps on the problem that `optimum` solves. It needs a point.

    Given a `playhead`, it is worked out only as far as the stage that holds that step.
    """
    kinds: dict[str, type[Trace]] = {"perceptron": PerceptronTrace, "sequential": SequentialTrace}
    with np.errstate(all="ignore"):
        run = kinds.get(learning.rule_for(optimum.model), DescentTrace)(optimum, learning, seed)
    run.length, playhead = steps, steps if playhead is None else playhead
    run.run(run.horizon_for(0), run.horizon_for(playhead))
    return run.up_to(playhead)
