"""Reads the scores view's matrices as a student would: from their written entries."""

import numpy as np

from glmviz.plots.class_tables import MatrixEquation


def matrices(user, block_widget):
    found = next(block for block in user.blocks(block_widget) if isinstance(block, MatrixEquation))
    return [np.char.replace(each.entries, "−", "-").astype(float) for each in found.versions[0]]
