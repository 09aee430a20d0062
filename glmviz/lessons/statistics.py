"""The statistics that a goal can compare, by name. Each is a function of the scene alone."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment, Snapshot, sweeps
from glmviz.analysis.data_space.margin import margin_of
from glmviz.analysis.learning import best_loss, objective
from glmviz.analysis.statistics.effective_parameters import effective_parameters
from glmviz.analysis.sweeps import bias_variance, model_sizes
from glmviz.analysis.sweeps.leave_one_out import left_out_error
from glmviz.analysis.weight_space.constraint import penalised
from glmviz.fitting import Fit, Model, Rect, solver
from glmviz.fitting.learning.trace import PerceptronTrace
from glmviz.models.bases.scale import Scale
from glmviz.scene import Scene, Source, generators
from glmviz.text import UNDEFINED, number, percent, tr, tr_noop

NAMED_WEIGHTS = 10
PLACES = 201  # along the horizontal axis, where the predictive sd is measured

Measure = Callable[[Snapshot], float | None]


class Format(NamedTuple):
    """How a statistic is written, and the values that it can take."""

    text: Callable[[float, int], str]  # from the value and its significant digits
    low: float = -math.inf
    high: float = math.inf
    is_whole: bool = False


def _share(value: float, digits: int) -> str:
    return percent(value) if digits == 3 else f"{100 * value:.{digits}g}%"


NUMBER, POSITIVE = Format(number), Format(number, 0)
FOUR_DIGITS = Format(lambda value, digits: number(value, digits + 1))
COUNT = Format(lambda value, _: f"{value:,.0f}", 0, is_whole=True)
SHARE = Format(_share, 0, 1)


class Statistic(NamedTuple):
    message: str  # its label, for the catalogue
    measure: Measure
    applies: Callable[[Scene], bool] = lambda _: True  # it needs no fit, so a menu can ask
    format: Format = POSITIVE
    is_slow: bool = False  # it takes many fits
    needs_fit: bool = True
    weight: int = 0  # the number of the one that it is

    @property
    def label(self) -> str:
        return tr(self.message, number=self.weight)

    @property
    def english_label(self) -> str:
        return self.message.format(number=self.weight)

    def value(self, snapshot: Snapshot) -> float | None:
        """Its value for the weights that are shown, or None if it is undefined."""
        if not self.applies(snapshot.scene) or (self.needs_fit and not _is_fitted(snapshot.fit)):
            return None
        with np.errstate(all="ignore"):
            value = self.measure(snapshot)
        return float(value) if value is not None and math.isfinite(value) else None

    def text(self, value: float | None, digits: int = 3) -> str:
        return UNDEFINED if value is None else self.format.text(value, digits)


def _is_fitted(fit: Fit) -> bool:
    """No points, a single class and a diverged run give no fit to judge."""
    return len(fit.data) > 0 and fit.data.classes != 1 and fit.status != "diverged"


# For a statistic that has a value even then, such as a setting or the number of points.
_of_scene = partial(Statistic, needs_fit=False)


def _regresses(scene: Scene) -> bool:
    return not scene.model.is_classifier


def _classifies(scene: Scene) -> bool:
    return scene.model.is_classifier


def _has_likelihood(scene: Scene) -> bool:
    return scene.model.has_likelihood


def _has_posterior(scene: Scene) -> bool:
    return scene.model.has_posterior


def _has_run(scene: Scene) -> bool:
    return scene.look.step is not None


def _has_perceptron_run(scene: Scene) -> bool:
    return _has_run(scene) and not _has_likelihood(scene)


def _has_test(scene: Scene) -> bool:
    return bool(scene.points.test.any()) or sweeps.has_fresh_points(scene)


def _has_true_mean(scene: Scene) -> bool:
    source = scene.source
    is_known = generators.truth_of(source) or generators.surface_of(source)
    return bool(is_known) and sweeps.has_fresh_points(scene)


def _test(snapshot: Snapshot) -> Assessment:
    """On the held-out points; or on new draws from the generator, as the views have them."""
    if len(snapshot.shown.test.data):
        return snapshot.shown.test
    return Assessment(snapshot.fit, sweeps.train_and_test(snapshot.scene)[1])


def _rmse(on: Assessment) -> float | None:
    return 0.0 if on.is_exact else on.rmse


def _loss(snapshot: Snapshot) -> float | None:
    shown = snapshot.shown
    if shown.visited is not None:  # it would be the loss of only some of the points
        return None
    is_zero = snapshot.model.is_linear_regression and snapshot.model.is_unpenalised
    return 0.0 if is_zero and shown.train.is_exact else objective(shown)


def _loss_gap(snapshot: Snapshot) -> float | None:
    loss, best = _loss(snapshot), best_loss(snapshot)
    return None if loss is None or best is None else max(loss - best, 0.0)


def _zeros(snapshot: Snapshot, are_zero: bool = True) -> int:
    weights = snapshot.fit.weights.ravel()[penalised(snapshot.fit)]
    return int(np.count_nonzero((weights == 0) == are_zero))


def _weight(index: int, snapshot: Snapshot) -> float | None:
    weights = snapshot.fit.data_weights
    return weights[index] if weights.ndim == 1 and index < len(weights) else None


def _has_weight(index: int, scene: Scene) -> bool:
    model = scene.model
    return not model.is_multiclass(2) and index < model.basis_on(scene.frame_for()).size


class _ByValue(NamedTuple):
    """A scene as a key of a cache. Its points have no hash."""

    scene: Scene

    def __hash__(self) -> int:
        return hash((self.scene.model, len(self.scene.points)))


@lru_cache(maxsize=8)
def _most_evidence(scene: _ByValue, parameter: sweeps.SweepParameter) -> float:
    sizes = model_sizes.compare_sizes(scene.scene, parameter, model_sizes.Measure.EVIDENCE)
    return float(np.fmax.reduce(sizes.log_evidence))


def _size_gap(snapshot: Snapshot) -> float | None:
    """How far the log evidence is below the peak of the evidence view."""
    scene, fit = snapshot.scene, snapshot.fit
    if fit.log_evidence is None or len(fit.data) < len(snapshot.best.fit.data):
        return None
    parameter = sweeps.size_parameter(
        fit.model, fit.problem.frame, fit.data.classes, len(scene.points)
    )
    most = _most_evidence(_ByValue(sweeps.without_parameter(scene, parameter)), parameter)
    return _gap(most, fit.log_evidence)


def _precision_gap(snapshot: Snapshot) -> float | None:
    """How far the log evidence is below what it is when the evidence chooses α and β."""
    fit = snapshot.fit
    if fit.log_evidence is None:
        return None
    tuned = replace(fit.problem, model=fit.model.replace(alpha=None, beta=None))
    most = solver.fit(tuned).log_evidence
    return None if most is None else _gap(most, fit.log_evidence)


def _gap(most: float, own: float) -> float:
    """Their difference, less what two routes to the same fit may differ by."""
    return 0.0 if most - own < 1e-6 * max(abs(own), 1) else most - own


@lru_cache(maxsize=8)
def _error_terms(
    source: Source, frame: Rect, model: Model, response: Scale | None
) -> bias_variance.ErrorTerms:
    parameter = sweeps.strength_parameter(model, source.size) or sweeps.size_parameter(model)
    sets = bias_variance.sets_for(source, parameter.model_at(model, parameter.low))
    experiment = bias_variance.cached_experiment(source, frame, sets, response)
    return experiment.error_terms(bias_variance.predictions(experiment, model, {}))


def _terms(snapshot: Snapshot) -> tuple[float, float]:
    """Bias² and variance."""
    scene = snapshot.scene
    response = scene.response.scale if scene.is_heat_map else None
    terms = _error_terms(scene.source, scene.frame, snapshot.model, response)
    return float(terms.bias), float(terms.variance)


def _predictive_sd(snapshot: Snapshot) -> float | None:
    fit, frame = snapshot.fit, snapshot.scene.frame
    x = np.linspace(frame.left, frame.right, PLACES)
    sd = fit.predictive_sd(fit.features.design(x[:, None]))
    return None if sd is None else sd.max()


def _is_bayesian_curve(scene: Scene) -> bool:
    model = scene.model
    return model.has_posterior and model.is_linear_regression and len(scene.inputs) == 1


def _margin(snapshot: Snapshot) -> float | None:
    margin = margin_of(snapshot.best.fit)
    return None if margin.best is None else margin.gamma


def _updates(snapshot: Snapshot) -> int | None:
    run = snapshot.trace
    return run.updates_by(snapshot.step or 0) if isinstance(run, PerceptronTrace) else None


def _updates_to_stop(snapshot: Snapshot) -> int | None:
    run = snapshot.trace
    return run.updates if isinstance(run, PerceptronTrace) and run.has_stopped else None


def _setting(name: str, label: str, format: Format = POSITIVE) -> Statistic:
    """A model's setting. For α and β left to the evidence, it is the value that was chosen."""

    def measure(snapshot: Snapshot) -> float | None:
        own: float | None = getattr(snapshot.model, name)
        return getattr(snapshot.fit, name) if own is None else own

    return _of_scene(label, measure, lambda scene: name in scene.model.settings_in_use(), format)


