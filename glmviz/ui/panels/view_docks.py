"""Puts the views that the scene's look names into docks beside the canvas."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QTabBar, QToolBar

from glmviz.plots.views import VIEWS
from glmviz.ui.painting.style import qcolor
from glmviz.ui.panels.dock import SHARE_OF_WIDTH, set_open
from glmviz.ui.panels.view_dock import ViewDock

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

QUEUED = Qt.ConnectionType.QueuedConnection
ROOM_FOR_ONE = 290  # pixels of height; where there is less, docks share a place as tabs


class Views(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.context = window, window.context
        self.docks: dict[str, ViewDock] = {}
        self.rail = QToolBar("Views", movable=False)
        self.rail.setObjectName("views")
        self.rail.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        window.addToolBar(Qt.ToolBarArea.RightToolBarArea, self.rail)
        self.actions = {}
        for number, (name, entry) in enumerate(VIEWS.items(), start=1):
            shortcut = f"Ctrl+{number}" if number < 10 else None
            toggle = partial(set_open, self.context, name)
            action = window.toggle("View", entry.title, toggle, shortcut, entry.icon)
            action.setIconText(entry.short)
            self.rail.addAction(action)
            self.actions[name] = action
        self._open: list[str] = []
        self.context.state_changed.connect(self._refresh)
        self.context.theme_changed.connect(self._name_tabs)
        window.canvas.mouse_moved.connect(self.follow_canvas)

    def follow_canvas(self) -> None:
        """The user is pointing at the canvas, or moving its probe."""
        document, state = self.context.document, self.context.state
        for dock in self.docks.values():
            if (
                state
                and (scene := dock.view.following(state, document.scene)) is not document.scene
            ):
                document.set_scene(scene)

    def _refresh(self) -> None:
        wanted = [name for name in self.context.document.scene.look.views if name in VIEWS]
        if wanted != self._open:
            self._arrange(wanted)
        for name in self._open:
            self.docks[name].refresh()

    def _arrange(self, wanted: list[str]) -> None:
        before, self._open = self._open, wanted
        for name, action in self.actions.items():
            action.setChecked(name in wanted)
            if name in before and name not in wanted:
                self.window.removeDockWidget(self.docks[name])
        placed = [self.docks[name] for name in wanted if name in before]
        for name in dict.fromkeys(wanted):
            if name not in before:
                placed.append(self._place(name, [d for d in placed if not d.isFloating()]))
        self._name_tabs()

    def _name_tabs(self) -> None:
        """A tab takes its dock's title, and has room only for the short one."""
        for name, dock in self.docks.items():
            is_tab = bool(self.window.tabifiedDockWidgets(dock))
            dock.setWindowTitle(VIEWS[name].short if is_tab else VIEWS[name].title)
        for bar in self.window.findChildren(QTabBar):
            bar.setElideMode(Qt.TextElideMode.ElideNone)  # too many then scroll
            for tab in range(bar.count()):  # Qt's own shading of the chosen one hardly shows
                role = "accent" if tab == bar.currentIndex() else "foreground"
                bar.setTabTextColor(tab, qcolor(self.context.theme, role))

    def share_width(self) -> None:
        """The views grow with the window, or presenting would put larger type in the same room."""
        area = Qt.DockWidgetArea.RightDockWidgetArea
        docks: list[QDockWidget] = [
            dock
            for dock in self.docks.values()
            if not dock.isFloating() and self.window.dockWidgetArea(dock) == area
        ]
        widths = [round(SHARE_OF_WIDTH * self.window.width())] * len(docks)
        self.window.resizeDocks(docks, widths, Qt.Orientation.Horizontal)

    def _place(self, name: str, others: list[ViewDock]) -> ViewDock:
        window = self.window
        if name not in self.docks:
            self.docks[name] = ViewDock(name, self.context)
            # Queued, since Qt reports a dock that was dragged before it has rearranged the tabs.
            self.docks[name].visibilityChanged.connect(self._name_tabs, QUEUED)
            self.docks[name].dockLocationChanged.connect(self._name_tabs, QUEUED)
        dock = self.docks[name]
        alone = [other for other in others if not window.tabifiedDockWidgets(other)]
        places = len(alone) + (len(alone) < len(others))  # the tabs take one between them
        height = window.body.geometry().height() / self.context.theme.scale
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        if others and (places + 1) * ROOM_FOR_ONE > height:
            window.tabifyDockWidget(others[-1], dock)
        dock.show()
        dock.raise_()
        everyone: list[QDockWidget] = [*others, dock]
        if not others:
            self.share_width()
        equal_heights = [1000] * len(everyone)  # Qt scales them to fit
        window.resizeDocks(everyone, equal_heights, Qt.Orientation.Vertical)
        return dock
