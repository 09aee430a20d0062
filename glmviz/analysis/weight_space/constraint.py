"""Why the lasso gives zeros: the loss contour that touches Σ |wⱼ|^q ≤ η. PRML figure 3.4.

Two weights vary, and a free intercept follows them. Any other weight stays at the fit, so the two
shapes touch exactly there.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import SQUARE, circle
from glmviz.analysis.weight_space.convex_contours import contours_of, minimum_of
from glmviz.analysis.weight_space.loss_slice import LossSlice, Pair
from glmviz.checkpoints import report
from glmviz.fitting import Fit, solver
from glmviz.fitting.qr_cache import reduce_points
from glmviz.models.bases import Basis
from glmviz.numerics.arrays import Array

TINY = 0.15  # of the picture's half-width: a smaller contour cannot be seen


class Tangency(NamedTuple):
    """The constraint region and the loss contours that meet at a penalised fit."""

    pair: Pair
    at: Array  # the fit
    region: Array  # its outline
    contours: list[Array]  # the first passes through the fit
    unpenalised: Array | None  # the maximum-likelihood fit, if the contours are centred on it
    holds_others: bool  # other penalised weights are held at the fit
    half_width: float  # of a square about the origin that holds what matters
    is_tiny: bool  # the touching contour is too small to see, so the others lie outside it
    q: float


def penalised(fit: Fit) -> Array:
    """True at each flat weight that the penalty or the prior acts on."""
    is_free = fit.model.has_penalty and fit.model.penalty.free_intercept
    return (np.arange(fit.coefficients.size) % fit.features.size > 0) | (not is_free)


def uses_qr(fit: Fit) -> bool:
    """Whether R of [Φ t] can replace the points, so that any number of them is quick."""
    return fit.model.is_linear_regression and isinstance(fit.features, Basis)


def _system(fit: Fit) -> tuple[Array, Array, Array]:
    """Φ, the targets and the fit's scores; or the same for the rows of R."""
    if uses_qr(fit):
        qr = reduce_points(fit.problem, fit.features, fit)
        return qr.Phi, qr.t, qr.Phi @ fit.coefficients
    return fit.problem.basis.design(fit.data.X), fit.problem.targets(), fit.scores(fit.data.X)


def _default_pair(fit: Fit, design: Array, t: Array) -> Pair:
    """The two weights most correlated with the targets; if some are 0, one of each kind."""
    is_penalised, w = penalised(fit), fit.weights.ravel()
    if is_penalised.sum() < 2:
        return 0, 1
    if is_penalised.sum() == 2:  # in their own order, so that the axes never change places
        first, second = np.flatnonzero(is_penalised).tolist()
        return first, second
    targets = np.arange(fit.data.classes)[:, None] == t if fit.problem.is_multiclass else t[None]
    wanted = [is_penalised & (w != 0), is_penalised & (w == 0)]
    if not (wanted[0].any() and wanted[1].any()):
        wanted = [is_penalised, is_penalised]
    used = [] if is_penalised[0] else [0]
    chosen: list[int] = []
    for allowed in wanted:
        known = np.linalg.qr(design[:, used])[0]
        residuals = targets - targets @ known @ known.T
        correlations = np.nan_to_num(np.abs(residuals @ design).ravel())
        correlations[~allowed] = correlations[chosen] = -1.0
        chosen.append(int(correlations.argmax()))
        used.append(chosen[-1] % design.shape[1])
    return chosen[0], chosen[1]


def _maximum_likelihood(fit: Fit) -> Array | None:
    """The maximum-likelihood weights in this fit's units, if they are unique."""
    other = solver.fit(replace(fit.problem, model=fit.model.replace(method="ml")), fit)
    weights = other.weights.copy()
    weights[0] += other.problem.scale.centre - fit.problem.scale.centre  # Gamma's prior rescales y
    return weights if other.status == "ok" else None


