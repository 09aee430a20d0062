"""Readings of a scene that the tests of several PRML lessons share."""

import numpy as np

from glmviz.analysis.sweeps import size_parameter, without_parameter
from glmviz.analysis.sweeps.model_sizes import compare_sizes

ALONG = np.linspace(0.02, 0.98, 97)


WIDE = 2 * ALONG - 1


def basis_of(seen, x=ALONG):
    return seen.fit.model.basis_on(seen.scene.frame_for()).design(x[:, None])


def by_degree(seen):
    """What the evidence view shows."""
    parameter = size_parameter(seen.scene.model)
    return compare_sizes(without_parameter(seen.scene, parameter), parameter)
