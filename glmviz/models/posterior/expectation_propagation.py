"""The posterior of a classifier by expectation propagation. PRML 10.7.

Each point's likelihood is replaced by a Gaussian *site* on its K − 1 score contrasts. To update a
site, take it out of the posterior, which leaves the *cavity*; multiply that by the true likelihood,
which gives the *tilted* distribution; and choose the site that gives the same mean and covariance.

A row of weight n is n points that share one site.
"""

import math
from contextlib import suppress

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.likelihood import Likelihood
from glmviz.models.posterior.averaging import CHUNK, margins_of, scores_at
from glmviz.models.posterior.leads import Leads
from glmviz.models.softmax import softmax
from glmviz.numerics import fixed_point
from glmviz.numerics.arrays import Array
from glmviz.numerics.normal import Normal, normal_nodes
from glmviz.numerics.symmetric import LARGE

# σ(z) is Σ share × Φ(z / width) to within 10⁻⁵, and Φ times a Gaussian has exact moments.
WIDTHS = np.array([0.98313258, 1.41191946, 1.99563941, 2.77318754, 3.81437081])[:, None, None]
SHARES = np.array([0.10789116, 0.41584057, 0.36442764, 0.10526133, 0.0065793])[:, None, None]
WIDE = 100.0  # a variance of a point's scores, under Laplace's approximation
MAX_NODES = 150_000  # over all the points
PATIENCE = 30  # costly sweeps without progress, after which the sites will not settle
LEAST_VARIANCE = 0.01  # of the tilted distribution, over the cavity's


def node_count(likelihood: Likelihood, is_wide: bool = False) -> int:
    """How many nodes integrate over the rivals' scores.

    Across a wide cavity the likelihood is nearly a step, which takes more, if the points allow.
    """
    least, most = {1: (1, 1), 2: (6, 48)}.get(likelihood.rows, (128, 1024))
    while most > least and not (is_wide and most * len(likelihood.y) <= MAX_NODES):
        most //= 2
    return most


