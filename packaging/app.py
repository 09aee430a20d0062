"""What every platform's package says about the app, and where it is built."""

import platform
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from glmviz import lessons
from glmviz.files import scene_file
from glmviz.text import tr_noop
from glmviz.text.translation import catalogue, language_codes

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
FROZEN = DIST / "glmviz"  # PyInstaller's folder
VERSION = version("glmviz")
SUMMARY = tr_noop("See linear models think.")


class FileType(NamedTuple):
    """A kind of file that opens on a double click."""

    name: str
    suffix: str
    description: str

    @property
    def mime_type(self) -> str:
        return f"application/x-glmviz-{self.name}"


FILE_TYPES = (
    FileType("scene", scene_file.SUFFIX, tr_noop("glmviz scene")),
    FileType("lesson", lessons.SUFFIX, tr_noop("glmviz lesson")),
)


def in_each_language(message: str) -> dict[str, str]:
    """The message by the code of its language, English first."""
    return {code: catalogue(code).gettext(message) for code in language_codes()}


def package_path(system: str, ending: str) -> Path:
    return DIST / f"glmviz-{VERSION}-{system}-{platform.machine().lower()}{ending}"
