"""The Python entry points."""

import warnings
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from glmviz.analysis.snapshot import Result, Snapshot, solve
from glmviz.analysis.statistics import report
from glmviz.errors import InputError
from glmviz.files import new_inputs
from glmviz.files.array_columns import read_numbers
from glmviz.files.arrays import KEYWORDS, FromArrays, from_arrays
from glmviz.files.plain_arrays import plain_problem
from glmviz.fitting import Problem, solver
from glmviz.numerics.arrays import Array, unlogged
from glmviz.scene import Column, Scene, band_level, teaching
from glmviz.scene.columns import class_numbers, inputs_of, response_values
from glmviz.scene.flags import apply_flags, unused_flags
from glmviz.scene.split import rounding_note, split
from glmviz.tables.classes import class_name
from glmviz.tables.variables import Variable
from glmviz.text import tr
from glmviz.threads import one_blas_thread


class FittedModel:
    """The result of `fit`. Its attributes are the keys of `glmviz fit --json`."""

    def __init__(self, given: FromArrays) -> None:
        self._snapshot = solve(given.scene, length=given.scene.look.step)
        self._class_values, self._variables = given.class_values, given.inputs
        self._other_names, self.notes = given.other_names, list(given.notes)
        self._fit, points = self._snapshot.fit, self._snapshot.shown.split
        self.model, self.status = self._fit.model.kind, self._fit.status
        self.message, self.classes = self._fit.message, list(points.classes)
        self.n, self.skipped = len(self._fit.data), given.skipped + points.outside

    def __repr__(self) -> str:
        return f"<glmviz {self.model} fit to {self.n} points: {self.status}>"

    @property
    def terms(self) -> list[str]:
        return report.terms(self._snapshot)

    @property
    @np.errstate(all="ignore")
    def weights(self) -> Array:
        return self._fit.data_weights

    @property
    @np.errstate(all="ignore")
    def standard_errors(self) -> Array | None:
        return report.standard_errors(self._snapshot)

    @property
    @np.errstate(all="ignore")
    def weight_intervals(self) -> Array | None:
        return report.weight_intervals(self._snapshot)

    @property
    @np.errstate(all="ignore")
    def metrics(self) -> dict[str, float]:
        return report.metrics(self._snapshot.shown.train)

    @np.errstate(all="ignore")
    def predict(self, x: Any) -> Array:
        """Means; or a row of probabilities a point, in class order; or the perceptron's classes."""
        fit, model = self._fit, self._fit.model
        X = self._inputs(x)
        if not (model.is_classifier or self.n or model.has_posterior):
            return np.full(len(X), np.nan)
        if model.has_likelihood:
            return fit.predict(X).T
        design = fit.features.design(X)
        if self._class_values is None or not self.classes:
            raise InputError(tr("the perceptron has seen no points, so it has no class to predict"))
        if np.isnan(design).any():
            raise InputError(tr("the perceptron cannot classify a point with a missing input"))
        return self._class_values[fit.classes(design)]

    @np.errstate(all="ignore")
    def predict_sd(self, x: Any) -> Array:
        """The predictive standard deviation of Bayesian linear regression, noise included."""
        sd = self._fit.predictive_sd(self._fit.features.design(self._inputs(x)))
        if sd is None:
            raise InputError(tr("only Bayesian linear regression has a predictive sd"))
        return sd

    def mean_interval(self, x: Any, level: float | None = None) -> Array | None:
        """Where the mean lies: a row [low, high] a point, or None if this fit has no such band.

        For logistic regression the mean is the last class's probability. `level` is the share
        that the interval holds; left out, it is the fit's.
        """
        return self._intervals(x, level).get("mean_interval")

    def interval(self, x: Any, level: float | None = None, **weighting: Any) -> Array | None:
        """Where a new point lies, in the same form.

        After a fit with `sd`, `trials` or `exposure`, that keyword gives the new points' own.
        The interval is then of a share or a rate, as `predict` is.
        """
        role, weights = self._snapshot.scene.role, None
        if other := weighting.keys() - {role}:
            raise InputError(
                tr("{keyword}= is not what weights this fit's rows", keyword=min(other))
            )
        if role in weighting:
            amounts = read_numbers(np.atleast_1d(weighting[role]), role)
            weights = self._snapshot.row_weights(amounts.values)
        return self._intervals(x, level, weights).get("interval")

    @np.errstate(all="ignore")
    def _intervals(
        self, x: Any, level: float | None, weights: Array | None = None
    ) -> dict[str, Array]:
        scene, X = self._snapshot.scene, self._inputs(x)
        if weights is not None and (len(weights) not in (1, len(X)) or not (weights > 0).all()):
            raise InputError(
                tr("{role} must be one number above zero, or one for each point", role=scene.role)
            )
        scene = scene if level is None else band_level.with_level(scene, level)
        return report.intervals(self._snapshot, X, band_level.level_of(scene), weights)

    def _inputs(self, x: Any) -> Array:
        return new_inputs.from_python(x, self._variables, self._other_names)


