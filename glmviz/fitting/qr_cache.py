"""R of the QR factorisation of [Φ t], kept by blocks so that a drag refactorises only one."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import Data, Fit, Problem
from glmviz.models.bases import Features
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK, qr_r

FEW = 500  # points, which are factorised about as quickly as they are compared with the last ones


class QRCache(NamedTuple):
    R: Array
    blocks: list[Array]  # R of each block of points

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
    if len(data) <= FEW and (previous is None or previous.data is not data):
        R = _block_r(data, problem, features)
        return QRCache(R, [R])
    blocks = [
        _block_r(data[k * BLOCK : (k + 1) * BLOCK], problem, features) if R is None else R
        for k, R in enumerate(_unchanged_blocks(problem, features, previous))
    ]
    return QRCache(blocks[0] if len(blocks) == 1 else qr_r(np.vstack(blocks)), blocks)


def _block_r(block: Data, problem: Problem, features: Features) -> Array:
    checkpoint()
    t = problem.scale.normalise(block.y)
    columns = np.concatenate([features.design(block.X).T, t[None]])
    if block.weights is not None:  # a weight on a squared error is its root on the row
        columns *= np.sqrt(block.weights)
    return qr_r(columns.T)


def _unchanged_blocks(
    problem: Problem, features: Features, previous: Fit | None
) -> list[Array | None]:
    blocks: list[Array | None] = [None] * max(1, math.ceil(len(problem.data) / BLOCK))
    if previous is None or (cache := previous.state(QRCache)) is None:
        return blocks
    if previous.features != features or previous.problem.scale != problem.scale:
        return blocks
    old, new = previous.data, problem.data
    if (old.weights is None) != (new.weights is None):
        return blocks
    shared = len(blocks) if len(old) == len(new) else min(len(old), len(new)) // BLOCK
    blocks[:shared] = cache.blocks[:shared]
    if old is not new:
        for number in _moved_rows(old, new) // BLOCK:
            blocks[number] = None
    return blocks


def _moved_rows(old: Data, new: Data) -> Array:
    """The first moved row of each block that has one."""
    count = min(len(old), len(new))
    moved = old.y[:count] != new.y[:count]
    for before, after in zip(old.X.T, new.X.T, strict=True):
        moved |= before[:count] != after[:count]
    if old.weights is not None and new.weights is not None:
        moved |= old.weights[:count] != new.weights[:count]
    starts = np.arange(0, count, BLOCK)
    return starts[np.logical_or.reduceat(moved, starts)] if count else starts