def _with_free_intercept(fit: Fit, design: Array, pair: Pair, unpenalised: Array | None) -> Array:
    """The design in which moving a weight also moves w₀, by −φ̄ times as much. PRML (3.19).

    The loss's slope in a free w₀ is zero at the fit, so the contour still touches there.
    """
    ones, columns = design[:, 0], list(pair)
    shifts = -(ones @ design[:, columns]) / (ones @ ones)
    if unpenalised is not None:
        # (3.19) is for least squares. For any family, aim at the maximum-likelihood w₀.
        move = unpenalised - fit.weights
        along = move[columns]
        shifts += (move[0] - shifts @ along) * along / (along @ along or 1.0)
    design = design.copy()
    design[:, columns] += np.outer(ones, shifts)
    return design


@np.errstate(all="ignore")  # far from the fit, the loss may overflow
def tangency(fit: Fit, horizontal: int | None = None, vertical: int | None = None) -> Tangency:
    """The picture for two weights. One left as None, or given twice, is chosen automatically."""
    fit = fit.at_mode
    design, t, scores = _system(fit)
    first, second = _default_pair(fit, design, t)
    if horizontal is None:
        horizontal = first if first != vertical else second
    if vertical is None or vertical == horizontal:
        vertical = second if second != horizontal else first
    pair = horizontal, vertical
    at, q = fit.weights.ravel()[list(pair)], fit.model.power
    holds_others = bool(np.delete(penalised(fit), pair).any()) or fit.coefficients.ndim == 2
    unpenalised = None if holds_others else _maximum_likelihood(fit)
    if fit.coefficients.ndim == 1 and 0 not in pair and not penalised(fit)[0]:
        design = _with_free_intercept(fit, design, pair, unpenalised)
    weights = None if uses_qr(fit) else fit.data.weights  # R has taken them in already
    about_fit = LossSlice(fit.problem, design, t, scores, pair, weights)
    is_exact = fit.model.is_linear_regression

    def loss(places: Array) -> Array:
        return about_fit.after(places - at)

    sizes = np.abs(design[:, np.array(pair) % fit.features.size]).max(axis=0)
    step = np.minimum(0.01 / sizes, 100.0)
    centre, axes, is_lowest = minimum_of(loss, at, step, 2 if is_exact else 8)

    is_penalised = penalised(fit)[list(pair)]
    radius = float((np.abs(at[is_penalised]) ** q).sum() ** (1 / q))
    half_width = max(radius, *np.abs(at), *(np.abs(centre) * is_lowest)) or 1.0
    if unpenalised is not None:  # a width that λ does not change keeps the dot still
        centre = unpenalised[list(pair)]
        half_width = max(np.abs(centre).sum(), *np.abs(at)) or 1.0

    # Near its minimum the loss is quadratic, which tells how wide the touching contour is.
    widths = 2 * np.linalg.norm(np.linalg.solve(axes, at - centre)) * np.linalg.norm(axes, axis=1)
    is_tiny, rays = is_lowest and bool(widths.max() < TINY * half_width), 72 if is_exact else 40
    contours = contours_of(loss, at, centre, axes, 12 if is_tiny else rays)
    if is_tiny:
        contours[1:] = contours_of(loss, 0.6 * centre, centre, axes, rays)
    ring = circle(96).round(12)
    region = radius * np.sign(ring) * np.abs(ring) ** (2 / q)
    if not is_penalised.all():  # a free intercept may be anything, so the region is a strip
        region = SQUARE * np.where(is_penalised, radius, 20 * half_width)
    dot = None if unpenalised is None else centre
    return Tangency(pair, at, region, contours, dot, holds_others, float(half_width), is_tiny, q)


def tangencies(
    fit: Fit, powers: Sequence[float], horizontal: int | None = None, vertical: int | None = None
) -> list[Tangency]:
    """The picture under each of these q, at the fit's λ, for one pair of weights."""
    fits: dict[float, Fit] = {}
    for q in powers:
        report(tangencies, len(fits) / len(powers))
        fits[q] = solver.fit(replace(fit.problem, model=fit.model.replace(method="lq", q=q)))
    # The lowest power chooses the pair, since it may have a zero to show.
    sparsest = tangency(fits[min(powers)], horizontal, vertical)
    return [sparsest if q == min(powers) else tangency(fits[q], *sparsest.pair) for q in powers]
