"""Very many points on one input, factorised once for linear regressions of every size.

On a short enough piece of the axis, every basis function is a polynomial of low degree, to within
rounding. So there Φ = LΦₙ, where Φₙ is Φ at a few nodes and L interpolates between them. Every
model is thus nested in the one whose design matrix is L, and R of [L t] gives R of any [Φ t].
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from glmviz.checkpoints import checkpoint
from glmviz.fitting.data import Data
from glmviz.fitting.problem import Problem
from glmviz.models.bases import Features
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK, qr_r

NODES = 12  # in each piece
TOLERANCE = 1e-13  # on a function's highest Chebyshev coefficients, over its greatest value
MIN_POINTS = 4 * BLOCK  # fewer are as quick to factorise again
POINTS_A_PIECE = 50  # on average. With fewer than this, the pieces save little
_CHEBYSHEV = chebpts1(NODES)


class Piece(NamedTuple):
    rows: Array  # which points it has
    data: Data
    L: Array  # a row a point, a column a node


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Condensed(Data):
    """The same points, with their pieces. Any selection of them is plain `Data` again."""

    pieces: list[Piece]
    nodes: Array  # a row a piece
    to_highest: Array  # from the values at each piece's nodes to their highest coefficients
    R: Array  # of each piece's weighted [L t]
    scale: Scale  # that t is in
    sample: Array  # of X, from end to end

    def at_nodes(self, features: Features) -> Array | None:
        """Φₙ of each piece; or None, if these functions bend too sharply for the pieces."""
        design = _design_at(self.nodes, features)
        is_smooth = _is_smooth(self.to_highest @ design, _sizes(features, self.sample))
        return design if is_smooth else None

    def qr_r(self, features: Features, scale: Scale) -> Array | None:
        """R of the weighted [Φ t], or None if it must be found from the points."""
        if scale != self.scale or (design := self.at_nodes(features)) is None:
            return None
        rows = np.concatenate([self.R[..., :-1] @ design, self.R[..., -1:]], axis=2)
        return qr_r(rows.reshape(-1, features.size + 1))


def condensed(problem: Problem) -> Data:
    """The problem's points: condensed for its basis and any smoother one, where that pays."""
    data = problem.data
    has_one_input = problem.basis.inputs == 1 and not problem.basis.terms.categories
    if not (problem.model.is_linear_regression and has_one_input and len(data) >= MIN_POINTS):
        return data
    order = np.argsort(data.X[:, 0])
    ordered, features = data[order], problem.basis.conditioned(data.X)
    x, sample = ordered.X[:, 0], ordered.X[np.linspace(0, len(data) - 1, 500).astype(int)]
    if not (cuts := _cuts(x, features, _sizes(features, sample))):
        return data
    pieces, factors = [], []
    for some, _, _, L in cuts:
        checkpoint()
        own = ordered[some]
        pieces.append(Piece(order[some], own, L))
        rows = np.column_stack([L, problem.scale.normalise(own.y)])
        factors.append(qr_r(rows if own.weights is None else rows * np.sqrt(own.weights)[:, None]))
    return Condensed(
        data.X,
        data.y,
        weights=data.weights,
        pieces=pieces,
        nodes=np.array([cut.nodes for cut in cuts]),
        to_highest=np.array([cut.to_highest for cut in cuts]),
        R=np.array(factors),
        scale=problem.scale,
        sample=sample,
    )


class _Cut(NamedTuple):
    points: slice
    nodes: Array
    to_highest: Array
    L: Array


def _cuts(x: Array, features: Features, sizes: Array) -> list[_Cut]:
    """Halve the rising x until the functions are smooth on each piece; none, if that takes many."""
    cuts, waiting = list[_Cut](), [(0, len(x))]
    while waiting:
        checkpoint()
        first, end = waiting.pop()
        # The margin lets through other functions that are about as smooth.
        if cut := _cut(x, slice(first, end), features, sizes / 4):
            cuts.append(cut)
        else:
            middle = int(x.searchsorted((x[first] + x[end - 1]) / 2))
            waiting += [(middle, end), (first, middle)]
        if len(cuts) > len(x) / POINTS_A_PIECE:
            return []
    return cuts


def _cut(x: Array, points: slice, features: Features, sizes: Array) -> _Cut | None:
    """These points as one piece, or None if they must be halved."""
    x = x[points]
    distinct = x[np.append(True, x[1:] != x[:-1])]
    if len(distinct) <= NODES:  # they are the nodes, so any function will do
        L = np.eye(NODES)[distinct.searchsorted(x)]
        return _Cut(points, np.resize(distinct, NODES), np.zeros((2, NODES)), L)
    unit = Scale((x[0] + x[-1]) / 2, (x[-1] - x[0]) / 2)
    nodes = unit.to_data(_CHEBYSHEV)
    if len(x) > 2 * BLOCK or not np.diff(nodes).all():  # far from 0, nodes can round to one
        return None
    to_coefficients = np.linalg.inv(chebvander(unit.normalise(nodes), NODES - 1))
    if not _is_smooth(to_coefficients[-2:] @ _design_at(nodes, features), sizes):
        return None
    L = (to_coefficients.T @ chebvander(unit.normalise(x), NODES - 1).T).T
    return _Cut(points, nodes, to_coefficients[-2:], L)


def _design_at(nodes: Array, features: Features) -> Array:
    return features.design(nodes.reshape(-1, 1)).reshape(*nodes.shape, -1)


def _sizes(features: Features, X: Array) -> Array:
    return np.abs(features.design(X)).max(axis=0)


def _is_smooth(highest: Array, sizes: Array) -> bool:
    """Whether each function's highest Chebyshev coefficients are as small as its rounding."""
    return bool((np.abs(highest) <= TOLERANCE * sizes).all())
