"""A GLM at one place, link by link: x → z = θᵀφ(x) → η → p(y; η) → h(x), in the data's units."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.notation.equation import expansions
from glmviz.analysis.probing import family as distributions
from glmviz.analysis.probing.probe import Probe
from glmviz.fitting import Fit
from glmviz.models.bases.scale import Scale
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array

PLACES, STEP_PLACES = 61, 601  # along the horizontal input; a step needs more, to look upright


class Chain(NamedTuple):
    """Scores and predictions have a row a class, or one row."""

    probe: Probe
    inputs: Array
    weights: Array  # of the score that `own` names
    features: Array  # which they multiply
    z: Array
    h: Array
    own: int  # the row of the largest score
    distribution: distributions.Distribution | None  # of a scalar family, if it can be drawn
    dispersion: float | None  # None where the points leave no noise to measure
    averaged: Array | None  # under Bayes, the prediction averaged over the posterior
    # Along the horizontal input, with the others held:
    x: Array
    z_curves: Array
    h_curves: Array


def _scores(fit: Fit, X: Array) -> Array:
    return np.atleast_2d(fit.problem.scale.to_data(fit.scores(X)))


def _response(fit: Fit, z: Array) -> Array:
    """h, from the scores. The perceptron's is 1 for the class that it chooses."""
    if (family := fit.problem.family) is not None:
        return family.link.mean(z)
    if fit.model.has_likelihood:
        return softmax(z)
    return (z >= 0 if len(z) == 1 else np.arange(len(z))[:, None] == z.argmax(axis=0)).astype(float)


def _distribution(fit: Fit, z: float) -> distributions.Distribution | None:
    if (family := fit.problem.family) is None or not math.isfinite(z):
        return None
    eta = float(family.eta_of(np.array(z)))
    if not (family.is_unbounded or distributions.is_drawable(family, eta)):
        return None
    return distributions.distribution_at(family, eta)


def _places(axis: Scale | int, at: float, count: int) -> Array:
    """Each level of a category, or the frame's width, extended to hold the probe."""
    if not isinstance(axis, Scale):
        return np.arange(float(axis))
    reach = distributions.doubled(1.15, abs(float(axis.normalise(np.array(at)))))
    return axis.to_data(reach * np.linspace(-1, 1, count))


def chain_at(result: Result, probe: Probe, horizontal: int) -> Chain:
    """`horizontal` is the number of the input on the canvas's horizontal axis."""
    fit, here = result.fit, probe.place(result.fit)
    count = PLACES if fit.model.has_likelihood else STEP_PLACES
    x = _places(fit.problem.frame.inputs[horizontal], here[0, horizontal], count)
    X = here.repeat(len(x) + 1, axis=0)
    X[1:, horizontal] = x
    z = _scores(fit, X)
    h, own = _response(fit, z), int(z[:, 0].argmax())
    weights, features = next(expansions(fit))
    is_averaged = fit.has_covariance and not fit.model.is_linear_regression
    return Chain(
        probe,
        here[0],
        weights[own],
        features.design(here)[0],
        z[:, 0],
        h[:, 0],
        own,
        _distribution(fit, float(z[0, 0])),
        _dispersion(result),
        fit.predict(here).ravel()[-len(z) :] if is_averaged else None,
        x,
        z[:, 1:],
        h[:, 1:],
    )


def _dispersion(result: Result) -> float | None:
    model, train = result.fit.model, result.train
    if not (model.family and model.family.has_dispersion) or model.holds_dispersion:
        return 1.0
    return None if train.is_exact and not result.fit.has_covariance else train.dispersion or None


def y_span(
    distribution: distributions.Distribution, sd: float, response: Scale
) -> distributions.Span:
    """The range of y to show: the frame's, grown in steps, so that p(y) is seen to move."""
    family, mean = distribution.family, distribution.mean
    if family.is_binary:
        return -0.6, 1.6
    low, high = response.centre - response.half, response.centre + response.half
    if family.is_unbounded:
        half = distributions.doubled(response.half, abs(mean - response.centre) + 3 * sd, steps=2)
        low, high = response.centre - half, response.centre + half
    else:
        low, high = (
            0.0,
            distributions.doubled(max(high, 4.0 * family.is_discrete, 1e-300), mean + 3 * sd),
        )
    if not family.is_discrete or high > distributions.MAX_COUNTS:
        sd = max(sd, float(family.is_discrete))
        if 0 < sd < (high - low) / 150:  # it would be a spike
            low, high = max(mean - 6 * sd, family.lowest), mean + 6 * sd
    return low - 0.8 * family.is_discrete, high + 0.8 * family.is_discrete
