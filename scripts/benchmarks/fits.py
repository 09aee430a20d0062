"""Fitting without the window, beside scikit-learn: from cold, and inside a drag."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product
from statistics import median

import numpy as np
from benchmarks.measuring import Row, interleaved, timed
from sklearn.base import clone
from sklearn.linear_model import (
    BayesianRidge,
    LinearRegression,
    LogisticRegression,
    PoissonRegressor,
    Ridge,
)
from statsmodels.discrete.discrete_model import NegativeBinomial

import glmviz
from glmviz.fitting import solver
from glmviz.fitting.data import Data, Frame, Rect
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem

AGREEMENT = 1e-5  # between our predictions and a peer's, for the two to count as the same fit
CASES = {
    "logistic": {"model": "logistic"},
    "softmax": {"model": "softmax"},
    "cubic Poisson": {"model": "poisson", "degree": 3},
    "degree-9 evidence": {"model": "linear", "degree": 9, "method": "bayes"},
}
WIDE_CASES = {
    "linear on 20 inputs": {"model": "linear"},
    "logistic on 20 inputs": {"model": "logistic"},
    "Poisson on 20 inputs": {"model": "poisson"},
}


def sample(kind: str, count: int) -> tuple[np.ndarray, np.ndarray]:
    """x with a row a point, and y. Both span [−1, 1] where that is the frame, as peers need."""
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (count, 2))
    x[:2] = [[-1, -1], [1, 1]]
    if kind in ("logistic", "perceptron"):
        return x, (x @ [3, -2] + rng.logistic(size=count) > 0).astype(int)
    if kind == "softmax":
        return x, (x @ [[3, -2, 0], [0, 2, -3]] + rng.gumbel(size=(count, 3))).argmax(axis=1)
    x, wave = x[:, :1].copy(), np.sin(3 * x[:, 0])
    if kind == "poisson":
        return x, rng.poisson(np.exp(1 + wave)).astype(float)
    y = wave + 0.3 * rng.normal(size=count)
    return x, 2 * (y - y.min()) / np.ptp(y) - 1


def wide_sample(kind: str, count: int, inputs: int = 20) -> tuple[np.ndarray, np.ndarray]:
    """The same on many inputs. They are standardised and mildly correlated, which suits peers."""
    rng = np.random.default_rng(0)
    x = 0.9 * rng.normal(size=(count, inputs)) + 0.4 * rng.normal(size=(count, 1))
    score = x @ rng.normal(size=inputs) / inputs**0.5
    if kind == "logistic":
        return x, (2 * score + rng.logistic(size=count) > 0).astype(int)
    if kind == "poisson":
        return x, rng.poisson(np.exp(1 + score / 2)).astype(float)
    return x, score + rng.normal(size=count)


def peers(flags: dict) -> dict[str, object]:
    """Each of scikit-learn's solvers for the model."""
    kind = flags["model"]
    if kind == "linear" and "method" not in flags:
        ridges = {f"Ridge {s}": Ridge(alpha=0, solver=s) for s in ("cholesky", "lsqr", "sparse_cg")}
        return {"LinearRegression": LinearRegression(), **ridges}
    if kind == "linear":
        flat = dict.fromkeys(["alpha_1", "alpha_2", "lambda_1", "lambda_2"], 0.0)
        return {"BayesianRidge": BayesianRidge(fit_intercept=False, **flat)}
    if kind == "poisson":
        return {s: PoissonRegressor(alpha=0, solver=s) for s in ("lbfgs", "newton-cholesky")}
    solvers = ("lbfgs", "newton-cg", "newton-cholesky")
    found = {solver: LogisticRegression(C=np.inf, solver=solver) for solver in solvers}
    if kind == "logistic":
        found["liblinear"] = LogisticRegression(C=1e12, solver="liblinear")  # it must have some C
    return found


def powers(x: np.ndarray, flags: dict) -> np.ndarray:
    if "degree" not in flags:
        return x
    design = np.vander(x[:, 0], flags["degree"] + 1, increasing=True)
    return design if flags["model"] == "linear" else design[:, 1:]


def peer_predictions(peer, x: np.ndarray, y: np.ndarray, flags: dict) -> np.ndarray:
    design = powers(x, flags)
    peer.fit(design, y)
    return getattr(peer, "predict_proba", peer.predict)(design)


def our_predictions(x: np.ndarray, y: np.ndarray, flags: dict) -> np.ndarray:
    return glmviz.fit(x, y, **flags).predict(x)


def cold(name: str, count: int) -> Row:
    flags = (CASES | WIDE_CASES)[name]
    x, y = (sample if name in CASES else wide_sample)(flags["model"], count)
    ours = partial(our_predictions, x, y, flags)
    calls = {}
    for method, peer in peers(flags).items():
        for tolerance in 10.0 ** -np.arange(2, 11):  # the loosest that gives the same fit
            call = partial(peer_predictions, clone(peer).set_params(tol=tolerance), x, y, flags)
            if np.allclose(call(), ours(), AGREEMENT, AGREEMENT):
                calls[method] = call
                break
    fastest = min(calls, key=lambda method: median(timed(calls[method]) for _ in range(3)))
    times = interleaved(ours, calls[fastest], each=20 if count <= 1000 else 2)
    goal = 3 if x.size <= 2 * count else 2  # more is asked on one or two inputs
    return Row(f"Cold fit, {name}, {count:,} points", *times, f"scikit-learn {fastest}", goal)