STATISTICS = {
    "training-rmse": Statistic(
        tr_noop("Training RMSE"), lambda s: _rmse(s.shown.train), _regresses
    ),
    "test-rmse": Statistic(
        tr_noop("Test RMSE"), lambda s: _rmse(_test(s)), lambda s: _regresses(s) and _has_test(s)
    ),
    "leave-one-out-rmse": Statistic(
        tr_noop("Leave-one-out RMSE"),
        lambda s: left_out_error(s.fit) if s.shown.is_optimum else None,
        _regresses,
        is_slow=True,
    ),
    "r2": Statistic(
        "R²", lambda s: s.shown.train.r2, lambda s: s.model.is_linear_regression, FOUR_DIGITS
    ),
    "misclassified": Statistic(
        tr_noop("Misclassified points"), lambda s: s.shown.train.wrong.sum(), _classifies, COUNT
    ),
    "accuracy": Statistic(
        tr_noop("Training accuracy"), lambda s: s.shown.train.accuracy, _classifies, SHARE
    ),
    "test-accuracy": Statistic(
        tr_noop("Test accuracy"),
        lambda s: _test(s).accuracy,
        lambda s: _classifies(s) and _has_test(s),
        SHARE,
    ),
    "loss": Statistic(tr_noop("Loss"), _loss, _has_likelihood, NUMBER),
    "loss-gap": Statistic(tr_noop("Loss above the best"), _loss_gap, _has_likelihood),
    "deviance": Statistic(
        tr_noop("Deviance"),
        lambda s: s.shown.train.deviance,
        _has_likelihood,
        FOUR_DIGITS._replace(low=0),
    ),
    "zero-weights": Statistic(tr_noop("Weights that are exactly zero"), _zeros, format=COUNT),
    "non-zero-weights": Statistic(
        tr_noop("Weights that are not zero"), partial(_zeros, are_zero=False), format=COUNT
    ),
    "largest-weight": Statistic(
        tr_noop("Size of the largest weight"), lambda s: np.abs(s.fit.weights).max()
    ),
    "weight-count": _of_scene(
        tr_noop("Number of weights"), lambda s: s.fit.weights.size, format=COUNT
    ),
    "effective-parameters": Statistic(
        tr_noop("Effective parameters"),
        lambda s: effective_parameters(s.shown.train) if s.shown.is_optimum else None,
        _has_likelihood,
    ),
    "log-evidence": Statistic(
        tr_noop("Log evidence"), lambda s: s.fit.log_evidence, _has_posterior, FOUR_DIGITS
    ),
    "evidence-gap": Statistic(
        tr_noop("Log evidence below the best size's"), _size_gap, _has_posterior, is_slow=True
    ),
    "precision-gap": Statistic(
        tr_noop("Log evidence below the best precisions'"),
        _precision_gap,
        _has_posterior,
        is_slow=True,
    ),
    "predictive-sd": _of_scene(
        tr_noop("Largest predictive standard deviation"), _predictive_sd, _is_bayesian_curve
    ),
    "bias-squared": _of_scene(
        tr_noop("Bias²"), lambda s: _terms(s)[0], _has_true_mean, is_slow=True
    ),
    "variance": _of_scene(
        tr_noop("Variance"), lambda s: _terms(s)[1], _has_true_mean, is_slow=True
    ),
    "bias-and-variance": _of_scene(
        tr_noop("Bias² + variance"), lambda s: sum(_terms(s)), _has_true_mean, is_slow=True
    ),
    "margin": Statistic(tr_noop("Widest margin"), _margin, lambda s: not _has_likelihood(s)),
    "updates": Statistic(tr_noop("Updates so far"), _updates, _has_perceptron_run, COUNT),
    "updates-to-stop": Statistic(
        tr_noop("Updates to stop"), _updates_to_stop, _has_perceptron_run, COUNT
    ),
    "steps": _of_scene(tr_noop("Steps taken"), lambda s: s.step, _has_run, COUNT),
    "points": _of_scene(tr_noop("Training points"), lambda s: len(s.fit.data), format=COUNT),
    "degree": _setting("degree", tr_noop("Degree"), COUNT),
    "centres": _setting("centres", tr_noop("Centres"), COUNT),
    "width": _setting("width", tr_noop("Width")),
    "lambda": _setting("lam", tr_noop("Penalty λ")),
    "alpha": _setting("alpha", tr_noop("Prior precision α")),
    "beta": _setting("beta", tr_noop("Noise precision β")),
    **{
        f"weight-{index}": Statistic(
            tr_noop("Weight {number}") if index else tr_noop("Intercept"),
            partial(_weight, index),
            partial(_has_weight, index),
            NUMBER,
            weight=index,
        )
        for index in range(NAMED_WEIGHTS)
    },
}
