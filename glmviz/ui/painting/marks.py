"""Paints marks. Each function leaves out what is not a number."""

import math
from functools import singledispatch

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainterPath, QPolygonF

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots import marks
from glmviz.plots.theme import Theme
from glmviz.ui.painting.enlarging import draw_enlarged
from glmviz.ui.painting.painter import OFF_EDGE, Painter, Polyline
from glmviz.ui.painting.primitives import draw_lines, fill_between, polygon
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import draw_dot, draw_symbols, radius_for
from glmviz.ui.painting.text_layout import text_size

_MARKER_STROKES = {
    "brackets": (0.95 + 0.4j, 0.95 + 0.95j, 0.4 + 0.95j),
    "crosshair": (0.25 + 0j, 1 + 0j),
    "cross": (0j, 0.75 + 0.75j),
    "handle": (0.95 - 0.3j, 1.25 + 0j, 0.95 + 0.3j),
}


@singledispatch
def paint_mark(mark: marks.Mark, painter: Painter, transform: Transform) -> None:
    raise TypeError(f"no function is registered with paint_mark for {type(mark).__name__}")


@paint_mark.register
def _paint_band(band: marks.Band, painter: Painter, transform: Transform) -> None:
    x, low, high = transform.x(band.x), transform.y(band.low), transform.y(band.high)
    if np.isnan(low.sum() + high.sum()):
        known = ~np.isnan(low + high)
        x, low, high = x[known], low[known], high[known]
    painter.set_brush(band.colour, band.alpha)
    # An aliased fill is far quicker. An outline, or a dense screen, hides its steps.
    is_dense, outline_alpha = painter.pixel_ratio >= 2, band.outline_alpha
    if painter.is_raster and band.alpha == 1 and not is_dense:
        outline_alpha = 1.0  # which on an opaque band is only a smooth edge
    if painter.is_raster and (outline_alpha or is_dense):
        with painter.antialiasing(False):
            fill_between(painter.qt, x + 1j * low, x + 1j * high)
    else:
        outline = polygon(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))
        painter.qt.drawPolygon(outline)
    if outline_alpha:
        painter.draw_polylines([(x, low), (x, high)], band.colour, 1 / painter.scale, outline_alpha)


@paint_mark.register
def _paint_region(region: marks.Region, painter: Painter, transform: Transform) -> None:
    path = QPainterPath()
    for outline in region.outlines:
        path.addPolygon(polygon(transform.x(outline[:, 0]), transform.y(outline[:, 1])))
    with painter.antialiasing(False):
        painter.qt.fillPath(path, qcolor(painter.theme, region.colour, region.alpha))


@paint_mark.register
def _paint_heatmap(heatmap: marks.Heatmap, painter: Painter, transform: Transform) -> None:
    count, *shape = heatmap.amounts.shape
    roles = ["background", *heatmap.colours]
    base, *tints = np.array([qcolor(painter.theme, role).getRgb() for role in roles])[:, :3]
    mixing = ((np.array(tints) - base) * heatmap.alpha).astype(np.float32)
    amounts = np.fmax(heatmap.amounts[:, ::-1], 0, dtype=np.float32).reshape(count, -1)
    channels = (mixing.T @ amounts + (base[:, None] + 0.5).astype(np.float32)).clip(0, 255)
    red, green, blue = channels.astype(np.uint32)
    pixels = 0xFF000000 | red << 16 | green << 8 | blue
    draw_grid(painter, pixels.reshape(shape), heatmap.over, transform)


def draw_grid(painter: Painter, pixels: Array, over: Rect, transform: Transform) -> None:
    """Draws rows of 0xAARRGGBB, the top one first, smoothly. The corners lie on those of `over`."""
    rows, columns = pixels.shape
    image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
    left, right = transform.x(np.array([over.left, over.right]))
    top, bottom = transform.y(np.array([over.top, over.bottom]))
    target = QRectF(left, top, right - left, bottom - top)
    dx, dy = target.width() / (columns - 1) / 2, target.height() / (rows - 1) / 2
    draw_enlarged(painter, image, target.adjusted(-dx, -dy, dx, dy), transform.area)


