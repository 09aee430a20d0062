"""The commands that open, save, paste, export and copy."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from glmviz.files.scene_file import SUFFIX
from glmviz.plots.views import VIEWS
from glmviz.ui import settings
from glmviz.ui.commands import Commands, Menu
from glmviz.ui.dialogs import prompts
from glmviz.ui.files.drop_target import DropTarget
from glmviz.ui.files.opener import Opener

if TYPE_CHECKING:
    from glmviz.ui.export.exporter import Exporter

Keys = QKeySequence.StandardKey
READABLE = (
    f"Scenes and tables (*{SUFFIX} *.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods);;"
    f"Scenes (*{SUFFIX});;All files (*)"
)


class FileMenu(QObject):
    new_window_requested = Signal()
    quit_requested = Signal()

    def __init__(
        self,
        host: QWidget,
        commands: Commands,
        opener: Opener,
        build_exporter: Callable[[], "Exporter"],
    ) -> None:
        super().__init__(host)
        self._host, self._opener, self._build_exporter = host, opener, build_exporter
        menu, drop_target = commands.menus[Menu.FILE], DropTarget(host, opener)
        commands.add(Menu.FILE, "New", opener.new, Keys.New)
        self.new_window = commands.add(
            Menu.FILE, "New Window", self.new_window_requested.emit, "Ctrl+Shift+N"
        )
        commands.add(Menu.FILE, "Open…", self._pick, Keys.Open, help="Open a scene or a table")
        self.recent = menu.addMenu("Open Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        commands.add(Menu.FILE, "Save", opener.saver.save_shown, Keys.Save)
        save_as = commands.add(Menu.FILE, "Save As…", opener.saver.save_as, Keys.SaveAs)
        menu.addSeparator()
        commands.add(Menu.EDIT, "Paste a table…", drop_target.paste, Keys.Paste)
        self._add_exports(commands)
        menu.addSeparator()
        commands.add(Menu.FILE, "Close", host.close, Keys.Close)
        quit = commands.add(Menu.FILE, "Quit", self.quit_requested.emit, Keys.Quit)
        quit.setMenuRole(QAction.MenuRole.QuitRole)
        for action, usual in ((save_as, "Ctrl+Shift+S"), (quit, "Ctrl+Q")):
            if not action.shortcut().toString().startswith("Ctrl"):  # not every platform has one
                action.setShortcut(usual)

        help = "Take other columns of the table that was last opened"
        self.columns = commands.add(Menu.DATA, "Choose columns…", opener.choose_columns, help=help)
        self.columns.setEnabled(False)
        opener.table_changed.connect(self.columns.setEnabled)

    @cached_property
    def exporter(self) -> "Exporter":
        return self._build_exporter()

    def _add_exports(self, commands: Commands) -> None:
        command = commands.add
        command(Menu.FILE, "Export picture…", lambda: self.exporter.ask_for_picture(), "Ctrl+E")
        command(Menu.FILE, "Export learning run as GIF…", lambda: self.exporter.ask_for_run())
        command(Menu.FILE, "Export points and predictions…", lambda: self.exporter.ask_for_table())

        def copy(name: str) -> None:
            self.exporter.copy_picture(name)

        command(Menu.EDIT, "Copy picture", partial(copy, "canvas"), "Ctrl+Shift+C")
        views = QMenu("Copy view", self._host)
        commands.menus[Menu.EDIT].addMenu(views)
        items = {name: command(views, VIEWS[name].title, partial(copy, name)) for name in VIEWS}
        command(Menu.EDIT, "Copy equation as LaTeX", lambda: self.exporter.copy_equation())
        command(Menu.EDIT, "Copy NumPy script", lambda: self.exporter.copy_script())

        def offer_open_views() -> None:
            for name, item in items.items():
                item.setEnabled(name in self._opener.document.scene.look.views)

        views.aboutToShow.connect(offer_open_views)

    def _pick(self) -> None:
        prompts.pick_to_open(
            self._host, "Open", settings.last_folder(), READABLE, self._opener.open
        )

    def _list_recent(self) -> None:
        self.recent.clear()
        paths = settings.recent_files()
        names = [path.name for path in paths]
        for path in paths:
            text = path.name if names.count(path.name) == 1 else str(path)
            self.recent.addAction(text.replace("&", "&&"), partial(self._opener.open, path))
        self.recent.addSeparator()
        self.recent.addAction("Clear the list", settings.clear_recent).setEnabled(bool(paths))
