"""Weight space, two weights at a time: loss contours, and PRML figure 3.7's three densities."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import Grid, circle
from glmviz.analysis.data_space.curves import SAMPLES
from glmviz.analysis.weight_space.loss_slice import LossSlice, Pair
from glmviz.fitting import Fit, Problem, Rect, solver
from glmviz.fitting.glm_fit import objective_of
from glmviz.numerics.arrays import Array


def _losses(problem: Problem, theta: Array, pair: Pair, grid: Grid) -> Array:
    """The loss with the pair set to each place of the grid, and the other weights as in `theta`."""
    model, basis = problem.model, problem.basis
    design, held = basis.design(problem.data.X), theta.copy()
    if model.through_origin and not model.has_likelihood:
        design[:, 0] = 0.0
    held[list(pair)] = 0.0
    scores = held.reshape(-1, basis.size) @ design.T
    if model.is_classifier:  # twice as quick, and precise enough to draw
        scores = scores.astype(np.float32)
    loss = LossSlice(problem, design, problem.targets(), scores, pair, problem.data.weights)
    return loss.after(grid.places)


class LossSurface(NamedTuple):
    grid: Grid
    values: Array  # J; or for the perceptron, the number of misclassified points
    contours: Array | None


def loss_surface(optimum: Fit, held: tuple[float, ...], pair: Pair, over: Rect) -> LossSurface:
    """A slice of J through the weights `held`, whose own values for the pair are ignored."""
    problem, theta = optimum.problem, np.array(held)
    side = 49
    if not problem.model.is_linear_regression and problem.model.has_likelihood:
        affordable = 100_000 / optimum.coefficients.ndim**2 / len(problem.data)
        side = min(max(round(affordable**0.5), 23), 61)
    grid = Grid(over, side, side)
    values = _losses(problem, theta, pair, grid)
    if not problem.model.has_likelihood:
        return LossSurface(grid, values, None)
    J = objective_of(problem, optimum)
    theta[list(pair)] = 0.0
    values = J.beta * (values + J.constant) + J.penalty.value(theta, J.strengths)
    for weight, places in zip(pair, grid.places.T, strict=True):
        values += J.strengths[weight] * np.abs(places) ** J.penalty.q / 2
    # Levels that each enclose a set share of the picture suit a loss of any steepness.
    ordered = np.sort(values)
    levels = ordered[(len(ordered) * (np.arange(1, 8) / 8) ** 2).astype(int)]
    levels = np.unique(levels[np.isfinite(levels)])
    return LossSurface(grid, values, grid.lines(values, *levels.tolist()))


class PriorAndPosterior(NamedTuple):
    prior: list[Array]  # outlines at 1, 2 and 3 sd
    posterior: list[Array]
    likelihood: Array | None  # of the newest point, on the grid, scaled to a peak of 1
    grid: Grid
    samples: Array  # a row a draw


def _ellipses(centre: Array, covariance: Array) -> list[Array]:
    variances, axes = np.linalg.eigh(np.nan_to_num(covariance))
    ring = circle(72) * np.sqrt(variances.clip(0)) @ axes.T
    return [centre + sds * ring for sds in (1, 2, 3)]


def marginal(fit: Fit, pair: Pair) -> tuple[Array, Array]:
    """The posterior mean and covariance of two weights, with the others integrated out."""
    assert fit.covariance_factor is not None
    U, size = fit.covariance_factor, fit.features.size
    to_weights = fit.features.weights_matrix()
    rows = np.array([to_weights[w % size] @ U[w - w % size :][:size] for w in pair])
    return fit.weights.ravel()[list(pair)], rows @ rows.T


def prior_and_posterior(
    fit: Fit, pair: Pair, over: Rect, seed: int, is_update: bool = False
) -> PriorAndPosterior:
    """PRML figure 3.7. The prior of an update is the posterior before the newest point."""
    assert fit.alpha is not None
    grid, likelihood = Grid(over, 49, 49), None
    if len(fit.data):
        newest = replace(fit.problem, data=fit.data[-1:], far=None)
        losses = fit.precision * _losses(newest, fit.weights.ravel(), pair, grid)
        likelihood = np.exp(losses.min() - losses).reshape(1, *grid.shape)
    prior = np.eye(2)
    if fit.coefficients.ndim == 2:  # softmax weights are shown summing to zero over the classes
        same_term = np.equal.outer(*[np.array(pair) % fit.features.size] * 2)
        prior -= same_term / fit.data.classes
    before = np.zeros(2), prior / fit.alpha
    if is_update and len(fit.data) > 1:
        start = fit if fit.sites is None else replace(fit, sites=fit.sites[:-1])  # one a point
        earlier = solver.fit(replace(fit.settled_problem, data=fit.data[:-1]), start)
        if earlier.has_covariance:  # a single class has none
            before = marginal(earlier, pair)
    draws = (fit.samples(SAMPLES, seed) @ fit.features.weights_matrix().T).reshape(SAMPLES, -1)
    ellipses = _ellipses(*before), _ellipses(*marginal(fit, pair))
    return PriorAndPosterior(*ellipses, likelihood, grid, draws[:, list(pair)])
