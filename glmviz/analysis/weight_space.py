"""Weight space, two weights at a time: loss contours, and PRML figure 3.7's three densities."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import Grid
from glmviz.analysis.curves import SAMPLES
from glmviz.models.bases.basis import SUBSCRIPTS
from glmviz.models.data import Array, Frame
from glmviz.models.families import GAUSSIAN
from glmviz.models.fit import Fit, Problem
from glmviz.models.learning.objective import Objective
from glmviz.models.linalg import triangle
from glmviz.pause import checkpoint

Pair = tuple[int, int]
_TURN = np.linspace(0, 2 * np.pi, 61)


def weight_names(fit: Fit, classes: tuple[str, ...]) -> list[str]:
    """One for each of the flat weights."""
    letter = "w" if fit.model.family is GAUSSIAN else "θ"
    names = [f"{letter}{j}".translate(SUBSCRIPTS) for j in range(fit.features.size)]
    if fit.coefficients.ndim == 1:
        return names
    return [f"{name} of {row}" for row in classes or ("",) for name in names]


def _row_sums(values: Array) -> Array:
    return values @ np.ones(values.shape[1], values.dtype)  # far quicker than sum, on short rows


def _losses(problem: Problem, theta: Array, pair: Pair, grid: Grid) -> Array:
    """The loss with the pair set to each place of the grid, and the other weights as in `theta`."""
    basis, y = problem.model.basis_on(problem.frame), problem.targets()
    design, family = basis.design(problem.data.x), problem.model.family
    if problem.model.through_origin and not problem.model.has_likelihood:
        design[:, 0] = 0.0
    held = theta.copy()
    held[list(pair)] = 0.0
    held_scores = held.reshape(-1, basis.size) @ design.T
    # The scores are linear in (1, first weight, second weight): three rows, for each class.
    parts = np.zeros((len(held_scores), 3, len(y)))
    parts[:, 0] = held_scores
    for row, weight in enumerate(pair, start=1):
        parts[weight // basis.size, row] = design[:, weight % basis.size]
    places = np.column_stack([np.ones(grid.x.size), *grid.places])
    if family is GAUSSIAN:
        parts[0, 0] -= y
        return ((places @ triangle(parts[0].T).T) ** 2).sum(axis=1) / 2

    if problem.model.has_classes:  # single precision is twice as quick, and ample for a picture
        places, parts = places.astype(np.float32), parts.astype(np.float32)
        y = y if problem.has_rows else y.astype(np.float32)
    losses = np.zeros(len(places))
    stride = max(1, 60_000 // (len(places) * len(parts)))
    for at in range(0, len(y), stride):
        checkpoint()
        z, target = places @ parts[:, :, at : at + stride], y[at : at + stride]
        if family is not None:
            losses += _row_sums(family.loss(z[0], target))
        elif not problem.model.has_likelihood:
            wrong = (z[0] >= 0) != (target > 0) if len(z) == 1 else z.argmax(axis=0) != target
            losses += _row_sums(wrong.astype(np.float32))
        else:
            z -= z.max(axis=0)
            own = z[target, :, np.arange(len(target))]
            losses += np.log(np.exp(z).sum(axis=0)).sum(axis=1) - own.sum(axis=0)
    return losses


class Landscape(NamedTuple):
    grid: Grid
    values: Array  # J; or for the perceptron, the number of misclassified points
    contours: Array | None


def landscape(optimum: Fit, held: tuple[float, ...], pair: Pair, over: Frame) -> Landscape:
    """A slice of J through the weights `held`, whose own values for the pair are ignored."""
    problem, theta = optimum.problem, np.array(held)
    is_quick = problem.model.family is GAUSSIAN or not problem.model.has_likelihood
    # As fine as some 150,000 losses allow.
    side = (
        49
        if is_quick
        else min(
            max(round((150_000 / optimum.coefficients.ndim**2 / len(problem.data)) ** 0.5), 27), 61
        )
    )
    grid = Grid(over, side, side)
    values = _losses(problem, theta, pair, grid)
    if not problem.model.has_likelihood:
        return Landscape(grid, values, None)
    J = Objective(problem, optimum)
    theta[list(pair)] = 0.0
    values = J.beta * (values + J.constant) + J.penalty.value(theta, J.strengths)
    for weight, places in zip(pair, grid.places, strict=True):
        values += J.strengths[weight] * np.abs(places) ** J.penalty.q / 2
    # Levels that each enclose a set share of the picture suit a bowl of any steepness.
    ordered = np.sort(values)
    levels = ordered[(len(ordered) * (np.arange(1, 10) / 10) ** 2).astype(int)]
    levels = np.unique(levels[np.isfinite(levels)])
    return Landscape(grid, values, grid.lines(values, *levels.tolist()))


class Beliefs(NamedTuple):
    prior: list[Array]  # outlines at 1, 2 and 3 sd
    posterior: list[Array]
    likelihood: Array | None  # of the newest point, on the grid, scaled to a peak of 1
    grid: Grid
    samples: Array  # a row a draw


def _ellipses(centre: Array, covariance: Array) -> list[Array]:
    variances, axes = np.linalg.eigh(np.nan_to_num(covariance))
    ring = np.column_stack([np.cos(_TURN), np.sin(_TURN)]) * np.sqrt(variances.clip(0)) @ axes.T
    return [centre + sds * ring for sds in (1, 2, 3)]


def marginal(fit: Fit, pair: Pair) -> tuple[Array, Array]:
    """The posterior mean and covariance of two weights, with the others integrated out."""
    assert fit.root is not None
    to_weights, size = fit.features.to_weights(), fit.features.size
    rows = np.array([to_weights[w % size] @ fit.root[w - w % size :][:size] for w in pair])
    return fit.weights.ravel()[list(pair)], rows @ rows.T


def beliefs(fit: Fit, pair: Pair, over: Frame, seed: int) -> Beliefs:
    assert fit.alpha is not None
    grid, likelihood = Grid(over, 65, 65), None
    if len(fit.data):
        newest = Problem(fit.model, fit.problem.frame, fit.data[-1:])
        losses = (fit.beta or 1.0) * _losses(newest, fit.weights.ravel(), pair, grid)
        likelihood = np.exp(losses.min() - losses)
    prior = np.eye(2)
    if fit.coefficients.ndim == 2:  # softmax weights are shown summing to zero over the classes
        same_term = np.equal.outer(*[np.array(pair) % fit.features.size] * 2)
        prior -= same_term / fit.data.classes
    draws = (fit.samples(SAMPLES, seed) @ fit.features.to_weights().T).reshape(SAMPLES, -1)
    return Beliefs(
        _ellipses(np.zeros(2), prior / fit.alpha),
        _ellipses(*marginal(fit, pair)),
        likelihood,
        grid,
        draws[:, list(pair)],
    )
