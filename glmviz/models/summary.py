"""A few rows that stand for all the points of a linear regression: the triangle R of [Φ t]."""

import math
from dataclasses import dataclass

import numpy as np

from glmviz.models.bases import Features
from glmviz.models.data import Array, Data
from glmviz.models.fit import Fit, Problem
from glmviz.models.linalg import BLOCK, triangle
from glmviz.pause import checkpoint

FEW = 500  # points, which are factorised about as quickly as they are compared with the last ones


@dataclass(frozen=True, eq=False)
class Summary:
    """R, and the triangle of each block of points, so that a drag refactors one block only."""

    factor: Array
    blocks: list[Array]


def summarise(problem: Problem, features: Features, previous: Fit | None = None) -> Summary:
    data = problem.data
    if len(data) <= FEW and (previous is None or previous.data is not data):
        factor = _triangle_of(data, problem, features)
        return Summary(factor, [factor])
    blocks = []
    for number, known in enumerate(_unchanged_blocks(problem, features, previous)):
        if known is None:
            known = _triangle_of(data[number * BLOCK : (number + 1) * BLOCK], problem, features)
        blocks.append(known)
    return Summary(blocks[0] if len(blocks) == 1 else triangle(np.vstack(blocks)), blocks)


def _triangle_of(block: Data, problem: Problem, features: Features) -> Array:
    checkpoint()
    t = problem.scale.to_frame(block.y)
    return triangle(np.concatenate([features.design(block.x).T, t[None]]).T)


def _unchanged_blocks(
    problem: Problem, features: Features, previous: Fit | None
) -> list[Array | None]:
    blocks: list[Array | None] = [None] * max(1, math.ceil(len(problem.data) / BLOCK))
    if previous is None or not isinstance(previous.memo, Summary):
        return blocks
    if previous.features != features or previous.problem.scale != problem.scale:
        return blocks
    old, new = previous.data, problem.data
    shared = len(blocks) if len(old) == len(new) else min(len(old), len(new)) // BLOCK
    blocks[:shared] = previous.memo.blocks[:shared]
    if old is not new:
        for number in _moved_rows(old, new) // BLOCK:
            blocks[number] = None
    return blocks


def _moved_rows(old: Data, new: Data) -> Array:
    """The first moved row of each block that has one."""
    count = min(len(old), len(new))
    moved = (old.y[:count] != new.y[:count]) | (old.x[0][:count] != new.x[0][:count])
    starts = np.arange(0, count, BLOCK)
    return starts[np.logical_or.reduceat(moved, starts)] if count else starts
