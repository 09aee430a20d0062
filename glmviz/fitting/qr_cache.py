"""A few rows that stand for all the points of a linear regression: the triangle R of [Φ t]."""

import math
from dataclasses import dataclass

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting.data import Data
from glmviz.fitting.fit import Fit, Problem
from glmviz.models.bases import Features
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import BLOCK, qr_r

FEW = 500  # points, which are factorised about as quickly as they are compared with the last ones


@dataclass(frozen=True, eq=False)
class QRCache:
    """R, and the triangle of each block of points, so that a drag refactors one block only."""

    factor: Array
    blocks: list[Array]


def qr_cache_for(problem: Problem, features: Features, previous: Fit | None = None) -> QRCache:
    data = problem.data
    if len(data) <= FEW and (previous is None or previous.data is not data):
        factor = _triangle_of(data, problem, features)
        return QRCache(factor, [factor])
    blocks = []
    for number, known in enumerate(_unchanged_blocks(problem, features, previous)):
        if known is None:
            known = _triangle_of(data[number * BLOCK : (number + 1) * BLOCK], problem, features)
        blocks.append(known)
    return QRCache(blocks[0] if len(blocks) == 1 else qr_r(np.vstack(blocks)), blocks)


def _triangle_of(block: Data, problem: Problem, features: Features) -> Array:
    checkpoint()
    t = problem.scale.to_frame(block.y)
    return qr_r(np.concatenate([features.design(block.X).T, t[None]]).T)


def _unchanged_blocks(
    problem: Problem, features: Features, previous: Fit | None
) -> list[Array | None]:
    blocks: list[Array | None] = [None] * max(1, math.ceil(len(problem.data) / BLOCK))
    if previous is None or not isinstance(previous.solver_state, QRCache):
        return blocks
    if previous.features != features or previous.problem.scale != problem.scale:
        return blocks
    old, new = previous.data, problem.data
    shared = len(blocks) if len(old) == len(new) else min(len(old), len(new)) // BLOCK
    blocks[:shared] = previous.solver_state.blocks[:shared]
    if old is not new:
        for number in _moved_rows(old, new) // BLOCK:
            blocks[number] = None
    return blocks


def _moved_rows(old: Data, new: Data) -> Array:
    """The first moved row of each block that has one."""
    count = min(len(old), len(new))
    moved = (old.y[:count] != new.y[:count]) | (old.X[:count] != new.X[:count]).any(axis=1)
    starts = np.arange(0, count, BLOCK)
    return starts[np.logical_or.reduceat(moved, starts)] if count else starts
