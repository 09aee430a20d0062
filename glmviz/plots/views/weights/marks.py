"""The marks of weight space: contours, ellipses, samples, the true weights and the path so far."""

from dataclasses import replace

import numpy as np

from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.analysis.weight_space.surfaces import LossSurface
from glmviz.analysis.weight_space.true_weights import true_weights
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.references import TRUTH
from glmviz.plots.marks import Dots, Heatmap, Line, Mark, Marker, Region
from glmviz.plots.theme import series_colour
from glmviz.plots.views.view import ON_CONTOUR
from glmviz.plots.views.weights.axes import thetas_of
from glmviz.text import tr


def truth_marks(state: RenderState, pair: Pair, label: str = "") -> list[Mark]:
    """A cross at the true weights, if there are any and the canvas shows the truth."""
    weights = true_weights(state.scene, state.snapshot.best) if state[TRUTH] else None
    if weights is None:
        return []
    x, y = weights[list(pair)].tolist()
    return [Marker(x, y, "cross", 6, colour="truth", label=label)]


def sample_dots(samples: Array, radius: float) -> list[Mark]:
    """Each in the colour of its curve."""
    return [Dots(x, y, radius, colour=series_colour(n)) for n, (x, y) in enumerate(samples)]


def ellipse_marks(outlines: list[Array], colour: str) -> list[Mark]:
    fills: list[Mark] = [Region([ring], colour=colour, alpha=0.14) for ring in outlines]
    return fills + [Line(*ring.T, colour=colour, width=1.5, alpha=0.7) for ring in outlines]


def surface_mark(surface: LossSurface, label: str) -> Mark:
    grid, values, contours = surface
    if contours is not None:
        line = Line(*contours.T, colour="muted", width=1.0, alpha=0.5)
        return replace(line, label=label, label_style=ON_CONTOUR)
    share = (values / max(values.max(), 1)).reshape(1, *grid.shape)
    return Heatmap(share, ["wrong"], grid.over, alpha=0.35)


def path_marks(state: RenderState, pair: Pair) -> list[Mark]:
    """The path so far, the optimum, and the dot for the weights on the canvas."""
    fit, trace, best = state.fit, state.snapshot.trace, state.snapshot.best.fit
    here, marks = fit.weights.ravel()[list(pair)], list[Mark]()
    if trace is not None:
        passed = int(
            np.searchsorted(trace.with_path().steps, state.snapshot.step or 0, side="right")
        )
        path = np.vstack([thetas_of(trace)[:passed, list(pair)], here])
        marks.append(Line(*path.T, colour="step", label=tr("path")))
    if fit.has_covariance:
        return [*marks, Dots(here[0], here[1], 5, colour="curve")]
    if best.has_optimum and best.model.has_likelihood:
        at = best.at_mode.weights.ravel()[list(pair)]
        marks.append(Dots(at[0], at[1], 9, ring=1.5, label=tr("optimum")))
    name = tr("now") * (not (state.snapshot.shown.is_optimum and best.model.has_likelihood))
    return [*marks, Dots(here[0], here[1], 6, colour="curve", label=name)]
