"""The part of the screen's plane that a diagram shows."""

from collections.abc import Sequence

import numpy as np

from glmviz.fitting import Rect
from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import Mark

MARGIN = 30  # unscaled pixels, for the names at the arrows' tips


def viewport_for(marks: Sequence[Mark], room: Box, scale: float) -> Rect:
    """A viewport with equal scales that holds every mark. It changes as smoothly as they do."""
    xs, ys = zip(*(mark.extent() for mark in marks), strict=True)
    x, y = np.hstack(xs), np.hstack(ys)
    needed = Rect(np.nanmin(x), np.nanmax(x), np.nanmin(y), np.nanmax(y))
    (middle, wide), (level, tall) = needed.horizontal, needed.vertical
    inside = room.inset(min(MARGIN * scale, min(room.width, room.height) / 8))
    half_pixel = max(wide / inside.width, tall / inside.height, 1e-9)
    wide, tall = half_pixel * room.width, half_pixel * room.height
    return Rect(middle - wide, middle + wide, level - tall, level + tall)
