"""Paints points. Classes differ in shape as well as colour."""

import cmath
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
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
from glmviz.plots.marks import (
    FADES,
    FAINT,
    HIGHLIGHTED,
    HOLLOW,
    NO_CLASS,
    RINGED,
    STYLES,
    TEST,
    Dots,
)
from glmviz.plots.theme import Theme, class_colour
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import draw_fragments
from glmviz.ui.painting.style import qcolor

TINY = 2.3  # the radius under which points are drawn as a crowd
OPACITIES = np.linspace(1, 0.28, FADES)  # of each fade
FULL_SIZE = 480  # pixels, the side of a square plot on which points have their full size


def _star(radii: list[float], corners: int, rotation: float = 0.0) -> list[complex]:
    count = corners * len(radii)
    return [
        radii[i % len(radii)] * -1j * cmath.exp(2j * cmath.pi * (i / count + rotation))
        for i in range(count)
    ]


def _plus(rotation: float) -> list[complex]:
    arm = [-0.45 - 1.25j, 0.45 - 1.25j, 0.45 - 0.45j]
    return [p * 1j**k * cmath.exp(2j * cmath.pi * rotation) for k in range(4) for p in arm]


@cache
def shape(label: int) -> QPainterPath:
    """A class's shape, about as large as a circle of radius 1."""
    path = QPainterPath()
    if label in (0, NO_CLASS):
        path.addEllipse(QPointF(), 1.0, 1.0)
        return path
    corners = [
        _star([1.28], 4, 1 / 8),
        _star([1.38], 3),
        _star([1.32], 4),
        _plus(0),
        _star([1.38], 3, 1 / 2),
        _star([1.45, 0.68], 5),
        _plus(1 / 8),
        _star([1.16], 5),
        _star([1.5, 0.62], 4),
    ][label - 1]
    path.addPolygon(QPolygonF([QPointF(p.real, p.imag) for p in corners]))
    path.closeSubpath()
    return path


class SymbolPart(NamedTuple):
    """One of the outlines that a symbol is made of."""

    outline: QPainterPath
    pen: QPen
    brush: QBrush
    opacity: float = 1.0


def _parts(theme: Theme, style: int, radius: float, is_tiny: bool) -> list[SymbolPart]:
    fade, style = divmod(style, STYLES)
    label, kind = style % TEST, style % RINGED // TEST * TEST
    plain = "disabled" if is_tiny else "foreground"  # a crowd is grey, so that the fit stands out
    colour = qcolor(theme, plain if label == NO_CLASS else class_colour(label))
    background, no_pen, parts = qcolor(theme, "background"), QPen(Qt.PenStyle.NoPen), []

    def scaled(size: float, label: int = NO_CLASS) -> QPainterPath:
        return QTransform.fromScale(size * radius, size * radius).map(shape(label))

    def pen(colour: QColor, width: float) -> QPen:
        return QPen(colour, width * radius, j=Qt.PenJoinStyle.RoundJoin)

    if style >= HIGHLIGHTED:
        parts.append(SymbolPart(scaled(2.05), no_pen, QBrush(qcolor(theme, "accent", 0.42))))
    if style % HIGHLIGHTED >= RINGED:
        parts.append(SymbolPart(scaled(1.8), pen(qcolor(theme, "wrong", 0.85), 0.23), QBrush()))
    if kind in (TEST, HOLLOW):
        edge = pen(colour, 0.3) if kind == TEST else pen(qcolor(theme, "muted", 0.7), 0.2)
        parts.append(SymbolPart(scaled(0.88, label), edge, QBrush(background)))
        if kind == TEST:
            parts.append(SymbolPart(scaled(0.26), no_pen, QBrush(colour)))
    else:
        # A halo sets a point off from the curve and from its neighbours, but bleaches a crowd.
        halo = no_pen if is_tiny else pen(background, 0.22)
        opacity = 0.2 if kind == FAINT else 0.85 if is_tiny and label == NO_CLASS else 1.0
        parts.append(SymbolPart(scaled(1.05, label), halo, QBrush(colour), opacity))
    return [part._replace(opacity=part.opacity * OPACITIES[fade]) for part in parts]


