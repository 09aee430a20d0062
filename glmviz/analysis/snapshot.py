"""A scene together with its fit: what every picture is drawn from."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from glmviz.analysis.assessment import Assessment
from glmviz.checkpoints import relay
from glmviz.errors import InputError
from glmviz.fitting import Fit, Model, Reason, solver
from glmviz.fitting.data import precision_weights
from glmviz.fitting.learning.rules import Learning
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene
from glmviz.scene.edits import default_weight
from glmviz.scene.split import Split, split

if TYPE_CHECKING:
    from glmviz.fitting.learning.trace import Trace

# The parts of a scene that a fit takes its data from.
_DATA = "frame", "names", "on_axes", "others", "response", "weighting", "training_size", "points"


@dataclass(frozen=True, eq=False, slots=True)
class Result:
    """A fit, with its statistics on the training and the test points."""

    split: Split
    fit: Fit
    train: Assessment
    test: Assessment
    is_optimum: bool = True
    visited: Array | None = None  # the training points fitted so far, in sequential learning
    is_provisional: bool = False  # its last digits depend on the fit that it started from

    @classmethod
    def of(cls, split: Split, fit: Fit, **others: Any) -> "Result":
        return cls(split, fit, Assessment(fit, fit.data), Assessment(fit, split.test), **others)

    @property
    def is_by_hand(self) -> bool:
        return Reason.BY_HAND in self.fit.reasons

    @property
    def rows(self) -> Array:
        """The scene's row number of each point of `train`."""
        rows = self.split.rows
        rows = np.arange(len(self.split.problem.data)) if isinstance(rows, slice) else rows
        return rows if self.visited is None else rows[self.visited]


Pins = tuple[Result | None, ...]  # None for a pin that does not suit the scene


@dataclass(frozen=True, eq=False, slots=True)
class Snapshot:
    scene: Scene
    best: Result  # the optimum
    shown: Result  # the optimum, the weights at the playhead, or those set by hand
    trace: "Trace | None" = None
    pins: Pins = ()

    @property
    def fit(self) -> Fit:
        return self.shown.fit

    @property
    def model(self) -> Model:
        return self.fit.model

    @property
    def is_inexact_start(self) -> bool:
        """Whether a fit that starts from this one may differ in its last digits from a cold fit."""
        return any(each and _is_inexact_start(each.fit) for each in (self.best, *self.pins))

    def row_weights(self, amounts: Array) -> Array:
        """The row weights that the fit would give to these error bars, trials or exposures."""
        if self.scene.role != "sd" or self.scene.points.weight is None:
            return amounts
        fitted = self.scene.points.weight[self.shown.split.rows]
        return precision_weights(np.append(fitted, amounts), slice(len(fitted)))[len(fitted) :]

    @property
    def new_weight(self) -> float:
        """The row weight of the point that a click would add."""
        amount = default_weight(self.scene)
        return 1.0 if amount is None else float(self.row_weights(np.array([amount]))[0])

    @property
    def step(self) -> int | None:
        """The playhead, clamped to the run's length."""
        return None if self.trace is None else min(self.scene.look.step or 0, self.trace.length)

    @property
    def automatic_settings(self) -> dict[str, float | None]:
        """The value that each of these settings has taken, if it is on Auto."""
        fit, trace = self.best.fit, self.trace
        return {"alpha": fit.alpha, "beta": fit.beta, "rate": (trace and trace.rate) or None}


def _is_inexact_start(fit: Fit) -> bool:
    return fit.sites is not None


def _run_inputs(scene: Scene, length: int | None) -> tuple[Learning, int, int]:
    if length is None:
        usual = scene.learning.length_for(scene.model, len(scene.points))
        length = max(usual, scene.look.step or 0)
    return scene.learning, length, scene.seed


def _by_hand(best: Result, weights: tuple[float, ...] | None) -> Result:
    """The result of these weights. It is `best` if there are none, or none that can apply."""
    fit, problem = best.fit, best.fit.problem
    if weights is None or not len(fit.data) or fit.data.classes == 1:
        return best
    if len(weights) != fit.coefficients.size:
        return replace(best, fit=fit.with_reason(Reason.WRONG_WEIGHT_COUNT))
    own = problem.scale.weights_from_data(np.reshape(weights, fit.coefficients.shape))
    fit = Fit(problem, problem.basis, own, alpha=fit.alpha, beta=fit.beta, shape=fit.shape)
    fit = fit.with_reason(Reason.BY_HAND)
    return Result.of(best.split, fit, is_optimum=False)


