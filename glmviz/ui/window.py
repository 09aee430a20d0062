"""The main window. It builds the parts, gives each the others that it needs, and lays them out."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from glmviz.document import Document
from glmviz.document.fit_controller import FitController
from glmviz.document.io_queue import IoQueue
from glmviz.document.player import Player
from glmviz.document.scheduler import Scheduler
from glmviz.lessons.lesson import VIEW_OPTIONS
from glmviz.plots.theme import SPACING
from glmviz.resources import ASSETS
from glmviz.scene.teaching import opening_scene
from glmviz.ui.appearance import Appearance
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.choosers.choosers import Choosers
from glmviz.ui.commands import Commands
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.close_guard import CloseGuard
from glmviz.ui.files.current_file import CurrentFile
from glmviz.ui.files.opener import Opener
from glmviz.ui.files.recovery import Recovery
from glmviz.ui.guard import guarded
from glmviz.ui.keys import KeyHandler
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.menus.file_menu import FileMenu
from glmviz.ui.menus.help_menu import add_help
from glmviz.ui.menus.scene_menus import SceneMenus
from glmviz.ui.panels.inspector import Inspector
from glmviz.ui.panels.playback_bar import PlaybackBar
from glmviz.ui.panels.status_bar import StatusBar
from glmviz.ui.panels.toolbar import Toolbar
from glmviz.ui.presenting import Presenting
from glmviz.ui.stage.compare_menu import CompareMenu
from glmviz.ui.stage.stage import Stage
from glmviz.ui.stage.views import Views
from glmviz.ui.warm_up import WarmUp
from glmviz.ui.welcome import Welcome
from glmviz.ui.widgets.bars import BusyBar
from glmviz.ui.widgets.layouts import hbox, vbox

if TYPE_CHECKING:
    from glmviz.ui.export.exporter import Exporter
    from glmviz.ui.lessons.caption import Caption
    from glmviz.ui.panels.footer import Footer
    from glmviz.ui.stage.points_card import PointsCard

PLAYBACK_HEIGHT = 42  # that a lesson keeps for the playback bar


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
        self.resize(1280, 720)

        self.document = Document(opening_scene(), self)
        self.controller = FitController(self.document, self)
        self.installEventFilter(self.controller.scheduler)  # so that workers pause for repaints
        self.player = Player(self.controller)
        self.commands = Commands(self, self.document)
        self.canvas = Canvas(self.controller)
        self.context = self.canvas.context  # the panels follow this canvas's viewport and cursor
        self._build_panels()
        self._build_files()
        self._build_choosers()
        self._lay_out()
        add_help(self, self.commands, self.context)
        self._keys = KeyHandler(self.canvas, self.player, self.presenting.action)

        self.appearance.apply()
        self.document.reset(self.document.scene)
        self.canvas.setFocus()
        self.warm_up = WarmUp(self.controller.scheduler)

    def _build_panels(self) -> None:
        self.inspector = Inspector(self.context)
        self.playback_bar = PlaybackBar(self.context, self.player)
        self.status = StatusBar(self.context)
        self.toolbar = Toolbar(self.commands, self.canvas)
        self.scene_menus = SceneMenus(self.commands, self.canvas, self.player)
        self.comparison = CompareMenu(self.commands, self.document)
        self.stage = Stage(self.canvas, self.comparison)
        self.views = Views(self.stage, self.commands)
        self.appearance = Appearance(self, self.commands, self.context)
        self.canvas.pointed_at.connect(self.views.follow_canvas)
        self.presenting = Presenting(self, self.commands, self.appearance)
        self.presenting.blanked.connect(self.player.pause)

    def _build_files(self) -> None:
        commands, canvas, clock = self.commands, self.canvas, self.controller.scheduler.clock
        self.file = CurrentFile(self, self.document, IoQueue(self, clock))
        self.opener = Opener(self, self.context, self.file, IoQueue(self, clock))
        self.autosave = Autosave(self.file, IoQueue(self, clock))
        self.close_guard = CloseGuard(self, self.file, self.autosave)
        self.file_menu = FileMenu(self, commands, self.opener, self._build_exporter)
        self.lessons = Lessons(commands.lessons, canvas, self.player, self.opener)
        self.recovery = Recovery(self.opener, self.autosave, self.lessons.restore)
        self.busy_bar = BusyBar(self.opener.queue, can_cancel=True)
        self.views.add(commands.data, "points", "Points table", "Ctrl+T", self._build_points)
        self.scene_menus.data_chosen.connect(self.opener.replace_points)

    def _build_choosers(self) -> None:
        files, data_sets = self.file_menu, self.scene_menus.data_sets
        self.choosers = Choosers(self, self.commands, self.context, self.lessons, data_sets, files)
        self.welcome = Welcome(self.canvas, self.choosers.lessons, self.choosers.data, files.open)

    def _build_points(self) -> "PointsCard":
        from glmviz.ui.stage.points_card import PointsCard  # on first use, to keep the launch quick

        self.points = PointsCard("points", self.canvas, self.opener.queue, self.scene_menus.delete)
        return self.points

    def _build_exporter(self) -> "Exporter":
        from glmviz.ui.export.exporter import Exporter  # on first use, to keep the launch quick

        return Exporter(self, self.canvas, self.views.picture_sizes, self.file)

    def _lay_out(self) -> None:
        self.toolbar.arrange()
        self.addToolBar(self.toolbar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # it could hide the toolbar

        bars = BusyBar(self.file.queue, can_cancel=False), self.busy_bar, self.recovery
        self._playback_row = QWidget()
        self._playback_row.setLayout(vbox(self.playback_bar))
        rows = *bars, self.stage, self._playback_row, self.status
        self._column = vbox(*rows, stretch=self.stage, spacing=0)
        self._centre = QWidget()
        self.setCentralWidget(self._centre)
        self._centre.setLayout(row := hbox(spacing=0))
        row.addLayout(self._column, 1)
        row.insertWidget(0, self.inspector)  # last, so that Tab reaches controls added later
        self.lessons.changed.connect(self._show_parts)
        self.presenting.changed.connect(self._show_parts)
        self.context.theme_changed.connect(self._show_parts)

    @cached_property
    def caption(self) -> "Caption":
        from glmviz.ui.lessons.caption import Caption  # on first use, to keep the launch quick

        caption = Caption(self._centre, self.context, self.lessons.actions["next"])
        self._column.insertWidget(self._column.indexOf(self._playback_row) + 1, caption)
        return caption

    @cached_property
    def footer(self) -> "Footer":
        from glmviz.ui.panels.footer import Footer  # on first use, to keep the launch quick

        footer = Footer(self.toolbar.tools_menu, self.lessons, self.presenting)
        self._column.insertWidget(self._column.indexOf(self.status), footer)
        return footer

    def _show_parts(self) -> None:
        """Show what suits the occasion: exploring, a lesson, presenting, or those two together."""
        presenting, page = self.presenting, self.lessons.page if self.lessons.lesson else None
        has_footer, focus = presenting.is_on or page is not None, self.focusWidget()
        presenting.all_controls.setEnabled(has_footer)
        presenting.all_controls.setChecked(has_footer and presenting.all_controls.isChecked())
        is_quiet = has_footer and not presenting.all_controls.isChecked()
        is_bare = is_quiet and presenting.is_on
        for bar in (self.menuBar(), self.toolbar, self.status):
            bar.setVisible(not is_bare)
        self.inspector.setVisible(not is_quiet)
        named = page.setup.controls if page and is_quiet else None
        has_options = named is None or VIEW_OPTIONS in named
        self.stage.set_quiet(is_quiet, has_options, named is None or "statistics" in named)
        self.stage.header.show_parts(named)
        self.canvas.has_halo = presenting.is_on

        # A bar that appears with the answer has its room already, so the plots keep their size.
        scale, has_run = self.context.theme.scale, page is not None and page.step.has_run
        self._playback_row.setMinimumHeight(round(PLAYBACK_HEIGHT * scale) if has_run else 0)
        margin = round(1.5 * SPACING * scale)
        left, bottom = margin if is_quiet else SPACING // 2, margin // 2 * is_bare
        self._column.setContentsMargins(left, margin * is_bare, margin, bottom)

        if page or "caption" in vars(self):
            self.caption.show_page(page)
        if has_footer or "footer" in vars(self):
            self.footer.refresh()
            self.footer.setVisible(has_footer)
        if focus and not focus.isVisibleTo(self):
            self.canvas.setFocus()

    def settle(self) -> None:
        """Return once everything visible shows the current scene."""
        self.opener.queue.settle()
        self.file.queue.settle()
        scheduler = self.controller.scheduler
        while True:
            scheduler.settle()
            # A new layout can change what the canvas shows, and so ask for more work.
            for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
                QCoreApplication.sendPostedEvents(None, kind)
            QCoreApplication.processEvents()
            if not scheduler.is_busy:
                break
        # With no event loop, objects awaiting deletion would pile up and slow every frame.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for canvas in self.stage.canvases:
            canvas.flush_description()
        for card in self.views.cards.values():
            card.describe()
        self.stage.header.describe()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the scene that is shown. It raises InputError, and never asks a question."""
        self.file.save_now(Path(path))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenting.follow_size()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._keys.handle(event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.canvas.end_drag()
        self.player.pause()
        if not self.close_guard.may_close():
            event.ignore()
            return
        self.warm_up.stop()
        self.autosave.end()
        self.recovery.end()
        for scheduler in self.findChildren(Scheduler):
            scheduler.stop()
        self.closed.emit()
