"""A small picture of a scene, drawn by the canvas's layers, with no axes and no text."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from glmviz.analysis.snapshot import solve
from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import Mark, Text
from glmviz.plots.point_styles import point_styles
from glmviz.plots.viewport import visible
from glmviz.scene import Scene
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache

ASPECT_RATIO = 1.5


class Thumbnail(NamedTuple):
    viewport: Rect
    marks: list[Mark]
    points: tuple[Array, Array, Array]  # x, y and style

    @classmethod
    def of(cls, get_scene: Callable[[], Scene]) -> "Thumbnail":
        """Loads the scene and fits it. It uses no Qt, so that it can run on a worker."""
        scene = get_scene().looking(probe=None)
        state = RenderState(solve(scene), scene, visible(scene, ASPECT_RATIO, 1))
        marks: list[Mark] = []
        for layer in LAYERS:
            if layer.applies(state):
                job = layer.request(state)
                marks += layer.draw(state, job and job())
        marks = [replace(mark, label="") for mark in marks if not isinstance(mark, Text)]
        styles, _ = point_styles(scene, None, [])
        return cls(state.viewport, marks, (*positions(scene, state.fit), styles))

    @np.errstate(all="ignore")  # marks leave out what is not a number
    def paint(self, painter: Painter, rect: QRectF) -> None:
        transform = Transform(self.viewport, rect)
        for mark in self.marks:
            paint_mark(mark, painter, transform)
        ScatterCache().paint(painter, transform, *self.points)
