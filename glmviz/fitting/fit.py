"""A fitted model, and what it predicts."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import msgspec
import numpy as np

from glmviz.fitting.data import Data, Frame
from glmviz.fitting.model import Model
from glmviz.models.bases import Features
from glmviz.models.bases.preconditioned import PreconditionedBasis
from glmviz.models.bases.scale import Scale
from glmviz.models.families import GAMMA
from glmviz.models.posterior import averaging
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import capped

Status = Literal[
    "ok", "empty", "no_maximum", "underdetermined", "not_separable", "not_converged", "diverged"
]
REACH = 1e7  # the most that a far point's row of Φ may be, over the other rows


@dataclass(frozen=True, eq=False, slots=True)
class Problem:
    model: Model
    frame: Frame
    data: Data
    far: Array | None = None  # true at each point that `far_points` draws nearer
    # Under Bayes, Gamma's prior acts on y / y_unit: the geometric mean, unless it is given.
    y_unit: float | None = None
    shape: float | None = None  # Gamma's, under Bayes, if it is held and not fitted

    def __post_init__(self) -> None:
        if self._has_y_unit and self.y_unit is None and len(self.data):
            object.__setattr__(self, "y_unit", math.exp(np.log(self.data.y).mean()))

    @property
    def _has_y_unit(self) -> bool:
        return self.model.family is GAMMA and self.model.has_posterior and not self.model.textbook

    @property
    def near(self) -> Array:
        """The inputs that a fit's coordinates should suit."""
        return self.data.X if self.far is None else self.data[~self.far].X

    def design(self, features: Features) -> Array:
        """Φ, as the GLM solvers see it."""
        design = features.design(self.data.X)
        if self.far is None:
            return design
        return capped(design, REACH * np.abs(design[~self.far]).max())

    @property
    def scale(self) -> Scale:
        """The map between a score in the data's units and one in the weights' units."""
        if self._has_y_unit:
            return Scale(math.log(self.y_unit or 1.0))
        return self.model.response_scale(self.frame)

    @property
    def is_multiclass(self) -> bool:
        """Whether each class has weights of its own."""
        many = self.data.classes > 2
        return self.model.family is None and (self.model.has_likelihood or many)

    def targets(self) -> Array:
        """y as the loss sees it. Of two classes, or only one, the last is y = 1."""
        y = self.data.y
        if self.is_multiclass:
            return y
        if self.model.is_classifier:
            return (y == self.data.classes - 1).astype(float)
        if self._has_y_unit:
            return y / (self.y_unit or 1.0)
        return y if self.scale == Scale() else self.scale.to_frame(y)

    def zeros(self, size: int) -> Array:
        return np.zeros((max(self.data.classes, 1), size) if self.is_multiclass else size)


@dataclass(frozen=True, eq=False, slots=True)
class Fit:
    problem: Problem
    features: Features
    coefficients: Array  # of `features`: one vector, or a row a class
    status: Status = "ok"
    message: str = ""
    covariance_factor: Array | None = None  # under Bayes, U: the flat coefficients have S = UUᵀ
    alpha: float | None = None
    beta: float | None = None
    log_evidence: float | None = None
    solver_state: Any = None  # work that the next fit may reuse; it never changes a result
    own_weights: Array | None = None  # on raw powers so huge that coefficients cannot give them
    shape: float | None = None  # Gamma's, under Bayes
    mode: Array | None = None  # the posterior's, as coefficients, where it is not at the mean

    @property
    def model(self) -> Model:
        return self.problem.model

    @property
    def settled_model(self) -> Model:
        """With α and β held at this fit's, even where the evidence chose them."""
        return msgspec.structs.replace(self.model, alpha=self.alpha, beta=self.beta)

    @property
    def settled_problem(self) -> Problem:
        """With α, β and Gamma's shape held at this fit's: to refit on some of the points."""
        return replace(self.problem, model=self.settled_model, shape=self.shape, far=None)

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
        return self.coefficients @ self.features.to_weights().T

    @property
    def data_weights(self) -> Array:
        """In the data's own units."""
        if self.own_weights is not None:
            return self.own_weights
        weights = self.coefficients @ self.features.to_data_units().T
        return self.problem.scale.weights_to_data(weights)

    def without_preconditioning(self) -> "Fit":
        """The same curves through the products that a blend is made of, for writing them down."""
        if not isinstance(blend := self.features, PreconditionedBasis):
            return self
        root = self.covariance_factor
        if root is not None:
            root = (blend.mixing @ root.reshape(-1, blend.size, root.shape[1])).reshape(root.shape)
        plain = replace(
            self, features=blend.products, covariance_factor=root, solver_state=None, mode=None
        )
        return replace(plain, coefficients=self.coefficients @ blend.mixing.T)

    def scores(self, X: Array) -> Array:
        """z = θᵀφ(x): one a point, or a row a class."""
        return self.coefficients @ self.features.design(X).T

    def score_variance(self, design: Array) -> Array:
        """The posterior variance of a single score, φᵀSφ."""
        assert self.covariance_factor is not None
        parts = self.covariance_factor.T @ design.T
        return np.einsum("ij,ij->j", parts, parts)

    def mean(self, design: Array) -> Array:
        """E[y | x] in the data's units, for the scalar families, from Φ at the places wanted."""
        family = self.model.family
        assert family is not None
        z = self.problem.scale.to_data(design @ self.coefficients)
        if (
            self.covariance_factor is None or self.beta is not None
        ):  # a Gaussian's mean ignores the spread
            return family.mean(z)
        return family.expected_mean(z, self.score_variance(design))

    def probabilities(self, design: Array) -> Array:
        """A row a class."""
        if self.data.classes < 2:
            return np.ones((self.data.classes, len(design)))
        if self.model.family is None:
            return softmax(self.decision_function(design))
        last = self.mean(design)
        return np.array([1 - last, last])

    def decision_function(self, design: Array) -> Array:
        """A row a class, the predicted one largest: the scores, unless a posterior blurs them."""
        z = self.coefficients @ design.T
        if z.ndim == 1:
            return np.array([np.zeros_like(z), z])
        if self.covariance_factor is None:
            return z
        return np.log(
            averaging.probabilities(self.coefficients, self.covariance_factor, design) + 1e-300
        )

    def classes(self, design: Array) -> Array:
        """The predicted class numbers."""
        if self.data.classes < 2:
            return np.zeros(len(design), dtype=np.intp)
        if self.coefficients.ndim == 1:
            return (design @ self.coefficients >= 0).astype(np.intp)
        z = self.coefficients @ design.T
        winners = z.argmax(axis=0)
        if self.covariance_factor is not None:
            # Averaging cannot overturn a lead of three sds, and no gap's variance exceeds this.
            roots = self.covariance_factor.reshape(len(z), design.shape[1], -1)
            variance = 2 * np.einsum("ij,ij->i", design @ (roots @ roots.mT).sum(axis=0), design)
            is_close = ((z.max(axis=0) - z) ** 2 <= 9 * np.abs(variance)).sum(axis=0) > 1
            winners[is_close] = self.decision_function(design[is_close]).argmax(axis=0)
        return winners

    def samples(self, count: int, seed: int) -> Array:
        """Coefficients drawn from the posterior. The draws are fixed, so samples glide."""
        assert self.covariance_factor is not None
        draws = _normal_draws(seed, count, self.covariance_factor.shape[1])
        return self.coefficients + (draws @ self.covariance_factor.T).reshape(
            count, *self.coefficients.shape
        )


@lru_cache(maxsize=4)
def _normal_draws(seed: int, count: int, size: int) -> Array:
    return np.random.default_rng(seed).standard_normal((count, size))
