"""The log-likelihood ℓ(θ), from the J that fitting minimises."""

from typing import NamedTuple, TypeVar

from glmviz.analysis import Result
from glmviz.analysis.learning import objective
from glmviz.numerics.arrays import Array

Values = TypeVar("Values", float, Array)


class LogLikelihoodLine(NamedTuple):
    """ℓ less the penalty is `constant` − `precision` × J, while the dispersion is held."""

    constant: float
    precision: float
    dispersion: float  # in the data's units

    def at(self, J: Values) -> Values:
        return self.constant - self.precision * J


def held_dispersion(best: Result) -> float:
    """The optimum's: for least squares RSS / N. Where it has none, 1 in frame units."""
    fit, train = best.fit, best.train
    if train.is_exact and not fit.has_covariance and not fit.model.holds_dispersion:
        return fit.problem.scale.half**2 if fit.family.has_dispersion else 1.0
    dispersion = 1 / train.beta_ml if train.beta_ml else train.dispersion
    return dispersion or fit.problem.scale.half**2


def log_likelihood_line(best: Result) -> LogLikelihoodLine:
    """J leaves out ℓ's constant, and may be in other units. One value of both fixes the line."""
    fit, train = best.fit, best.train
    dispersion, value = 1.0, -(train.loss or 0.0)
    if (family := fit.model.family) and family.has_dispersion:
        dispersion = held_dispersion(best)
        z = train.fitted if family.is_least_squares else train.scores
        value = float(fit.family_at(fit.data).log_density(fit.data.y, z, dispersion).sum())
    precision = fit.problem.scale.half**2 / dispersion / fit.precision
    penalty = fit.alpha * float((fit.weights**2).sum()) / 2 if fit.alpha else train.penalty or 0.0
    return LogLikelihoodLine(value + precision * (objective(best) - penalty), precision, dispersion)
