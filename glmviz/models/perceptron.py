"""The perceptron: θ ← θ + rate · (y − h(x)) φ(x), with y and h each 0 or 1. CS229 lecture 4."""

import math
from collections.abc import Iterator

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array

_ZERO = np.zeros(())  # NumPy compares with this faster than with a Python 0


def predict(theta: Array, Phi: Array) -> Array:
    """h = 1 where θᵀφ ≥ 0. With a row of θ a class, it is the first class of highest score."""
    return Phi.dot(theta) >= _ZERO if theta.ndim == 1 else Phi.dot(theta.T).argmax(-1)


def update(theta: Array, rate_phi: Array, y: int, h: int) -> Array:
    """θ + (y − h) · rate · φ, given the product rate · φ. The rate is CS229's α."""
    if y == h:
        return theta
    if theta.ndim == 1:
        return theta + rate_phi if y - h == 1 else theta - rate_phi
    theta = theta.copy()  # with more classes, add to the true one and take from the predicted one
    theta[y] += rate_phi
    theta[h] -= rate_phi
    return theta


def mistakes(theta: Array, Phi: Array, y: Array) -> int:
    return int(np.count_nonzero(predict(theta, Phi) != y))


def mistake_bound(R: float, gamma: float, best: Array, start: Array, rate: float = 1.0) -> float:
    """The most updates that the rule can make, in any order: (R/γ)² if it starts from 0.

    No ‖φ‖ exceeds R, and the unit vector `best` gives every point a margin of γ or more. In units
    of the rate, an update adds at least γ to bestᵀθ, and at most R² to ‖θ‖². As bestᵀθ ≤ ‖θ‖, k
    updates need (bestᵀθ + kγ)² ≤ ‖θ‖² + kR², for the first θ. The bound is the larger root.
    """
    if best.ndim == 2:
        R *= math.sqrt(2)  # an update changes two classes' rows
    theta = start / rate / gamma
    along, half = float(np.vdot(best, theta)), (R / gamma) ** 2 / 2
    across = float(np.linalg.norm(theta - along * best))
    return half - along + math.hypot(half - along, across)


def train(
    theta: Array, Phi: Array, y: Array, rate: float = 1.0, visits: int = 0
) -> Iterator[tuple[int, Array]]:
    """The visits so far and θ, after each update. It ends after a whole round with no mistake."""
    N, last_mistake = len(y), visits
    # To find the next mistake, classify a batch of points at once: fewer, if each is costly.
    batch = min(max(8192 // theta.size if theta.ndim == 1 else 32, N // 32), 512)
    batches = [(Phi[at : at + batch], y[at : at + batch]) for at in range(0, N, batch)]
    rate_Phi = rate * Phi
    while visits < last_mistake + N:
        checkpoint()
        number, first = divmod(visits % N, batch)
        some_Phi, some_y = batches[number]
        h = predict(theta, some_Phi)
        wrong = (h != some_y).tobytes().find(1, first)  # the quickest way to the next True
        if wrong < 0:
            visits += len(some_y) - first
            continue
        theta = update(theta, rate_Phi[number * batch + wrong], some_y.item(wrong), h.item(wrong))
        visits = last_mistake = visits + wrong - first + 1
        yield visits, theta