def _at_iterate(scene: Scene, points: Split, iterate: Fit) -> Snapshot | None:
    """The scene with the weights that its solver has reached, if they are the whole model's."""
    problem, features = points.problem, iterate.features
    if iterate.coefficients.shape != problem.zeros(problem.basis.size).shape:
        return None
    fit = Fit(problem, features, iterate.coefficients, "not_converged")
    result = Result.of(points, fit, is_optimum=False)
    return Snapshot(scene, result, result, None, (None,) * len(scene.pins))


def _at_playhead(scene: Scene, best: Result, pins: Pins, run: "Trace") -> Snapshot:
    """The scene at its playhead; or earlier, while the run has not got there."""
    step = scene.look.step or 0
    if run.horizon < min(step, run.length):
        scene = scene.looking(step=(step := run.horizon))
    fit = run.fit_at(step)
    visited = run.order[: len(fit.data)] if run.rule == "sequential" else None
    shown = Result.of(best.split, fit, is_optimum=False, visited=visited)
    return Snapshot(scene, best, shown, run, pins)


def solve(
    scene: Scene,
    previous: Snapshot | None = None,
    length: int | None = None,
    is_final: bool = False,
) -> Snapshot:
    """Fit the scene, reusing whatever of `previous` still holds.

    A learning run lasts `length` steps. Left out, it is as long as the scene says, and is worked
    out only to a little past the playhead.
    Expectation propagation stops within a pixel of its answer, which is short of the equation's
    last digit. If `is_final`, it therefore starts afresh.
    """
    data_of = attrgetter(*_DATA)
    same_points = previous is not None and data_of(previous.scene) == data_of(scene)
    known: dict[Model, Result | None] = {}
    if previous is not None:
        known = dict(zip(previous.scene.pins, previous.pins, strict=True))
        known[previous.scene.model] = previous.best

    def result_for(model: Model) -> Result:
        before = known.get(model)
        if before is not None and same_points and not (is_final and before.is_provisional):
            return before
        before = before or (previous.best if previous else None)
        is_inexact = before is not None and _is_inexact_start(before.fit)
        start = None if before is None or (is_inexact and is_final) else before.fit
        points = split(scene, model)
        # An iterate is no stand-in for a pin, a learning run or weights set by hand.
        is_shown = model == scene.model and scene.look.step is None and scene.weights is None
        with relay(Fit, solve, partial(_at_iterate, scene, points)) if is_shown else nullcontext():
            fit = solver.fit(points.problem, start)
        is_provisional = is_inexact and not is_final and _is_inexact_start(fit)
        return Result.of(points, fit, is_provisional=is_provisional)

    best = result_for(scene.model)

    def pinned(model: Model) -> Result | None:
        if not scene.suits(model):
            return None
        try:
            return best if model == scene.model else result_for(model)
        except InputError:  # more classes or points have taken it past a limit
            return None

    pins = tuple(map(pinned, scene.pins))
    step = scene.look.step
    if step is None or not len(best.fit.data):
        is_known = previous and previous.best is best and previous.trace is None
        if previous and is_known and previous.scene.weights == scene.weights:
            return Snapshot(scene, best, previous.shown, None, pins)
        return Snapshot(scene, best, _by_hand(best, scene.weights), None, pins)

    from glmviz.fitting.learning.trace import Trace, trace

    inputs = _run_inputs(scene, length)
    run = previous.trace if previous and previous.best is best else None
    needed = step if length is None else length
    at_playhead = partial(_at_playhead, scene, best, pins)
    with relay(Trace, solve, at_playhead):
        if previous is None or run is None or _run_inputs(previous.scene, length) != inputs:
            return at_playhead(trace(best.fit, *inputs, playhead=needed))
        run = run.up_to(needed)
    if previous.scene.look.step == step:
        return Snapshot(scene, best, previous.shown, run, pins)
    return at_playhead(run)
