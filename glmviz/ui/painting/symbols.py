"""How a point looks. Classes differ in shape as well as colour, and a style is one small number."""

import cmath
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from glmviz.numerics.arrays import Array
from glmviz.plots.symbol_styles import FAINT, HIGHLIGHTED, HOLLOW, RINGED, STYLES, TEST
from glmviz.plots.theme import Theme, class_colour
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor


def _ring_of(radii: list[float], corners: int, turn: float = 0.0) -> list[complex]:
    count = corners * len(radii)
    return [
        radii[i % len(radii)] * -1j * cmath.exp(2j * cmath.pi * (i / count + turn))
        for i in range(count)
    ]


def _plus(turn: float) -> list[complex]:
    arm = [-0.45 - 1.25j, 0.45 - 1.25j, 0.45 - 0.45j]
    return [p * 1j**k * cmath.exp(2j * cmath.pi * turn) for k in range(4) for p in arm]


@cache
def shape(label: int) -> QPainterPath:
    """About as large as a circle of radius 1."""
    path = QPainterPath()
    if label == 0:
        path.addEllipse(QPointF(), 1.0, 1.0)
        return path
    corners = [
        _ring_of([1.28], 4, 1 / 8),
        _ring_of([1.38], 3),
        _ring_of([1.32], 4),
        _plus(0),
        _ring_of([1.38], 3, 1 / 2),
        _ring_of([1.45, 0.68], 5),
        _plus(1 / 8),
        _ring_of([1.16], 5),
        _ring_of([1.5, 0.62], 4),
    ][label - 1]
    path.addPolygon(QPolygonF([QPointF(p.real, p.imag) for p in corners]))
    path.closeSubpath()
    return path


class Ink(NamedTuple):
    """One of the outlines that a symbol is made of."""

    outline: QPainterPath
    pen: QPen
    brush: QBrush
    opacity: float = 1.0


def _inks(theme: Theme, style: int, radius: float) -> list[Ink]:
    label, kind = style % 10, style % RINGED // 10 * 10
    colour, paper = qcolor(theme, class_colour(label)), qcolor(theme, "background")
    grow = QTransform.fromScale(radius, radius).map
    inks = []

    def disc(size: float) -> QPainterPath:
        return QTransform.fromScale(size * radius, size * radius).map(shape(0))

    if style >= HIGHLIGHTED:
        accent = qcolor(theme, "accent")
        inks.append(
            Ink(disc(1.9), QPen(accent, 0.2 * radius), QBrush(qcolor(theme, "accent", 0.3)))
        )
    if style % HIGHLIGHTED >= RINGED:
        inks.append(Ink(disc(1.8), QPen(qcolor(theme, "wrong"), 0.32 * radius), QBrush()))
    # A rim lifts a point off its own region's tint. In a crowd it would hide the colours.
    rim = qcolor(theme, "foreground") if radius >= 3.5 else colour.darker(135)
    edge, width, fill = {
        TEST: (colour, 0.36, paper),
        HOLLOW: (qcolor(theme, "muted"), 0.26, QColor(0, 0, 0, 0)),
    }.get(kind, (rim, 0.2, colour))
    pen = QPen(edge, width * radius, j=Qt.PenJoinStyle.RoundJoin)
    inks.append(Ink(grow(shape(label)), pen, QBrush(fill), 0.22 if kind == FAINT else 1.0))
    if kind == TEST:
        inks.append(Ink(disc(0.28), QPen(Qt.PenStyle.NoPen), QBrush(qcolor(theme, "foreground"))))
    return inks


def _draw_outlines(
    painter: QPainter, theme: Theme, symbols: Iterable[tuple[float, float, int]], radius: float
) -> None:
    """Each is (x, y, style). The pen is changed only when it must be, which is slow in a PDF."""
    inks_of, held = cache(lambda style: _inks(theme, style, radius)), None
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    origin = 0.0, 0.0
    for x, y, style in symbols:
        painter.translate(x - origin[0], y - origin[1])
        origin = x, y
        for ink in inks_of(style):
            if ink is not held:
                held = ink
                painter.setPen(ink.pen)
                painter.setBrush(ink.brush)
                painter.setOpacity(ink.opacity)
            painter.drawPath(ink.outline)
    painter.restore()


def draw_symbol(painter: QPainter, theme: Theme, at: QPointF, style: int, radius: float) -> None:
    _draw_outlines(painter, theme, [(at.x(), at.y(), style)], radius)


class Sprites:
    """Every style at one size, drawn once into a strip and then copied."""

    def __init__(self, theme: Theme, radius: float) -> None:
        self.theme, self.radius = theme, radius
        self.cell = 2 * int(2 * radius + 1)
        plain = 2 * int(1.6 * radius + 1)  # the part that a style with no ring fills
        styles = np.arange(STYLES)
        sizes = np.where(styles >= RINGED, self.cell, plain)
        inset = (self.cell - sizes) // 2
        source = styles * self.cell + inset, inset, sizes, sizes
        # A fragment is its place, its source, its scale, its turn and its opacity.
        self._fragment_of = np.column_stack(np.broadcast_arrays(0.0, 0.0, *source, 1, 1, 0, 1))
        self._strip = QPixmap(self.cell * STYLES, self.cell)
        self._strip.fill(Qt.GlobalColor.transparent)
        self._drawn = np.zeros(STYLES, dtype=bool)
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)

    def stamp(self, painter: QPainter, x: Array, y: Array, styles: Array) -> None:
        """At whole device pixels, later points over earlier ones."""
        if not len(x):
            return
        if not (drawn := self._drawn[styles]).all():
            self._add(np.unique(styles[~drawn]).tolist())
        self._fragments.resize(len(x))
        fragments = self._fragments.ndarray()
        self._fragment_of.take(styles, axis=0, out=fragments, mode="clip")
        fragments[:, 0], fragments[:, 1] = x, y
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*self._fragments.drawargs(), self._strip)  # type: ignore[call-arg]

    def _add(self, styles: list[int]) -> None:
        with QPainter(self._strip) as painter:
            for style in styles:
                cell = QRectF(style * self.cell, 0, self.cell, self.cell)
                draw_symbol(painter, self.theme, cell.center(), style, self.radius)
        self._drawn[styles] = True


@lru_cache(maxsize=8)
def sprites(theme: Theme, radius: float) -> Sprites:
    return Sprites(theme, radius)


def draw_symbols(easel: Painter, x: Array, y: Array, styles: Array, radius: float) -> None:
    """At pixels `x` and `y`: copied from sprites on a screen, and as outlines in a PDF."""
    painter, radius = easel.painter, radius * easel.scale
    if not easel.is_raster:
        symbols = zip(x.tolist(), y.tolist(), styles.tolist(), strict=True)
        _draw_outlines(painter, easel.theme, symbols, radius)
        return
    density = easel.density
    painter.save()
    painter.scale(1 / density, 1 / density)
    sprites(easel.theme, radius * density).stamp(
        painter, np.rint(x * density), np.rint(y * density), styles
    )
    painter.restore()


def radius_for(points: int) -> float:
    """Smaller in a crowd, so that the fit shows through."""
    sizes = ((60, 7.0), (250, 6.0), (700, 4.8), (2500, 3.6), (15_000, 2.4), (200_000, 1.45))
    return next((radius for most, radius in sizes if points <= most), 0.95)
