"""Readings of a scene that the tests of several CS229 lessons share."""

import math

import numpy as np

from glmviz.analysis.data_space.distributions import distributions
from glmviz.scene import Slice


def place(seen, row):
    return np.array([seen.x[row], seen.y[row]])


def slice_at(seen, x):
    return distributions(seen.snapshot.shown, Slice(), (x,))[0]


def spread_of(found):
    p = found.density / found.density.sum()
    return math.sqrt(p @ (found.y - p @ found.y) ** 2)
