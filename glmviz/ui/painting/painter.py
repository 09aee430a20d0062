"""A painter, with the theme and the few strokes that every picture is made of."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QImage,
    QPaintEngine,
    QPainter,
    QPen,
    QPolygonF,
)

from glmviz.numerics.arrays import Array
from glmviz.plots.theme import Theme
from glmviz.ui.painting.polylines import polygon, simplified
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.painting.text_layout import laid_out

DASHES = {"": None, "dash": (7.0, 5.0), "dot": (2.0, 4.0), "dashdot": (9.0, 4.0, 2.0, 4.0)}


@lru_cache(maxsize=256)
def _pen(theme: Theme, colour: str, width: float, alpha: float, dash: str) -> QPen:
    pen = QPen(qcolor(theme, colour, alpha), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if pattern := DASHES[dash]:
        pen.setDashPattern([length * max(theme.scale, width / 2) / width for length in pattern])
    return pen


def _to_and_fro(lines: Array) -> QPolygonF:
    """One path along each row in turn, back along every other."""
    lines[1::2] = lines[1::2, ::-1]
    return polygon(lines.real.ravel(), lines.imag.ravel())


MAX_STILLS = 20
_stills: dict[Hashable, QImage] = {}


class Painter:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme, self.scale = painter, theme, theme.scale
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self.density = painter.deviceTransform().m11()  # device pixels to one of ours
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def pen(self, colour: str, width: float = 1.0, alpha: float = 1.0, dash: str = "") -> None:
        self.painter.setPen(_pen(self.theme, colour, width * self.scale, alpha, dash))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def brush(self, colour: str, alpha: float = 1.0) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(qcolor(self.theme, colour, alpha))

    def smooth(self, is_on: bool) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_on)

    def stroke(
        self,
        lines: list[tuple[Array, Array]],
        colour: str,
        width: float,
        alpha: float = 1.0,
        dash: str = "",
    ) -> None:
        """Polylines, in pixels."""
        painter, pixels = self.painter, width * self.scale * self.density
        if not self.is_raster or pixels > 6 or (pixels > 2 and (dash or alpha < 1)):
            self.pen(colour, width, alpha, dash)
            for x, y in lines:
                painter.drawPolyline(polygon(*simplified(x, y)))
            return
        # Qt draws a hairline some fifteen times faster than a wider line, so build it from those.
        for x, y in lines:
            if pixels <= 1 or len(x) < 2:
                self._hairline(polygon(x, y), colour, alpha, dash)
            else:
                self._widen(x + 1j * y, (pixels - 1) / (2 * self.density), colour, alpha, dash)

    def _widen(self, line: Array, reach: float, colour: str, alpha: float, dash: str) -> None:
        """A hairline at `reach` either side, with rough ones between them if it is solid."""
        ahead = line[1:] - line[:-1]
        ahead /= np.abs(ahead) + 1e-12
        along = np.concatenate([ahead[:1], (ahead[1:] + ahead[:-1]) / 2, ahead[-1:]])
        is_solid = alpha == 1 and not dash
        if is_solid and np.abs(along).min() < 0.96:
            # A corner would pinch it, so go round a ring of small shifts instead.
            outline, copies = polygon(line.real, line.imag), 2 + round(4 * reach * self.density)
            for shift in (reach * np.exp(2j * np.pi * np.arange(copies) / copies)).tolist():
                self._hairline(outline.translated(shift.real, shift.imag), colour, alpha, dash)
            if reach * self.density > 0.6:
                self._hairline(outline, colour, alpha, dash)
            return
        horizontal = 1j * along
        if is_solid:
            # Rough hairlines, close enough to leave no gap, are far quicker than a filled outline.
            inner = max(reach * self.density - 0.4, 0.0)
            shifts = np.linspace(-inner, inner, 1 + math.ceil(2 * inner / 0.72)) / self.density
            self.smooth(False)
            self._hairline(_to_and_fro(line + shifts[:, None] * horizontal), colour, alpha, dash)
            self.smooth(True)
        sides = np.array([line + reach * horizontal, line - reach * horizontal])
        for part in sides[:, None] if dash else [sides]:
            self._hairline(_to_and_fro(part), colour, alpha, dash)

    def _hairline(self, line: QPolygonF, colour: str, alpha: float, dash: str) -> None:
        self.pen(colour, 1 / (self.scale * self.density), alpha, dash)
        self.painter.drawPolyline(line)

    def still(self, thing: Hashable, rect: QRectF, paint: Callable[["Painter"], None]) -> None:
        """Paint something that seldom changes, from an image kept for as long as `thing` is."""
        if not self.is_raster:
            paint(self)
            return
        corner = (rect.topLeft() * self.density).toPoint().toPointF() / self.density
        size = (rect.size() * self.density).toSize()
        key = thing, self.theme, self.density, corner.x(), corner.y(), size.width(), size.height()
        if (image := _stills.pop(key, None)) is None:
            image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(self.density)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter:
                painter.translate(-corner)
                paint(Painter(painter, self.theme))
        _stills[key] = image
        if len(_stills) > MAX_STILLS:
            del _stills[next(iter(_stills))]  # the one longest unused
        self.painter.drawImage(corner, image)

    def plate(self, rect: QRectF, alpha: float = 0.88) -> None:
        """A backing that keeps text legible over a picture."""
        self.smooth(False)
        self.pen("border", 1 / self.scale)
        self.painter.setBrush(qcolor(self.theme, "background", alpha))
        self.painter.drawRect(rect.toRect())
        self.smooth(True)

    def text(
        self,
        at: QPointF,
        text: str,
        anchor: tuple[float, float] = (0, 0),
        colour: str = "foreground",
        size: float = 13,
        bold: bool = False,
        wrap: float = 0,
    ) -> QRectF:
        """`anchor` is the share of its width and height that lies left of and above `at`."""
        static = laid_out(text, self.theme, size, bold, int(wrap), bool(wrap) and anchor[0] == 0.5)
        width, height = wrap or static.size().width(), static.size().height()
        corner = QPointF(round(at.x() - anchor[0] * width), round(at.y() - anchor[1] * height))
        self.painter.setFont(qfont(self.theme, size, bold))
        self.painter.setPen(qcolor(self.theme, colour))
        self.painter.drawStaticText(corner, static)
        return QRectF(corner, QSizeF(width, height))
