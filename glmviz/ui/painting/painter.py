"""A QPainter with a theme."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPen

from glmviz.numerics.arrays import Array
from glmviz.plots.theme import Theme, text_colour
from glmviz.ui.painting import hairlines
from glmviz.ui.painting.primitives import polygon
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import text_layout

Polyline = tuple[Array, Array]  # its x and its y, in pixels
DASHES = {"": None, "dash": (7.0, 5.0), "dot": (2.0, 4.0), "dashdot": (9.0, 4.0, 2.0, 4.0)}
ANTIALIASING = QPainter.RenderHint.Antialiasing
OFF_EDGE = 0.01  # moves an aliased line off a pixel's edge, where rounding would choose its side
MAX_CACHED_IMAGES = 20
_images: dict[Hashable, QImage] = {}  # the least recently used first


@lru_cache(maxsize=256)
def _pen(theme: Theme, colour: str, width: float, alpha: float, dash: str) -> QPen:
    pen = QPen(qcolor(theme, colour, alpha), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if pattern := DASHES[dash]:
        pen.setDashPattern([length * max(theme.scale, width / 2) / width for length in pattern])
    return pen


class Painter:
    """Wraps the QPainter `qt`. Colours are roles, and the theme scales pen widths and fonts."""

    def __init__(self, qt: QPainter, theme: Theme) -> None:
        self.qt, self.theme, self.scale = qt, theme, theme.scale
        self.is_raster = qt.paintEngine().type() == QPaintEngine.Type.Raster
        self.pixel_ratio = qt.deviceTransform().m11()  # device pixels to a logical pixel
        qt.setRenderHint(ANTIALIASING)

    def set_pen(self, colour: str, width: float = 1.0, alpha: float = 1.0, dash: str = "") -> None:
        """Sets a pen, and no brush."""
        self.qt.setPen(_pen(self.theme, colour, width * self.scale, alpha, dash))
        self.qt.setBrush(Qt.BrushStyle.NoBrush)

    def snapped(self, width: float) -> float:
        """The nearest pen width that is a whole number of device pixels, if it is painting pixels.

        Without antialiasing, lines of any other width differ in thickness by where they fall.
        """
        to_device = self.scale * self.pixel_ratio
        return max(round(width * to_device), 1) / to_device if self.is_raster else width

    def set_brush(self, colour: str, alpha: float = 1.0) -> None:
        """Sets a brush, and no pen."""
        self.qt.setPen(Qt.PenStyle.NoPen)
        self.qt.setBrush(qcolor(self.theme, colour, alpha))

    @contextmanager
    def antialiasing(self, is_on: bool) -> Iterator[None]:
        self.qt.setRenderHint(ANTIALIASING, is_on)
        yield
        self.qt.setRenderHint(ANTIALIASING)

    def fill_rect(self, rect: QRectF, colour: str, alpha: float = 1.0) -> None:
        self.qt.fillRect(rect, qcolor(self.theme, colour, alpha))

    def draw_polylines(
        self, lines: list[Polyline], colour: str, width: float, alpha: float = 1.0, dash: str = ""
    ) -> None:
        ratio, is_solid = self.pixel_ratio, alpha == 1 and not dash
        device_width = width * self.scale * ratio
        if not (self.is_raster and hairlines.can_draw(device_width, is_solid)):
            self.set_pen(colour, width, alpha, dash)
            for x, y in lines:
                self.qt.drawPolyline(polygon(x, y))
            return
        if not is_solid and device_width > 1 and alpha * device_width <= 1:
            alpha, device_width = alpha * device_width, 1  # as much ink, in one hairline
        self.set_pen(colour, 1 / (self.scale * ratio), alpha, dash)
        for x, y in lines:
            for line, is_on in hairlines.polygons(x, y, device_width, ratio, is_solid, bool(dash)):
                self.qt.setRenderHint(ANTIALIASING, is_on)  # the last always turns it on
                self.qt.drawPolyline(line)

    def draw_cached(self, key: Hashable, rect: QRectF, paint: Callable[["Painter"], None]) -> None:
        """Does what `paint` does within `rect`, from an image that is cached under `key`."""
        if not self.is_raster:
            paint(self)
            return
        ratio = self.pixel_ratio
        corner = (rect.topLeft() * ratio).toPoint().toPointF() / ratio
        size = (rect.size() * ratio).toSize()
        key = key, self.theme, ratio, corner.x(), corner.y(), size.width(), size.height()
        if (image := _images.pop(key, None)) is None:
            image = self._image_of(paint, corner, size)
        _images[key] = image
        if len(_images) > MAX_CACHED_IMAGES:
            del _images[next(iter(_images))]
        self.qt.drawImage(corner, image)

    def draw_translucent(
        self, opacity: float, rect: QRectF, paint: Callable[["Painter"], None]
    ) -> None:
        """Does what `paint` does within `rect`, as one layer of this opacity."""
        image = self._image_of(paint, rect.topLeft(), (rect.size() * self.pixel_ratio).toSize())
        self.qt.setOpacity(opacity)
        self.qt.drawImage(rect.topLeft(), image)
        self.qt.setOpacity(1.0)

    def _image_of(self, paint: Callable[["Painter"], None], corner: QPointF, size: QSize) -> QImage:
        image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self.pixel_ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as qt:
            qt.translate(-corner)
            paint(Painter(qt, self.theme))
        return image

    def draw_text(
        self,
        at: QPointF,
        text: str,
        anchor: tuple[float, float] = (0, 0),
        colour: str = "foreground",
        size: float = 13,
        bold: bool = False,
        wrap: float = 0,
    ) -> QRectF:
        """Returns its rectangle, of which the fractions `anchor` lie left of and above `at`."""
        is_centred = bool(wrap) and anchor[0] == 0.5
        layout = text_layout(text, self.theme, size, bold, int(wrap), is_centred)
        width, height = wrap or layout.size.width(), layout.size.height()
        corner = QPointF(round(at.x() - anchor[0] * width), round(at.y() - anchor[1] * height))
        layout.draw(self.qt, corner, text_colour(colour))
        return QRectF(corner, QSizeF(width, height))
