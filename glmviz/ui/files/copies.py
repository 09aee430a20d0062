"""Autosaved copies on disk: their names, their locks, and what each is a copy of."""

import glob
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from PySide6.QtCore import QDateTime, QLocale, QLockFile, QStandardPaths

from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.files.atomic import write_atomically
from glmviz.scene import Scene
from glmviz.text import os_reason, tr
from glmviz.text.translation import language


def data_folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("XDG_DATA_HOME") or usual, "glmviz")


def moment_text(seconds: float) -> str:
    """When a copy was kept. `seconds` are since 1970."""
    moment, locale = QDateTime.fromSecsSinceEpoch(int(seconds)), QLocale(language())
    day, month = moment.toString("d"), locale.toString(moment, "MMM")
    return tr("{time} on {day} {month}", time=moment.toString("HH:mm"), day=day, month=month)


class Original(NamedTuple):
    """What an unsaved scene was made from: a scene file, a page of a lesson file, or neither."""

    path: Path | None = None
    checksum: str = ""  # of the scene file, when the window last read or wrote it
    page: int | None = None
    title: str = ""  # of the lesson


class Draft(NamedTuple):
    """An unsaved scene."""

    scene: Scene
    original: Original


def write_copy(draft: Draft, path: Path) -> None:
    """Write a draft, and in a file beside it its `Original`, as NUL-separated fields."""
    fields = ("" if field is None else str(field) for field in draft.original)
    write_atomically(path.with_suffix(".origin"), "\0".join(fields).encode(errors="surrogatepass"))
    scene_file.save(draft.scene, path)


def read_original(path: Path) -> Original:
    with suppress(OSError, ValueError):
        fields = path.with_suffix(".origin").read_bytes().decode(errors="surrogatepass")
        name, checksum, page, title = (fields + "\0" * 3).split("\0")[:4]  # old ones hold a name
        return Original(Path(name) if name else None, checksum, int(page) if page else None, title)
    return Original()


def read_copies(paths: list[Path]) -> list[Draft]:
    return [Draft(scene_file.load(path), read_original(path)) for path in paths]


def remove_copy(path: Path) -> None:
    with suppress(OSError):
        for part in (path, path.with_suffix(".origin")):
            part.unlink(missing_ok=True)


def _oldest_first(folder: Path, pattern: str) -> list[Path]:
    times = {}
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):  # its window may have removed it just now
                times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (times[path], path))


class Copies:
    """Copies under one lock: a window's own work, or else all that was edited in its lessons.

    The window that writes them, or offers them, holds the lock.
    """

    suffix = scene_file.SUFFIX

    def __init__(self, name: str = "") -> None:
        self.folder = data_folder() / "autosave"
        self.name = name or f"{time.time_ns()}-{os.urandom(4).hex()}"
        self.lock = QLockFile(str(self.folder / f"{self.name}.lock"))
        # Qt takes over an old lock only if the system says that no process holds it. Every lock
        # counts as old, so that test decides, and not a process number, which may be reused.
        self.lock.setStaleLockTime(1)

    @classmethod
    def abandoned(cls) -> Self | None:
        """The newest copies that no open window has locked, the user's own before lessons'."""
        paths = _oldest_first(data_folder() / "autosave", f"*{cls.suffix}")
        paths.sort(key=lambda path: read_original(path).page is None)
        for name in dict.fromkeys(path.name.partition(".")[0] for path in reversed(paths)):
            if name and (copies := cls(name)).lock.tryLock(0):
                if copies.paths():  # their window may have closed just now
                    return copies
                copies.lock.unlock()
        return None

    @classmethod
    def last_written(cls) -> float:
        """When any window last wrote a copy of this kind, in seconds since 1970; or else 0."""
        with suppress(OSError, IndexError):
            return _oldest_first(data_folder() / "autosave", f"*{cls.suffix}")[-1].stat().st_mtime
        return 0.0

    def path(self, number: int) -> Path:
        return self.folder / f"{self.name}.{number}{self.suffix}"

    def paths(self) -> list[Path]:
        """The copies on disk, the oldest first."""
        return _oldest_first(self.folder, f"{glob.escape(self.name)}*{self.suffix}")

    def acquire(self) -> None:
        """Create the folder and take the lock, even if both have been deleted meanwhile."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            if not Path(self.lock.fileName()).exists():
                self.lock.unlock()
        except OSError as error:
            raise InputError(
                tr(
                    "Cannot write {path}: {reason}",
                    path=self.folder,
                    reason=os_reason(error, self.folder),
                )
            ) from error
        if not (self.lock.isLocked() or self.lock.tryLock(0)):
            raise InputError(tr("Cannot write in {folder}", folder=self.folder))

    def remove(self) -> None:
        with suppress(OSError):
            for part in self.folder.glob(f"*{glob.escape(self.name)}.*"):
                if part.suffix != ".lock":
                    part.unlink()
        self.lock.unlock()


class LessonCopies(Copies):
    """The copy of the lesson that is being edited."""

    suffix = ".draft"
