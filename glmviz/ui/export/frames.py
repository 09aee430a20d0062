"""Chooses the steps of a learning run that a GIF shows."""

import numpy as np

from glmviz.fitting.learning.trace import Trace

MAX_FRAMES = 60


def steps_to_show(trace: Trace) -> list[int]:
    """The start, the end and some between. Most of a perceptron's visits change nothing."""
    steps = range(trace.length) if trace.optimum.model.has_likelihood else trace.steps
    if steps and steps[-1] == trace.length:
        steps = steps[:-1]
    indices = np.arange(min(len(steps), MAX_FRAMES - 1))
    if len(steps) > len(indices):
        # The first steps do the most, so each of them is shown, and then ever fewer.
        spare = (len(steps) - len(indices)) * (indices / len(indices)) ** 3
        indices += spare.astype(np.intp)
    return [*(steps[index] for index in indices.tolist()), trace.length]
