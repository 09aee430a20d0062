"""A picture as a PNG, a vector PDF or a GIF."""

from pathlib import Path
from typing import Any, Self

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QPageSize, QPainter, QPdfWriter

from glmviz.analysis import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.scene import Scene
from glmviz.text import os_reason, tr
from glmviz.ui.export.paper import MAX_GIF_SIDE, Paper, check_size, footer_height
from glmviz.ui.export.pictures import CanvasPicture, Export, Picture, ViewPicture, as_png, to_pillow

SMOOTH_IMAGE_SIDE = 520  # pixels


def picture_on(paper: Paper, scene: Scene, footer: int = 0) -> Picture:
    """The picture for this paper, with `footer` pixels left free beneath it."""
    size = paper.layout[0], paper.layout[1] - footer
    if paper.name != "canvas":
        return ViewPicture(paper, size)
    if scene.panels:
        from glmviz.ui.export.stage import StagePicture  # only then, for a quick start

        return StagePicture(paper, size, scene.looking(views=()))
    return CanvasPicture(paper, size, scene)


def solved_picture(paper: Paper, scene: Scene, previous: Snapshot | None) -> Export[Picture]:
    """The scene's picture, ready to paint. The fit of `previous` is reused if it is up to date."""
    picture = picture_on(paper, scene)
    yield from picture.show((yield Job(solve, scene, previous)))
    return picture


class _PdfPainter(QPainter):
    """A QPainter that enlarges smooth images first, since PDF readers do not interpolate them."""

    def drawImage(self, *arguments: Any) -> None:
        target, image = arguments
        if self.testRenderHint(QPainter.RenderHint.SmoothPixmapTransform):
            size = image.size() * max(SMOOTH_IMAGE_SIDE // max(image.width(), image.height()), 1)
            image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        super().drawImage(target, image)


class PdfDocument:
    """A vector PDF, whose pages are painted inside a `with` block, at the layout's size."""

    def __init__(self, paper: Paper, title: str = "") -> None:
        self._zoom, self._buffer, self.page_count = paper.zoom, QBuffer(), 0
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = self._writer = QPdfWriter(self._buffer)
        writer.setCreator("glmviz")
        writer.setTitle(title)
        # At any resolution but the screen's, pyqtgraph's axes come out at another scale.
        writer.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInch()))
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(QSizeF(*paper.size), QPageSize.Unit.Point, "", exactly))
        writer.setPageMargins(QMarginsF())

    def __enter__(self) -> Self:
        self._qt = _PdfPainter(self._writer)
        self._qt.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        zoom = self._zoom * self._writer.resolution() / 72  # a pixel of the paper's size is a point
        self._qt.scale(zoom, zoom)
        return self

    def __exit__(self, *_: object) -> None:
        self._qt.end()

    def add_page(self) -> QPainter:
        if self.page_count:
            self._writer.newPage()
        self.page_count += 1
        return self._qt

    def content(self) -> bytes:
        return bytes(self._buffer.data().data())


def check_folder(path: Path) -> None:
    """Raise InputError if the file's folder is missing, before any work is done for it."""
    try:
        path.absolute().parent.stat()
    except OSError as error:
        raise InputError(
            tr("Cannot write {path}: {reason}", path=path, reason=os_reason(error))
        ) from error


def write_picture(
    paper: Paper, scene: Scene, path: Path, previous: Snapshot | None = None
) -> Export[None]:
    if (suffix := path.suffix.lower()) not in (".png", ".pdf", ".gif"):
        raise InputError(
            tr("cannot tell the format of {path}: end its name in .png, .pdf or .gif", path=path)
        )
    check_folder(path)
    if suffix == ".gif":
        from glmviz.ui.export.gif import gif_of  # which imports Pillow

        check_size(paper.size, MAX_GIF_SIDE)
        content = yield from gif_of(
            picture_on(paper, scene, footer_height(paper.theme)), scene, previous
        )
    else:
        picture = yield from solved_picture(paper, scene, previous)
        if suffix == ".pdf":
            with PdfDocument(paper) as document:
                picture.paint(document.add_page())
            content = document.content()
        else:
            content = yield Job(as_png, to_pillow(picture.image()))
    yield Job(write_atomically, path, content)
