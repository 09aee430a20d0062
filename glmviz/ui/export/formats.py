"""A picture as a PNG, a vector PDF or a GIF."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.scene.scene import Scene
from glmviz.ui.export.page import Page
from glmviz.ui.export.pdf import pdf_of
from glmviz.ui.export.pictures import Picture, picture_on
from glmviz.ui.export.work import Work

if TYPE_CHECKING:
    from PIL.Image import Image


def still(page: Page, scene: Scene, known: Snapshot | None) -> Work[Picture]:
    """`known` is a snapshot whose fit may still hold."""
    picture = picture_on(page, scene)
    yield from picture.show((yield Job(solve, scene, known)))
    return picture


def for_pillow(image: QImage) -> "Image":
    """A copy that the worker may hold, as it may no Qt object."""
    from PIL import Image

    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX", image.bytesPerLine())


def _as_png(image: "Image") -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _png(page: Page, scene: Scene, known: Snapshot | None) -> Work[bytes]:
    picture = yield from still(page, scene, known)
    content: bytes = yield Job(_as_png, for_pillow(picture.image()))
    return content


def _pdf(page: Page, scene: Scene, known: Snapshot | None) -> Work[bytes]:
    return pdf_of((yield from still(page, scene, known)))


def _gif(page: Page, scene: Scene, known: Snapshot | None) -> Work[bytes]:
    from glmviz.ui.export.gif import film

    return film(page, scene, known)


FORMATS: dict[str, Callable[[Page, Scene, Snapshot | None], Work[bytes]]] = {
    ".png": _png,
    ".pdf": _pdf,
    ".gif": _gif,
}


def check_folder(path: Path) -> None:
    """Before the work, not after it."""
    try:
        path.absolute().parent.stat()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}") from error


def write_picture(
    page: Page, scene: Scene, path: Path, known: Snapshot | None = None
) -> Work[None]:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot tell the format of {path}: end its name in .png, .pdf or .gif")
    check_folder(path)
    content = yield from FORMATS[path.suffix.lower()](page, scene, known)
    yield Job(write_atomically, path, content)
