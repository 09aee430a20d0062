"""The main window. It builds the parts and puts them in place; they talk through the stage."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QMenu, QVBoxLayout, QWidget

from glmviz.document.document import Document
from glmviz.document.fit_controller import FitController
from glmviz.document.player import Player
from glmviz.errors import InputError
from glmviz.resources import ASSETS
from glmviz.scene.teaching import opening_scene
from glmviz.ui.appearance import Appearance
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.dialogs.help import add_help
from glmviz.ui.files.files import Files
from glmviz.ui.guard import guarded
from glmviz.ui.keys import handle_key
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.panels.inspector import Inspector
from glmviz.ui.panels.points_dock import PointsSwitch
from glmviz.ui.panels.status_bar import StatusBar
from glmviz.ui.panels.toolbar import Toolbar
from glmviz.ui.panels.transport import Transport
from glmviz.ui.panels.view_docks import Views
from glmviz.ui.scene_menus import Commands
from glmviz.ui.warm_up import WarmUp

Menu = str | QMenu | None
Shortcut = str | QKeySequence.StandardKey | None
MENUS = ("File", "Edit", "View", "Tools", "Data", "Model", "Lessons", "Help")


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("glmviz")
        self.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
        self.resize(1280, 720)
        self.menus = {title: self.menuBar().addMenu(f"&{title}") for title in MENUS}
        self.icons: dict[QAction, str] = {}  # drawn again when the theme changes

        self.document = Document(opening_scene(), self)
        self.controller = FitController(self.document, self)
        self.installEventFilter(self.controller.scheduler)  # so that workers pause for repaints
        self.canvas = Canvas(self.controller)
        self.context = self.canvas.context  # the panels follow this canvas's viewport and cursor
        self.inspector = Inspector(self.context)
        self.player = Player(self.controller)
        self.transport = Transport(self.context, self.player)
        self.status = StatusBar(self.context)
        self.toolbar = Toolbar(self)
        self.commands = Commands(self)
        self.views = Views(self)
        self.menus["View"].addSeparator()
        self.appearance = Appearance(self)
        self.body = QVBoxLayout()  # the canvas, and the bars above and below it
        self.side = QVBoxLayout()  # the inspector, and a lesson above it
        self._lay_out()
        self.files = Files(self)
        self.points = PointsSwitch(self)
        self.lessons = Lessons(self)
        add_help(self)

        self.appearance.apply()
        self.document.changed.connect(self._show_transport)
        self.document.reset(self.document.scene)
        self.canvas.setFocus()
        self.warm_up = WarmUp(self.context.scheduler, self.inspector.start_typesetting)

    def _lay_out(self) -> None:
        commands, bar = self.commands, self.toolbar
        bar.add_menu(self.menus["Data"], "database-outline")
        for action in (commands.undo, commands.redo, commands.clear, commands.fit):
            bar.add(action, is_worded=False)
        bar.add_space()
        bar.add(commands.learn)
        bar.add(commands.pin)
        bar.add(commands.unpin_all, is_worded=False)
        bar.add_menu(self.menus["Lessons"], "school-outline")
        bar.add(self.appearance.presenting)
        self.addToolBar(bar)
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # it could hide the toolbar

        self.body.addWidget(self.canvas, 1)
        self.body.addWidget(self.transport)
        self.setCentralWidget(centre := QWidget())
        row = QHBoxLayout(centre)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        self.side.addWidget(self.inspector, 1)
        row.addLayout(self.body, 1)
        row.insertLayout(0, self.side)  # last, so that Tab goes on to the switches it adds later

    def _show_transport(self) -> None:
        self.transport.setVisible(self.player.is_open)

    def command(
        self,
        menu: Menu,
        text: str,
        act: Callable[[], object],
        shortcut: Shortcut = None,
        icon: str = "",
        help: str = "",
    ) -> QAction:
        """A menu item. If it raises InputError, the canvas says why and nothing else happens."""
        action = QAction(text, self)
        action.setData(text)  # its name in the list of shortcuts, whatever its text becomes
        if isinstance(shortcut, str):
            action.setShortcut(shortcut)
        elif shortcut is not None:
            action.setShortcuts(shortcut)
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((help or text) + (f" ({key})" if key else ""))
        if icon:
            self.icons[action] = icon

        def triggered() -> None:
            is_checked = action.isChecked()
            self.document.commit()
            action.setChecked(is_checked)  # that edit's refresh may have put a switch back
            try:
                act()
            except InputError as error:
                self.document.message.emit(str(error))

        action.triggered.connect(triggered)
        self.addAction(action)  # so that its key works while the menus are hidden
        if menu is not None:
            (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        return action

    def toggle(
        self,
        menu: Menu,
        text: str,
        act: Callable[[bool], object],
        shortcut: Shortcut = None,
        icon: str = "",
        help: str = "",
    ) -> QAction:
        action: QAction = self.command(
            menu, text, lambda: act(action.isChecked()), shortcut, icon, help
        )
        action.setCheckable(True)
        return action

    def settle(self) -> None:
        """Return once everything visible shows the current scene."""
        self.files.reading.settle()
        self.files.saving.settle()
        if not self.inspector.readout.can_typeset:
            self.inspector.start_typesetting()
        scheduler = self.context.scheduler
        while True:
            scheduler.settle()
            # A new layout can change what the canvas shows, and so ask for more work.
            for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
                QCoreApplication.sendPostedEvents(None, kind)
            QCoreApplication.processEvents()
            if not scheduler.is_busy:
                break
        # With no event loop, what Qt has finished with would pile up and slow every frame.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.canvas.flush_description()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the scene on show. It raises InputError, and never asks a question."""
        self.files.save(Path(path))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.views.share_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not handle_key(self, event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.canvas.end_drag()
        self.player.pause()
        if not self.files.may_close():
            event.ignore()
            return
        self.warm_up.stop()
        self.context.scheduler.stop()
        self.closed.emit()
