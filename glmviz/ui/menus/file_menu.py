"""The commands that open, save, paste, export and copy."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from glmviz.files.scene_file import SUFFIX
from glmviz.lessons import PATTERNS
from glmviz.plots.views import VIEWS
from glmviz.text import tr, tr_noop
from glmviz.ui import settings
from glmviz.ui.commands import Commands
from glmviz.ui.dialogs import prompts
from glmviz.ui.files.drop_target import DropTarget
from glmviz.ui.files.opener import Opener

if TYPE_CHECKING:
    from glmviz.ui.export.exporter import Exporter
    from glmviz.ui.lessons.lessons import Lessons

GetExporter = Callable[[], "Exporter"]
Keys = QKeySequence.StandardKey
READABLE = {
    tr_noop("Scenes, lessons and tables"): (
        f"*{SUFFIX} {PATTERNS} *.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods"
    ),
    tr_noop("Scenes"): f"*{SUFFIX}",
    tr_noop("All files"): "*",
}


class Saver(Protocol):
    """What Save and Save As act on."""

    def save_shown(self) -> None: ...
    def save_as(self) -> None: ...


class FileMenu(QObject):
    new_window_requested = Signal()
    quit_requested = Signal()

    def __init__(
        self, host: QWidget, commands: Commands, opener: Opener, build_exporter: GetExporter
    ) -> None:
        super().__init__(host)
        self._host, self._opener = host, opener
        self.saver: Saver = opener.file
        menu, drop_target = commands.file, DropTarget(host, opener)
        menu.add(tr("New"), opener.new, Keys.New)
        self.new_window = menu.add(tr("New Window"), self.new_window_requested.emit, "Ctrl+Shift+N")
        self.open = menu.add(
            tr("Open…"), self._pick, Keys.Open, help=tr("Open a scene, lesson or table")
        )
        self.recent = menu.addMenu(tr("Open Recent"))
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        menu.add(tr("Save"), lambda: self.saver.save_shown(), Keys.Save)
        save_as = menu.add(tr("Save As…"), lambda: self.saver.save_as(), Keys.SaveAs)
        menu.addSeparator()
        self.paste = commands.edit.add(tr("Paste a table…"), drop_target.paste, Keys.Paste)
        self.exporter = cache(build_exporter)
        self._add_exports(commands, self.exporter)
        self.slides = menu.add_menu(tr("Export the lesson as slides"))
        menu.addSeparator()
        menu.add(tr("Close"), host.close, Keys.Close)
        quit = menu.add(tr("Quit"), self.quit_requested.emit, Keys.Quit)
        quit.setMenuRole(QAction.MenuRole.QuitRole)
        for action, usual in ((save_as, "Ctrl+Shift+S"), (quit, "Ctrl+Q")):
            if not action.shortcut().toString().startswith("Ctrl"):  # not every platform has one
                action.setShortcut(usual)

        help = tr("Take other columns of the points' table")
        self.columns = commands.data.add(tr("Choose columns…"), opener.choose_columns, help=help)
        self.columns.setEnabled(False)
        opener.table_changed.connect(self.columns.setEnabled)

    def _add_exports(self, commands: Commands, exporter: GetExporter) -> None:
        file, edit = commands.file, commands.edit
        file.add(tr("Export picture…"), lambda: exporter().ask_for_picture(), "Ctrl+E")
        file.add(tr("Export learning run as GIF…"), lambda: exporter().ask_for_run())
        file.add(tr("Export points and predictions…"), lambda: exporter().ask_for_table())

        def copy(name: str) -> None:
            exporter().copy_picture(name)

        edit.add(tr("Copy picture"), partial(copy, "canvas"), "Ctrl+Shift+C")
        views = edit.add_menu(tr("Copy view"))
        items = {name: views.add(VIEWS[name].title, partial(copy, name)) for name in VIEWS}
        edit.add(tr("Copy equation as LaTeX"), lambda: exporter().copy_equation())
        edit.add(tr("Copy table of weights"), lambda: exporter().copy_terms())
        edit.add(tr("Copy NumPy script"), lambda: exporter().copy_script())

        def enable_open_views() -> None:
            for name, item in items.items():
                item.setEnabled(name in self._opener.document.scene.look.views)

        views.aboutToShow.connect(enable_open_views)

    def offer_slides(self, lessons: "Lessons") -> None:
        """Fill the submenu that exports the open lesson."""

        def export(suffix: str) -> None:
            assert lessons.lesson is not None
            self.exporter().ask_for_slides(lessons.lesson, suffix)

        def enable() -> None:
            for action in (self.slides.menuAction(), *self.slides.actions()):
                action.setEnabled(lessons.lesson is not None)

        self.slides.add(tr("Slides as PDF…"), partial(export, ".pdf"))
        self.slides.add(tr("Slides as a web page…"), partial(export, ".html"))
        lessons.changed.connect(enable)
        enable()

    def _pick(self) -> None:
        folder = settings.last_folder()
        kinds = ";;".join(f"{tr(kind)} ({patterns})" for kind, patterns in READABLE.items())
        prompts.pick_to_open(self._host, tr("Open"), folder, kinds, self._opener.open)

    def _list_recent(self) -> None:
        self.recent.clear()
        paths = settings.recent_files()
        names = [path.name for path in paths]
        for path in paths:
            text = path.name if names.count(path.name) == 1 else str(path)
            self.recent.addAction(text.replace("&", "&&"), partial(self._opener.open, path))
        self.recent.addSeparator()
        self.recent.addAction(tr("Clear the list"), settings.clear_recent).setEnabled(bool(paths))
