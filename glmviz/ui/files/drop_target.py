"""Opens the files and cells that are dropped on the window, or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from glmviz.errors import InputError
from glmviz.text import tr
from glmviz.ui.files.opener import Opener


def _local_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def _is_readable(mime: QMimeData) -> bool:
    return bool(_local_files(mime)) or (mime.hasText() and not mime.hasUrls())


class DropTarget(QObject):
    def __init__(self, host: QWidget, opener: Opener) -> None:
        super().__init__(host)
        self._opener = opener
        host.setAcceptDrops(True)
        host.installEventFilter(self)

    def paste(self) -> None:
        mime = QGuiApplication.clipboard().mimeData()
        if mime is None or not _is_readable(mime):
            raise InputError(tr("There is nothing to paste. Copy some cells of a table first."))
        self._open(mime)

    def _open(self, mime: QMimeData) -> None:
        if paths := _local_files(mime):
            self._opener.open(paths[0])
            if len(paths) > 1:
                self._opener.document.message.emit(
                    tr("A window holds one file, so it took the first.")
                )
        else:
            self._opener.paste(mime.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not _is_readable(event.mimeData()):
            return False
        # A move would tell a spreadsheet to delete the cells that were dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._open(event.mimeData())
        return True
