"""A regression's residuals, their histogram, and the histogram that the fitted noise expects."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.checkpoints import checkpoint
from glmviz.models.families.family import Family, counts_of
from glmviz.numerics.arrays import Array

MAX_DRAWN = 3000  # past this many marks, one stands for all those in its cell
CELLS = 150, 100
MAX_MEANS = 100  # the expected counts of more points come from this many quantiles of the mean
ROUNDING = 1e-9  # of the frame's height


class Residuals(NamedTuple):
    """The residuals of the training and test points. Those outside the support have none."""

    rows: Array  # among the scene's points
    x: Array  # an input, or the fitted mean
    values: Array
    is_test: Array
    drawn: Array | slice
    edges: Array  # of the histogram's bins, which hold every value
    bins: Array  # each point's bin; −1 if the histogram is not of its kind
    counts: Array
    expected: tuple[Array, Array] | None  # a line of (residual, count a bin)
    noise: tuple[Array, Array] | None  # x, and the fitted noise's sd there, if x decides it


def residuals(result: Result, of_tests: bool, scaled: bool, against: int | None = 0) -> Residuals:
    """y − h(x); or if `scaled`, Pearson's (y − h) / √A″(η), whose spread is the same at any x.

    They stand `against` an input, or else the fitted mean. With an exposure, y and h are counts.
    With error bars, each is times the root of its row's weight, which evens their spread.
    """
    fit, split, family = result.fit, result.split, result.fit.family
    train = result.train
    parts = [train, result.test] if len(result.test.data) else [train]
    rows = np.append(result.rows, split.test_rows) if parts[1:] else result.rows
    y, mean = np.hstack([p.data.y for p in parts]), np.hstack([p.fitted for p in parts])
    root: Array | float = 1.0
    if is_weighted := train.data.weights is not None:
        weights = np.hstack([p.data.weights for p in parts if p.data.weights is not None])
        if family.is_count:
            y, mean = counts_of(y, weights), mean * weights
        else:
            root = np.sqrt(weights)
    x = mean if against is None else np.hstack([p.data.X[:, against] for p in parts])
    is_test = np.arange(len(rows)) >= len(train.data)
    unit = family.sd(mean) if scaled else np.ones(len(mean))
    values = root * (y - mean) / unit
    if not (known := np.abs(values) < 1e150).all():  # a wild fit can overflow
        rows, x, values, is_test = rows[known], x[known], values[known], is_test[known]
        mean, unit = mean[known], unit[known]
    checkpoint()

    least = ROUNDING * (1.0 if scaled else fit.problem.frame.response.half)
    dispersion, least_sd = train.dispersion or 0.0, least if family.is_least_squares else ROUNDING
    counted = is_test == of_tests
    count = int(np.count_nonzero(counted))
    has_noise = count and least_sd < dispersion**0.5 < 1e150  # none if the fit is exact
    limit = max(float(np.abs(values).max(initial=0)), least)
    if has_noise:
        typical = float((family.sd(mean) / unit).mean()) * dispersion**0.5
        limit = max(limit, min(2.5 * typical, 1e150))
    edges = _edges(limit, count)
    bins = np.where(counted, np.searchsorted(edges[1:-1], values, side="right"), -1)
    counts = np.bincount(bins[counted], minlength=len(edges) - 1)
    checkpoint()

    expected = noise = None
    if has_noise:
        expected = _expected(family, mean[counted], dispersion, edges, scaled)
        is_even = scaled or family.is_least_squares
        places = np.linspace(x.min(), x.max(), 2 if is_even else 50)
        if is_even:
            noise = places, np.full(2, dispersion**0.5)
        elif against is None:
            noise = places, np.sqrt(dispersion * family.variance(places))
        elif fit.problem.basis.inputs == fit.problem.frame.numeric_inputs == 1 and not is_weighted:
            noise = places, np.sqrt(dispersion * family.variance(fit.curve(places)))
    drawn = _thinned(x, values)
    return Residuals(rows, x, values, is_test, drawn, edges, bins, counts, expected, noise)


def _edges(limit: float, count: int) -> Array:
    """The edges of bins of a round width, one centred on 0. A drag seldom changes them."""
    rough = limit / min(max(0.8 * count**0.5, 5.0), 20.0)
    power = 10.0 ** np.floor(np.log10(rough))
    width = next(power * each for each in (1, 1.5, 2, 3, 5, 7.5, 10, 20) if power * each >= rough)
    each_side = int(limit / width + 0.5)
    return (np.arange(-each_side, each_side + 2) - 0.5) * float(width)


def _expected(
    family: Family, mean: Array, dispersion: float, edges: Array, scaled: bool
) -> tuple[Array, Array]:
    if family.is_least_squares:
        far = min(4.5 * dispersion**0.5, edges[-1])
        at = np.linspace(-far, far, 61)
        density = np.exp(family.log_density(at, np.zeros(1), dispersion))
        return at, len(mean) * (edges[1] - edges[0]) * density
    # Each point's noise has a shape of its own, so a bin expects the sum of the points' chances.
    count = len(mean)
    if count > MAX_MEANS:
        mean = np.sort(mean)[((np.arange(MAX_MEANS) + 0.5) * count / MAX_MEANS).astype(int)]
    mean = np.maximum(mean[:, None], 1e-300)
    y = np.maximum(mean + edges * (family.sd(mean) if scaled else 1.0), 0.0)
    cdf = family.cdf(np.ceil(y) - 1 if family.is_discrete else y, mean, dispersion)
    below = np.where(y > 0, cdf, 0)
    return np.repeat(edges, 2)[1:-1], np.repeat(count * np.diff(below.mean(axis=0)), 2)


def _thinned(x: Array, values: Array) -> Array | slice:
    """The points to draw: one for each occupied cell of a grid, if there are many."""
    if len(x) <= MAX_DRAWN:
        return slice(None)
    cell = np.zeros(len(x), dtype=np.intp)
    for along, cells in zip((x, values), CELLS, strict=True):
        share = (along - along.min()) / (np.ptp(along) or 1.0)
        cell = cell * cells + (share * (cells - 1)).astype(np.intp)
    owner = np.full(CELLS[0] * CELLS[1], -1)
    shuffled = np.random.default_rng(0).permutation(len(x))  # or test points would win every cell
    owner[cell[shuffled]] = shuffled
    return np.sort(owner[owner >= 0])
