"""Keeps a copy of unsaved work."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from glmviz.errors import InputError
from glmviz.scene import file
from glmviz.scene.atomic import write_atomically
from glmviz.scene.scene import Scene
from glmviz.ui.files.errands import Errands
from glmviz.ui.scheduler import Job

if TYPE_CHECKING:
    from glmviz.ui.files.files import Files

DELAY = 500  # milliseconds from an edit to its autosave


def data_folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("XDG_DATA_HOME") or usual, "glmviz")


def _write(scene: Scene, origin: Path | None, to: Path) -> None:
    write_atomically(to.with_suffix(".origin"), os.fsencode(origin or ""))
    file.save(scene, to)


class Copy:
    """One autosaved scene. The window that writes it, or offers it, holds its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        # Qt takes over an old lock only if the system says that no process holds it. Every lock
        # counts as old, so that test decides, and not a process number, which may be reused.
        self.lock.setStaleLockTime(1)

    @classmethod
    def new(cls) -> "Copy":
        folder = data_folder() / "autosave"
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write {folder}: {error.strerror}") from error
        copy = cls(folder / f"{time.time_ns()}-{os.urandom(4).hex()}{file.SUFFIX}")
        if not copy.lock.tryLock(0):
            raise InputError(f"Cannot write in {folder}")
        return copy

    @classmethod
    def left_behind(cls) -> "Copy | None":
        """The newest that no living window holds."""
        with suppress(OSError):
            for path in sorted(data_folder().glob(f"autosave/*{file.SUFFIX}"), reverse=True):
                if (copy := cls(path)).lock.tryLock(0):
                    if path.exists():  # its window may have closed just now
                        return copy
                    copy.lock.unlock()
        return None

    @property
    def origin(self) -> Path | None:
        """The file that the work belongs in, if it has one."""
        with suppress(OSError):
            if name := self.path.with_suffix(".origin").read_bytes():
                return Path(os.fsdecode(name))
        return None

    def remove(self) -> None:
        with suppress(OSError):
            for part in self.path.parent.glob(f"*{self.path.stem}*"):
                if part.suffix != ".lock":
                    part.unlink()
        self.lock.unlock()


class Autosave(QObject):
    def __init__(self, files: "Files") -> None:
        super().__init__(files)
        self.files, self.document = files, files.document
        self.copy: Copy | None = None
        self.errands = Errands(self)
        self._written: Scene | None = None
        self._is_failing = self._has_ended = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._write_when_free)
        self.document.history_changed.connect(self._follow)

    def _follow(self) -> None:
        if not self.document.is_modified:
            self.drop()
        elif not self._timer.isActive():
            self._timer.start()

    def _write_when_free(self) -> None:
        if self.errands.is_busy:
            self._timer.start()
        else:
            self._write()

    def _write(self) -> None:
        work = self.document.work
        if self._has_ended or work is self._written or not self.document.is_modified:
            return
        try:
            self.copy = self.copy or Copy.new()
        except InputError as error:
            self._failed(str(error))
            return

        def written(_: None) -> None:
            self._written, self._is_failing = work, False

        self.errands.run(Job(_write, work, self.files.path, self.copy.path), written, self._failed)

    def _failed(self, why: str) -> None:
        if not self._is_failing:  # once, not after every click
            self.document.said.emit(f"Your work is not being autosaved. {why}.")
        self._is_failing = True

    def write_now(self) -> bool:
        """True if no unsaved work is now without its copy."""
        self.errands.settle()
        self._write()
        self.errands.settle()
        return self._written is self.document.work or not self.document.is_modified

    def drop(self) -> None:
        self._timer.stop()
        if self.copy:
            self.errands.stop()
            self.copy.remove()
        self.copy = self._written = None

    def end(self, keep: bool = False) -> None:
        """What is kept will be offered as if after a crash."""
        if keep:
            self.write_now()
            if self.copy:
                self.copy.lock.unlock()
            self.copy = None
        self.drop()
        self._has_ended = True