def negative_binomial(count: int) -> Row:
    """Beside statsmodels, since scikit-learn has none."""
    rng = np.random.default_rng()
    x = rng.uniform(-1, 1, (count, 1))
    y = rng.negative_binomial(2, 2 / (2 + np.exp(1.5 + x[:, 0])))

    def theirs() -> np.ndarray:
        design = np.column_stack([np.ones(count), x])
        return NegativeBinomial(y, design).fit(disp=False).predict(design)

    ours = partial(our_predictions, x, y, {"model": "negative-binomial"})
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-3)
    times = interleaved(ours, theirs, each=20 if count <= 1000 else 1)
    return Row(f"Cold fit, negative binomial, {count:,} points", *times, "statsmodels", 2)


def drag(x: np.ndarray) -> Iterator[np.ndarray]:
    """The inputs as one point goes round a circle."""
    frames = [x.copy("K") for _ in range(40)]
    for frame, angle in zip(frames, np.arange(40) * np.pi / 20, strict=True):
        frame[2, :2] = 0.2 * np.array([np.cos(angle), np.sin(angle)])[: x.shape[1]]
    return cycle(frames)


def our_refit(x: np.ndarray, y: np.ndarray, flags: dict) -> Callable[[], None]:
    settings = {"kind" if flag == "model" else flag: value for flag, value in flags.items()}
    model = Model(**settings)
    classes = int(y.max()) + 1 if model.is_classifier else 0
    frame = Frame(tuple(Rect.around(axis, axis).horizontal for axis in x.T))
    frames, last = drag(np.asfortranarray(x)), None

    def refit() -> None:
        nonlocal last
        last = solver.fit(Problem(model, frame, Data(next(frames), y, classes)), last)

    return refit


def warm(name: str, count: int) -> Row:
    flags = CASES[name]
    x, y = sample(flags["model"], count)
    peer = peers(flags)["newton-cholesky"].set_params(warm_start=True)
    frames = drag(x)
    times = interleaved(
        our_refit(x, y, flags), lambda: peer.fit(powers(next(frames), flags), y), each=20
    )
    goal = 7 if count <= 1000 else None
    return Row(f"Warm refit, {name}, {count:,} points", *times, "warm scikit-learn", goal)


def other_refits() -> Iterator[Row]:
    """Models with no warm peer."""
    others = {
        "degree-9 evidence": CASES["degree-9 evidence"],
        "lasso on Gaussian bases": {"model": "linear", "basis": "gaussian", "method": "lasso"},
        "logistic lasso": {"model": "logistic", "method": "lasso"},
        "Bayesian logistic": {"model": "logistic", "method": "bayes", "alpha": 0.1},
        "Bayesian logistic with automatic α": {"model": "logistic", "method": "bayes"},
        "perceptron on overlapping classes": {"model": "perceptron"},
    }
    for name, flags in others.items():
        (times,) = interleaved(our_refit(*sample(flags["model"], 200), flags), each=20)
        yield Row(f"Warm refit, {name}, 200 points", times)
    for kind, method in product(("linear", "logistic", "poisson"), ("ml", "lasso")):
        refit = our_refit(*wide_sample(kind, 1000, 10), {"model": kind, "method": method})
        (times,) = interleaved(refit, each=20)
        yield Row(f"Warm refit, {kind} ({method}) on 10 inputs, 1,000 points", times)


def ring(classes: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Fresh blobs round a circle, each overlapping its neighbours."""
    y, noise = np.arange(count) % classes, np.random.default_rng().normal(0, 0.3, (count, 2))
    turn = 2 * np.pi * y / classes
    return 0.6 * np.column_stack([np.cos(turn), np.sin(turn)]) + noise, y


def hard_fits() -> Iterator[Row]:
    """The most weights that the settings allow, and the largest powers."""
    bumps = {"basis": "gaussian", "centres": 8}
    for model, method, count in (
        ("softmax", "lasso", 300),
        ("softmax", "ml", 3000),
        ("perceptron", "ml", 3000),
    ):
        call = partial(glmviz.fit, *ring(10, count), model=model, method=method, **bumps)
        name = f"{model} ({method})" if model == "softmax" else model
        yield Row(f"Cold fit, {name}, 10 classes, 8 × 8 Gaussians, {count:,} points", [timed(call)])
    x, y = sample("linear", 200)
    for method in ("ridge", "lasso"):
        flags = {"degree": 9, "method": method, "textbook": True}
        starts = np.random.default_rng().uniform(1e9, 2e9, 5)
        times = [timed(partial(glmviz.fit, start + 1e5 * x, y, **flags)) for start in starts]
        yield Row(f"Cold fit, textbook degree-9 {method} on timestamps, 200 points", times)


def measure() -> Iterator[Row]:
    for name in CASES:
        yield from (cold(name, count) for count in (200, 100_000))
    for name in WIDE_CASES:
        yield from (cold(name, count) for count in (1000, 100_000))
    yield from map(negative_binomial, (200, 100_000))
    for name in ("logistic", "softmax", "cubic Poisson"):
        yield from (warm(name, count) for count in (200, 1000))
    yield warm("logistic", 100_000)
    yield from other_refits()
    yield from hard_fits()
