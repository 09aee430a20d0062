"""The number of successes in some trials, where the score may be uncertain."""

from collections.abc import Sequence

import numpy as np

from glmviz.models.links import Link
from glmviz.numerics.arrays import Array
from glmviz.numerics.distributions import count_quantile
from glmviz.numerics.normal import normal_nodes

MAX_NODES = 60


def success_quantiles(
    link: Link, z: Array, sd: Array, trials: Array, shares: Sequence[float]
) -> list[Array]:
    """The binomial's quantiles at each share, averaged over a score that is N(z, sd²)."""
    from scipy.special import betainc

    # The nodes must be closer than the cdf's rise, which is at least 2 / √trials wide in z.
    ratio = float(np.fmax.reduce(sd**2 * trials / 4, initial=0.0))
    (nodes,), weights = normal_nodes(1, int(min(3 + 12 * ratio, MAX_NODES)) if ratio else 1)
    p = link.mean(z + np.outer(nodes, sd))

    def cdf(count: Array, which: Array) -> Array:
        failures = trials[which] - count
        below = weights @ betainc(np.maximum(failures, 1e-9), count + 1, 1 - p[:, which])
        return np.where(failures > 0, below, 1.0)

    mean = np.maximum(weights @ p, 1e-300)
    excess = np.maximum((trials - 1) * (weights @ (p - mean) ** 2) / mean - mean, -1)
    return [np.minimum(count_quantile(cdf, q, trials * mean, excess), trials) for q in shares]
