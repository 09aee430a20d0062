"""The weights that give a generator's truth exactly, where the model has such weights."""

from functools import lru_cache

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.contours import Grid
from glmviz.analysis.data_space.truth import LEAST_NOISE, log_densities
from glmviz.models.bases import Basis
from glmviz.models.bases.scale import Scale
from glmviz.models.links import Link
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene, Slice, Source
from glmviz.scene.generators import GENERATORS, extent_of, has_truth, surface_of, truth_of

TOLERANCE = 1e-9  # of the true score's size, within which it lies in the span of the basis


def true_weights(scene: Scene, result: Result) -> Array | None:
    """Flat, in the units that the penalty acts in. None unless just one set gives the truth."""
    source, problem = scene.source, result.fit.problem
    model, labels = problem.model, result.split.labels
    if source is None or not has_truth(scene) or not model.has_likelihood or scene.others:
        return None
    if model.family is None and not model.has_two_inputs:
        return None
    link = model.family.link if model.family else None
    # Neither the draw nor its size changes the truth.
    source = source.replace(seed=0, size=2)
    return _solved(source, problem.basis, problem.scale, link, labels, scene.slice)


@lru_cache(maxsize=4)
@np.errstate(all="ignore")
def _solved(
    source: Source,
    basis: Basis,
    scale: Scale,
    link: Link | None,
    labels: tuple[int, ...],
    slice_: Slice,
) -> Array | None:
    if (truth := _true_scores(source, link, labels)) is None:
        return None
    places, z = truth
    Phi, z = basis.design(slice_.inputs(places)), scale.normalise(z)
    if len(Phi) <= basis.size or not np.isfinite(z.sum() + Phi.sum()):
        return None
    w, _, rank, _ = np.linalg.lstsq(Phi, z.T, rcond=TOLERANCE)
    is_exact = np.abs(Phi @ w - z.T).max() <= TOLERANCE * np.abs(z).max()
    return w.T.ravel() if is_exact and rank == basis.size else None


def _true_scores(
    source: Source, link: Link | None, labels: tuple[int, ...]
) -> tuple[Array, Array] | None:
    """Places, and the score that the truth has at each. With no link, it has a row a class."""
    if link and (curve := truth_of(source)):
        x = np.linspace(*extent_of(source), 200)
        return x, link.score(curve(x))
    generator = GENERATORS[source.name]
    places = Grid(generator.frame, 21, 21).places
    if link and (surface := surface_of(source)):
        return places, link.score(surface(*places.T))
    if source.noise < LEAST_NOISE or sorted(labels) != list(range(generator.classes)):
        return None
    logs = log_densities(generator, source.noise, *places.T)[list(labels)]
    if link is None:  # softmax weights are shown summing to zero over the classes
        return places, logs - logs.mean(axis=0)
    is_open = np.abs(logs[1] - logs[0]) < 12  # elsewhere, the probability rounds toward 0 or 1
    return places[is_open], link.score(softmax(logs[:, is_open])[1])