@paint_mark.register
def _paint_bars(bars: marks.Bars, painter: Painter, transform: Transform) -> None:
    x, y = bars.extent()
    sides = (*map(transform.x, x), *map(transform.y, y))
    for left, right, top, bottom in zip(*(side.tolist() for side in sides), strict=True):
        if not math.isnan(left + top + right + bottom):
            rect = QRectF(left, top, right - left, bottom - top)
            painter.fill_rect(rect.normalized(), bars.colour, bars.alpha)


@paint_mark.register
def _paint_line(line: marks.Line, painter: Painter, transform: Transform) -> None:
    x = transform.x(line.x)
    parts = [part for y in np.atleast_2d(transform.y(line.y)) for part in _split_at_nan(x, y)]
    painter.draw_polylines(parts, line.colour, line.width, line.alpha, line.dash)


@paint_mark.register
def _paint_rule(rule: marks.Rule, painter: Painter, transform: Transform) -> None:
    viewport = transform.viewport
    left, right = (viewport.left, viewport.right) if rule.x is None else (rule.x, rule.x)
    bottom, top = (viewport.bottom, viewport.top) if rule.y is None else (rule.y, rule.y)
    if viewport.left <= left <= viewport.right and viewport.bottom <= bottom <= viewport.top:
        line = QLineF(transform.to_pixel(left, bottom), transform.to_pixel(right, top))
        painter.set_pen(rule.colour, painter.snapped(rule.width), rule.alpha, rule.dash)
        with painter.antialiasing(bool(rule.dash)):  # or its dashes would differ in length
            painter.qt.drawLine(line.translated(OFF_EDGE, OFF_EDGE))


@paint_mark.register
def _paint_segments(mark: marks.Segments, painter: Painter, transform: Transform) -> None:
    x, y, x_end, y_end = places = np.array(marks.as_columns(mark.x, mark.y, mark.x_end, mark.y_end))
    ends = np.empty((len(x), 4))
    ends[:, ::2], ends[:, 1::2] = transform.x(places[::2]).T, transform.y(places[1::2]).T
    # Qt writes a line of no length to a PDF as a broken path. This leaves out any NaN too.
    has_length = np.hypot(*(ends[:, 2:] - ends[:, :2]).T) > 1e-6  # pixels
    is_slanted = bool(((x != x_end) & (y != y_end)).any())
    width = mark.width if is_slanted else painter.snapped(mark.width)
    painter.set_pen(mark.colour, width, mark.alpha, mark.dash)
    with painter.antialiasing(is_slanted):
        draw_lines(painter.qt, ends[has_length] + OFF_EDGE)


@paint_mark.register
def _paint_arrow(arrow: marks.Arrow, painter: Painter, transform: Transform) -> None:
    tail, tip = transform.to_pixel(*arrow.tail), transform.to_pixel(*arrow.tip)
    if not (length := QLineF(tail, tip).length()) > 0.5 + arrow.gap * painter.scale:
        return
    tip += (tail - tip) * (arrow.gap * painter.scale / length)
    length -= arrow.gap * painter.scale
    back = (tail - tip) * (min((7 + 3 * arrow.width) * painter.scale, length) / length)
    side = QPointF(-back.y(), back.x()) * 0.42
    painter.set_pen(arrow.colour, arrow.width, arrow.alpha, arrow.dash)
    painter.qt.drawLine(tail, tip + back * 0.9)
    painter.set_brush(arrow.colour, arrow.alpha)
    painter.qt.drawPolygon(QPolygonF([tip, tip + back + side, tip + back - side]))


