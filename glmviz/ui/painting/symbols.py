"""Paints points. Classes differ in shape as well as colour."""

import cmath
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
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
from glmviz.plots.marks import (
    FADES,
    FAINT,
    HIGHLIGHTED,
    HOLLOW,
    NO_CLASS,
    RINGED,
    SHADE,
    SIZE,
    SIZES,
    STYLES,
    TEST,
    Dots,
)
from glmviz.plots.theme import Theme, class_colour, shade_colour
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import draw_fragments
from glmviz.ui.painting.style import qcolor

TINY = 2.3  # the radius under which points are drawn as a crowd
OPACITIES = np.linspace(1, 0.28, FADES)  # of each fade
SHADED, SIZED = 1.2, 1.8  # times the usual radius: to show a fill, and of the largest size
SHEET_COLUMNS = 32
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
    size, style = divmod(style, SIZE)
    shade, style = divmod(style, SHADE)
    fade, style = divmod(style, STYLES)
    usual = radius / SIZED if size else radius  # lines keep their width, whatever the size
    radius *= size / SIZES or 1
    label, kind = style % TEST, style % RINGED // TEST * TEST
    plain = "disabled" if is_tiny else "foreground"  # a crowd is grey, so that the fit stands out
    colour = qcolor(theme, plain if label == NO_CLASS else class_colour(label))
    background, no_pen, parts = qcolor(theme, "background"), QPen(Qt.PenStyle.NoPen), []

    def scaled(size: float, label: int = NO_CLASS) -> QPainterPath:
        return QTransform.fromScale(size * radius, size * radius).map(shape(label))

    def pen(colour: QColor, width: float) -> QPen:
        return QPen(colour, width * min(usual, 1.5 * radius), j=Qt.PenJoinStyle.RoundJoin)

    if style >= HIGHLIGHTED:
        parts.append(
            SymbolPart(
                scaled(1 + 1.05 * min(usual / radius, 2)),
                no_pen,
                QBrush(qcolor(theme, "accent", 0.42)),
            )
        )
    if style % HIGHLIGHTED >= RINGED:
        parts.append(SymbolPart(scaled(1.8), pen(qcolor(theme, "wrong", 0.85), 0.23), QBrush()))
    if shade and kind != HOLLOW:
        fill = QBrush(qcolor(theme, shade_colour(shade - 1)))
        # The edge shows a point that matches the map. Among many, edges would hide the fills.
        edge = pen(qcolor(theme, "foreground", 0.9 if usual > 4 * theme.scale else 0.45), 0.2)
        opacity = 0.2 if kind == FAINT else 1.0
        parts.append(SymbolPart(scaled(1.0), no_pen if is_tiny else edge, fill, opacity))
        if kind == TEST:
            parts.append(SymbolPart(scaled(0.26), no_pen, QBrush(qcolor(theme, "foreground"))))
    elif kind in (TEST, HOLLOW):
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
    """A sprite sheet of styles at one size. Each is added when it is first used."""

    def __init__(self, theme: Theme, radius: float, pixel_ratio: float) -> None:
        self.theme, self._is_tiny = theme, radius < TINY
        self.radius = radius * theme.scale * pixel_ratio  # in device pixels
        self.cell = 2 * int(2.05 * self.radius + 1)
        # A fragment is its position, source rectangle, scale, rotation and opacity.
        self._fragments = np.zeros((1, 10))
        self._fragment_of = np.zeros(SIZE * (SIZES + 1), np.int32)  # by style; 0 until it is added
        self._sheet = QPixmap()

    def draw(self, qt: QPainter, x: Array, y: Array, styles: Array) -> None:
        """Draws sprites at whole device pixels, later ones over earlier ones."""
        if not (fragments := self._fragment_of.take(styles)).all():
            new = np.unique(styles[fragments == 0]).astype(int)
            self._add(np.unique(new - new % SHADE // STYLES * STYLES))
            fragments = self._fragment_of.take(styles)
        qt.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        draw_fragments(qt, self._sheet, self._fragments, fragments, x, y)

    def _add(self, styles: Array) -> None:
        """Draws these unfaded styles on the sheet. Each one's fades share its sprite."""
        known, cell = len(self._fragments), self.cell
        rows, columns = np.divmod(known // FADES + np.arange(len(styles)), SHEET_COLUMNS)
        if (height := int(rows[-1] + 1) * cell) > self._sheet.height():
            old, self._sheet = self._sheet, QPixmap(SHEET_COLUMNS * cell, 2 * height)
            self._sheet.fill(Qt.GlobalColor.transparent)
            with QPainter(self._sheet) as sheet:
                sheet.drawPixmap(0, 0, old)
        x, y = (columns + 0.5) * cell, (rows + 0.5) * cell
        with QPainter(self._sheet) as sheet:
            symbols = zip(x.tolist(), y.tolist(), styles.tolist(), strict=True)
            draw_paths(sheet, self.theme, symbols, self.radius, self._is_tiny)
        # A style with no ring fills only a part of its cell.
        radii = self.radius * np.where(styles >= SIZE, styles // SIZE / SIZES, 1)
        reach = np.where(styles % SIZE >= SHADE, 1.2, 1.7) * radii
        sides = np.where(styles % STYLES >= RINGED, cell, 2 * (reach + 1).astype(int))
        source = (part[:, None] for part in (x - sides / 2, y - sides / 2, sides, sides))
        added = np.stack(np.broadcast_arrays(0.0, 0.0, *source, 1, 1, 0, OPACITIES), axis=-1)
        self._fragments = np.concatenate([self._fragments, added.reshape(-1, 10)])
        faded = (styles[:, None] + STYLES * np.arange(FADES)).ravel()
        self._fragment_of[faded] = known + np.arange(len(faded))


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


def side_of(area: QRectF, theme: Theme) -> float:
    """The side of a square plot as large as this one, before the theme's scale."""
    return math.sqrt(abs(area.width() * area.height())) / theme.scale


def radius_for(points: int, side: float = FULL_SIZE, style: int = 0) -> float:
    """A symbol's radius. It is smaller for many points, or on a plot with a short `side`.

    It is larger if the points, such as one of this `style`, have shades or sizes.
    """
    sizes = ((40, 6.0), (120, 5.0), (400, 4.0), (1500, 3.0), (15_000, 2.0), (200_000, 1.3))
    radius = next((radius for limit, radius in sizes if points <= limit), 0.95)
    radius = max(round(radius * min(max(side / FULL_SIZE, 0.4), 1.0) ** 0.55, 1), 0.95)
    larger = radius * (SIZED if style >= SIZE else SHADED if style >= SHADE else 1)
    return min(larger, TINY - 0.05) if radius < TINY else larger  # a crowd stays one
