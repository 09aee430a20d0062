"""The predictive distribution of a Bayesian Poisson or Gamma regression: the family's own, averaged
over a Gaussian score.

Both reduce to one integral. With G a standard Gamma variable and z the score, a Gamma response of
shape k is exp(z) G / k, and a count is at most y exactly when a G of shape y + 1 exceeds exp(z).
"""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting.fit import Fit
from glmviz.models.posterior.averaging import normal_nodes
from glmviz.numerics.arrays import Array

NARROW = 0.7  # of ln G's own width: a score's sd below this is the one to integrate over
MAX_STEPS = 60
MAX_LOG = 600.0  # of a count; exp of much more overflows


class Predictive(NamedTuple):
    """One distribution for each entry of the arrays."""

    score: Array  # the posterior mean of z, in the data's units
    sd: Array
    shape: float | None  # Gamma's; None for counts

    @classmethod
    def of(cls, fit: Fit, design: Array) -> "Predictive":
        score = fit.problem.scale.to_data(design @ fit.coefficients)
        return cls(score, np.sqrt(fit.score_variance(design)), fit.shape)

    def at(self, which: Array) -> "Predictive":
        return Predictive(self.score[which], self.sd[which], self.shape)

    def cdf(self, y: Array) -> Array:
        """The probability of at most y."""
        if self.shape is not None:
            return self._cdf_of_log(np.log(y))
        return np.where(y < 0, 0.0, self._cdf_of_log(np.log1p(np.maximum(y, 0))))

    def density(self, y: Array) -> Array:
        """Or for counts, the probability of y."""
        step = 1.0 if self.shape is None else 1e-3 * y / math.sqrt(max(self.shape, 1))
        top = y if self.shape is None else y + step / 2
        return np.maximum(self.cdf(top) - self.cdf(top - step), 0) / step

    def quantile(self, share: float) -> Array:
        """The least y that has `share` of the distribution at or below it."""
        normal = NormalDist().inv_cdf(share)
        if self.shape is not None:
            return np.exp(self._log_quantile(normal, np.full_like(self.sd, self.shape)))
        # The Cornish–Fisher guess is usually right, and two values of the cdf show whether it is.
        mean = np.exp(self.score + self.sd**2 / 2)
        excess = mean * np.expm1(self.sd**2)  # the variance over the mean, less 1
        skew = (normal**2 - 1) * (1 + 2 * excess) / 6
        count = np.fmax(np.round(mean + normal * np.sqrt(mean * (1 + excess)) + skew), 0)
        missed = ~((self.cdf(count - 1) < share) & (share <= self.cdf(count)))
        if missed.any():
            rest = self.at(missed)
            typical = np.exp((rest.score + normal * rest.sd).clip(0, MAX_LOG))
            count[missed] = np.ceil(np.expm1(rest._log_quantile(normal, typical)))
        return count

    def _cdf_of_log(self, log: Array) -> Array:
        """The cdf at ln y; or for counts at ln(y + 1), where y need not be whole."""
        if self.shape is None:
            return 1 - _log_gamma_cdf(self.score, np.exp(log), self.sd)
        return _log_gamma_cdf(log + math.log(self.shape) - self.score, self.shape, self.sd)

    def _log_quantile(self, normal: float, shapes: Array) -> Array:
        """Where `_cdf_of_log` is Φ(normal), given about the shape that G has there."""
        from scipy.special import ndtri

        def miss(log: Array, which: Array) -> Array:
            return ndtri(self.at(which)._cdf_of_log(log).clip(1e-15, 1 - 1e-15)) - normal

        width = np.sqrt(self.sd**2 + 1 / shapes)
        start = self.score + normal * width - (normal**2 + 2) / (6 * shapes)
        limits = (0.0, MAX_LOG) if self.shape is None else (-2 * MAX_LOG, 2 * MAX_LOG)
        return _secant(miss, start, width, limits)


def _log_gamma_cdf(w: Array, shape: Array | float, sd: Array) -> Array:
    """P(ln G + sd × ε ≤ w), with ε standard normal, by quadrature over the narrower of the two."""
    from scipy.special import gammainc, ndtr

    w, shapes, sd = np.broadcast_arrays(w, shape, sd)
    found, width = np.empty(w.shape), 1 / np.sqrt(np.maximum(shapes, 1))
    narrow = ~(sd > NARROW * width)
    nodes, weights = normal_nodes(1, 5)
    found[narrow] = weights @ gammainc(shapes[narrow], np.exp(w[narrow] + nodes.T * sd[narrow]))
    if (wide := ~narrow).any():
        # The trapezium rule in t = ln(G / shape), whose left tail is long when the shape is small.
        least = min(float(shapes[wide].min()), 1.0)
        reach = -11 / least, 5 - math.log(least)
        t = np.linspace(*reach, min(round(24 / least), 2000))[:, None] * width[wide]
        heights = np.exp(shapes[wide] * (t - np.expm1(t)))
        below = ndtr((w[wide] - np.log(shapes[wide]) - t) / sd[wide])
        found[wide] = (heights * below).sum(axis=0) / heights.sum(axis=0)
    return found


def _secant(
    miss: Callable[[Array, Array], Array], x: Array, width: Array, limits: tuple[float, float]
) -> Array:
    """The root of each of several rising functions, or the limit that it lies beyond.

    `miss(x, which)` gives some of them. Each rises by about 1 in its `width`.
    """
    found, which = x.clip(*limits), np.arange(len(x))
    x, low, high = found.copy(), np.full(len(x), -np.inf), np.full(len(x), np.inf)
    last_x = last_miss = np.full(len(x), np.nan)
    for _ in range(MAX_STEPS):
        checkpoint()
        now = miss(x, which)
        low, high = np.where(now < 0, x, low), np.where(now < 0, high, x)
        run = (x - last_x) / (now - last_miss)
        ahead = x - now * np.where((run > 0) & (run < np.inf), run, width[which])
        ahead = np.where((low <= ahead) & (ahead <= high), ahead, (low + high) / 2).clip(*limits)
        found[which] = ahead
        going = (np.abs(now) > 1e-4) & (ahead != x)
        if not going.any():
            break
        which, last_x, last_miss, x, low, high = (
            each[going] for each in (which, x, now, ahead, low, high)
        )
    return found
