"""Bias and variance, from fits to many data sets drawn about a known truth. PRML 3.2."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps import SweepParameter
from glmviz.analysis.sweeps.model_sizes import sizes_about
from glmviz.checkpoints import checkpoint, relay, report
from glmviz.fitting import Data, Fit, Frame, Model, Problem, Rect, linear_fit, solver
from glmviz.fitting.condensed import condensed
from glmviz.fitting.linear_fit import svd_strength
from glmviz.fitting.qr_cache import reduce_points
from glmviz.models.bases.scale import Scale
from glmviz.models.ridge import RidgePath
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK, qr_r
from glmviz.scene import Scene, Source, generators
from glmviz.scene.points import MAX_POINTS
from glmviz.scene.split import split

SETS = 100
SLOW_SETS = 25  # where each fit is a search
FEWEST_SETS = 5
PLACES = 200  # where the bias, the variance and the test error are all measured
SIDE = 21  # the same, along each of two inputs
TEST_DRAWS = 2000  # noisy targets at each place
STIFFER, LOOSER = 2.91, 2.09  # in ln λ, the steps between the rows of PRML figure 3.5


class ErrorTerms(NamedTuple):
    """The terms of the error, in the data's units squared: numbers, or arrays along a sweep."""

    bias: Array  # squared. PRML (3.46)
    variance: Array  # PRML (3.47)
    test: Array  # measured on new points


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The bias–variance decomposition of one model, and along a sweep of `parameter`."""

    x: Array  # of a surface, these three are a cut along x₁ at x₂ = 0
    truth: Array
    fits: Array  # a row a data set
    noise: float  # the variance of y about the truth
    current: ErrorTerms
    parameter: SweepParameter
    places: Array
    swept: ErrorTerms  # NaN where the sweep has not been
    least_test: float  # error along the sweep; until that is complete, the least that it can be
    model: Model

    def hides_bias(self, variance: Array) -> Array:
        """True where variance / L, the error of the mean of L fits, could pass for bias²."""
        return ~(variance / len(self.fits) <= 0.1 * self.least_test)


class Experiment:
    """The data sets, the truth and the test points, which are the same for every model."""

    def __init__(
        self, source: Source, frame: Rect, sets: int, response: Scale | None = None
    ) -> None:
        """`response` is the scale of a surface's heights."""
        self.frame, self.units, size = frame, Frame.of(frame, 1), source.size
        self.X, self.truth = _truth_at_places(source)
        self.cut: Array | slice = slice(None)
        if self.X.shape[1] == 2:
            self.units = Frame.of(frame, 2)._replace(response=response or Scale())
            self.cut = self.X[:, 1] == 0
        self.x = self.X[self.cut, 0]
        self.noise = generators.noise_variance(self.truth, source, frame)
        seed = source.seed + 2**41  # never the seed of the points on the canvas
        self.test_mean, self.test_variance = _test_targets(source.replace(size=1, seed=seed), frame)
        self.sets = []
        together = min(sets, MAX_POINTS // size)
        for first in range(0, sets, together):
            checkpoint()
            drawn = generators.draw(source.replace(seed=seed + 1 + first), frame, together)
            self.sets += [drawn[k * size : (k + 1) * size] for k in range(together)]
        del self.sets[sets:]
        self._data: dict[str, list[Data]] = {}

    def data(self, model: Model) -> list[Data]:
        if model.kind not in self._data:  # only the kind of model decides how points are read
            scenes = (Scene(points, self.frame, model) for points in self.sets)
            self._data[model.kind] = [split(scene).problem.data for scene in scenes]
        return self._data[model.kind]

    def problems(self, model: Model) -> list[Problem]:
        return [Problem(model, self.units, data) for data in self.data(model)]

    def condensed_for(self, largest: Model) -> "Experiment":
        """A copy whose data sets, if they are very large, are factorised once for every size."""
        other = copy(self)
        other._data = {largest.kind: list(map(condensed, self.problems(largest)))}
        return other

    def error_terms(self, fits: Array) -> ErrorTerms:
        """The terms, from a row of predictions at `X` for each data set."""
        bias = ((fits.mean(axis=0) - self.truth) ** 2).mean()
        test = ((fits - self.test_mean) ** 2).mean() + self.test_variance
        return ErrorTerms(bias, fits.var(axis=0).mean(), test)


def _truth_at_places(source: Source) -> tuple[Array, Array]:
    """X at even places, and the truth there."""
    if surface := generators.surface_of(source):
        along = (2 * np.arange(SIDE) + 1 - SIDE) / SIDE
        x1, x2 = np.tile(along, SIDE), np.repeat(along, SIDE)
        return np.column_stack([x1, x2]), surface(x1, x2)
    truth, (left, right) = generators.truth_of(source), generators.extent_of(source)
    assert truth is not None
    x = left + (right - left) * (np.arange(PLACES) + 0.5) / PLACES
    return x[:, None], truth(x)


@lru_cache(maxsize=1)
def _test_targets(source: Source, frame: Rect) -> tuple[Array, float]:
    """The mean of many noisy targets at each place, and their variance about those means.

    A prediction's mean squared error on them is its squared distance from the one, plus the other.
    """
    means = np.tile(_truth_at_places(source)[1], TEST_DRAWS)
    random = np.random.default_rng(source.seed)
    targets = generators.observed(means, source, frame, random).reshape(TEST_DRAWS, -1)
    return targets.mean(axis=0), float(targets.var(axis=0).mean())


cached_experiment = lru_cache(maxsize=2)(Experiment)


def sets_for(source: Source, model: Model) -> int:
    most = SETS if model.is_quadratic else SLOW_SETS
    return max(min(most, most * 1000 // source.size), FEWEST_SETS)


def _stacks(experiment: Experiment, model: Model) -> Iterator[Array]:
    """Each data set's [Φ t], or its R, in stacks short enough to interrupt between."""
    basis, size = model.basis_on(experiment.units), len(experiment.sets[0])
    if size > BLOCK:
        yield from (reduce_points(problem, basis).R[None] for problem in experiment.problems(model))
        return
    together = max(1, 15_000 // (size * basis.size))
    for first in range(0, len(experiment.sets), together):
        checkpoint()
        sets = experiment.data(model)[first : first + together]
        X, y = np.concatenate([s.X for s in sets]), np.concatenate([s.y for s in sets])
        t = model.response_scale(experiment.units).normalise(y)
        yield np.column_stack([basis.design(X), t]).reshape(len(sets), size, -1)


class _SharedSvds:
    """One SVD a data set, which then gives its fit at any λ."""

    def __init__(self, experiment: Experiment, model: Model) -> None:
        basis, self.scale = model.basis_on(experiment.units), model.response_scale(experiment.units)
        is_free = model.has_penalty and model.penalty.free_intercept
        self.batches = [RidgePath(stack, is_free) for stack in _stacks(experiment, model)]
        self.design, self.test_variance = basis.design(experiment.X), experiment.test_variance
        # A mean square of Φw − t is ‖R (w, −1)‖², so a few rows stand for all the places.
        self.to_truth, self.to_test = (
            qr_r(np.column_stack([self.design, t])) / np.sqrt(len(t))
            for t in (experiment.truth, experiment.test_mean)
        )

    def weights(self, lam: float) -> Array:
        """The weights at λ, a row for each data set, scaled to give y in the data's units."""
        w = np.concatenate([batch.weights(np.array([lam]))[:, 0] for batch in self.batches])
        return self.scale.weights_to_data(w)

    def error_terms(self, lam: float) -> ErrorTerms:
        w = self.weights(lam)
        deviations, errors = (w @ R[:, :-1].T - R[:, -1] for R in (self.to_truth, self.to_test))
        bias, variance = (deviations.mean(axis=0) ** 2).sum(), deviations.var(axis=0).sum()
        return ErrorTerms(bias, variance, (errors**2).sum() / len(w) + self.test_variance)


_cached_svds = lru_cache(maxsize=2)(_SharedSvds)


def _svds(experiment: Experiment, model: Model) -> _SharedSvds:
    standard = model.replace(lam=1.0, alpha=1.0, beta=1.0)  # these change no SVD
    return _cached_svds(experiment, standard)


def predictions(experiment: Experiment, model: Model, warm: dict[int, Fit]) -> Array:
    """Each data set's fit at `X`, as rows. `warm` keeps each set's last fit, as a warm start."""
    return np.array(list(_rows(experiment, model, warm)))


def _rows(experiment: Experiment, model: Model, warm: dict[int, Fit]) -> Iterator[Array]:
    if lam := svd_strength(model, experiment.units, experiment.X):
        svds = _svds(experiment, model)
        yield from svds.weights(lam) @ svds.design.T
        return
    features, design = None, np.empty(0)
    for number, problem in enumerate(experiment.problems(model)):
        checkpoint()
        fit = warm[number] = solver.fit(problem, warm.get(number))
        if fit.features != features:
            features, design = fit.features, fit.features.design(experiment.X)
        yield fit.mean(design)


def sweep(
    experiment: Experiment, model: Model, parameter: SweepParameter, places: Array
) -> ErrorTerms:
    is_least_squares = model.is_linear_regression and model.is_unpenalised and model.inputs == 1
    if is_least_squares and model.basis == "polynomial" and not parameter.is_log:
        with suppress(np.linalg.LinAlgError, OverflowError):  # each fit then copes for itself
            highest = parameter.model_at(model, places.max())
            return _along_degrees(experiment, highest, places.astype(int))
    if not parameter.is_log:
        experiment = experiment.condensed_for(parameter.model_at(model, places.max()))
    warm: dict[int, Fit] = {}
    terms = np.full((3, len(places)), np.nan)
    # From the stiffest model on: its fits are the easiest, and each starts the next.
    for done, k in enumerate(np.argsort(-places if parameter.is_log else places), 1):
        each = parameter.model_at(model, places[k])
        if lam := svd_strength(each, experiment.units, experiment.X):
            terms[:, k] = _svds(experiment, each).error_terms(lam)
        else:
            terms[:, k] = experiment.error_terms(predictions(experiment, each, warm))
        report(sweep, done / len(places), lambda: ErrorTerms(*terms.copy()))
    return ErrorTerms(*terms)


def _along_degrees(experiment: Experiment, highest: Model, degrees: Array) -> ErrorTerms:
    """Least squares at every degree, from one factorisation a data set."""
    fits = np.empty((len(degrees), len(experiment.sets), PLACES))
    for number, problem in enumerate(experiment.problems(highest)):
        report(sweep, number / len(experiment.sets))
        newton_basis, rows = linear_fit.of_every_degree(problem)
        fits[:, number] = problem.scale.to_data(rows[degrees] @ newton_basis.design(experiment.X).T)
    return ErrorTerms(*np.array([experiment.error_terms(each) for each in fits]).T)


def _places(experiment: Experiment, model: Model, parameter: SweepParameter) -> Array:
    places = parameter.places(3 if svd_strength(model, experiment.units, experiment.X) else 1)
    # Large models are slow, and differ little from their neighbours.
    return places if parameter.is_log else places[(places <= 25) | (places % 5 == 0)]


@lru_cache(maxsize=4)
def _whole_sweep(experiment: Experiment, model: Model, parameter: SweepParameter) -> ErrorTerms:
    return sweep(experiment, model, parameter, _places(experiment, model, parameter))


def decompositions(
    source: Source,
    frame: Rect,
    model: Model,
    parameter: SweepParameter,
    response: Scale | None = None,
    has_sweep: bool = True,
    has_neighbours: bool = False,
) -> tuple[Decomposition, ...]:
    """The model's decomposition, between a stiffer and a looser one's if it `has_neighbours`.

    The sweep is cached, so a change of `parameter` is quick. Unless it `has_sweep`, that is made
    only if it could decide whether a bias² is hidden.
    """
    others = parameter.model_at(model, parameter.low)
    experiment = cached_experiment(source, frame, sets_for(source, others), response)
    places, place = _places(experiment, others, parameter), parameter.place_of(model)
    unswept = ErrorTerms(*np.full((3, len(places)), np.nan))
    whole_sweep = partial(_whole_sweep, experiment, others, parameter)
    if has_neighbours and not np.isfinite(place):  # no penalty, or an automatic α
        with relay(sweep, decompositions, lambda _: None):
            place = places[np.nan_to_num(whole_sweep().test, nan=np.inf).argmin()]
    models = _with_neighbours(model, parameter, place) if has_neighbours else [model]
    sets: list[tuple[Array, ...]] = []  # of each data set so far, every model's fit

    def so_far(
        swept: ErrorTerms = unswept, least: float = experiment.test_variance
    ) -> tuple[Decomposition, ...]:
        cut, found = experiment.cut, []
        for each, fits in zip(models, map(np.array, zip(*sets, strict=True)), strict=True):
            shown = experiment.x, experiment.truth[cut], fits[:, cut], experiment.noise
            current = experiment.error_terms(fits)
            found.append(Decomposition(*shown, current, parameter, places, swept, least, each))
        return tuple(found)

    work = len(experiment.sets) * (1 + len(places) * has_sweep)
    for fits in zip(*(_rows(experiment, each, {}) for each in models), strict=True):
        sets.append(fits)
        report(decompositions, len(sets) / work, so_far if len(sets) > 1 else None)
    if not has_sweep and not any(each.hides_bias(each.current.variance) for each in so_far()):
        return so_far()
    with relay(sweep, decompositions, so_far):
        swept = whole_sweep()
    return so_far(swept, np.fmin.reduce(swept.test))


def _with_neighbours(model: Model, parameter: SweepParameter, place: float) -> list[Model]:
    """A stiffer model, that at `place`, and a more flexible one. PRML figure 3.5."""
    places = (
        [place + STIFFER, place, place - LOOSER]
        if parameter.is_log
        else sizes_about(place, parameter)
    )
    return list(dict.fromkeys(parameter.model_at(model, each) for each in places))
