"""A small picture of what has a scene's stage, without its axes and captions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt

from glmviz.analysis.snapshot import solve
from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Formula, Paragraph, Row, Statistics
from glmviz.plots.chart import Chart, widened
from glmviz.plots.drawing import Drawing, Part, RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.figure import Figure
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import Mark, Text
from glmviz.plots.point_styles import point_styles
from glmviz.plots.three_d.chart import Chart3D
from glmviz.plots.viewport import visible
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import Scene
from glmviz.scene.comparison import panel_scene
from glmviz.ui.painting.blocks import lay_out, paint_block
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache

ASPECT_RATIO = 1.5
VIEW_WIDTH = 840  # a view is laid out as if it were so wide, or it would leave panels out
SHRINK = 0.4  # of a picture that is painted whole, with its text


@dataclass(eq=False)
class SmallCanvas(Block):
    viewport: Rect
    marks: list[Mark]
    points: tuple[Array, Array, Array]  # x, y and style


class Thumbnail(NamedTuple):
    blocks: Sequence[Block]

    @classmethod
    def of(cls, get_scene: Callable[[], Scene]) -> "Thumbnail":
        """Loads the scene and fits it. It uses no Qt, so that it can run on a worker."""
        scene = get_scene()
        if scene.staged_view in VIEWS and (
            blocks := _parts(view_called(scene.staged_view), _state(scene))
        ):
            return cls([Figure(b.panels) if isinstance(b, Figure) else b for b in blocks])
        scenes = [panel_scene(scene, number) for number in range(len(scene.panels))] or [scene]
        canvases = list(map(small_canvas, scenes))
        columns = 2 if len(canvases) == 4 else len(canvases)
        return cls([Row(canvases[k : k + columns]) for k in range(0, len(canvases), columns)])

    @np.errstate(all="ignore")  # marks leave out what is not a number
    def paint(self, painter: Painter, rect: QRectF) -> None:
        shrunk = painter.theme.scaled(rect.width() / VIEW_WIDTH)
        cells = list(lay_out(self.blocks, shrunk, rect))
        if sum(isinstance(block, SmallCanvas | Chart) for block, _ in cells) > 1:
            painter = Painter(painter.qt, painter.theme.scaled(0.65 * painter.scale))
        for block, cell in cells:
            painter.qt.save()
            _paint(block, painter, cell)
            painter.qt.restore()


def _state(scene: Scene) -> RenderState:
    return RenderState(solve(scene), scene, visible(scene, ASPECT_RATIO, 1))


def _parts(drawing: Drawing[Part], state: RenderState) -> list[Part]:
    if not drawing.applies(state):
        return []
    job = drawing.request(state)
    return drawing.draw(state, job and job())


def small_canvas(scene: Scene) -> SmallCanvas:
    state = _state(scene.looking(probe=None))
    marks = [mark for layer in LAYERS for mark in _parts(layer, state)]
    styles, _ = point_styles(state.scene, state.snapshot, [])
    return SmallCanvas(state.viewport, marks, (*positions(state.scene, state.fit), styles))


def _paint(block: Block, painter: Painter, rect: QRectF) -> None:
    painter.qt.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    if isinstance(block, SmallCanvas):
        _paint_marks(block.marks, painter, transform := Transform(block.viewport, rect))
        ScatterCache().paint(painter, transform, *block.points)
    elif isinstance(block, Chart):
        viewport = block.viewport()
        if block.has_equal_scales:
            viewport = widened(viewport, rect.width(), rect.height())
        _paint_marks(block.marks, painter, Transform(viewport, rect))
    elif not isinstance(block, Paragraph | Formula | Statistics):  # such as a table, or 3-D
        block = replace(block, key=()) if isinstance(block, Chart3D) else block
        painter.qt.scale(SHRINK, SHRINK)
        large = QRectF(rect.topLeft() / SHRINK, rect.size() / SHRINK)
        paint_block(block, Painter(painter.qt, painter.theme.scaled(1.5 * painter.scale)), large)


def _paint_marks(marks: Sequence[Mark], painter: Painter, transform: Transform) -> None:
    for mark in marks:
        if not isinstance(mark, Text):
            paint_mark(mark, painter, transform)
