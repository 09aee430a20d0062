"""The main window. It builds the parts, gives each the others that it needs, and lays them out."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow

from glmviz.document import Document
from glmviz.document.debouncer import Debouncer
from glmviz.document.fit_controller import FitController
from glmviz.document.io_queue import IoQueue
from glmviz.document.player import Player
from glmviz.document.scheduler import Scheduler
from glmviz.document.throttle import Throttle
from glmviz.scene.teaching import opening_scene
from glmviz.text import tr
from glmviz.text.translation import language
from glmviz.ui.appearance import Appearance
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.central_widget import CentralWidget
from glmviz.ui.choosers.choosers import Choosers
from glmviz.ui.commands import Commands
from glmviz.ui.editor.menu import EditorMenu
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.close_guard import CloseGuard
from glmviz.ui.files.current_file import CurrentFile
from glmviz.ui.files.opener import Opener
from glmviz.ui.files.recovery import Recovery
from glmviz.ui.grading.command import Grading
from glmviz.ui.guard import guarded
from glmviz.ui.keyboard_layouts import LayoutShortcuts
from glmviz.ui.keys import KeyHandler
from glmviz.ui.languages import translate_qt
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.menus.file_menu import FileMenu
from glmviz.ui.menus.help_menu import add_help
from glmviz.ui.menus.language_menu import LanguageMenu
from glmviz.ui.menus.scene_menus import SceneMenus
from glmviz.ui.panels.inspector import Inspector
from glmviz.ui.panels.playback_bar import PlaybackBar
from glmviz.ui.panels.status_bar import StatusBar
from glmviz.ui.panels.toolbar import Toolbar
from glmviz.ui.presenting import Presenting
from glmviz.ui.rename_menu import RenameMenu
from glmviz.ui.stage.compare_menu import CompareMenu
from glmviz.ui.stage.stage import Stage
from glmviz.ui.stage.views import Views
from glmviz.ui.warm_up import WarmUp
from glmviz.ui.welcome import Welcome
from glmviz.ui.widgets.bars import BusyBar
from glmviz.ui.widgets.layouts import Panel

if TYPE_CHECKING:
    from glmviz.ui.editor.editor import Editor
    from glmviz.ui.export.exporter import Exporter
    from glmviz.ui.lessons.caption import Caption
    from glmviz.ui.panels.footer import Footer
    from glmviz.ui.stage.points_card import PointsCard

LAYOUT_DEPTH = 8  # of nested widgets; a change of size climbs one for each round of events


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.resize(1280, 720)
        self.build()

    def build(self) -> None:
        """Build the parts in the present language, round an empty scene."""
        translate_qt()
        self.language = language()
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
        LayoutShortcuts(self)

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
        self.rename_menu = RenameMenu(self.commands, self.canvas)
        self.comparison = CompareMenu(self.commands, self.document)
        self.stage = Stage(self.canvas, self.comparison)
        self.views = Views(self.stage, self.commands)
        self.appearance = Appearance(self, self.commands, self.context)
        self.language_menu = LanguageMenu(self.commands)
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
        self.file_menu.offer_slides(self.lessons)
        self.editor_menu = EditorMenu(
            self, self.context, commands.lessons, self.lessons, self._build_editor
        )
        self.grading = Grading(self, self.context, self.lessons)
        self.opener.edit_lesson = self.editor_menu.edit_file
        self.recovery = Recovery(self.opener, self.autosave, self.lessons.restore)
        self.busy_bar = BusyBar(self.opener.queue, can_cancel=True)
        self.views.add(commands.data, "points", tr("Points table"), "Ctrl+T", self._build_points)
        self.scene_menus.data_chosen.connect(self.opener.replace_points)

    def _build_choosers(self) -> None:
        files, data_sets = self.file_menu, self.scene_menus.data_sets
        self.choosers = Choosers(
            self, self.commands, self.context, self.lessons, data_sets, files, self.editor_menu.new
        )
        self.welcome = Welcome(self.canvas, self.choosers.lessons, self.choosers.data, files.open)

    def _build_points(self) -> "PointsCard":
        from glmviz.ui.stage.points_card import PointsCard  # on first use, to keep the launch quick

        self.points = PointsCard("points", self.canvas, self.opener.queue, self.scene_menus.delete)
        return self.points

    def _build_exporter(self) -> "Exporter":
        from glmviz.ui.export.exporter import Exporter  # on first use, to keep the launch quick

        return Exporter(self, self.canvas, self.views.picture_sizes, self.file)

    def _build_editor(self) -> "Editor":
        from glmviz.ui.editor.editor import Editor  # on first use, to keep the launch quick

        parts = self.lessons, self.presenting, self.scene_menus, self.file_menu, self.autosave
        return Editor(self._centre, self.canvas, self.player, *parts)

    def _lay_out(self) -> None:
        self.toolbar.arrange()
        self.addToolBar(self.toolbar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # it could hide the toolbar

        saving = BusyBar(self.file.queue, can_cancel=False)
        self._centre = CentralWidget(
            menu_bar=self.menuBar(),
            toolbar=self.toolbar,
            inspector=self.inspector,
            notices=(saving, self.busy_bar, self.recovery),
            stage=self.stage,
            playback_bar=self.playback_bar,
            status=self.status,
            lessons=self.lessons,
            presenting=self.presenting,
        )
        self.setCentralWidget(self._centre)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Order each panel before Tab can enter it, or Tab would enter at its oldest control."""
        for panel in self.findChildren(Panel):
            panel.order_tabs()
        return super().focusNextPrevChild(is_forward)

    @property
    def caption(self) -> "Caption":
        return self._centre.caption

    @property
    def footer(self) -> "Footer":
        return self._centre.footer

    def settle(self) -> None:
        """Return once everything visible shows the current scene."""
        self.opener.queue.settle()
        self.file.queue.settle()
        while True:
            (scheduler := self.controller.scheduler).settle()
            for throttle in self.findChildren(Throttle):
                throttle.flush()
            # A new layout can change what the canvas shows, and so ask for more work.
            for _ in range(LAYOUT_DEPTH):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
            QCoreApplication.processEvents()
            if scheduler is self.controller.scheduler and not scheduler.is_busy:  # or rebuilt
                break
        # With no event loop, objects awaiting deletion would pile up and slow every frame.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for debouncer in self.findChildren(Debouncer):
            debouncer.flush()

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
        if not (
            self.editor_menu.may_close(self.close_guard.is_enabled) and self.close_guard.may_close()
        ):
            event.ignore()
            return
        self.warm_up.stop()
        self.autosave.end()
        self.recovery.end()
        self.editor_menu.end()
        for scheduler in self.findChildren(Scheduler):
            scheduler.stop()
        self.closed.emit()