def draw_paths(
    qt: QPainter,
    theme: Theme,
    symbols: Iterable[tuple[float, float, int]],
    radius: float,
    is_tiny: bool = False,
) -> None:
    """Draws each (x, y, style) as paths. It seldom changes the pen, which is slow in a PDF."""
    parts_of, current = cache(lambda style: _parts(theme, style, radius, is_tiny)), None
    qt.save()
    qt.setRenderHint(QPainter.RenderHint.Antialiasing)
    origin = 0.0, 0.0
    for x, y, style in symbols:
        qt.translate(x - origin[0], y - origin[1])
        origin = x, y
        for part in parts_of(style):
            if part is not current:
                current = part
                qt.setPen(part.pen)
                qt.setBrush(part.brush)
                qt.setOpacity(part.opacity)
            qt.drawPath(part.outline)
    qt.restore()


class Sprites:
    """A sprite sheet of every style at one size. Each is drawn when it is first used."""

    def __init__(self, theme: Theme, radius: float, pixel_ratio: float) -> None:
        self.theme, self._is_tiny = theme, radius < TINY
        self.radius = radius = radius * theme.scale * pixel_ratio  # in device pixels
        self.cell = 2 * int(2.05 * radius + 1)
        plain = 2 * int(1.7 * radius + 1)  # the part that a style with no ring fills
        fades, styles = np.divmod(np.arange(FADES * STYLES), STYLES)
        sizes = np.where(styles >= RINGED, self.cell, plain)
        inset = (self.cell - sizes) // 2
        source = styles * self.cell + inset, inset, sizes, sizes
        # A fragment is its position, source rectangle, scale, rotation and opacity.
        fragments = 0.0, 0.0, *source, 1, 1, 0, OPACITIES[fades]
        self._fragments = np.column_stack(np.broadcast_arrays(*fragments))
        self._sheet = QPixmap(self.cell * STYLES, self.cell)
        self._sheet.fill(Qt.GlobalColor.transparent)
        self._drawn = np.zeros(FADES * STYLES, dtype=bool)

    def draw(self, qt: QPainter, x: Array, y: Array, styles: Array) -> None:
        """Draws sprites at whole device pixels, later ones over earlier ones."""
        if not (drawn := self._drawn[styles]).all():
            with QPainter(self._sheet) as sheet:
                for style in np.unique(styles[~drawn] % STYLES).tolist():
                    self._drawn[style::STYLES] = True  # its fades share its sprite
                    centre = (style + 0.5) * self.cell, self.cell / 2
                    draw_paths(sheet, self.theme, [(*centre, style)], self.radius, self._is_tiny)
        qt.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        draw_fragments(qt, self._sheet, self._fragments, styles, x, y)


sprites = lru_cache(maxsize=8)(Sprites)


def draw_symbols(painter: Painter, x: Array, y: Array, styles: Array, radius: float) -> None:
    """Draws symbols at the pixels `x` and `y`: as sprites on a screen, and as paths in a PDF."""
    qt = painter.qt
    if not painter.is_raster:
        symbols = zip(x.tolist(), y.tolist(), styles.tolist(), strict=True)
        draw_paths(qt, painter.theme, symbols, radius * painter.scale, radius < TINY)
        return
    ratio = painter.pixel_ratio
    qt.save()
    qt.scale(1 / ratio, 1 / ratio)
    sprites(painter.theme, radius, ratio).draw(qt, np.rint(x * ratio), np.rint(y * ratio), styles)
    qt.restore()


def draw_dot(painter: Painter, dots: Dots, at: QPointF, radius: float) -> None:
    if dots.ring:
        painter.set_pen(dots.colour, dots.ring, dots.alpha)
    else:
        painter.set_pen("background")
        painter.qt.setBrush(qcolor(painter.theme, dots.colour, dots.alpha))
    painter.qt.drawEllipse(at, radius * painter.scale, radius * painter.scale)


def radius_for(points: int, side: float = FULL_SIZE) -> float:
    """A symbol's radius. It is smaller for many points, or on a plot with a short `side`."""
    sizes = ((40, 6.0), (120, 5.0), (400, 4.0), (1500, 3.0), (15_000, 2.0), (200_000, 1.3))
    radius = next((radius for limit, radius in sizes if points <= limit), 0.95)
    return max(round(radius * min(max(side / FULL_SIZE, 0.4), 1.0) ** 0.55, 1), 0.95)
