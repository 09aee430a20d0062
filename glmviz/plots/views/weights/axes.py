"""Which two weights a chart of weight space shows, and over what square."""

from functools import lru_cache

import numpy as np

from glmviz.analysis.weight_space import surfaces
from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.fitting import Rect, Setting
from glmviz.fitting.learning.trace import Trace
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import Option, RenderState
from glmviz.text import tr


def weight_choices(state: RenderState) -> dict[str, str]:
    return {str(j): name for j, name in enumerate(state.weight_names)}


def axis_options(view: str, weights: dict[str, str], defaults: tuple[str, str]) -> list[Option]:
    """The choice of which two weights a chart shows. The keys are those of saved scenes."""
    x = Setting(tr("Horizontal"), tr("The weight on the horizontal axis"), str, choices=weights)
    y = Setting(tr("Vertical"), tr("The weight on the vertical axis"), str, choices=weights)
    return [Option(f"{view}-across", x, defaults[0]), Option(f"{view}-up", y, defaults[1])]


def weight_axes(state: RenderState, pair: Pair, over: Rect) -> tuple[ChartAxis, ChartAxis]:
    x, y = (state.weight_names[weight] for weight in pair)
    return ChartAxis(x, (over.left, over.right)), ChartAxis(y, (over.bottom, over.top))


def pair_options(state: RenderState) -> list[Option]:
    names = weight_choices(state)
    first = int(len(state.scene.inputs) > 1 and len(names) > 2)  # θ₁ and θ₂ turn a boundary
    return axis_options("weights", names, (str(first), str(first + 1)))


def chosen_pair(state: RenderState) -> Pair:
    horizontal, vertical = (int(state[option]) for option in pair_options(state))
    is_same = vertical == horizontal
    return horizontal, (horizontal + 1) % state.fit.coefficients.size if is_same else vertical


@lru_cache(maxsize=1)
def thetas_of(trace: Trace) -> Array:
    return np.array(trace.with_path().thetas)


def square_for(state: RenderState, pair: Pair, prior_sds: float) -> Rect:
    """The square to show: about the origin, and large enough for where the weights are heading."""
    best, trace = state.snapshot.best.fit, state.snapshot.trace
    extent = np.abs(best.weights.ravel()[list(pair)]).max()
    may_be_unbounded = best.status == "no_maximum" or not best.model.has_likelihood
    if trace is not None and (may_be_unbounded or trace.rate is None):
        extent = np.abs(thetas_of(trace)[:, list(pair)]).max()
    if best.has_covariance and len(state.scene.inputs) > 1:  # whose prior is too wide to go by
        mean, covariance = surfaces.marginal(best, pair)
        extent = max(extent, (np.abs(mean) + 2.2 * np.sqrt(covariance.diagonal())).max())
    least = prior_sds / best.alpha**0.5 if best.alpha and len(state.scene.inputs) == 1 else 0.75
    half = 2 ** (np.ceil(2 * np.log2(np.clip(np.fmax(1.25 * extent, least), 1e-100, 1e100))) / 2)
    return Rect().grown(float(half))
