"""Whole sweeps of a setting. That of PRML figure 3.6 runs beside a loop over scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from benchmarks.fits import ring
from benchmarks.measuring import Row, timed
from sklearn.linear_model import Ridge

from glmviz.analysis.sweeps import bias_variance, model_sizes, size_parameter, strength_parameter
from glmviz.analysis.sweeps.bias_variance import ErrorTerms, Experiment
from glmviz.fitting import Frame, Model
from glmviz.scene.generators import GENERATORS
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene, Source

MODEL = Model(basis="gaussian", centres=24, width=1.3, method="ridge", textbook=True)
FRAME = GENERATORS["sine"].frame
POINTS = 25
PARAMETER = strength_parameter(MODEL, POINTS)
PLACES = PARAMETER.places(3)  # every ln λ that the view draws


def ours(source: Source) -> ErrorTerms:
    experiment = Experiment(source, FRAME, bias_variance.SETS)  # a new one, so that nothing is kept
    return bias_variance.sweep(experiment, MODEL, PARAMETER, PLACES)


def theirs(source: Source) -> ErrorTerms:
    """Each Φ is built once and each λ predicts in one product, so only the fitting is a loop."""
    experiment, basis = (
        Experiment(source, FRAME, bias_variance.SETS),
        MODEL.basis_on(Frame.of(FRAME, 1)),
    )
    sets = [(basis.design(points.x[:, None]), points.y) for points in experiment.sets]
    everywhere, rows = basis.design(experiment.x[:, None]), []
    for lam in np.exp(PLACES):
        weights = [Ridge(lam, fit_intercept=False).fit(design, t).coef_ for design, t in sets]
        rows.append(experiment.error_terms(np.array(weights) @ everywhere.T))
    return ErrorTerms(*np.array(rows).T)


def by_degree() -> Row:
    model, seeds = Model(degree=3), np.random.default_rng().integers(2**30, size=5).tolist()
    decomposition = partial(
        bias_variance.decompositions, frame=FRAME, model=model, parameter=size_parameter(model)
    )
    times = [timed(partial(decomposition, Source("sine", POINTS, 0.3, seed))) for seed in seeds]
    return Row(f"Bias and variance against degree: {bias_variance.SETS} sets", times)


@np.errstate(all="ignore")
def by_size() -> Row:
    model, (x, y) = Model("softmax", 2, "gaussian", centres=8, method="lasso"), ring(10, 200)
    scene = Scene(Points.at(*x.T, y), model=model)
    seconds = timed(partial(model_sizes.compare_sizes, scene, size_parameter(model)))
    return Row("Evidence sweep: softmax lasso on Gaussians, 10 classes, 200 points", [seconds])


def measure() -> Iterator[Row]:
    yield by_degree()
    yield by_size()
    times, results = {ours: [], theirs: []}, {}
    for seed in np.random.default_rng().integers(2**30, size=3).tolist():
        source = Source("sine", POINTS, 0.3, seed)
        for run, own in times.items():
            own.append(timed(lambda f=run, s=source: results.update({f: f(s)})))
        np.testing.assert_allclose(results[ours], results[theirs], rtol=1e-3)
    name = f"PRML 3.6 sweep: {bias_variance.SETS} sets at {len(PLACES)} values of λ"
    yield Row(name, times[ours], times[theirs], "a loop over scikit-learn's Ridge", 20)
