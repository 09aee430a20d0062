"""A picture as a vector PDF."""

from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QPageSize, QPainter, QPdfWriter

from glmviz.ui.export.pictures import Picture

SMOOTH_IMAGE_SIDE = 520  # pixels


class _PdfPainter(QPainter):
    """A QPainter that enlarges smooth images first, since PDF readers do not interpolate them."""

    def drawImage(self, *arguments: Any) -> None:
        target, image = arguments
        if self.testRenderHint(QPainter.RenderHint.SmoothPixmapTransform):
            size = image.size() * max(SMOOTH_IMAGE_SIDE // max(image.width(), image.height()), 1)
            image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        super().drawImage(target, image)


def pdf_of(picture: Picture) -> bytes:
    page, buffer = picture.page, QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("glmviz")
    # At any resolution but the screen's, pyqtgraph's axes come out at another scale than the rest.
    writer.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInch()))
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(*page.size), QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    with _PdfPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        zoom = page.zoom * writer.resolution() / 72  # a pixel of the size asked for is a point
        painter.scale(zoom, zoom)
        picture.paint(painter)
    return bytes(buffer.data().data())
