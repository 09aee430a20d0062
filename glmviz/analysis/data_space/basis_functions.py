"""The basis functions of a fit, alone and times their weights. PRML 3.1."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.contours import Grid
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Fit, Frame, Rect
from glmviz.fitting.qr_cache import QRCache
from glmviz.models.bases import Basis
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK

TILE, GUTTER = 21, 3  # values along a tile's side at the least, and between tiles
MAX_ROWS = 200  # of the design matrix, more than any screen shows
REACH = 2  # widths from its centre, beyond which a bump is under 14% of its height
MAX_POINTS = 1000  # that are drawn among the bumps


@lru_cache(maxsize=2)
def functions(basis: Basis, frame: Rect) -> tuple[Array, Array]:
    """Enough x in the frame to draw smooth curves, and a row of values for each φⱼ."""
    count = int(np.clip(basis.size * 8 / min(getattr(basis, "width", 1.0), 1.0), 100, 600))
    x = np.linspace(frame.left, frame.right, count)
    # A narrow bump could fall between even places, so its centre is one of them.
    x = np.union1d(x, frame.horizontal.to_data(np.asarray(getattr(basis, "mu", []))))
    return x, basis.design(x[:, None]).T


class WeightedSum(NamedTuple):
    """The score as a sum of weighted basis functions, in the units that the weights act in."""

    x: Array
    terms: Array  # wⱼφⱼ(x) for j ≥ 1, a row each
    total: Array
    offset: float  # w₀
    mean_target: float | None  # t̄, for least squares with points
    mean_of_sum: float | None  # Σ wⱼφ̄ⱼ; w₀ is the difference, if it is free. PRML (3.19)


def part_of(fit: Fit, inputs: tuple[int, ...]) -> tuple[Basis, Rect, list[int]]:
    """The basis on one input, or on the only two numeric ones; its frame; and its columns of Φ."""
    frame, terms = fit.problem.frame, fit.problem.basis.terms
    basis = fit.model.basis_on(Frame(tuple(frame.inputs[n] for n in inputs)))
    columns = [j for j, term in enumerate(terms) if set(term.inputs) <= set(inputs)]
    return basis, frame.rect(inputs[0], inputs[1] if inputs[1:] else -1), columns


def weighted(result: Result, number: int = 0, row: int = 0) -> WeightedSum:
    """The terms of one input, with one class's weights. Among several inputs, w₀ is left out."""
    fit, problem = result.fit, result.fit.problem
    basis, frame, columns = part_of(fit, (number,))
    x, values = functions(basis, frame)
    w, mean_target, mean_of_sum = np.atleast_2d(fit.weights)[row, columns], None, None
    terms = w[1:, None] * values[1:]
    if problem.basis.inputs > 1:
        return WeightedSum(x, terms, terms.sum(axis=0), 0.0, None, None)
    if fit.model.is_linear_regression and len(fit.data):
        if (qr := fit.state(QRCache)) and fit.features.starts_with_constant:
            means = qr.R[0] / qr.R[0, 0]  # φ₀ = 1, so this row holds them
            mean_target, mean_score = means[-1], means[:-1] @ fit.coefficients
        else:
            mean_target, mean_score = map(
                fit.data.average, (problem.targets(), result.train.scores)
            )
        mean_of_sum = float(mean_score - w[0])
    # The total comes from the fit itself: large terms that cancel would lose its digits.
    total = np.atleast_2d(fit.scores(x[:, None]))[row]
    return WeightedSum(x, terms, total, float(w[0]), mean_target, mean_of_sum)


@lru_cache(maxsize=2)
def tiles(basis: Basis, frame: Rect) -> Array:
    """Each function of two inputs over the frame: (function, row from the bottom, column)."""
    side = max(TILE, 5 * getattr(basis, "degree", 0) + 1)  # enough not to alias a high harmonic
    return basis.design(Grid(frame, side, side).places).T.reshape(-1, side, side)


def coverage(fit: Fit, inputs: tuple[int, ...]) -> tuple[Array, Array]:
    """Whether each bump on two inputs has a point within REACH; and some of the points."""
    basis, X = part_of(fit, inputs)[0], fit.data.X[:, inputs]
    highest = np.zeros(basis.size)
    for at in range(0, len(X), BLOCK):
        checkpoint()
        highest = np.maximum(highest, basis.design(X[at : at + BLOCK]).max(axis=0))
    return highest[1:] >= math.exp(-(REACH**2) / 2), X[:: 1 + len(X) // MAX_POINTS]


def mosaic(pictures: Array, columns: int) -> Array:
    """Tiles in reading order, as one grid whose first row is the lowest."""
    rows, tile = math.ceil(len(pictures) / columns), pictures.shape[1]
    side = tile + GUTTER
    cells = np.zeros((rows * columns, side, side))
    cells[: len(pictures), 1 : tile + 1, 1 : tile + 1] = pictures
    return cells.reshape(rows, columns, side, side)[::-1].swapaxes(1, 2).reshape(rows * side, -1)


def first_rows(fit: Fit) -> tuple[Array, Array]:
    """The first rows of Φ and of the targets, in the weights' units. Many classes are one-hot."""
    design = fit.problem.basis.design(fit.data[:MAX_ROWS].X)
    targets = fit.problem.targets()[:MAX_ROWS, None]
    if fit.problem.is_multiclass:
        targets = targets == np.arange(fit.data.classes)
    return design, targets.astype(float)