def posterior(
    likelihood: Likelihood, prior: Array, laplace: Normal, warm: Array | None
) -> tuple[Normal, Array]:
    """The posterior, and its sites. `prior` is a precision, and `warm` is an earlier fit's sites.

    A site is its precision, with the precision times its mean as one more column.
    """
    leads, (copies, removed) = Leads(likelihood), _copies(likelihood)
    scores, covariances = leads.marginals(laplace)
    nodes = normal_nodes(likelihood.rows - 1, node_count(likelihood, covariances.max() > WIDE))
    block = max(CHUNK // (len(WIDTHS) * len(nodes[1])), 8)

    def update(sites: Array) -> tuple[Array, Array]:
        marginals = leads.marginals(leads.combined(prior, copies * sites))
        means, covariances = _cavities(*marginals, removed * sites)
        matching = np.empty_like(sites)
        for first in range(0, len(sites), block):
            checkpoint()
            some = slice(first, first + block)
            matching[some] = _matching_sites(means[some], covariances[some], nodes)
        return matching - sites, _in_sds(matching - sites, *marginals)

    sites, patience = None, PATIENCE if len(prior) > LARGE else fixed_point.MAX_STEPS
    if warm is not None and warm.shape[:2] == scores.shape[:2]:
        with suppress(np.linalg.LinAlgError, ArithmeticError):  # they may be of other points
            sites = fixed_point.solve(update, warm, patience)
    if sites is None:
        sites = fixed_point.solve(update, _laplace_sites(scores[..., 0]), patience)
    return leads.combined(prior, copies * sites), sites


def left_out_losses(likelihood: Likelihood, theta: Normal, sites: Array, rows: Array) -> Array:
    """Each point's loss at its cavity's mean: about what it would be if the point were left out.

    Neighbours with the same number in `rows` are one row's failures and successes, and go together.
    """
    sites = _copies(likelihood)[0] * sites
    first = np.flatnonzero(rows[1:] == rows[:-1])
    if len(first):  # one's lead is minus the other's
        partners = sites * [1, -1]
        sites[first] += partners[first + 1]
        sites[first + 1] += partners[first]
    mean, _ = _cavities(*Leads(likelihood).marginals(theta), sites)
    return np.logaddexp(0, -margins_of(mean[..., 0].T))


def _copies(likelihood: Likelihood) -> tuple[Array, Array]:
    """How many times the posterior holds each site, and how many of those its cavity lacks."""
    weights = likelihood.row_weights
    copies = (np.ones(len(likelihood.y)) if weights is None else weights)[:, None, None]
    return copies, np.minimum(copies, 1.0)


def _laplace_sites(scores: Array) -> Array:
    """Each point's log-likelihood, expanded to second order about these scores."""
    p = softmax(np.vstack([np.zeros(len(scores)), scores.T]))[1:].T[..., None]
    identity = np.eye(scores.shape[1])
    precision = p * (identity - p.mT)
    return np.concatenate([precision, precision @ scores[..., None] + identity[:, -1:] - p], axis=2)


def _cavities(mean: Array, covariance: Array, sites: Array) -> tuple[Array, Array]:
    """The marginals divided by their own sites. PRML (10.205)."""
    removed = covariance @ sites
    widening = np.linalg.inv(np.eye(mean.shape[1]) - removed[..., :-1])
    return widening @ (mean - removed[..., -1:]), widening @ covariance


def _matching_sites(mean: Array, covariance: Array, nodes: tuple[Array, Array]) -> Array:
    """The sites that give these cavities their tilted distributions' moments. PRML (10.207)."""
    lower = np.linalg.cholesky(covariance)
    shift, tilted = _tilted_moments(mean[..., 0], lower, *nodes)
    variances, axes = np.linalg.eigh(tilted)
    # A log-concave likelihood cannot widen the cavity, so a negative precision is only error.
    gains = 1 / variances.clip(LEAST_VARIANCE, 1.0) - 1
    inverse = np.linalg.inv(lower.mT)
    axes = inverse @ axes
    precision = (axes * gains[:, None]) @ axes.mT.copy()
    return np.concatenate([precision, precision @ (mean + lower @ shift) + inverse @ shift], axis=2)


def _tilted_moments(mean: Array, lower: Array, nodes: Array, weights: Array) -> tuple[Array, Array]:
    """The tilted mean and covariance of ε, where the cavity's scores are mean + lower @ ε."""
    points, size = mean.shape
    lower = np.ascontiguousarray(lower.transpose(1, 2, 0))  # from here on, the point comes last
    scores, sd = scores_at(nodes, mean.T, lower), lower[-1, -1]
    margins = margins_of(scores)
    log_mass, slope, curvature = log_average_sigmoid(margins, sd * sd)
    weights = weights[:, None] * np.exp(log_mass - log_mass.max(axis=0))
    weights /= weights.sum(axis=0)
    if size <= 2:  # Gauss–Hermite nodes give the moments directly
        epsilon = np.empty((size, len(weights), points))
        epsilon[:-1], epsilon[-1] = nodes[..., None], sd * slope  # the last's mean, given the node
        shift = np.einsum("iqn,qn->in", epsilon, weights)
        epsilon -= shift[:, None]
        tilted = np.einsum("iqn,jqn->nij", epsilon * weights, epsilon)
        tilted[:, -1, -1] += 1 + sd * sd * np.einsum("qn,qn->n", weights, curvature)
        return shift.T[..., None], tilted
    # Quasi-random nodes would find spurious precision along every rival that does not matter. By
    # Stein's lemma, with g the log-likelihood's gradient, the moments are E g and I + Cov(ε, g).
    scores -= scores[-1] - margins
    shares = np.exp(scores, out=scores)  # each rival's, among the rivals
    shares[-1] = 1
    signs = np.append(-np.ones(size - 1), 1.0)[:, None]  # of the margin's slope in each score
    with_lead = signs * np.einsum("jqn,qn->jn", shares, weights * (slope * slope + curvature) * sd)
    shares *= weights * slope
    gradient = signs * shares.sum(axis=1)
    products = np.concatenate([signs[..., None] * (nodes @ shares), with_lead[:, None]], axis=1)
    means = np.vstack([nodes @ weights, sd * gradient[-1]])
    cross_covariance = (products - gradient[:, None] * means).T.copy() @ lower.transpose(2, 0, 1)
    cross_covariance[:, :, -1] = cross_covariance[:, -1]  # that row's integral is exact
    shift = lower.T @ gradient.T[..., None]
    return shift, np.eye(size) + (cross_covariance + cross_covariance.mT) / 2


def log_average_sigmoid(mean: Array, variance: Array) -> tuple[Array, Array, Array]:
    """ln ∫ σ(z) N(z | mean, variance) dz, and its first two derivatives in the mean."""
    from scipy.special import ndtr

    # σ(z) = exp(z) σ(−z) moves a mean in σ's far left tail, where the Φs fit badly, to the right.
    is_mirrored = mean < -variance / 2
    near = np.where(is_mirrored, -mean - variance, mean)
    steepness = 1 / np.sqrt(WIDTHS**2 + variance)
    x = np.maximum(near * steepness, -37.0)  # below which Φ underflows
    densities = np.exp(-0.5 * np.minimum(x * x, 1380.0)) * (SHARES * steepness)
    mass = (SHARES * ndtr(x)).sum(axis=0)
    scale = 1 / (math.sqrt(2 * math.pi) * mass)
    slope = densities.sum(axis=0) * scale
    curvature = -(densities * x * steepness).sum(axis=0) * scale - slope * slope
    log_mass = np.log(mass) + is_mirrored * (mean + variance / 2)
    return log_mass, np.where(is_mirrored, 1 - slope, slope), curvature


def _in_sds(change: Array, mean: Array, covariance: Array) -> Array:
    """A change of the sites, as about how far it moves their marginals, in standard deviations."""
    sd = np.sqrt(covariance.diagonal(axis1=1, axis2=2))[..., None]
    precision = change[..., :-1]
    return sd * np.concatenate([precision * sd.mT, change[..., -1:] - precision @ mean], axis=2)