class _PlainModel(FittedModel):
    """The same for plain arrays. Their scene is built only if the statistics are asked for."""

    def __init__(self, problem: Problem) -> None:
        self._fit = fit = solver.fit(problem)
        self._variables, self._other_names = (Variable(""),) * problem.basis.inputs, ()
        self.model, self.status, self.message = fit.model.kind, fit.status, fit.message
        self.classes = list(map(str, range(fit.data.classes)))
        self.n, self.skipped, self.notes = len(fit.data), 0, []

    @cached_property
    def _snapshot(self) -> Snapshot:  # type: ignore[override]
        data, model = self._fit.data, self._fit.model
        scene = from_arrays(data.X, data.y, {"model": model.kind}).scene.replace(model=model)
        result = Result.of(split(scene), self._fit)
        return Snapshot(scene, result, result)


def fit(x: Any, y: Any, **flags: Any) -> FittedModel:
    """Fit `y` on `x`, which has a row a point. Rows with a missing value are left out.

    The keywords are the command line's model flags, with `lam` for --lambda:
    `fit(x, y, model="poisson", degree=3, method="ridge", lam=0.1)`. Penalties and priors act on
    data mapped to [−1, 1], unless `textbook=True`.

    `category` and `log` list inputs, by name or by number from 1; text is always a category.
    `y`, `sd`, `trials` and `exposure` are values, or name a column of `x` that is then no input.
    """
    with np.errstate(all="ignore"):
        if problem := plain_problem(x, y, flags):
            with _threads_for(len(problem.data)):
                return _PlainModel(problem)
        given = _prepare(x, y, flags)
        with _threads_for(len(given.scene.points)):
            return FittedModel(given)


def _threads_for(points: int) -> AbstractContextManager[object]:
    # A small fit is over before a second thread would start.
    return one_blas_thread() if points > 2000 else nullcontext()


class _Pair(NamedTuple):
    x: Array
    y: Array


class EditedPoints(_Pair):
    """Points in the shapes that `fit` takes. They unpack as `x, y`."""

    weights: Array | None = None  # the error bars, trials or exposure, if there are any


def show(x: Any = None, y: Any = None, **flags: Any) -> EditedPoints:
    """Open the window on these points, wait until it is closed, and give back the points."""
    given = _prepare(x, y, flags, is_empty=x is None and y is None)

    from glmviz.ui.application import edit_scene

    with one_blas_thread():  # so that the caller gets its own setting back
        scene = edit_scene(given.scene)
    return _edited_points(scene, given.class_values)


def _edited_points(scene: Scene, values: Array | None) -> EditedPoints:
    """The scene's points as arrays. `values` are the classes as the caller wrote them."""
    columns = [_as_given(*each) for each in inputs_of(scene)]
    x = columns[0] if len(columns) == 1 else np.column_stack(columns)
    edited = EditedPoints(x, _response(scene, values))
    edited.weights = scene.points.weight
    return edited


def _as_given(column: Column, values: Array) -> Array:
    """An input's levels by name, or its numbers before any logarithm."""
    if column.axis.levels:
        return np.array(column.axis.levels, object)[values.astype(np.intp)]
    return unlogged(values) if column.axis.is_log else values


def _response(scene: Scene, values: Array | None) -> Array:
    y, weights = response_values(scene), scene.points.weight
    if weights is not None and scene.role != "sd":  # the scene holds shares or rates
        counts = y * weights
        return np.where(np.isclose(counts, counts.round(), 1e-12, 0), counts.round(), counts)
    is_as_drawn = not scene.has_labels and (values is None or rounding_note(scene))
    if is_as_drawn or not scene.has_classes:
        return y
    # The caller's own labels, unless the window has added or loaded classes of its own.
    names, codes = scene.class_names, class_numbers(scene)
    is_same = values is not None and names[: len(values)] == tuple(map(class_name, values))
    if values is None or not is_same or codes.max(initial=0) >= len(values):
        values = np.array(names)
    return values[codes]


def _prepare(x: Any, y: Any, flags: dict[str, Any], is_empty: bool = False) -> FromArrays:
    """The scene of these points and keywords. It warns of a keyword that makes no difference."""
    if is_empty:
        given = FromArrays(teaching.opening_scene())
    else:
        given = from_arrays(x, y, flags)
        flags = {name: value for name, value in flags.items() if name not in KEYWORDS}
    flags = {name: value for name, value in flags.items() if value is not None}
    scene = apply_flags(given.scene, flags)
    unused = [
        tr("{flag}= makes no difference here.", flag=flag) for flag in unused_flags(scene, flags)
    ]
    for note in unused:
        warnings.warn(note, stacklevel=3)
    return given._replace(scene=scene, notes=(*given.notes, *unused))
