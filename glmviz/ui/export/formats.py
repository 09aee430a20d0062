"""A picture as a PNG, a vector PDF or a GIF."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from glmviz.analysis import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.scene import Scene
from glmviz.ui.export.page import Page
from glmviz.ui.export.pdf import pdf_of
from glmviz.ui.export.pictures import Picture, picture_on, to_pillow
from glmviz.ui.export.work import Work

if TYPE_CHECKING:
    from PIL.Image import Image


def solved_picture(page: Page, scene: Scene, previous: Snapshot | None) -> Work[Picture]:
    """The scene's picture, ready to paint. The fit of `previous` is reused if it is up to date."""
    picture = picture_on(page, scene)
    yield from picture.show((yield Job(solve, scene, previous)))
    return picture


def _as_png(image: "Image") -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _png(page: Page, scene: Scene, previous: Snapshot | None) -> Work[bytes]:
    picture = yield from solved_picture(page, scene, previous)
    content: bytes = yield Job(_as_png, to_pillow(picture.image()))
    return content


def _pdf(page: Page, scene: Scene, previous: Snapshot | None) -> Work[bytes]:
    return pdf_of((yield from solved_picture(page, scene, previous)))


def _gif(page: Page, scene: Scene, previous: Snapshot | None) -> Work[bytes]:
    from glmviz.ui.export.gif import gif_of  # which imports Pillow

    return gif_of(page, scene, previous)


FORMATS = {".png": _png, ".pdf": _pdf, ".gif": _gif}


def check_folder(path: Path) -> None:
    """Raises an InputError if the file's folder cannot be reached, before any work is done."""
    try:
        path.absolute().parent.stat()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}") from error


def write_picture(
    page: Page, scene: Scene, path: Path, previous: Snapshot | None = None
) -> Work[None]:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot tell the format of {path}: end its name in .png, .pdf or .gif")
    check_folder(path)
    content = yield from FORMATS[path.suffix.lower()](page, scene, previous)
    yield Job(write_atomically, path, content)
