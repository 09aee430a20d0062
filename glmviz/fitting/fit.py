"""A fitted model, and what it predicts."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

import msgspec
import numpy as np

from glmviz.fitting.data import Data
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.fitting.reasons import Reason
from glmviz.models import bayesian_regression
from glmviz.models.bases import Features
from glmviz.models.bases.preconditioned import PreconditionedBasis
from glmviz.models.families.family import Family
from glmviz.models.families.weighted import RowFamily, weighted
from glmviz.models.posterior import averaging
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.text import listed, quoted

TIE = 1e-10  # log odds that differ by less than this are equal but for rounding
Status = Literal[
    "ok", "empty", "no_maximum", "underdetermined", "not_separable", "not_converged", "diverged"
]


State = TypeVar("State")


class Subject(NamedTuple):
    """The inputs, or the level of one, that a reason is about."""

    inputs: tuple[int, ...] = ()
    level: int = 0
    values: int = 0  # how many different ones the input has


@dataclass(frozen=True, eq=False, slots=True)
class Fit:
    """A fitted model. Its parameters come in three forms:

    `weights` are the book's w or θ: they multiply the basis, in the units that the penalty acts in.
    `data_weights` are the same in the data's units, and are what users are given.
    `coefficients` multiply `features`, which is the basis or a better conditioned equivalent.
    """

    problem: Problem
    features: Features
    coefficients: Array  # one vector, or a row a class
    status: Status = "ok"
    reasons: tuple[Reason, ...] = ()
    count: int = 0  # the rank, or the number of steps, that a reason mentions
    subject: Subject | None = None
    own_weights: Array | None = None  # on raw powers so huge that coefficients cannot give them
    solver_state: object = None  # work that the next fit may reuse; it never changes a result
    # Under Bayes:
    covariance_factor: Array | None = None  # U, where the flat coefficients' covariance is UUᵀ
    alpha: float | None = None
    beta: float | None = None
    shape: float | None = None  # Gamma's, which multiplies the loss as β does
    log_evidence: float | None = None
    mode: Array | None = None  # the posterior's, as coefficients, if it is not at the mean
    sites: Array | None = None  # expectation propagation's Gaussian factor for each point

    @property
    def model(self) -> Model:
        return self.problem.model

    @property
    def family(self) -> Family:
        """At the fitted shape. Softmax and the perceptron have none."""
        family = self.problem.family
        assert family is not None
        return family

    def family_at(self, data: Data) -> RowFamily:
        """`family`, with these rows' weights."""
        return weighted(self.family, data.weights)

    @property
    def precision(self) -> float:
        """What multiplies the loss in J."""
        return self.beta or self.shape or 1.0

    @property
    def has_optimum(self) -> bool:
        return self.status in ("ok", "underdetermined")

    @property
    def has_covariance(self) -> bool:
        """Whether it is a posterior, and not a single set of weights."""
        return self.covariance_factor is not None

    @property
    def message(self) -> str:
        """The reasons, as sentences."""
        return " ".join(map(self._sentence, self.reasons))

    def _sentence(self, reason: Reason) -> str:
        points, weights = len(self.data), self.features.size
        if reason is Reason.TOO_FEW_POINTS and points == 1:
            reason = Reason.ONE_POINT
        named = {}
        if subject := self.subject:
            names = self.problem.names
            named["inputs"] = listed([names.of_input(number) for number in subject.inputs], 8)
            named["level"] = quoted(names.of_level(subject.inputs[0], subject.level))
        return reason.text.format(fit=self, points=points, weights=weights, **named)

    def with_status(self, status: Status, *reasons: Reason) -> "Fit":
        return replace(self, status=status, reasons=reasons)

    def if_converged(self, converged: bool) -> "Fit":
        """Marked as not converged, unless it is."""
        return self if converged else self.with_status("not_converged", Reason.NOT_CONVERGED)

    def with_reason(self, reason: Reason) -> "Fit":
        return replace(self, reasons=(*self.reasons, reason))

    def with_rank(self, rank: int) -> "Fit":
        """Marked as underdetermined, if Φ has this rank and more columns."""
        if rank == self.features.size:
            return self
        is_few = len(self.data) < self.features.size
        reason = Reason.TOO_FEW_POINTS if is_few else Reason.RANK_DEFICIENT
        return replace(self, status="underdetermined", reasons=(reason,), count=rank)

    def state(self, kind: type[State]) -> State | None:
        """The solver's state, if it is of this kind."""
        return self.solver_state if isinstance(self.solver_state, kind) else None

    @property
    def settled_model(self) -> Model:
        """With α and β held at this fit's, even where the evidence chose them."""
        return msgspec.structs.replace(self.model, alpha=self.alpha, beta=self.beta)

    @property
    def settled_problem(self) -> Problem:
        """With α, β and the shape held at this fit's: to refit on some of the points."""
        shape = self.shape or self.problem.shape
        return replace(self.problem, model=self.settled_model, shape=shape, far=None)

    @property
    def at_mode(self) -> "Fit":
        """With the weights that minimise J: a posterior's mode, in place of its mean."""
        return self if self.mode is None else replace(self, coefficients=self.mode, mode=None)

    @property
    def data(self) -> Data:
        return self.problem.data

    @property
    def weights(self) -> Array:
        """In the units that the penalty, the prior and the learning rate act in."""
        if self.own_weights is not None:
            return self.own_weights
        return self.coefficients @ self.features.weights_matrix().T

    @property
    def data_weights(self) -> Array:
        """In the data's own units."""
        if self.own_weights is not None:
            return self.own_weights
        weights = self.coefficients @ self.features.data_weights_matrix().T
        return self.problem.scale.weights_to_data(weights)

    def without_preconditioning(self) -> "Fit":
        """The same fit in Newton's interpolation basis, which has a formula to print."""
        if not isinstance(basis := self.features, PreconditionedBasis):
            return self
        U = self.covariance_factor
        if U is not None:
            U = (basis.mixing @ U.reshape(-1, basis.size, U.shape[1])).reshape(U.shape)
        plain = replace(self, features=basis.newton_basis, solver_state=None, mode=None)
        return replace(plain, coefficients=self.coefficients @ basis.mixing.T, covariance_factor=U)

    def scores(self, X: Array) -> Array:
        """z = θᵀφ(x): one a point, or a row a class."""
        return self.features.scores(X, self.coefficients)

    def predict(self, X: Array) -> Array:
        """`mean`, or for a classifier `probabilities`, at these inputs."""
        model = self.model
        if (
            self.has_covariance
            or model.family is None
            or (model.is_classifier and self.data.classes < 2)
        ):
            design = self.features.design(X)
            return self.probabilities(design) if model.is_classifier else self.mean(design)
        h = self.family.link.mean(self.problem.scale.to_data(self.scores(X)))
        return np.array([1 - h, h]) if model.is_classifier else h

    def score_variance(self, design: Array) -> Array:
        """The posterior variance of a single score, φᵀSφ."""
        assert self.covariance_factor is not None
        return bayesian_regression.score_variance(design, self.covariance_factor)

    def mean(self, design: Array) -> Array:
        """E[y | x] in the data's units, for the scalar families, from Φ at the places wanted."""
        link, z = self.family.link, self.problem.scale.to_data(design @ self.coefficients)
        if self.covariance_factor is None or link.is_identity:
            return link.mean(z)
        return link.expected_mean(z, self.score_variance(design))

    def curve(self, x: Array) -> Array:
        """`mean` at each value of a single input."""
        return self.mean(self.features.design(x[:, None]))

    def predictive_sd(self, design: Array, weights: Array | float = 1.0) -> Array | None:
        """Of Bayesian linear regression, noise included, in the data's units."""
        if (U := self.covariance_factor) is None or self.beta is None:
            return None
        variance = bayesian_regression.predictive_variance(design, U, self.beta * weights)
        return self.problem.scale.half * np.sqrt(variance)

    def probabilities(self, design: Array) -> Array:
        """A row a class."""
        if self.data.classes < 2:
            return np.ones((self.data.classes, len(design)))
        if self.model.family is None:
            return softmax(self._class_scores(design))
        last = self.mean(design)
        return np.array([1 - last, last])

    def decision_function(self, design: Array) -> Array:
        """A row a class, the predicted one largest."""
        return self._without_ties(self._class_scores(design))

    def _without_ties(self, scores: Array) -> Array:
        """Scores in which rounding cannot choose between classes that tie.

        The first class wins; or the last, where there is one score z and the rule is z ≥ 0.
        """
        order = np.arange(len(scores))[:, None]
        return scores + self._tie * (order if self.coefficients.ndim == 1 else -order)

    @property
    def _tie(self) -> float:
        return TIE * self.model.has_likelihood  # the perceptron's arithmetic is its definition

    def _class_scores(self, design: Array) -> Array:
        """A row a class: the scores, or a posterior's ln p."""
        z = self.coefficients @ design.T
        if z.ndim == 1:
            return np.array([np.zeros_like(z), z])
        if self.covariance_factor is None:
            return z
        p = averaging.probabilities(self.coefficients, self.covariance_factor, design)
        return np.log(p + 1e-300)

    def classes(self, design: Array) -> Array:
        """The predicted class numbers."""
        if self.data.classes < 2:
            return np.zeros(len(design), dtype=np.intp)
        if self.coefficients.ndim == 1:
            return (design @ self.coefficients >= -self._tie).astype(np.intp)
        z = self._without_ties(self.coefficients @ design.T)
        winners = z.argmax(axis=0)
        if self.covariance_factor is not None:
            # Averaging cannot overturn a lead of three sds, and no gap's variance exceeds this.
            by_class = self.covariance_factor.reshape(len(z), design.shape[1], -1)
            covariance = (by_class @ by_class.mT).sum(axis=0)
            variance = 2 * np.einsum("ij,ij->i", design @ covariance, design)
            is_close = ((z.max(axis=0) - z) ** 2 <= 9 * np.abs(variance)).sum(axis=0) > 1
            winners[is_close] = self.decision_function(design[is_close]).argmax(axis=0)
        return winners

    def samples(self, count: int, seed: int) -> Array:
        """Coefficients drawn from the posterior. The draws are fixed, so samples move smoothly."""
        U = self.covariance_factor
        assert U is not None
        draws = np.random.default_rng(seed).standard_normal((count, U.shape[1]))
        return self.coefficients + (draws @ U.T).reshape(count, *self.coefficients.shape)
