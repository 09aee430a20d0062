"""A fitted model, and what it predicts."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import msgspec
import numpy as np

from glmviz.models.bases import Features
from glmviz.models.bases.blend import Blend
from glmviz.models.data import Array, Data, Frame, Inputs, Scale
from glmviz.models.families import moderated
from glmviz.models.linalg import capped
from glmviz.models.model import Model
from glmviz.models.softmax import softmax
from glmviz.pause import checkpoint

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

    @property
    def near(self) -> Inputs:
        """The inputs that a fit's coordinates should suit."""
        return self.data.x if self.far is None else self.data[~self.far].x

    def design(self, features: Features) -> Array:
        """Φ, as the GLM solvers see it."""
        design = features.design(self.data.x)
        if self.far is None:
            return design
        return capped(design, REACH * np.abs(design[~self.far]).max())

    @property
    def scale(self) -> Scale:
        return self.model.response_scale(self.frame)

    @property
    def has_rows(self) -> bool:
        """Whether each class has weights of its own."""
        many = self.data.classes > 2
        return self.model.family is None and (self.model.has_likelihood or many)

    def targets(self) -> Array:
        """y as the loss sees it. Of two classes, or only one, the last is y = 1."""
        y = self.data.y
        if self.has_rows:
            return y
        if self.model.has_classes:
            return (y == self.data.classes - 1).astype(float)
        return y if self.scale == Scale() else self.scale.to_frame(y)

    def zeros(self, size: int) -> Array:
        return np.zeros((max(self.data.classes, 1), size) if self.has_rows else size)


@dataclass(frozen=True, eq=False, slots=True)
class Fit:
    problem: Problem
    features: Features
    coefficients: Array  # of `features`: one vector, or a row a class
    status: Status = "ok"
    message: str = ""
    root: Array | None = None  # under Bayes, the flat coefficients' covariance is root @ root.T
    alpha: float | None = None
    beta: float | None = None
    log_evidence: float | None = None
    memo: Any = None  # work that the next fit may reuse; it never changes a result
    own_weights: Array | None = None  # on raw powers so huge that coefficients cannot give them

    @property
    def model(self) -> Model:
        return self.problem.model

    @property
    def settled_model(self) -> Model:
        """With α and β held at this fit's, even where the evidence chose them."""
        return msgspec.structs.replace(self.model, alpha=self.alpha, beta=self.beta)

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

    def unblended(self) -> "Fit":
        """The same curves through the products that a blend is made of, for writing them down."""
        if not isinstance(blend := self.features, Blend):
            return self
        root = self.root
        if root is not None:
            root = (blend.mixing @ root.reshape(-1, blend.size, root.shape[1])).reshape(root.shape)
        coefficients = self.coefficients @ blend.mixing.T
        return replace(
            self, features=blend.products, coefficients=coefficients, root=root, memo=None
        )

    def scores(self, x: Inputs) -> Array:
        """z = θᵀφ(x): one a point, or a row a class."""
        return self.coefficients @ self.features.design(x).T

    def spread(self, design: Array) -> Array:
        """The posterior variance of a single score, φᵀSφ."""
        assert self.root is not None
        parts = self.root.T @ design.T
        return np.einsum("ij,ij->j", parts, parts)

    def mean(self, design: Array) -> Array:
        """E[y | x] in the data's units, for the scalar families, from Φ at the places wanted."""
        family = self.model.family
        assert family is not None
        z = design @ self.coefficients
        if self.root is None or self.beta is not None:  # a Gaussian's mean ignores the spread
            return self.problem.scale.to_data(family.mean(z))
        return family.expected_mean(z, self.spread(design))

    def probabilities(self, design: Array) -> Array:
        """A row a class."""
        if self.data.classes < 2:
            return np.ones((self.data.classes, len(design)))
        if self.model.family is None:
            return softmax(self.support(design))
        last = self.mean(design)
        return np.array([1 - last, last])

    def support(self, design: Array) -> Array:
        """A row a class, the predicted one largest: the scores, unless a posterior blurs them."""
        z = self.coefficients @ design.T
        if z.ndim == 1:
            return np.array([np.zeros_like(z), z])
        return z if self.root is None else self._blurred(z, design)

    def classes(self, design: Array) -> Array:
        """The predicted class numbers."""
        if self.data.classes < 2:
            return np.zeros(len(design), dtype=np.intp)
        if self.coefficients.ndim == 1:
            return (design @ self.coefficients >= 0).astype(np.intp)
        return self.support(design).argmax(axis=0)

    def _blurred(self, z: Array, design: Array) -> Array:
        """ln pₖ, up to a constant: each gap zₖ − zⱼ is shrunk as the binary case shrinks z."""
        assert self.root is not None
        roots = self.root.reshape(len(z), design.shape[1], -1)
        totals = np.zeros_like(z)  # ln Σⱼ exp(−gap), which starts from the term j = k
        for k in range(len(z)):
            for j in range(k):
                checkpoint()
                root = roots[k] - roots[j]
                spread = np.einsum("ij,ij->j", root @ root.T @ design.T, design.T)
                gap = moderated(z[k] - z[j], np.abs(spread))
                totals[k] = _log_add(totals[k], -gap)
                totals[j] = _log_add(totals[j], gap)
        return -totals

    def samples(self, count: int, seed: int) -> Array:
        """Coefficients drawn from the posterior. The draws are fixed, so samples glide."""
        assert self.root is not None
        draws = _normal_draws(seed, count, self.root.shape[1])
        return self.coefficients + (draws @ self.root.T).reshape(count, *self.coefficients.shape)


@lru_cache(maxsize=4)
def _normal_draws(seed: int, count: int, size: int) -> Array:
    return np.random.default_rng(seed).standard_normal((count, size))


def _log_add(a: Array, b: Array) -> Array:
    """ln(exp a + exp b): several times quicker than NumPy's logaddexp."""
    return np.maximum(a, b) + np.log1p(np.exp(-np.abs(a - b)))
