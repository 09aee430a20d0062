"""R of the QR factorisation of [Φ t], kept by blocks so that a drag refactorises only one."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import Data, Fit, Problem
from glmviz.fitting.condensed import Condensed
from glmviz.models.bases import Basis, Features
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import cholesky_r
from glmviz.numerics.qr import BLOCK, qr_r

FEW = 500  # points, which are factorised about as quickly as they are compared with the last ones


class QRCache(NamedTuple):
    R: Array
    blocks: list[Array]  # R of each block of points; or if `has_grams`, its RᵀR
    has_grams: bool = False

    @property
    def Phi(self) -> Array:
        """With `t`, a few rows that have the same squared error as all the points, at any w."""
        return self.R[:, :-1]

    @property
    def t(self) -> Array:
        return self.R[:, -1]


def reduce_points(problem: Problem, features: Features, previous: Fit | None = None) -> QRCache:
    """R of [Φ t]. It reuses the blocks of `previous` whose points have not moved."""
    data = problem.data
    if isinstance(data, Condensed) and (R := data.qr_r(features, problem.scale)) is not None:
        return QRCache(R, [])
    return by_cholesky(problem, features, previous) or _by_qr(problem, features, previous)


def by_cholesky(problem: Problem, features: Features, previous: Fit | None) -> QRCache | None:
    """The same from the normal equations, where they are much quicker and keep enough digits."""
    if not (isinstance(features, Basis) and features.is_wide and len(problem.data) > features.size):
        return None
    grams = _blocks(problem, features, previous, as_grams=True)
    R = cholesky_r(sum(grams[1:], grams[0]))
    return None if R is None else QRCache(R, grams, has_grams=True)


def _by_qr(problem: Problem, features: Features, previous: Fit | None) -> QRCache:
    blocks = _blocks(problem, features, previous, as_grams=False)
    return QRCache(blocks[0] if len(blocks) == 1 else qr_r(np.vstack(blocks)), blocks)


def _blocks(
    problem: Problem, features: Features, previous: Fit | None, as_grams: bool
) -> list[Array]:
    data = problem.data

    def reduced(block: Data) -> Array:
        checkpoint()
        t = problem.scale.normalise(block.y)
        columns = np.concatenate([features.design(block.X).T, t[None]])
        if block.weights is not None:  # a weight on a squared error is its root on the row
            columns *= np.sqrt(block.weights)
        return columns @ columns.T if as_grams else qr_r(columns.T)

    if len(data) <= FEW and (previous is None or previous.data is not data):
        return [reduced(data)]
    return [
        reduced(data[k * BLOCK : (k + 1) * BLOCK]) if known is None else known
        for k, known in enumerate(_unchanged_blocks(problem, features, previous, as_grams))
    ]


def _unchanged_blocks(
    problem: Problem, features: Features, previous: Fit | None, as_grams: bool
) -> list[Array | None]:
    blocks: list[Array | None] = [None] * max(1, math.ceil(len(problem.data) / BLOCK))
    if previous is None or (cache := previous.state(QRCache)) is None or not cache.blocks:
        return blocks
    if previous.features != features or previous.problem.scale != problem.scale:
        return blocks
    if cache.has_grams and not as_grams:
        return blocks
    old, new = previous.data, problem.data
    if (old.weights is None) != (new.weights is None):
        return blocks
    shared = len(blocks) if len(old) == len(new) else min(len(old), len(new)) // BLOCK
    kept = cache.blocks[:shared]
    blocks[:shared] = kept if cache.has_grams == as_grams else [R.T @ R for R in kept]
    if old is not new:
        for number in _moved_rows(old, new) // BLOCK:
            blocks[number] = None
    return blocks


def _moved_rows(old: Data, new: Data) -> Array:
    """The first moved row of each block that has one."""
    count = min(len(old), len(new))
    moved = (old.y[:count] != new.y[:count]) | (old.X[:count].T != new.X[:count].T).any(axis=0)
    if old.weights is not None and new.weights is not None:
        moved |= old.weights[:count] != new.weights[:count]
    starts = np.arange(0, count, BLOCK)
    return starts[np.logical_or.reduceat(moved, starts)] if count else starts
