"""The commands that bring data in or take it away: the File menu, pasting, dropping, copying."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QAction, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from glmviz.errors import InputError
from glmviz.files.scene_file import SUFFIX
from glmviz.plots.views import VIEWS
from glmviz.ui import application, settings
from glmviz.ui.dialogs import prompts

if TYPE_CHECKING:
    from glmviz.ui.export.exporter import Exporter
    from glmviz.ui.files.files import Files

Keys = QKeySequence.StandardKey
READABLE = (
    f"Scenes and tables (*{SUFFIX} *.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods);;"
    f"Scenes (*{SUFFIX});;All files (*)"
)


def _local_files(carried: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in carried.urls() if url.isLocalFile()]


def _is_readable(carried: QMimeData) -> bool:
    return bool(_local_files(carried)) or (carried.hasText() and not carried.hasUrls())


class FileMenu(QObject):
    def __init__(self, files: "Files") -> None:
        super().__init__(files)
        self.files = files
        window, menu = files.window, files.window.menus["File"]
        window.command("File", "New", files.new, Keys.New)
        self.new_window = window.command(
            "File", "New Window", application.open_another, "Ctrl+Shift+N"
        )
        window.command("File", "Open…", self._pick, Keys.Open, help="Open a scene or a table")
        self.recent = menu.addMenu("Open Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        window.command("File", "Save", files.save_on_show, Keys.Save)
        save_as = window.command("File", "Save As…", files.save_as, Keys.SaveAs)
        menu.addSeparator()
        window.command("Edit", "Paste a table…", self._paste, Keys.Paste)
        self._add_exports()
        menu.addSeparator()
        window.command("File", "Close", window.close, Keys.Close)
        leave = window.command("File", "Quit", application.close_all, Keys.Quit)
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        for action, usual in ((save_as, "Ctrl+Shift+S"), (leave, "Ctrl+Q")):
            if not action.shortcut().toString().startswith("Ctrl"):  # not every platform has one
                action.setShortcut(usual)

        help = "Take other columns of the table that was last opened"
        self.columns = window.command("Data", "Choose columns…", files.choose_columns, help=help)
        self.columns.setEnabled(False)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    @cached_property
    def exporter(self) -> "Exporter":
        """Loaded on first use, which keeps the launch quick."""
        from glmviz.ui.export.exporter import Exporter

        return Exporter(self.files.window)

    def _add_exports(self) -> None:
        window, command = self.files.window, self.files.window.command
        command("File", "Export picture…", lambda: self.exporter.ask_for_picture(), "Ctrl+E")
        command("File", "Export learning run as GIF…", lambda: self.exporter.ask_for_run())
        command("File", "Export points and predictions…", lambda: self.exporter.ask_for_table())

        def copy(name: str) -> None:
            self.exporter.copy_picture(name)

        command("Edit", "Copy picture", partial(copy, "canvas"), "Ctrl+Shift+C")
        views = QMenu("Copy view", window)
        window.menus["Edit"].addMenu(views)
        items = {name: command(views, VIEWS[name].title, partial(copy, name)) for name in VIEWS}
        command("Edit", "Copy equation as LaTeX", lambda: self.exporter.copy_equation())
        command("Edit", "Copy NumPy script", lambda: self.exporter.copy_script())

        def offer_open_views() -> None:
            for name, item in items.items():
                item.setEnabled(name in window.document.scene.look.views)

        views.aboutToShow.connect(offer_open_views)

    def _pick(self) -> None:
        files = self.files
        prompts.pick_to_open(files.window, "Open", settings.last_folder(), READABLE, files.open)

    def _list_recent(self) -> None:
        self.recent.clear()
        paths = settings.recent_files()
        names = [path.name for path in paths]
        for path in paths:
            text = path.name if names.count(path.name) == 1 else str(path)
            self.recent.addAction(text.replace("&", "&&"), partial(self.files.open, path))
        self.recent.addSeparator()
        self.recent.addAction("Clear the list", settings.forget_recent).setEnabled(bool(paths))

    def _paste(self) -> None:
        carried = QGuiApplication.clipboard().mimeData()
        if carried is None or not _is_readable(carried):
            raise InputError("There is nothing to paste. Copy some cells of a table first.")
        self._take(carried)

    def _take(self, carried: QMimeData) -> None:
        if paths := _local_files(carried):
            self.files.open(paths[0])
            if len(paths) > 1:
                self.files.document.message.emit("A window holds one file, so it took the first.")
        else:
            self.files.paste(carried.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not _is_readable(event.mimeData()):
            return False
        # A move would tell a spreadsheet to delete the cells that were dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._take(event.mimeData())
        return True
