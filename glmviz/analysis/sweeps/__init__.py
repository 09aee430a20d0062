"""Many fits, as one setting varies. All sweeps share this setting, test points and error."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

from glmviz.analysis import Assessment, Result
from glmviz.fitting import Data, Fit, Frame, Problem, Rect
from glmviz.fitting.condensed import Condensed
from glmviz.fitting.limits import highest
from glmviz.fitting.model import Model
from glmviz.fitting.qr_cache import reduce_points
from glmviz.fitting.setting import settings_of
from glmviz.models.bases import BASES, Features
from glmviz.numerics.arrays import Array
from glmviz.scene import Points, Scene, Source, edits, generators
from glmviz.scene.split import split
from glmviz.text import Labels, tr, tr_noop

MAX_SWEPT = 100  # functions of many inputs, past which a sweep goes only as far as the model does
FRESH = 400  # test points drawn from the source, when none are held out

_SIZES = Labels({"degree": tr_noop("degree"), "centres": tr_noop("centres")})


class SweepParameter(NamedTuple):
    """A setting to sweep. Its place along an axis is a size itself, or the log of a strength."""

    name: str  # of the Model field
    symbol: str  # or its name in English
    low: int
    high: int
    is_log: bool = True

    @property
    def label(self) -> str:
        return f"ln {self.symbol}" if self.is_log else _SIZES[self.name]

    def places(self, each_unit: int = 1) -> Array:
        count = (self.high - self.low) * (each_unit if self.is_log else 1) + 1
        return np.linspace(self.low, self.high, count)

    def value_at(self, place: float) -> float:
        place = min(max(place, self.low), self.high)
        return math.exp(place) if self.is_log else round(place)

    def place_of(self, model: Model) -> float:
        """The model's place: −∞ for λ = 0, and NaN for an α that the evidence chooses."""
        if (value := getattr(model, self.name)) is None:
            return math.nan
        return (math.log(value) if value else -math.inf) if self.is_log else value

    def model_at(self, model: Model, place: float) -> Model:
        return msgspec.structs.replace(model, **{self.name: self.value_at(place)})

    def problem_at(self, problem: Problem, place: float) -> Problem:
        return replace(problem, model=self.model_at(problem.model, place))


@lru_cache(maxsize=4)
def size_parameter(
    model: Model, frame: Frame | None = None, classes: int = 0, points: int = 0
) -> SweepParameter:
    """The sweep of the degree or the centres, within the limits on a model's size."""
    name, frame = BASES[model.basis].settings[0], frame or Frame.of(Rect(), model.inputs)
    setting = settings_of(Model)[name]
    low, high = int(setting.limits[0]), highest(name, model, frame, classes, points)
    if frame.numeric_inputs > 2:
        high = min(high, max(MAX_SWEPT // frame.numeric_inputs, low + 3, getattr(model, name)))
    return SweepParameter(name, name, low, high, is_log=False)


def strength_parameter(model: Model, points: int) -> SweepParameter | None:
    """The sweep of λ, or of the prior's α, far enough to overpower this many points."""
    high = max(7, math.ceil(math.log(points + 1)) + 2)
    if model.has_penalty:
        return SweepParameter("lam", "λ", -20, high)
    if model.has_posterior:
        return SweepParameter("alpha", "α", -10, high + 5 * model.is_linear_regression)
    return None


def without_parameter(scene: Scene, parameter: SweepParameter) -> Scene:
    """Only what a sweep of `parameter` depends on, so that no other change repeats the sweep."""
    model = parameter.model_at(scene.model, parameter.low)
    if scene.training_size is not None:
        scene = edits.remove(scene, split(scene).unused_rows)
    kept = "points", "frame", "source", "names", "on_axes", "others", "response", "weighting"
    return Scene(model=model, **{name: getattr(scene, name) for name in kept})


def has_fresh_points(scene: Scene) -> bool:
    """Whether the source can supply test points of the kind that the model reads."""
    source, model = scene.source, scene.model
    if source is None or not scene.is_plain or not generators.has_truth(scene):
        return False
    is_same_kind = model.kind == generators.kind_of(source)
    return scene.has_labels or model.is_linear_regression or is_same_kind


@lru_cache(maxsize=4)
def _fresh_points(source: Source, frame: Rect) -> Points:
    # A seed far from any that "draw again" reaches, so that they are never the training points.
    drawn = generators.draw(source.replace(size=FRESH, seed=source.seed + 2**40, even=False), frame)
    return Points.at(drawn.x, drawn.y, drawn.label, test=True, response=drawn.response)


def train_and_test(scene: Scene) -> tuple[Problem, Data]:
    """What to fit, and the points to test it on."""
    points = split(scene)
    test = points.test
    if not len(test) and scene.source and has_fresh_points(scene):
        fresh = scene.points.joined(_fresh_points(scene.source, scene.frame))
        test = split(scene.replace(points=fresh)).test
    if scene.model.is_classifier and scene.model.has_likelihood:
        test = test[test.y >= 0]  # a class never seen has no probability under any of the fits
    return points.problem, test


def error_name(problem: Problem) -> str:
    model = problem.model
    if not model.has_likelihood:
        return tr("share on the wrong side")
    if model.is_classifier:
        return tr("mean cross-entropy")
    return "RMSE" if problem.data.weights is None else tr("weighted RMSE")


def rmse_from_r(problem: Problem, features: Features, coefficients: Array) -> Array:
    """Linear regression's RMSE on the problem's points, for each row of coefficients."""
    if not len(problem.data):
        return np.full(coefficients.shape[:-1], np.nan)
    reduced = reduce_points(problem, features)
    lengths = np.linalg.norm(coefficients @ reduced.Phi.T - reduced.t, axis=-1)
    return problem.scale.half * lengths / math.sqrt(problem.data.total_weight)


def error_of(fit: Fit, data: Data) -> float:
    """The error that `error_name` names, or NaN where it is undefined."""
    if isinstance(data, Condensed):
        return float(rmse_from_r(replace(fit.problem, data=data), fit.features, fit.coefficients))
    return _error_in(Assessment(fit, data))


def errors_of(scene: Scene, result: Result) -> tuple[float, float]:
    """The training and the test error of the scene's fit, as a sweep measures them."""
    test = result.test
    if not len(test.data) and has_fresh_points(scene):
        test = Assessment(result.fit, train_and_test(scene)[1])
    return _error_in(result.train), _error_in(test)


def _error_in(assessment: Assessment) -> float:
    fit = assessment.fit
    if not fit.model.is_classifier:
        error = assessment.rmse
    elif fit.model.has_likelihood:
        error = assessment.mean_loss
    else:
        error = None if assessment.accuracy is None else 1 - assessment.accuracy
    return math.nan if error is None else error
