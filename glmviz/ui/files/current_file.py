"""Which file the user's scene belongs to, and the window title that shows it."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from glmviz.document.document import Document
from glmviz.errors import InputError
from glmviz.ui.files import on_disk
from glmviz.ui.files.lesson_edits import LessonEdits


class CurrentFile(QObject):
    def __init__(self, host: QWidget, document: Document) -> None:
        super().__init__(host)
        self._host, self.document = host, document
        self.lesson_edits = LessonEdits(self)
        self.reset(None, "", None)
        document.history_changed.connect(self._show_title)

    def reset(self, path: Path | None, checksum: str, source: Path | None) -> None:
        """Start on another scene. `source` is the scene file or table that gives it its name."""
        self.path = path
        self.checksum = checksum  # of that file, when this window last read or wrote it
        self.name = source.stem if source else "Untitled"
        self.tables: set[Path] = set()  # those that the points have come from
        self.has_written = False  # any file, since then

    def _show_title(self) -> None:
        # Qt turns [*] into the platform's mark of unsaved work, and shows a doubled one as it is.
        self._host.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – glmviz")
        self._host.setWindowModified(self.document.is_modified)

    def refuse_overwriting(self, path: Path, is_export: bool) -> None:
        """Raise InputError if `path`, under whatever name, is a source of any window's scene."""
        windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        for file in {self, *(file for each in windows for file in each.findChildren(CurrentFile))}:
            scenes = [file.path] if is_export and file.path else []
            for source in (*file.tables, *scenes):
                if on_disk.is_same(path, source):
                    raise InputError(
                        f"Cannot write {path}: it would replace “{source.name}”, "
                        "which the points came from. Choose another name."
                    )
