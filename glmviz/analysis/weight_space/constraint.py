"""Why the lasso gives zeros: the loss contour that touches Σ |wⱼ|^q ≤ η. PRML figure 3.4.

Two weights vary, and a free intercept follows them. Any other weight stays at the fit, so the two
shapes touch exactly there.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import circle
from glmviz.analysis.weight_space.convex_contours import contours_of, floor_of
from glmviz.analysis.weight_space.loss_slice import LossSlice, Pair
from glmviz.fitting import solver
from glmviz.fitting.fit import Fit
from glmviz.fitting.qr_cache import factorise
from glmviz.models.bases import Basis
from glmviz.numerics.arrays import Array

SLIGHT = 0.15  # of the picture's half-width


class Touch(NamedTuple):
    pair: Pair
    at: Array  # the fit
    region: Array  # its outline
    contours: list[Array]  # the first passes through the fit
    unpenalised: Array | None  # the maximum-likelihood fit, if the contours are centred on it
    holds_others: bool  # other penalised weights are held at the fit
    reach: float  # a square of this half-width about the origin holds what matters
    is_slight: bool  # the touching contour is too small to see, so the others lie outside it


def penalised(fit: Fit) -> Array:
    """True at each flat weight that the penalty or the prior acts on."""
    is_free = fit.model.has_penalty and fit.model.penalty.free_intercept
    return (np.arange(fit.coefficients.size) % fit.features.size > 0) | (not is_free)


def is_summarised(fit: Fit) -> bool:
    """Whether a few rows stand for all the points, so that any number of them is quick."""
    return fit.model.is_least_squares and isinstance(fit.features, Basis)


class _Rows(NamedTuple):
    """Φ, the targets and the fit's scores; or the same for the few rows of their R."""

    design: Array
    targets: Array
    scores: Array

    @classmethod
    def of(cls, fit: Fit) -> "_Rows":
        if is_summarised(fit):
            qr = factorise(fit.problem, fit.features, fit)
            return cls(qr.Phi, qr.t, qr.Phi @ fit.coefficients)
        design = fit.model.basis_on(fit.problem.frame).design(fit.data.X)
        return cls(design, fit.problem.targets(), fit.scores(fit.data.X))


def _telling_pair(fit: Fit, rows: _Rows) -> Pair:
    """The two weights that the points pull on first; but where there are zeros, one of each."""
    (design, t, _), counts, w = rows, penalised(fit), fit.weights.ravel()
    if counts.sum() < 2:
        return 0, 1
    targets = np.arange(fit.data.classes)[:, None] == t if fit.problem.is_multiclass else t[None]
    wanted = [counts & (w != 0), counts & (w == 0)]
    if not (wanted[0].any() and wanted[1].any()):
        wanted = [counts, counts]
    used = [] if counts[0] else [0]
    chosen: list[int] = []
    for allowed in wanted:
        known = np.linalg.qr(design[:, used])[0]
        negative_gradient = np.nan_to_num(
            np.abs((targets - targets @ known @ known.T) @ design).ravel()
        )
        negative_gradient[~allowed] = negative_gradient[chosen] = -1.0
        chosen.append(int(negative_gradient.argmax()))
        used.append(chosen[-1] % design.shape[1])
    return chosen[0], chosen[1]


def _maximum_likelihood(fit: Fit) -> Array | None:
    """Its weights, in the units of this fit's, if there is just one such fit."""
    found = solver.fit(replace(fit.problem, model=fit.model.replace(method="ml")), fit)
    weights = found.weights.copy()
    weights[0] += found.problem.scale.centre - fit.problem.scale.centre  # Gamma's prior rescales y
    return weights if found.status == "ok" else None


def _with_intercept_following(
    fit: Fit, rows: _Rows, pair: Pair, unpenalised: Array | None
) -> _Rows:
    """Moving a weight then also moves w₀, by −φ̄ times as much. PRML (3.19).

    The loss's slope in a free w₀ is zero at the fit, so the contour still touches there.
    """
    ones, columns = rows.design[:, 0], list(pair)
    shifts = -(ones @ rows.design[:, columns]) / (ones @ ones)
    if unpenalised is not None:
        # (3.19) is for least squares. For any family, aim at the maximum-likelihood w₀.
        move = unpenalised - fit.weights
        along = move[columns]
        shifts += (move[0] - shifts @ along) * along / (along @ along or 1.0)
    design = rows.design.copy()
    design[:, columns] += np.outer(ones, shifts)
    return rows._replace(design=design)


@np.errstate(all="ignore")  # far from the fit, the loss may overflow
def touch(fit: Fit, horizontal: int | None = None, vertical: int | None = None) -> Touch:
    """A weight left as None is chosen, and so is the second if it is the same as the first."""
    fit = fit.at_mode
    rows = _Rows.of(fit)
    first, second = _telling_pair(fit, rows)
    if horizontal is None:
        horizontal = first if first != vertical else second
    if vertical is None or vertical == horizontal:
        vertical = second if second != horizontal else first
    pair = horizontal, vertical
    at, q = fit.weights.ravel()[list(pair)], fit.model.penalty.q
    holds_others = bool(np.delete(penalised(fit), pair).any()) or fit.coefficients.ndim == 2
    unpenalised = None if holds_others else _maximum_likelihood(fit)
    if fit.coefficients.ndim == 1 and 0 not in pair and not penalised(fit)[0]:
        rows = _with_intercept_following(fit, rows, pair, unpenalised)
    about_fit, is_exact = LossSlice(fit.problem, *rows, pair), fit.model.is_least_squares

    def loss(places: Array) -> Array:
        return about_fit.after(places - at)

    sizes = np.abs(rows.design[:, np.array(pair) % fit.features.size]).max(axis=0)
    centre, axes, is_lowest = floor_of(
        loss, at, np.minimum(0.01 / sizes, 100.0), 2 if is_exact else 8
    )

    counts = penalised(fit)[list(pair)]
    radius = float((np.abs(at[counts]) ** q).sum() ** (1 / q))
    reach = max(radius, *np.abs(at), *(np.abs(centre) * is_lowest)) or 1.0
    if unpenalised is not None:  # a reach that λ does not change keeps the dot still
        centre = unpenalised[list(pair)]
        reach = max(np.abs(centre).sum(), *np.abs(at)) or 1.0

    # Near its floor the bowl is quadratic, which tells how wide the touching contour is.
    widths = 2 * np.linalg.norm(np.linalg.solve(axes, at - centre)) * np.linalg.norm(axes, axis=1)
    is_slight, rays = is_lowest and bool(widths.max() < SLIGHT * reach), 72 if is_exact else 40
    contours = contours_of(loss, at, centre, axes, 12 if is_slight else rays)
    if is_slight:
        contours[1:] = contours_of(loss, 0.6 * centre, centre, axes, rays)
    ring = circle(96).round(12)
    region = radius * np.sign(ring) * np.abs(ring) ** (2 / q)
    if not counts.all():  # a free intercept may be anything, so the region is a strip
        corners = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])
        region = corners * np.where(counts, radius, 20 * reach)
    dot = None if unpenalised is None else centre
    return Touch(pair, at, region, contours, dot, holds_others, float(reach), is_slight)
