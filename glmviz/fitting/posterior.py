"""The posterior of a GLM: Laplace's approximation first, and then a better Gaussian.

Linear regression's posterior is exact, and is in `models.bayesian_regression`.

Laplace's sits at the mode, which on separable classes or beside zero counts is far from the mean.
Logistic and softmax go on to expectation propagation, and the rest to the variational Gaussian.
Laplace's is kept where it is as good, and is used where the model is huge. Between one method
and the other the two Gaussians are mixed, so that no added point makes the picture jump.
"""

from dataclasses import replace

import numpy as np

from glmviz.checkpoints import checkpoint, report
from glmviz.fitting import Fit, Reason, glm_fit, laplace
from glmviz.models.bayesian_regression import score_variance
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.models.logistic_regression import moderated, sigmoid
from glmviz.models.posterior import expectation_propagation, variational
from glmviz.models.posterior.predictive import Predictive
from glmviz.models.softmax import SoftmaxLikelihood, softmax
from glmviz.numerics.arrays import Array
from glmviz.numerics.normal import Normal
from glmviz.numerics.qr import BLOCK, qr_r

NEGLIGIBLE = 1e-3  # an error in Laplace's predictions too small to see. Past twice it, none is kept
HUGE = 2e9  # multiplications in a sweep. Past this Laplace's is mixed in; past twice it, used alone


def refined(fit: Fit, previous: Fit | None) -> Fit:
    """`fit`, with Laplace's approximation replaced by a better one, if it needs one."""
    if (state := fit.state(laplace.State)) is None or fit.status != "ok" or not len(fit.data):
        return fit
    wanted = _ramp(_laplace_error(fit, state.best) / NEGLIGIBLE)
    share = min(wanted, 1 - _ramp(_multiplications(fit, state.best) / HUGE))
    if share < wanted:
        fit = fit.with_reason(Reason.LAPLACE_HUGE)
    if not share:
        return fit
    report(Fit, None, lambda: fit)
    try:
        better, sites = _better(fit, state.best, previous)
    except (np.linalg.LinAlgError, ArithmeticError):
        return fit.with_reason(Reason.LAPLACE_UNSETTLED)
    solution, start = state.best.solution, state.best.theta
    mean, U = (share * new + (1 - share) * old for new, old in zip(better, start, strict=True))
    return replace(
        fit,
        coefficients=solution.coefficients_of(mean),
        covariance_factor=solution.covariance_factor_for(U),
        mode=fit.coefficients,
        sites=sites,
    )


def left_out_loss(fit: Fit) -> float | None:
    """A classifier's mean loss, with each row left out in turn. None if the fit has no sites."""
    if fit.sites is None or (U := fit.covariance_factor) is None:
        return None
    problem = fit.problem.by_outcome
    likelihood = glm_fit.solver_likelihood(problem, problem.design(fit.features))
    if isinstance(likelihood, SoftmaxLikelihood):
        U = likelihood.flat(U.reshape(likelihood.classes, -1)).reshape(-1, U.shape[1])
    theta = Normal(likelihood.flat(fit.coefficients), U)
    rows = fit.data.outcomes()[1]
    losses = expectation_propagation.left_out_losses(likelihood, theta, fit.sites, rows)
    return problem.data.average(losses)


def left_out_means(fit: Fit) -> Array:
    """A regression's mean at each point if that were left out."""
    design = fit.features.design(fit.data.X)
    z, variance, y = design @ fit.coefficients, fit.score_variance(design), fit.problem.targets()
    family = fit.family_at(fit.data)
    z, variance = variational.left_out_scores(family, z, variance, y, fit.precision)
    return fit.family.link.expected_mean(fit.problem.scale.to_data(z), variance)


def predictive(fit: Fit, design: Array, exposure: Array | float = 1.0) -> Predictive:
    """The distribution of a positive y, at each row of Φ."""
    z = fit.problem.scale.to_data(design @ fit.coefficients) + np.log(exposure)
    return Predictive(fit.family, z, np.sqrt(fit.score_variance(design)), 1 / fit.precision)


def _better(
    fit: Fit, best: laplace.Approximation, previous: Fit | None
) -> tuple[Normal, Array | None]:
    likelihood, prior = best.solution.J.likelihood, best.shape * best.solution.J.penalty_hessian
    if isinstance(likelihood, ScalarLikelihood) and likelihood.family is not BERNOULLI:
        return variational.posterior(likelihood, prior, best.theta, best.shape), None
    sites = previous.sites if previous else None
    return expectation_propagation.posterior(likelihood, prior, best.theta, sites)


def _ramp(value: float) -> float:
    """0 up to 1, and 1 from 2 onward."""
    return max(min(1.0, value - 1), 0.0)


def _laplace_error(fit: Fit, best: laplace.Approximation) -> float:
    """How much averaging over Laplace's Gaussian changes a prediction at the points.

    To first order the gap between the mode and the mean undoes that change, so Laplace's is out by
    about as much. It is in probability, or else relative to the mean.
    """
    likelihood, (mode, U) = best.solution.J.likelihood, best.theta
    # A factor of the sum of the rows' covariances.
    by_row = U.reshape(likelihood.rows, -1, len(U))
    summed, worst = U if likelihood.rows == 1 else qr_r(np.vstack([*by_row.mT])).T, 0.0
    for first in range(0, len(likelihood.y), 4 * BLOCK):
        checkpoint()
        design = likelihood.design[first : first + 4 * BLOCK]
        variance = score_variance(design, summed)
        z = likelihood.weights(mode) @ design.T
        if not fit.model.is_classifier:
            change = variance / 2
        elif z.ndim == 1:
            change = sigmoid(moderated(z, variance)) - sigmoid(z)
        else:  # every gap between two classes' scores is given the gaps' average variance
            gaps = moderated(z - z.max(axis=0), 2 * variance / likelihood.rows)
            change = softmax(gaps) - softmax(z)
        worst = max(worst, float(np.abs(change).max()))
        if worst > 2 * NEGLIGIBLE:
            break
    return worst


def _multiplications(fit: Fit, best: laplace.Approximation) -> float:
    """Roughly how many there are in one sweep over the points."""
    likelihood, weights = best.solution.J.likelihood, len(best.theta.mean)
    nodes = expectation_propagation.node_count(likelihood) if fit.model.is_classifier else 0
    return len(fit.data) * (likelihood.rows * weights**2 + 2000 * nodes)