@paint_mark.register
def _paint_dots(dots: marks.Dots, painter: Painter, transform: Transform) -> None:
    for place in np.broadcast(dots.x, dots.y):
        x, y = map(float, place)
        if math.isfinite(x + y):
            draw_dot(painter, dots, transform.to_pixel(x, y), dots.radius)


@paint_mark.register
def _paint_symbols(mark: marks.Symbols, painter: Painter, transform: Transform) -> None:
    if len(mark.x):
        known = ~np.isnan(mark.x + mark.y)
        x, y = transform.x(mark.x[known]), transform.y(mark.y[known])
        styles = np.broadcast_to(mark.style, mark.x.shape)[known]
        draw_symbols(painter, x, y, styles, max(mark.scale * radius_for(len(mark.x)), 1.0))


def text_rect(mark: marks.Text, theme: Theme, transform: Transform) -> QRectF | None:
    """Where it is painted: moved inside, so that an edge never cuts it. None if out of view."""
    at, area = transform.to_pixel(mark.x, mark.y), transform.area
    if not (math.isfinite(mark.x + mark.y) and area.adjusted(-1, -1, 1, 1).contains(at)):
        return None
    rect = QRectF(at, text_size(theme, mark.text, mark.size, mark.bold))
    rect.translate(-mark.anchor[0] * rect.width(), -mark.anchor[1] * rect.height())
    rect.moveLeft(max(min(rect.left(), area.right() - rect.width() - 4), area.left() + 4))
    rect.moveTop(max(min(rect.top(), area.bottom() - rect.height() - 1), area.top() + 1))
    return rect


def without_overlaps(
    stack: list[marks.Mark], theme: Theme, transform: Transform
) -> list[marks.Mark]:
    """The marks, less each text that a later one would lie on."""
    kept, taken = [], list[QRectF]()
    for mark in reversed(stack):
        if isinstance(mark, marks.Text) and (rect := text_rect(mark, theme, transform)):
            if any(map(rect.intersects, taken)):
                continue
            taken.append(rect)
        kept.append(mark)
    return kept[::-1]


@paint_mark.register
def _paint_text(mark: marks.Text, painter: Painter, transform: Transform) -> None:
    if (rect := text_rect(mark, painter.theme, transform)) is None:
        return
    if mark.has_background:
        painter.fill_rect(rect.adjusted(-3, 0, 3, 0), "background", 0.8)
    painter.qt.setOpacity(mark.alpha)
    painter.draw_text(rect.topLeft(), mark.text, (0, 0), mark.colour, mark.size, mark.bold)
    painter.qt.setOpacity(1.0)


@paint_mark.register
def _paint_marker(marker: marks.Marker, painter: Painter, transform: Transform) -> None:
    draw_marker(painter, marker, transform.to_pixel(marker.x, marker.y), marker.radius)


def draw_marker(painter: Painter, marker: marks.Marker, at: QPointF, radius: float) -> None:
    # Each shape is one stroke, turned four times. Its places are multiples of the radius.
    stroke = np.array(_MARKER_STROKES[marker.shape]) * radius * painter.scale
    painter.set_pen(marker.colour, 1.5 if marker.shape == "handle" else 2.0, marker.alpha)
    for turn in (1, 1j, -1, -1j):
        painter.qt.drawPolyline(
            polygon(at.x() + (turn * stroke).real, at.y() + (turn * stroke).imag)
        )


@paint_mark.register
def _paint_area(area: marks.Area, painter: Painter, transform: Transform) -> None:
    """Nothing: it is only named."""


def _split_at_nan(x: Array, y: Array) -> list[Polyline]:
    """The parts of a line between its NaNs."""
    if not math.isnan(x @ y):
        return [(x, y)] if len(x) > 1 else []
    gaps = np.isnan(x + y).nonzero()[0].tolist()
    ends = zip([-1, *gaps], [*gaps, len(x)], strict=True)
    return [(x[a + 1 : b], y[a + 1 : b]) for a, b in ends if b - a > 2]
