"""The registry of commands. Each is a QAction, with its menu, shortcut and icon."""

from collections.abc import Callable
from enum import Enum

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from glmviz.document.document import Document
from glmviz.errors import InputError
from glmviz.plots.theme import Theme
from glmviz.ui.painting.icons import icon


class Menu(Enum):
    FILE, EDIT, VIEW, TOOLS, DATA, MODEL, LESSONS, HELP = range(8)


Location = Menu | QMenu | None
Shortcut = str | QKeySequence.StandardKey | None
MENU_TITLES = "File", "Edit", "View", "Tools", "Data", "Model", "Lessons", "Help"


class Commands(QObject):
    """Builds the menu bar of `host`, which also owns the actions."""

    def __init__(self, host: QMainWindow, document: Document) -> None:
        super().__init__(host)
        self._host, self._document = host, document
        self.menus = {key: host.menuBar().addMenu(f"&{MENU_TITLES[key.value]}") for key in Menu}
        self._icons: dict[QAction, str] = {}

    def add(
        self,
        menu: Location,
        text: str,
        run: Callable[[], object],
        shortcut: Shortcut = None,
        icon: str = "",
        help: str = "",
    ) -> QAction:
        """A command. If `run` raises InputError, the canvas shows the message."""
        action = QAction(text, self._host)
        action.setData(text)  # its name in the list of shortcuts, whatever its text becomes
        if isinstance(shortcut, str):
            action.setShortcut(shortcut)
        elif shortcut is not None:
            action.setShortcuts(shortcut)
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((help or text) + (f" ({key})" if key else ""))
        if icon:
            self._icons[action] = icon

        def triggered() -> None:
            is_checked = action.isChecked()
            self._document.commit()
            action.setChecked(is_checked)  # that edit's refresh may have reset a toggle
            try:
                run()
            except InputError as error:
                self._document.message.emit(str(error))

        action.triggered.connect(triggered)
        self._host.addAction(action)  # so that its key works while the menus are hidden
        if menu is not None:
            (self.menus[menu] if isinstance(menu, Menu) else menu).addAction(action)
        return action

    def add_toggle(
        self,
        menu: Location,
        text: str,
        run: Callable[[bool], object],
        shortcut: Shortcut = None,
        icon: str = "",
        help: str = "",
    ) -> QAction:
        """A checkable command. `run` is given its new state."""
        action: QAction = self.add(
            menu, text, lambda: run(action.isChecked()), shortcut, icon, help
        )
        action.setCheckable(True)
        return action

    def set_theme(self, theme: Theme) -> None:
        for action, name in self._icons.items():
            action.setIcon(icon(name, theme))
