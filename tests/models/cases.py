"""Seeded points of the kinds that clicking produces, and problems made of them."""

import mpmath
import numpy as np

from glmviz.fitting import solver
from glmviz.fitting.data import Data, Frame, Rect
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.fitting.registry import FORMS, KINDS

SHAPES = ("scattered", "duplicates", "collinear", "outlier", "clusters")
MODELS = FORMS
LIKELIHOODS = [pair for pair in MODELS if pair[0] != "perceptron"]


def points(kind, inputs, shape="scattered", count=40, seed=0, classes=None):
    """x with a row a point, and y. Classes overlap."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, (count, inputs))
    if shape == "duplicates":
        x = x[rng.integers(max(count // 4, 1), size=count)]
    if shape == "collinear":
        x = np.round(2 * x) / 2 if inputs == 1 else x[:, :1] * [1, 0.5] + [0, 0.25]
    if shape == "clusters":
        x = x[np.arange(count) % 3] + 0.02 * rng.normal(size=x.shape)
    score = np.sin(2 * x[:, 0]) + x[:, 1:].sum(axis=1)
    if KINDS[kind].is_classifier:
        classes = classes or (3 if kind == "softmax" else 2)
        y = (np.outer(score, np.arange(classes)) + rng.gumbel(size=(count, classes))).argmax(axis=1)
        y = np.unique(y, return_inverse=True)[1]
    elif kind == "poisson":
        y = rng.poisson(np.exp(1 + score)).astype(float)
    elif kind == "negative-binomial":
        y = rng.negative_binomial(2, 2 / (2 + np.exp(1 + score))).astype(float)
    elif kind == "gamma":
        y = rng.gamma(3, np.exp(score))
    else:
        y = score + 0.3 * rng.normal(size=count)
    if shape == "outlier":
        x[0] = 30 * np.sign(x[0]) + x[0]
    return x, y


def problem(kind, x, y, frame=None, **settings):
    """On a new canvas, unless a frame is given."""
    x = np.asarray(x, float)
    x = x[:, None] if x.ndim == 1 else x
    model = Model(centres=4).replace(kind=kind, inputs=x.shape[1], **settings)
    y = np.asarray(y, int if model.is_classifier else float)
    classes = int(y.max(initial=-1)) + 1 if model.is_classifier else 0
    return Problem(model, Frame.of(frame or Rect(), x.shape[1]), Data(x.copy(), y, classes))


def table(kind, inputs, count=80, seed=0, weighted=False):
    """Data with a column for each of `inputs`: None for a number, or a number of levels."""
    rng = np.random.default_rng(seed)
    x = np.column_stack(
        [rng.permutation(count) % n if n else rng.uniform(-1, 1, count) for n in inputs]
    )
    score = x @ (rng.normal(size=len(inputs)) / [n or 1 for n in inputs]) / len(inputs) ** 0.5
    weights = rng.integers(1, 6, count).astype(float) if weighted else None
    each, classes = weights if weighted else 1, 0
    if kind == "logistic" and weighted:
        y, classes = rng.binomial(each.astype(int), 1 / (1 + np.exp(-score))) / each, 2
    elif KINDS[kind].is_classifier:
        classes = 3 if kind == "softmax" else 2
        y = (np.outer(score, np.arange(classes)) + rng.gumbel(size=(count, classes))).argmax(axis=1)
    elif kind == "poisson":
        y = rng.poisson(each * np.exp(score)) / each
    elif kind == "negative-binomial":
        y = rng.negative_binomial(2, 2 / (2 + each * np.exp(1 + score))) / each
    elif kind == "gamma":
        y = rng.gamma(3, np.exp(score))
    else:
        y = 5 + 3 * score + rng.normal(size=count) / np.sqrt(each)
    # Each number gets units of its own.
    x = np.where([not n for n in inputs], (x + 3) * 10.0 ** (np.arange(len(inputs)) % 5 - 2), x)
    return Data(x.astype(float), y, classes, weights)


def framed(kind, data, inputs, **settings):
    """The problem of fitting these data, in the frame that a table would have."""
    scales = [
        levels or Rect.around(x, x).horizontal for x, levels in zip(data.X.T, inputs, strict=True)
    ]
    frame = Frame(tuple(scales), Rect.around(data.y, data.y).vertical)
    return Problem(Model(kind, **{"centres": 3, **settings}), frame, data)


def fitted(kind, x, y, frame=None, **settings):
    return solver.fit(problem(kind, x, y, frame, **settings))


def predicted(fit, x=None):
    """Means, probabilities or classes, at the fit's own points unless `x` is given."""
    design = fit.features.design(fit.data.X if x is None else np.asarray(x))
    if not fit.model.has_likelihood:
        return fit.classes(design)
    with np.errstate(over="ignore"):
        return fit.probabilities(design) if fit.model.is_classifier else fit.mean(design)


def design_of(fit):
    """Φ of the basis as it is defined."""
    return fit.model.basis_on(fit.problem.frame).design(fit.data.X)


def loss_slopes(kind, design, weights, y, shape=None):
    """The loss's gradient, from the lectures' formulae."""
    z = weights @ design.T
    if kind == "softmax":
        p = np.exp(z - z.max(axis=0))
        return (p / p.sum(axis=0) - np.eye(len(z))[y].T) @ design
    if kind == "negative-binomial":
        return (np.exp(z) - y) / (1 + np.exp(z) / shape) @ design
    if kind == "gamma":
        return (1 - y * np.exp(-z)) @ design
    h = {"linear": lambda z: z, "poisson": np.exp, "logistic": lambda z: (1 + np.tanh(z / 2)) / 2}
    return (h[kind](z) - y) @ design


def exact_powers(x, degree):
    return mpmath.matrix([[mpmath.mpf(at) ** j for j in range(degree + 1)] for at in x])


def floats(matrix):
    return np.array(matrix.tolist(), float).squeeze()
