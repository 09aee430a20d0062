"""Draws a small, smooth image over a large rectangle."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from glmviz.ui.painting.painter import Painter

ROWS_A_CELL = 2.5  # that are interpolated between two of the image's rows; the rest repeat them
MIN_REPEATS = 2  # fewer would save nothing
STRIP = 16  # interpolated rows that are drawn at a time: few enough to stay in the CPU's cache


def draw_enlarged(painter: Painter, image: QImage, target: QRectF, area: QRectF) -> None:
    """Draws the image over `target` with bilinear interpolation. Only `area` of it is seen.

    Interpolating every pixel is the slowest part of a frame, and copying a row is almost free.
    """
    ratio, shown = painter.pixel_ratio, area.toAlignedRect().toRectF()
    repeats = min(int(target.height() * ratio / image.height() / ROWS_A_CELL), round(4 * ratio))
    if (
        not painter.is_raster
        or repeats < MIN_REPEATS
        or not target.contains(area.adjusted(-1, -1, 1, 4))
    ):
        _draw_smoothly(painter.qt, image, target)
        return
    width, count = int(shown.width() * ratio) + 1, int(shown.height() * ratio / repeats) + 1
    rgb = QImage.Format.Format_RGB32
    first_rows = np.empty((count, 1, width), np.uint32)
    first_image = QImage(first_rows.data, width, count, rgb)
    seen = painter.qt.clipBoundingRect() if painter.qt.hasClipping() else shown
    top = max(int((seen.top() - shown.top()) * ratio / repeats) - 1, 0)
    end = min(int((seen.bottom() - shown.top()) * ratio / repeats) + 2, count)
    with QPainter(first_image) as qt:
        qt.setClipRect(0, top, width, end - top)
        qt.scale(ratio, ratio / repeats)
        _draw_smoothly(qt, image, target.translated(-shown.topLeft()))
    strip = np.empty((STRIP, repeats, width), np.uint32)
    with painter.antialiasing(False):
        for start in range(top, end, STRIP):
            rows = first_rows[start : min(start + STRIP, end)]
            strip[: len(rows)] = rows
            enlarged = QImage(strip.data, width, len(rows) * repeats, rgb)
            enlarged.setDevicePixelRatio(ratio)
            painter.qt.drawImage(shown.topLeft() + QPointF(0, start * repeats / ratio), enlarged)


def _draw_smoothly(qt: QPainter, image: QImage, target: QRectF) -> None:
    qt.save()
    qt.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    qt.drawImage(target, image)
    qt.restore()
