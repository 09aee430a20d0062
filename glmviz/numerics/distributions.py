"""Quantiles from a distribution function, and one such function that SciPy lacks."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array
from glmviz.numerics.normal import normal_nodes

# Of several distributions: the probability of at most y under those that `which` picks.
Cdf = Callable[[Array, Array], Array]

NARROW = 0.7  # of ln G's own width: a normal sd below this is the one to integrate over
UNIT_STEPS, MAX_STEPS = 3, 60
MAX_LOG = 600.0  # exp of much more overflows


def count_quantile(cdf: Cdf, share: float, mean: Array, excess: Array) -> Array:
    """The least count that has `share` of each distribution at or below it.

    The variance is mean × (1 + excess). `cdf` must be smooth between whole numbers.
    """
    # The Cornish–Fisher guess is seldom out by more than one, and the cdf shows whether it is.
    normal, missed = NormalDist().inv_cdf(share), np.arange(len(mean))
    skew = (normal**2 - 1) * (1 + 2 * excess) / 6
    count = np.fmax(np.round(mean + normal * np.sqrt(mean * (1 + excess)) + skew), 0)
    is_enough = cdf(count, missed) >= share
    for _ in range(UNIT_STEPS):  # down while the count is enough, or else up until it is
        missed = missed[(count[missed] > 0) | ~is_enough[missed]]
        down = is_enough[missed]
        neighbour = count[missed] + np.where(down, -1, 1)
        reaches = cdf(neighbour, missed) >= share
        count[missed] = np.where(down & ~reaches, count[missed], neighbour)
        if not len(missed := missed[down == reaches]):
            return count
    # Search in ln(1 + y), from a log-normal guess.
    mean, excess = np.fmin(mean[missed], 1e250), np.fmin(excess[missed], 1e250)
    variance = np.log1p(mean / (1 + mean) * (1 + excess) / (1 + mean)) + 1e-30
    start = np.log1p(mean) + normal * np.sqrt(variance) - variance / 2
    log = invert(
        lambda log, which: cdf(np.expm1(log), missed[which]), share, start, variance**0.5, 0.0
    )
    count[missed] = np.ceil(np.expm1(log))
    return count


def invert(cdf: Cdf, share: float, x: Array, sd: Array, lowest: float = -MAX_LOG) -> Array:
    """Where each `cdf` reaches `share`, by the secant method from `x`. `sd` is a rough scale."""
    from scipy.special import ndtri

    limits = lowest, MAX_LOG
    result, which = x.clip(*limits), np.arange(len(x))
    x, low, high = result.copy(), np.full(len(x), -np.inf), np.full(len(x), np.inf)
    last_x = last_miss = np.full(len(x), np.nan)
    for _ in range(MAX_STEPS):
        checkpoint()
        # On this scale a distribution function is nearly a straight line.
        miss = ndtri(cdf(x, which).clip(1e-15, 1 - 1e-15)) - ndtri(share)
        low, high = np.where(miss < 0, x, low), np.where(miss < 0, high, x)
        run = (x - last_x) / (miss - last_miss)
        ahead = x - miss * np.where((run > 0) & (run < np.inf), run, sd[which])
        ahead = np.where((low <= ahead) & (ahead <= high), ahead, (low + high) / 2).clip(*limits)
        result[which] = ahead
        going = (np.abs(miss) > 1e-4) & (ahead != x)
        if not going.any():
            break
        which, last_x, last_miss, x, low, high = (
            each[going] for each in (which, x, miss, ahead, low, high)
        )
    return result


def log_gamma_cdf(w: Array, shape: Array | float, sd: Array) -> Array:
    """P(ln G + sd × ε ≤ w), for a standard Gamma G and a standard normal ε.

    It is found by quadrature over the narrower of the two.
    """
    from scipy.special import gammainc, ndtr

    w, shapes, sd = np.broadcast_arrays(w, shape, sd)
    result, width = np.empty(w.shape), 1 / np.sqrt(np.maximum(shapes, 1))
    narrow = ~(sd > NARROW * width)
    nodes, weights = normal_nodes(1, 5)
    result[narrow] = weights @ gammainc(shapes[narrow], np.exp(w[narrow] + nodes.T * sd[narrow]))
    if (wide := ~narrow).any():
        # The trapezium rule in t = ln(G / shape), whose left tail is long when the shape is small.
        least = min(float(shapes[wide].min()), 1.0)
        reach = -11 / least, 5 - math.log(least)
        t = np.linspace(*reach, min(round(24 / least), 2000))[:, None] * width[wide]
        heights = np.exp(shapes[wide] * (t - np.expm1(t)))
        below = ndtr((w[wide] - np.log(shapes[wide]) - t) / sd[wide])
        result[wide] = (heights * below).sum(axis=0) / heights.sum(axis=0)
    return result
