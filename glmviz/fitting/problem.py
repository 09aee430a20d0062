"""What is to be fitted: a model, its data, and the frame that sets their units."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.data import Data, Frame, InputNames
from glmviz.fitting.limits import check_basis
from glmviz.fitting.model import Model
from glmviz.models.bases import Basis, Features
from glmviz.models.bases.preconditioned import preconditioned
from glmviz.models.bases.scale import Scale
from glmviz.models.families.family import Family
from glmviz.models.families.gamma import GAMMA
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import capped_rows
from glmviz.text import tr

MAX_ROW_RATIO = 1e7  # the most that a far point's row of Φ may be, over the other rows


@dataclass(frozen=True, eq=False, slots=True)
class Problem:
    model: Model
    frame: Frame
    data: Data
    far: Array | None = None  # true at each point whose row of Φ `high_leverage` shortens
    # Under Bayes, Gamma's prior acts on y / y_unit: the geometric mean, unless it is given.
    y_unit: float | None = None
    shape: float | None = None  # the family's, if it is held and not fitted
    names: InputNames = field(default_factory=InputNames)
    basis: Basis = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "basis", self.model.basis_on(self.frame))
        check_basis(self.model, self.basis, self.data.classes, len(self.data))
        if self.data.has_shares and self.model.family is None:
            raise InputError(
                tr("the {kind} model cannot fit successes out of trials", kind=self.model.kind)
            )
        if self.has_y_unit and self.y_unit is None and len(self.data):
            object.__setattr__(self, "y_unit", math.exp(self.data.average(np.log(self.data.y))))

    @property
    def family(self) -> Family | None:
        """The model's, at the shape that is held."""
        family = self.model.family
        return family.with_shape(self.shape) if family and self.shape else family

    @property
    def by_outcome(self) -> "Problem":
        """The same, with each share split into its failures and its successes."""
        return replace(self, data=self.data.outcomes()[0]) if self.data.has_shares else self

    @property
    def has_y_unit(self) -> bool:
        return self.model.family is GAMMA and self.model.has_posterior and not self.model.textbook

    @property
    def near_inputs(self) -> Array:
        """X without the far points: what a fit's coordinates should suit."""
        return self.data.X if self.far is None else self.data[~self.far].X

    def penalised_features(self) -> Features:
        """The basis, or if its powers of x are huge a better conditioned equivalent."""
        model, X = self.model, self.near_inputs
        if self.basis.is_bounded_on(X):
            return self.basis  # a quadratic penalty then keeps the fit well conditioned
        free_intercept = not (model.textbook or model.has_posterior)
        return preconditioned(self.basis.conditioned(X), X, free_intercept)

    def design(self, features: Features) -> Array:
        """Φ, as the GLM solvers see it."""
        design = features.design(self.data.X)
        if self.far is None:
            return design
        return capped_rows(design, MAX_ROW_RATIO * np.abs(design[~self.far]).max())

    @property
    def scale(self) -> Scale:
        """The map between a score in the data's units and one in the weights' units."""
        if self.has_y_unit:
            return Scale(math.log(self.y_unit or 1.0))
        return self.model.response_scale(self.frame)

    @property
    def is_multiclass(self) -> bool:
        """Whether each class has weights of its own."""
        return self.model.is_multiclass(self.data.classes)

    def targets(self) -> Array:
        """y as the loss sees it. Of two classes, or only one, the last is y = 1."""
        y = self.data.y
        if self.is_multiclass or self.data.has_shares:
            return y
        if self.model.is_classifier:
            return (y == self.data.classes - 1).astype(float)
        if self.has_y_unit:
            return y / (self.y_unit or 1.0)
        return y if self.scale == Scale() else self.scale.normalise(y)

    def zeros(self, size: int) -> Array:
        return np.zeros((max(self.data.classes, 1), size) if self.is_multiclass else size)
