"""The posterior of a GLM: Laplace's approximation first, and then a better Gaussian.

Laplace's sits at the mode, which on separable classes or beside zero counts is far from the mean.
Classes go on to expectation propagation, and log links to the variational Gaussian. Laplace's is
kept where it is as good, and stands in where the model is huge. Between one method and the other
the two Gaussians are mixed, so that no added point makes the picture jump.
"""

from dataclasses import replace

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import laplace, messages
from glmviz.fitting.fit import Fit
from glmviz.models.families import moderated, sigmoid
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.models.posterior import expectation_propagation, variational
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import BLOCK, Normal

AS_GOOD = 1e-3  # an error in Laplace's predictions that does not show; at twice this it is dropped
HUGE = 2e9  # multiplications in a sweep, past which Laplace's is mixed in; at twice this it is all


def refined(fit: Fit, previous: Fit | None) -> Fit:
    """`fit`, with Laplace's approximation replaced by a better one, if it needs one."""
    if not isinstance(state := fit.solver_state, laplace.State) or fit.status != "ok":
        return fit
    if not len(fit.data):
        return fit
    wanted = _ramp(_laplace_error(fit, state.peak) / AS_GOOD)
    share = min(wanted, 1 - _ramp(_work(fit, state.peak) / HUGE))
    if share < wanted:
        fit = _saying(fit, messages.LAPLACE_HUGE)
    if not share:
        return fit
    try:
        better, sites = _better(fit, state.peak, previous)
    except (np.linalg.LinAlgError, ArithmeticError):
        return _saying(fit, messages.LAPLACE_UNSETTLED)
    solution, start = state.peak.solution, state.peak.theta
    mean, root = (share * new + (1 - share) * old for new, old in zip(better, start, strict=True))
    return replace(
        fit,
        coefficients=solution.coefficients_of(mean),
        covariance_factor=solution.root_of(root),
        mode=fit.coefficients,
        solver_state=replace(state, sites=sites),
    )


def left_out_losses(fit: Fit) -> Array | None:
    """A classifier's loss at each point if that were left out. None if the fit has no sites."""
    if not isinstance(state := fit.solver_state, laplace.State) or state.sites is None:
        return None
    solution = state.peak.solution
    return expectation_propagation.left_out_losses(
        solution.likelihood, solution.penalty_hessian, state.sites
    )


def _better(fit: Fit, peak: laplace.Peak, previous: Fit | None) -> tuple[Normal, Array | None]:
    likelihood, prior = peak.solution.likelihood, peak.shape * peak.solution.penalty_hessian
    if not fit.model.is_classifier:
        assert isinstance(likelihood, ScalarLikelihood)
        return variational.posterior(likelihood, prior, peak.theta, peak.shape), None
    before = previous.solver_state if previous else None
    sites = before.sites if isinstance(before, laplace.State) else None
    return expectation_propagation.posterior(likelihood, prior, peak.theta, sites)


def _ramp(value: float) -> float:
    """0 up to 1, and 1 from 2 onward."""
    return max(min(1.0, value - 1), 0.0)


def _laplace_error(fit: Fit, peak: laplace.Peak) -> float:
    """How much averaging over Laplace's Gaussian changes a prediction at the points.

    To first order the gap between the mode and the mean undoes that change, so Laplace's is out by
    about as much. It is in probability, or else relative to the mean.
    """
    likelihood, (mode, root) = peak.solution.likelihood, peak.theta
    worst = 0.0
    for first in range(0, len(likelihood.y), 4 * BLOCK):
        checkpoint()
        design = likelihood.design[first : first + 4 * BLOCK]
        parts = root.reshape(likelihood.rows, design.shape[1], -1).mT @ design.T
        variance = np.einsum("kdn,kdn->n", parts, parts)
        z = likelihood.weights(mode) @ design.T
        if not fit.model.is_classifier:
            change = variance / 2
        elif z.ndim == 1:
            change = sigmoid(moderated(z, variance)) - sigmoid(z)
        else:  # every gap between two classes' scores is given the gaps' average variance
            gaps = moderated(z - z.max(axis=0), 2 * variance / likelihood.rows)
            change = softmax(gaps) - softmax(z)
        worst = max(worst, float(np.abs(change).max()))
        if worst > 2 * AS_GOOD:
            break
    return worst


def _work(fit: Fit, peak: laplace.Peak) -> float:
    """Roughly the multiplications in one sweep over the points."""
    likelihood, weights = peak.solution.likelihood, len(peak.theta.mean)
    nodes = expectation_propagation.node_count(likelihood) if fit.model.is_classifier else 0
    return len(fit.data) * (likelihood.rows * weights**2 + 2000 * nodes)


def _saying(fit: Fit, message: str) -> Fit:
    return replace(fit, message=f"{fit.message} {message}".strip())
