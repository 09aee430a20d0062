"""The leave-one-out error, exact or approximate. PRML 1.3."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment
from glmviz.analysis.hat_matrix import HatMatrix
from glmviz.analysis.sweeps import error_of
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Data, Fit, Problem, Reason, posterior, solver
from glmviz.fitting.condensed import Condensed, condensed
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK
from glmviz.text import tr

REFITTED = 30  # the most points that are each left out in turn, where there is no closed form
FOLDS = 5
MAX_CROSS_VALIDATED = 5000  # points, past which one fold tells as much as all of them


class Fold(NamedTuple):
    kept: Data
    held: Data


def name_for(problem: Problem) -> str:
    """The name of what `left_out_error` gives for this problem, with "≈" if it is not exact."""
    model, points = problem.model, len(problem.data)
    if model.is_quadratic:
        return tr("leave-one-out")
    if model.has_posterior:
        return tr("≈ leave-one-out")
    if points <= REFITTED:
        return tr("leave-one-out")
    if points <= MAX_CROSS_VALIDATED:
        return tr("≈ leave-one-out ({folds}-fold)", folds=FOLDS)
    return tr("≈ leave-one-out (a fifth held out)")


def left_out_error(fit: Fit, folds: Callable[[], list[Fold]] | None = None) -> float:
    """`folds` gives them if they are needed, so that the sizes of a sweep can share them."""
    if len(fit.data) < 2:
        return math.nan
    if fit.model.is_quadratic:
        return _closed_form(fit)
    # A Bayesian GLM's posterior is a product of one Gaussian factor a point, which divides out.
    if fit.has_covariance and not fit.model.is_classifier:
        return math.sqrt(fit.data.average((fit.data.y - posterior.left_out_means(fit)) ** 2))
    if (loss := posterior.left_out_loss(fit)) is not None:
        return loss
    splits = folds() if folds else folds_of(fit.problem)
    errors = [_refitted(fit, fold) for fold in splits]
    sizes = [fold.held.total_weight for fold in splits]
    power = 1 if fit.model.is_classifier else 2  # RMSEs are averaged as squares
    return float(np.average(np.power(errors, power), weights=sizes) ** (1 / power))


def folds_of(problem: Problem) -> list[Fold]:
    """A fold for each point; or else stratified folds, dealt out in order of y."""
    data, points = problem.data, len(problem.data)
    if points <= REFITTED:
        return [_fold(data, [row]) for row in range(points)]
    order, count = np.argsort(data.y, kind="stable"), FOLDS if points <= MAX_CROSS_VALIDATED else 1
    folds = (_fold(data, order[first::FOLDS]) for first in range(count))
    return [Fold(*(condensed(replace(problem, data=part)) for part in fold)) for fold in folds]


def _fold(data: Data, rows: Array | list[int]) -> Fold:
    is_kept = np.ones(len(data), dtype=bool)
    is_kept[rows] = False
    return Fold(data[is_kept], data[np.asarray(rows)])


def _refitted(fit: Fit, fold: Fold) -> float:
    checkpoint()
    model = fit.model if fit.beta is None else fit.settled_model  # as the closed form holds them
    return error_of(solver.fit(replace(fit.problem, model=model, data=fold.kept), fit), fold.held)


def _closed_form(fit: Fit) -> float:
    """The exact RMSE: a point's left-out residual is its residual over 1 − its leverage."""
    hat = Assessment(fit, fit.data).hat
    if hat is None or Reason.OVERFLOW in fit.reasons:
        return math.nan
    total = 0.0
    for rows, block, fitted, leverage in _blocks(fit, hat):
        checkpoint()
        weights = 1.0 if block.weights is None else block.weights
        slack = 1 - weights * leverage
        # A point that the curve must pass through makes that 0 / 0, so it is really left out.
        is_stable = slack > 1e-5
        residuals = (block.y - fitted) / np.where(is_stable, slack, 1.0)
        for k in np.flatnonzero(~is_stable):
            residuals[k] = _refitted(fit, _fold(fit.data, [rows[k]]))
        total += float(weights * residuals @ residuals)
    return math.sqrt(total / fit.data.total_weight)


def _blocks(fit: Fit, hat: HatMatrix) -> Iterator[tuple[Array, Data, Array, Array]]:
    """The points, some at a time: their rows, themselves, their fitted values and leverages."""
    data = fit.data
    if isinstance(data, Condensed) and (designs := data.at_nodes(fit.features)) is not None:
        # With Φ = LΦₙ, a piece is a small regression on the columns of L.
        factors = np.linalg.qr((designs @ hat.inverse_factor).mT).R.mT
        for (rows, block, L), design, factor in zip(data.pieces, designs, factors, strict=True):
            yield rows, block, L @ fit.mean(design), hat._replace(inverse_factor=factor).leverage(L)
        return
    for first in range(0, len(data), BLOCK):
        block = data[first : first + BLOCK]
        design = fit.features.design(block.X)
        yield first + np.arange(len(block)), block, fit.mean(design), hat.leverage(design)
