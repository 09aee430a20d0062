"""Paints the labels that `glmviz.plots.labels` has placed, and a key to the rest."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.plots.labels.candidates import PlotGeometry
from glmviz.plots.labels.label import Label, Measure
from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import Area, ColourKey, Mark, Marker, Symbols
from glmviz.plots.theme import SMALL, Theme
from glmviz.ui.painting.legend import paint_swatch, swatch_width
from glmviz.ui.painting.marks import draw_marker
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import elided, text_size

KEY_GAP, MAX_KEY_WIDTH = 14, 200  # pixels


def box_of(rect: QRectF) -> Box:
    return Box(rect.left(), rect.top(), rect.width(), rect.height())


def geometry_of(transform: Transform, theme: Theme) -> PlotGeometry:
    return PlotGeometry(box_of(transform.area), transform.viewport, theme.scale)


@lru_cache(maxsize=256, typed=True)
def _measure(theme: Theme, text: str, size: float, bold: bool, wrap: float) -> complex:
    extent = text_size(theme, text, size, bold, wrap)
    return complex(extent.width(), extent.height())


def measure_in(theme: Theme) -> Measure:
    return partial(_measure, theme)


def paint_label(label: Label, painter: Painter) -> None:
    left, top = label.box.left, label.box.top
    if label.has_background:
        painter.set_brush("background", 0.85)
        painter.qt.drawRoundedRect(QRectF(*label.box).adjusted(-3, 0, 3, 0), 5, 5)
    first = label.lines[0]
    level = top + min(first.size.imag, 1.3 * first.font_size * painter.scale) / 2
    if label.leader is not None and abs(label.leader.imag - level) > 4:
        painter.set_pen(first.colour, 1 / painter.scale, 0.5)
        painter.qt.drawLine(QPointF(label.leader.real, label.leader.imag), QPointF(left - 3, level))
    for text, colour, size, is_bold, wrap, extent in label.lines:
        painter.draw_text(QPointF(left, top), text, (0, 0), colour, size, is_bold, wrap)
        top += extent.imag


def paint_note(note: Label, painter: Painter) -> None:
    """A sentence on a pill."""
    (line,), rect = note.lines, QRectF(*note.box)
    radius = min(rect.height() / 2, 14 * painter.scale)
    painter.set_pen("border", 1 / painter.scale)
    painter.qt.setBrush(qcolor(painter.theme, "window", 0.94))
    painter.qt.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    centre = rect.center()
    painter.draw_text(centre, line.text, (0.5, 0.5), line.colour, line.font_size, wrap=line.wrap)


@paint_swatch.register
def _marker_swatch(marker: Marker, painter: Painter, rect: QRectF) -> None:
    draw_marker(painter, marker, rect.center(), 6)


@paint_swatch.register
def _area_swatch(area: Area, painter: Painter, rect: QRectF) -> None:
    paint_swatch(Symbols(area.style), painter, rect)


def _key_entry(mark: Mark, theme: Theme) -> tuple[str, float]:
    """Its text, and its width with its swatch and the gap before it."""
    label = mark.key_label if isinstance(mark, Area) else ""
    text = elided(theme, label or mark.label, MAX_KEY_WIDTH * theme.scale, SMALL)
    return text, swatch_width(mark, theme) + (4 + KEY_GAP) * theme.scale + text_size(
        theme, text, SMALL
    ).width()


def key_width(marks: Sequence[Mark], theme: Theme) -> float:
    return sum(_key_entry(mark, theme)[1] for mark in marks)


def paint_key(marks: Sequence[Mark], painter: Painter, rect: QRectF) -> None:
    """One row of swatches and labels at the right of `rect`: as many of the first as fit."""
    scale, entries, width = painter.scale, [], 0.0
    for mark in marks:
        text, own = _key_entry(mark, painter.theme)
        if width + own - KEY_GAP * scale <= rect.width():
            entries.append((mark, text, width))
            width += own
    for mark, text, offset in entries:
        left, middle = rect.right() - width + KEY_GAP * scale + offset, rect.center().y()
        swatch = swatch_width(mark, painter.theme)
        at = QPointF(left + swatch + 4 * scale, middle)
        if isinstance(mark, ColourKey):  # its name goes first, or it would read as a unit
            at.setX(left)
            left += text_size(painter.theme, text, SMALL).width() + 4 * scale
        paint_swatch(mark, painter, QRectF(left, middle - 5 * scale, swatch, 10 * scale))
        painter.draw_text(at, text, (0, 0.5), "muted", SMALL)
