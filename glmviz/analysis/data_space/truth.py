"""A generator's truth on two inputs: the Bayes-optimal boundary, or its surface's contours."""

import numpy as np

from glmviz.analysis.contours import Grid, contour_levels, joined
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.scene.generators import GENERATORS, SURFACE_RESPONSE, Generator

CENTRES = 200  # along a class that is a curve
LEAST_NOISE = 0.012  # about half their spacing: with less, each would stand out as a bump
CHUNK = 1024  # places at a time


def log_densities(generator: Generator, noise: float, x: Array, y: Array) -> Array:
    """ln p(x, y | class), a row a class, less a term that the classes share.

    A class is Gaussian noise about a centre that is drawn evenly along its shape.
    """
    assert generator.centres is not None
    along, variance = (np.arange(CENTRES) + 0.5) / CENTRES, max(noise, LEAST_NOISE) ** 2
    places, logs = np.column_stack([x, y, np.ones(len(x))]), np.empty((generator.classes, len(x)))
    for label in range(generator.classes):
        centres = generator.centres(np.full(CENTRES, label), along)
        centres, repeats = np.unique(centres, return_counts=True)
        # −‖x − c‖² / 2σ² is linear in x, once the ‖x‖² that every class has is left out.
        weights = np.array([centres.real, centres.imag, -(np.abs(centres) ** 2) / 2]) / variance
        for start in range(0, len(x), CHUNK):
            checkpoint()
            terms = places[start : start + CHUNK] @ weights
            top = terms.max(axis=1)
            scaled = np.exp(np.maximum(terms - top[:, None], -50.0))
            logs[label, start : start + CHUNK] = top + np.log(scaled @ repeats)
    return logs


def true_boundary(name: str, noise: float, viewport: Rect) -> Array:
    """Where the likeliest class changes, as lines; the classes are equally common.

    Of a surface, its contours.
    """
    generator, grid = GENERATORS[name], Grid(viewport, 128, 96)
    if generator.surface:
        values = generator.surface(*grid.places.T)
        return grid.lines(values, *contour_levels(SURFACE_RESPONSE.scale, values))
    scores, lines = log_densities(generator, noise, *grid.places.T), []
    for k in range(generator.classes - 1):
        # Each edge once: class k against the best after it, wherever no earlier class leads.
        line = grid.lines(scores[k] - scores[k + 1 :].max(axis=0), 0.0)
        if k:
            there = log_densities(generator, noise, *line.T)
            line[there[:k].max(axis=0) > there[k]] = np.nan
        lines.append(line)
    return joined(lines)
