"""A fit's statistics on some points. Each is computed when it is first asked for."""

import math
from functools import cached_property

import numpy as np

from glmviz.analysis.hat_matrix import HatMatrix, hat_matrix
from glmviz.fitting import Data, Fit, glm_fit
from glmviz.fitting.qr_cache import QRCache
from glmviz.models.softmax import cross_entropy
from glmviz.numerics.arrays import Array, total
from glmviz.numerics.gram import cholesky_r, weighted_gram
from glmviz.numerics.qr import qr_r
from glmviz.numerics.subspaces import Subspaces


class Assessment:
    """The statistics, in the data's units unless they say otherwise, and None if undefined."""

    def __init__(self, fit: Fit, data: Data) -> None:
        self.fit, self.data, self.model = fit, data, fit.model
        self.is_training = data is fit.data
        self._regresses = len(data) > 0 and not self.model.is_classifier

    @cached_property
    def design(self) -> Array:
        return self.fit.features.design(self.data.X)

    @cached_property
    def scores(self) -> Array:
        """z at each point: in the data's units, except under least squares."""
        z, centre = self.fit.coefficients @ self.design.T, self.fit.problem.scale.centre
        return z + centre if centre and not self.model.is_linear_regression else z

    @cached_property
    def fitted(self) -> Array:
        """The mean predicted at each point."""
        return self.fit.mean(self.design)

    @cached_property
    def wrong(self) -> Array:
        """True at each misclassified point: with trials, where most of them are."""
        return self._share_wrong > 0.5 if self.data.has_shares else self._share_wrong

    @cached_property
    def _share_wrong(self) -> Array:
        predicted, y = self.fit.classes(self.design), self.data.y
        return np.abs(predicted - y) if self.data.has_shares else predicted != y

    @cached_property
    def _squares(self) -> tuple[float, float]:
        """The weighted sums of squares about the fit and about the mean."""
        fit, y = self.fit, self.data.y
        if self.is_training and (qr := fit.state(QRCache)) and fit.features.starts_with_constant:
            # The fit's R already holds both, however many points there are.
            factor = qr.R * fit.problem.scale.half
            residuals = factor[:, :-1] @ fit.coefficients - factor[:, -1]
            about_mean = factor[1:, -1]
        else:
            residuals, about_mean = self._rooted(
                np.array([y - self.fitted, y - self.data.average(y)])
            )
        return float(residuals @ residuals), float(about_mean @ about_mean)

    def _rooted(self, rows: Array) -> Array:
        """With each point's column times the root of its weight."""
        return rows if self.data.weights is None else rows * np.sqrt(self.data.weights)

    @cached_property
    def _factor(self) -> Array:
        """R of the weighted Φ."""
        if self.is_training and (qr := self.fit.state(QRCache)):
            return qr.R[:-1, :-1]
        return qr_r(self._rooted(self.design.T).T)

    @property
    def _information_factor(self) -> Array:
        """R, where RᵀR is the coefficients' expected information at unit dispersion."""
        if self.model.is_linear_regression:
            return self._factor
        information = self.fit.family_at(self.data).information(
            self.fit.family.link.mean(self.scores)
        )
        R = cholesky_r(weighted_gram(self.design, information))
        return qr_r(self.design * np.sqrt(information)[:, None]) if R is None else R

    @cached_property
    def hat(self) -> HatMatrix | None:
        """The hat matrix of a single mean, for the points that were fitted."""
        if not self.is_training or not len(self.data) or self.model.family is None:
            return None
        try:
            with np.errstate(all="ignore"):
                return hat_matrix(self.fit, self._information_factor)
        except np.linalg.LinAlgError:  # Φ has overflowed
            return None

    @property
    def residual_degrees_of_freedom(self) -> float:
        """N less the effective parameters, or 0 if that is less than one."""
        fit, points = self.fit, len(self.data)
        if not self.is_training:
            return 0.0
        if not self.model.is_linear_regression and self.model.is_unpenalised and fit.status == "ok":
            return max(points - fit.features.size, 0)  # Φ has full rank, so spare it a QR
        spare = points - self.hat.effective_parameters if self.hat else 0.0
        return spare if spare > 1 - 1e-9 else 0.0

    @property
    def rmse(self) -> float | None:
        return math.sqrt(self._squares[0] / self.data.total_weight) if self._regresses else None

    @property
    def is_exact(self) -> bool:
        """Whether the curve passes through every point, but for the solver's rounding."""
        share = 1e-12 if self.model.is_linear_regression else 1e-8  # iteration stops short
        return self.rmse is not None and self.rmse <= share * self.fit.problem.frame.response.half

    @property
    def r2(self) -> float | None:
        if not self.model.is_linear_regression or not self._regresses:
            return None
        varies = self.data.y.min() < self.data.y.max() and self._squares[1] > 0
        return 1 - self._squares[0] / self._squares[1] if varies else None

    @property
    def noise_sd(self) -> float | None:
        is_plain = self.model.is_linear_regression and self.model.is_unpenalised
        return math.sqrt(self.dispersion) if is_plain and self.dispersion is not None else None

    @property
    def beta_ml(self) -> float | None:
        """N / RSS. It is infinite, so undefined, once the curve passes through every point."""
        is_plain = self.model.is_linear_regression and self.model.is_unpenalised
        is_defined = is_plain and self.is_training and self.rmse and not self.is_exact
        return len(self.data) / self._squares[0] if is_defined else None

    @property
    def accuracy(self) -> float | None:
        if not self.model.is_classifier or not len(self.data):
            return None
        everything = self.data.total_weight
        return (everything - total(self._share_wrong, self.data.weights)) / everything

    @cached_property
    def loss(self) -> float | None:
        """What fitting minimises: E_D in the penalty's units, or the negative log-likelihood."""
        family, y = self.fit.problem.family, self.data.y
        if not len(y) or not self.model.has_likelihood:
            return None
        if self.model.is_linear_regression:
            half = self.fit.problem.scale.half
            return self._squares[0] / half / half / 2
        if self.model.is_classifier and (self.data.classes < 2 or y.min() < 0):
            return None
        if family is None:
            return cross_entropy(self.scores, y, self.data.weights)
        return -float(self.fit.family_at(self.data).log_density(y, self.scores).sum())

    @property
    def mean_loss(self) -> float | None:
        """A classifier's cross-entropy for each point, or for each trial."""
        if self.loss is None or not self.data.has_shares:
            return self.loss and self.loss / self.data.total_weight
        return self.data.average(self.fit.family.loss(self.scores, self.data.y))

    @property
    def penalty(self) -> float | None:
        """λE_W."""
        if not self.model.has_penalty or not self.is_training or not len(self.data):
            return None
        penalty, w = self.model.penalty, np.atleast_2d(self.fit.weights)
        return penalty.value(w.ravel(), penalty.strengths(w.shape[1], len(w)))

    @property
    def deviance(self) -> float | None:
        if self.loss is None:
            return None
        if self.model.is_linear_regression:
            return self._squares[0]
        if self.model.is_classifier and not self.data.has_shares:
            return 2 * self.loss
        family, y = self.fit.family_at(self.data), self.data.y
        return max(2 * float((family.loss(self.scores, y) - family.saturated_loss(y)).sum()), 0.0)

    @cached_property
    def dispersion(self) -> float | None:
        """What multiplies A″(η) to give the fitted variance: the noise's variance, or 1/shape."""
        fit, family = self.fit, self.model.family
        if family is None or not family.has_dispersion or self.model.holds_dispersion:
            return 1.0
        if fit.beta or fit.shape:
            return fit.problem.scale.half**2 / fit.precision
        if not (degrees := self.residual_degrees_of_freedom):
            return None
        if self.model.is_linear_regression:
            return self._squares[0] / degrees
        h = family.link.mean(self.scores)  # Pearson's estimate
        return float(np.square((self.data.y - h) / fit.family_at(self.data).sd(h)).sum() / degrees)

    @property
    def shape(self) -> float | None:
        """The family's shape; for a positive response, one over the dispersion."""
        family = self.model.family
        if family is None or not self.is_training or not len(self.data):
            return None
        if not family.has_dispersion or family.is_least_squares:
            return self.fit.problem.shape
        return self.fit.shape or (1 / self.dispersion if self.dispersion else None)

    @cached_property
    def standard_errors(self) -> Array | None:
        """The standard errors of maximum-likelihood weights, in the data's units."""
        return self._standard_errors_of(self.fit.features.data_weights_matrix())

    @cached_property
    def frame_standard_errors(self) -> Array | None:
        """The same for `fit.weights`, which are in frame units."""
        fit = self.fit
        return self._standard_errors_of(fit.features.weights_matrix() / fit.problem.scale.half)

    def _standard_errors_of(self, matrix: Array) -> Array | None:
        """Those of `matrix @ coefficients`, for coefficients that predict y in its own units."""
        fit = self.fit
        if not self.model.is_unpenalised or fit.status != "ok" or self.dispersion is None:
            return None
        row_space = Subspaces.of(self._factor).row_space
        to_reported = matrix @ row_space
        if self.model.is_linear_regression:  # the information is ΦᵀΦ, which that whitens
            return math.sqrt(self.dispersion) * np.hypot.reduce(np.abs(to_reported), axis=1)
        likelihood = glm_fit.likelihood_of(fit.problem, self.design @ row_space)
        h = likelihood.mean(self.scores)
        if fit.problem.family:  # the expected information, as R uses
            information = weighted_gram(likelihood.design, fit.family_at(self.data).information(h))
        else:
            information = likelihood.hessian(h)
        eigenvalues, axes = np.linalg.eigh(information)
        factor = axes / np.sqrt(eigenvalues)
        parts = np.array([likelihood.weights(column) @ to_reported.T for column in factor.T])
        return math.sqrt(self.dispersion) * np.hypot.reduce(np.abs(parts), axis=0)
