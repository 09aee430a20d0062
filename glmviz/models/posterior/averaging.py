"""Class probabilities averaged over Gaussian scores. PRML 4.5.2.

With two classes the average is of σ(z). With more, a class's probability is σ(lead − ln Σ exp v):
its lead over one rival, less the log-sum-exp of every rival's score v relative to that one. Given
v the lead is Gaussian, so that is the two-class average again, and only v needs quadrature.
"""

from functools import cache

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.logistic_regression import moderated, sigmoid
from glmviz.models.softmax import contrasts
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import upper_pairs
from glmviz.numerics.normal import normal_nodes

CHUNK = 32_000  # numbers worked on at a time; the system is slow to supply larger arrays


def nodes_for(classes: int) -> tuple[Array, Array]:
    """Enough nodes, and their weights, to give a probability to within about 0.01."""
    return normal_nodes(classes - 2, 6 if classes == 3 else 48)


def probabilities(mean: Array, U: Array, design: Array) -> Array:
    """A row a class. `mean` has a row of weights a class, and their covariance is UUᵀ."""
    classes, size = mean.shape
    nodes, weights = nodes_for(classes)
    leads, free = to_leads(classes), contrasts(classes).T
    factor = (free @ U.reshape(classes, -1)).reshape((classes - 1) * size, -1)  # the contrasts'
    covariances = score_covariances(factor @ factor.T, design).reshape((classes - 1) ** 2, -1)
    pairs = _to_lead_covariances(classes)
    lead_weights = leads.swapaxes(0, 1) @ free @ mean
    p = np.empty((classes, len(design)))
    block_size = max(CHUNK // leads[..., 0].size // len(weights), 32)
    for first in range(0, len(design), block_size):
        checkpoint()
        phi = design[first : first + block_size].T
        covariance = covariances[:, first : first + block_size]
        lower = _cholesky((pairs @ covariance).reshape(classes - 1, classes - 1, -1))
        scores = scores_at(nodes, (lead_weights @ phi).reshape(classes - 1, -1), lower)
        own = weights @ sigmoid(moderated(margins_of(scores), lower[-1, -1] ** 2))
        p[:, first : first + block_size] = own.reshape(classes, -1)
    return p / p.sum(axis=0)


def score_covariances(S: Array, design: Array) -> Array:
    """φᵀSⱼₖφ, indexed by j, k and the point. Sⱼₖ is the covariance of θ's rows j and k."""
    size = design.shape[1]
    j, k, places = upper_pairs(len(S) // size)
    blocks = S.reshape(len(places), size, -1, size)[j, :, k].reshape(-1, size)
    forms, block_size = np.empty((len(j), len(design))), max(4 * CHUNK // len(blocks), 64)
    for first in range(0, len(design), block_size):
        checkpoint()
        phi = np.ascontiguousarray(design[first : first + block_size].T)
        products = (blocks @ phi).reshape(len(j), size, -1)
        forms[:, first : first + block_size] = np.einsum("pmn,mn->pn", products, phi)
    return forms[places]


def _cholesky(covariance: Array) -> Array:
    """The Cholesky factor of each covariance[:, :, n]. A singular one's has zero columns."""
    lower = np.zeros_like(covariance)
    for k in range(len(lower)):
        column = covariance[k:, k] - np.einsum("ijn,jn->in", lower[k:, :k], lower[k, :k])
        pivot = np.maximum(column[0], 1e-14 * np.abs(covariance[k, k]) + 1e-300)
        lower[k:, k] = column / np.sqrt(pivot)
    return lower


@cache
def to_leads(classes: int) -> Array:
    """For each class, the matrix from the K − 1 score contrasts to v, and last to its lead."""
    rows = contrasts(classes)
    orders = [[*np.delete(np.arange(classes), own), own] for own in range(classes)]
    return np.array([rows[order[1:]] - rows[order[0]] for order in orders])


@cache
def _to_lead_covariances(classes: int) -> Array:
    """The matrix from the contrasts' flat covariance C to each class's A C Aᵀ, the class last."""
    leads = to_leads(classes)
    return np.einsum("kac,kbd->abkcd", leads, leads).reshape(-1, (classes - 1) ** 2)


def scores_at(nodes: Array, mean: Array, lower: Array) -> Array:
    """(v, lead) = mean[:, n] + lower[..., n] @ (node, 0), indexed by score, node and n."""
    # With one dimension, broadcasting is many times quicker than a matrix product.
    scores = nodes.T * lower[:, :1] if len(nodes) == 1 else nodes.T @ lower[:, :-1]
    scores += mean[:, None]
    return scores


def margins_of(scores: Array) -> Array:
    """lead − ln Σ exp v, where the first rival's v is 0."""
    top = scores[:-1].max(axis=0, initial=0.0)
    rivals = scores[:-1] - top
    total = np.exp(rivals, out=rivals).sum(axis=0)
    total += np.exp(-top)
    top += np.log(total, out=total)
    return np.subtract(scores[-1], top, out=top)
