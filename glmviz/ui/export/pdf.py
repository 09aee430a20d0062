"""A picture as a vector PDF.

Qt compresses an image on the thread that paints it, and the image of a crowd of points would hold
the window up. So Qt is given a tiny stand-in, and the worker puts the real image in its place.
"""

import re
import zlib
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter

from glmviz.models.data import Array
from glmviz.ui.export.pictures import Picture
from glmviz.ui.export.work import Work
from glmviz.ui.scheduler import Job

FINE = 520  # pixels along a smooth tint


class _Painter(QPainter):
    def __init__(self, writer: QPdfWriter) -> None:
        super().__init__(writer)
        self.crowds: list[Array] = []  # the nth has a stand-in 1 pixel wide and n high

    def drawImage(self, *arguments: Any) -> None:
        target, image = arguments
        if isinstance(target, QPointF):
            target = QRectF(target, image.deviceIndependentSize())
        if image.hasAlphaChannel():
            self.crowds.append(_pixels_of(image))
            image = QImage(1, len(self.crowds), QImage.Format.Format_ARGB32)
            image.fill(QColor(255, 0, 0, 128))  # see-through, so that Qt gives it a mask
        elif self.testRenderHint(QPainter.RenderHint.SmoothPixmapTransform):
            # PDF readers show a coarse image as blocks, where the screen blends it.
            size = image.size() * max(FINE // max(image.width(), image.height()), 1)
            image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        super().drawImage(target, image)


def _pixels_of(image: QImage) -> Array:
    """Rows of red, green, blue and alpha."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)


def _image_object(number: bytes, pixels: Array, colours: bytes) -> bytes:
    stream = zlib.compress(pixels.copy().data)
    return (
        b"%s 0 obj\n<< /Type /XObject /Subtype /Image /Width %d /Height %d /BitsPerComponent 8"
        b" /ColorSpace %s /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream\nendobj\n"
    ) % (number, pixels.shape[1], pixels.shape[0], colours, len(stream), stream)


def _with_crowd(pdf: bytes, height: int, pixels: Array) -> bytes:
    """PDF's own way to amend a file: new objects under the old numbers, and an index of them."""
    stand_in = rb"(\d+) 0 obj\s<<[^>]*/Width 1\s/Height %d\s[^>]*/SMask (\d+) 0 R" % height
    image, mask = re.findall(stand_in, pdf)[-1]
    trailer, last_index = re.findall(rb"(?s)trailer\s<<(.*?)>>\sstartxref\s(\d+)", pdf)[-1]
    trailer = re.sub(rb"/Prev \d+", b"", trailer) + b"/Prev " + last_index
    index = b"xref\n0 1\n0000000000 65535 f \n"
    for number, channels, colours in (
        (mask, pixels[..., 3], b"/DeviceGray"),
        (image, pixels[..., :3], b"/DeviceRGB /SMask %s 0 R" % mask),
    ):
        index += b"%s 1\n%010d 00000 n \n" % (number, len(pdf))
        pdf += _image_object(number, channels, colours)
    return pdf + index + b"trailer\n<<%s\n>>\nstartxref\n%d\n%%%%EOF\n" % (trailer, len(pdf))


def pdf_of(picture: Picture) -> Work[bytes]:
    page, buffer = picture.page, QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("glmviz")
    # At any resolution but the screen's, pyqtgraph's axes come out at another scale than the rest.
    writer.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInch()))
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(*page.size), QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    with (painter := _Painter(writer)):
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        zoom = page.zoom * writer.resolution() / 72  # a pixel of the size asked for is a point
        painter.scale(zoom, zoom)
        picture.paint(painter)
    pdf = bytes(buffer.data().data())
    for height, pixels in enumerate(painter.crowds, start=1):
        pdf = yield Job(_with_crowd, pdf, height, pixels)
    return pdf
