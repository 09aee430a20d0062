"""Least squares as a projection, in three dimensions. PRML 3.1.2.

The targets t, the fitted values y and each column of Φ are vectors with one entry a point. They are
given here in an orthonormal basis of three dimensions that hold t and y, so lengths and angles are
true. The first two directions lie in the span S of the columns, as far as it has two. Where rows
have weights, each entry is times the root of its row's.
"""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Data, Fit
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK, qr_r
from glmviz.numerics.subspaces import Subspaces

DIMENSIONS = 3  # so many points or fewer fit in the picture whole, with an axis each
NEGLIGIBLE = 1e-9  # of a length, beside that of the vector that it is part of
ROUNDING = 1e-13  # the same, for what is left of an exact fit's residual


class Section(NamedTuple):
    """Vectors as their three coordinates, in the data's units."""

    t: Array
    y: Array
    y_ml: Array  # the projection of t onto S: the least-squares fit
    columns: Array  # those of Φ's first columns that lie in the section, a row each
    axes: Array  # each point's direction, a row each, if there are no more than DIMENSIONS
    rank: int  # the dimension of S
    is_projection: bool  # whether y is y_ml

    def entries(self, vector: Array) -> Array:
        """A vector's entry on each of the `axes`. What rounding has left of a zero is zero."""
        values = self.axes @ vector
        return np.where(np.abs(values) > NEGLIGIBLE * np.abs(vector).max(), values, 0.0)

    def squares(self) -> list[float]:
        """A right triangle's hypotenuse and its two sides, squared.

        They are t, y and t − y; or if y is not the projection, t − y, y_ml − y and t − y_ml.
        """
        corner = 0.0 if self.is_projection else self.y
        sides = self.t - corner, self.y_ml - corner, self.t - self.y_ml
        return [float(side @ side) for side in sides]


def section(shown: Result, data: Data, about_mean: bool = False) -> Section | None:
    """The section through the fit at the points of `data`; None if its numbers overflow.

    If `about_mean`, the mean target is first taken from each entry of t and y.
    """
    vectors = _vectors(shown.fit, data, data.average(data.y) if about_mean else 0.0)
    if not np.isfinite(np.square(vectors).sum()):
        return None
    size = shown.fit.problem.basis.size
    Phi, columns, y, t = vectors[:, :size], vectors[:, size:-2], vectors[:, -2], vectors[:, -1]
    U = Subspaces.of(Phi).column_space  # an orthonormal basis of S
    y_ml, rank = U @ (U.T @ t), U.shape[1]
    if np.linalg.norm(t - y_ml) <= ROUNDING * np.linalg.norm(t):
        y_ml = t
    is_projection = shown.is_optimum and shown.fit.model.is_unpenalised
    is_projection |= bool(np.linalg.norm(y - y_ml) <= NEGLIGIBLE * np.linalg.norm(t))
    y = y_ml if is_projection else y

    if len(data) <= DIMENSIONS:
        basis = _basis_of_space(Phi, rank, len(data))
        axes = basis[: len(data)]
        return Section(
            t @ basis, y @ basis, y_ml @ basis, columns.T @ basis, axes, rank, is_projection
        )
    if rank <= 2:  # all of S fits
        plane = [Phi[:, 0], _varying_column(Phi)]
    elif is_projection:  # one direction is to spare
        plane, columns = [y, Phi[:, 0]], columns[:, :1]
    else:
        plane, columns = [y_ml, y], columns[:, :0]
    basis = np.zeros((len(U), DIMENSIONS))
    basis[:, : min(rank, 2)] = U @ _orthonormal(np.array(plane) @ U)
    if rank == 2:  # turned within S so that the fit lies along the first direction
        angle = np.arctan2(*(y_ml @ basis)[1::-1])
        cos, sin = np.cos(angle), np.sin(angle)
        basis[:, :2] = basis[:, :2] @ np.array([[cos, -sin], [sin, cos]])
    height = np.array([0, 0, np.linalg.norm(t - y_ml)])
    foot, no_axes = y_ml @ basis, np.empty((0, DIMENSIONS))
    return Section(foot + height, y @ basis, foot, columns.T @ basis, no_axes, rank, is_projection)


def _vectors(fit: Fit, data: Data, origin: float) -> Array:
    """As columns: a well-conditioned equivalent of Φ, the first three of Φ itself, y and t.

    Of many points it is their R, whose few rows give the columns the same lengths and angles.
    """
    basis = fit.problem.basis
    features = basis.conditioned(data.X)

    def rows(block: Data) -> Array:
        checkpoint()
        designs = {each: each.design(block.X) for each in {features, basis, fit.features}}
        y, t = fit.mean(designs[fit.features]) - origin, block.y - origin
        own = np.column_stack([designs[features], designs[basis][:, :DIMENSIONS], y, t])
        return own if block.weights is None else own * np.sqrt(block.weights)[:, None]

    if len(data) <= DIMENSIONS:
        return np.pad(rows(data), ((0, DIMENSIONS - len(data)), (0, 0)))
    factors = [qr_r(rows(data[at : at + BLOCK])) for at in range(0, len(data), BLOCK)]
    return factors[0] if len(factors) == 1 else qr_r(np.vstack(factors))


def _varying_column(Phi: Array) -> Array:
    """The first column that is not parallel to φ₀, or else the one that is least so."""
    constant = Phi[:, 0] / np.linalg.norm(Phi[:, 0])
    across = np.linalg.norm(Phi - np.outer(constant, constant @ Phi), axis=0)
    return Phi[:, (across >= 1e-6 * across.max()).argmax()]


def _basis_of_space(Phi: Array, rank: int, points: int) -> Array:
    """Three directions, as columns. They do not depend on t, which can therefore pass through S."""
    rising = np.array([-1.0 * (points == DIMENSIONS), 0.0, 1.0])
    second = _varying_column(Phi) if rank == 2 else rising
    first, second = _orthonormal(np.array([Phi[:, 0], second])).T
    return np.column_stack([first, second, np.cross(second, first)])


def _orthonormal(vectors: Array) -> Array:
    """Gram–Schmidt on these rows, as columns. Each keeps to its row's side, so none flips."""
    Q, R = np.linalg.qr(vectors.T)
    return Q * np.copysign(1.0, R.diagonal())
