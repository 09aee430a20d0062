"""Puts the views that the scene's look names into docks beside the canvas."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow, QTabBar, QToolBar, QToolButton

from glmviz.document import RenderContext
from glmviz.plots.views import VIEWS
from glmviz.ui.commands import Commands
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.panels.dock import RIGHT, SHARE_OF_WIDTH, set_open
from glmviz.ui.panels.view_dock import ViewDock

QUEUED = Qt.ConnectionType.QueuedConnection
MIN_DOCK_HEIGHT = 290  # pixels; where there is less, docks are tabbed


class ViewDocks(QObject):
    def __init__(self, host: QMainWindow, commands: Commands, context: RenderContext) -> None:
        super().__init__(host)
        self._host, self.context = host, context
        self.cards: dict[str, ViewDock] = {}
        self.toolbar = QToolBar("Views", movable=False)
        self.toolbar.setObjectName("views")
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self._host.addToolBar(Qt.ToolBarArea.RightToolBarArea, self.toolbar)
        self.actions = {}
        for number, (name, entry) in enumerate(VIEWS.items(), start=1):
            shortcut = f"Ctrl+{number}" if number < 10 else ""
            toggle = partial(set_open, context.document, name)
            action = commands.view.add_toggle(entry.title, toggle, shortcut, entry.icon)
            action.setIconText(entry.short)
            self.toolbar.addAction(action)
            self.actions[name] = action
        self._open: list[str] = []
        self.context.state_changed.connect(self._refresh)
        self.context.theme_changed.connect(self._update_tabs)
        self.context.theme_changed.connect(self._size_buttons)

    def _size_buttons(self) -> None:
        for button in self.toolbar.findChildren(QToolButton):
            button.setFont(qfont(self.context.theme, 11))
            button.setMinimumWidth(round(62 * self.context.theme.scale))

    def follow_canvas(self) -> None:
        """Reset what was set by hand in each view, so that it follows the cursor again."""
        document, state = self.context.document, self.context.state
        for dock in self.cards.values():
            scene = dock.view.on_pointer_moved(state, document.scene) if state else document.scene
            if scene is not document.scene:
                document.set_scene(scene)

    def _refresh(self) -> None:
        wanted = [name for name in self.context.document.scene.look.views if name in VIEWS]
        if wanted != self._open:
            self._arrange(wanted)
        for name in self._open:
            self.cards[name].refresh()

    def _arrange(self, wanted: list[str]) -> None:
        before, self._open = self._open, wanted
        for name, action in self.actions.items():
            action.setChecked(name in wanted)
            if name in before and name not in wanted:
                self._host.removeDockWidget(self.cards[name])
        placed = [self.cards[name] for name in wanted if name in before]
        for name in dict.fromkeys(wanted):
            if name not in before:
                placed.append(self._place(name, [d for d in placed if not d.isFloating()]))
        self._update_tabs()

    def _update_tabs(self) -> None:
        """Give tabbed docks their short titles, and colour the current tab."""
        for name, dock in self.cards.items():
            is_tab = bool(self._host.tabifiedDockWidgets(dock))
            dock.setWindowTitle(VIEWS[name].short if is_tab else VIEWS[name].title)
        for bar in self._host.findChildren(QTabBar):
            bar.setElideMode(Qt.TextElideMode.ElideNone)  # too many then scroll
            for tab in range(bar.count()):  # Qt's own shading of the current one hardly shows
                role = "accent" if tab == bar.currentIndex() else "foreground"
                bar.setTabTextColor(tab, qcolor(self.context.theme, role))

    def resize_docks(self) -> None:
        """Give the docks their share of the width, so that they grow with the window."""
        docked = [dock for dock in self.cards.values() if not dock.isFloating()]
        docks = [dock for dock in docked if self._host.dockWidgetArea(dock) == RIGHT]
        widths = [round(SHARE_OF_WIDTH * self._host.width())] * len(docks)
        self._host.resizeDocks(docks, widths, Qt.Orientation.Horizontal)

    def _place(self, name: str, others: list[ViewDock]) -> ViewDock:
        if name not in self.cards:
            self.cards[name] = ViewDock(name, self.context)
            # Queued, since Qt reports a dock that was dragged before it has rearranged the tabs.
            self.cards[name].visibilityChanged.connect(self._update_tabs, QUEUED)
            self.cards[name].dockLocationChanged.connect(self._update_tabs, QUEUED)
        dock = self.cards[name]
        alone = [other for other in others if not self._host.tabifiedDockWidgets(other)]
        slots = len(alone) + (len(alone) < len(others))  # the tabs take one between them
        height = (self._host.centralWidget() or self._host).height() / self.context.theme.scale
        self._host.addDockWidget(RIGHT, dock)
        if others and (slots + 1) * MIN_DOCK_HEIGHT > height:
            self._host.tabifyDockWidget(others[-1], dock)
        dock.show()
        dock.raise_()
        docks = [*others, dock]
        if not others:
            self.resize_docks()
        equal_heights = [1000] * len(docks)  # Qt scales them to fit
        self._host.resizeDocks(docks, equal_heights, Qt.Orientation.Vertical)
        return dock
