"""Scene files that other windows and programs may change at any moment."""

import shutil
from itertools import count
from pathlib import Path

from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.scene import Scene
from glmviz.text import os_reason, tr


def load(path: Path) -> tuple[str, Scene]:
    """The checksum and the scene. In this order, a change between the two is noticed later."""
    return scene_file.checksum(path), scene_file.load(path)


def save(scene: Scene, path: Path) -> str:
    """Write the scene, and return the file's checksum."""
    scene_file.save(scene, path)
    return scene_file.checksum(path)


def has_changed(path: Path, checksum: str) -> bool:
    """Whether there is a file, and its checksum differs from `checksum`."""
    return scene_file.checksum(path) not in ("", checksum)


def is_same(one: Path, other: Path) -> bool:
    """Whether both name one file: through a link, or in another case where case is ignored."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def back_up(path: Path) -> Path:
    """Copy the file to a new one beside it."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    backup = next(name for name in names if not name.exists())
    try:
        shutil.copy(path, backup)
    except OSError as error:
        raise InputError(
            tr("Cannot write {path}: {reason}", path=backup, reason=os_reason(error, backup))
        ) from error
    return backup
