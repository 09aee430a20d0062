"""Lays out and paints a chart or a diagram in three dimensions."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.plots.chart import ChartAxis
from glmviz.plots.colour_space import from_oklab, to_oklab
from glmviz.plots.labels.chart import place_chart_labels
from glmviz.plots.labels.placement import Box
from glmviz.plots.theme import SMALL, Theme
from glmviz.plots.three_d.camera import Camera
from glmviz.plots.three_d.chart import Chart3D, Diagram3D
from glmviz.plots.three_d.marks import Faces, Hairlines, SizedSymbols
from glmviz.ui.painting.blocks import paint_block
from glmviz.ui.painting.labels import box_of, geometry_of, measure_in, paint_key, paint_label
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import OFF_EDGE, Painter
from glmviz.ui.painting.primitives import draw_lines, polygon
from glmviz.ui.painting.symbols import draw_symbols, radius_for
from glmviz.ui.painting.text_layout import elided, text_size

if TYPE_CHECKING:
    from glmviz.plots.three_d.box import AxesBox

PIXELS = Transform(Rect(0.0, 1.0, 1.0, 0.0), QRectF(0, 0, 1, 1))  # which changes nothing


@lru_cache(maxsize=128, typed=True)
def _fitted(theme: Theme, text: str, width: float) -> tuple[str, complex]:
    text = elided(theme, text, width, SMALL)
    size = text_size(theme, text, SMALL)
    return text, complex(size.width(), size.height())


@lru_cache(maxsize=4)
def _box(axes: tuple[ChartAxis, ...], camera: Camera, room: Box, theme: Theme) -> "AxesBox":
    from glmviz.plots.three_d.box import AxesBox  # on first use, for a quick launch

    return AxesBox(axes, camera, room, theme.scale, partial(_fitted, theme))


def box_for(chart: Chart3D, theme: Theme, rect: QRectF) -> "AxesBox":
    return _box(chart.axes, chart.camera, box_of(rect), theme)


@paint_block.register
def _paint_chart(chart: Chart3D, painter: Painter, rect: QRectF) -> None:
    from glmviz.plots.three_d.flattening import flattened

    if rect.width() < 60 or rect.height() < 60:
        return
    box = box_for(chart, painter.theme, rect)
    for mark in (*box.marks, *flattened(chart, box.project)):
        paint_mark(mark, painter, PIXELS)
    for at, text, colour in box.texts:
        painter.draw_text(QPointF(at.left, at.top), text, (0, 0), colour, SMALL)
    paint_key(chart.key, painter, QRectF(*box.key))


@paint_block.register
def _paint_diagram(diagram: Diagram3D, painter: Painter, rect: QRectF) -> None:
    from glmviz.plots.three_d.framing import viewport_for

    if rect.width() < 60 or rect.height() < 60:
        return
    marks, theme = diagram.marks(diagram.camera), painter.theme
    transform = Transform(viewport_for(marks, box_of(rect), theme.scale), rect)
    for mark in marks:
        paint_mark(mark, painter, transform)
    # What is in front has the first choice of a place for its name.
    labels, _ = place_chart_labels(marks[::-1], geometry_of(transform, theme), measure_in(theme), 0)
    for label in labels:
        paint_label(label._replace(has_background=False), painter)  # which would hide a vector


@lru_cache(maxsize=1024)
def _shade(theme: Theme, role: str, strength: float, alpha: float) -> QColor:
    neutral = "outline" if theme.is_dark else "background"  # on a dark ground, orange turns brown
    base, colour = to_oklab(theme.hex(neutral)), to_oklab(theme.hex(role))
    shade = QColor(from_oklab(base + strength * (colour - base)))
    shade.setAlphaF(alpha)
    return shade


@paint_mark.register
def _paint_faces(mark: Faces, painter: Painter, transform: Transform) -> None:
    x, y = np.nan_to_num([mark.x, mark.y])
    with painter.antialiasing(False):  # which would leave a seam between neighbours
        for rings, *shade in mark.faces:
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)  # a band may pass in front of itself
            for ring in rings:
                path.addPolygon(polygon(x[ring], y[ring]))
            painter.qt.fillPath(path, _shade(painter.theme, *shade))


@paint_mark.register
def _paint_hairlines(mark: Hairlines, painter: Painter, transform: Transform) -> None:
    # On a dense screen it is one device pixel wide, and stronger to make up for that.
    ratio = min(painter.pixel_ratio, 2.0) if painter.is_raster else 1.5
    painter.set_pen(mark.colour, 1 / (painter.scale * ratio), min(mark.alpha * ratio**0.7, 1.0))
    with painter.antialiasing(not mark.is_upright):
        draw_lines(painter.qt, mark.ends + OFF_EDGE)


@paint_mark.register
def _paint_sized_symbols(mark: SizedSymbols, painter: Painter, transform: Transform) -> None:
    radius = radius_for(mark.total, round(mark.side / painter.scale / 60) * 60)
    draw_symbols(painter, mark.x, mark.y, mark.styles, radius)
