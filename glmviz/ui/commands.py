"""The registry of commands. Each is a QAction, with its menu, shortcut and icon."""

import re
from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from glmviz.document import Document
from glmviz.scene import Scene
from glmviz.text import tr, tr_noop

Shortcut = str | QKeySequence.StandardKey  # alternatives are joined by "; "
Run = Callable[[], object]
Toggle = Callable[[bool], object]
Edit = Callable[[Scene], Scene]
MENU_TITLES = {
    "File": tr_noop("&File"),
    "Edit": tr_noop("&Edit"),
    "View": tr_noop("&View"),
    "Tools": tr_noop("&Tools"),
    "Data": tr_noop("&Data"),
    "Model": tr_noop("&Model"),
    "Lessons": tr_noop("&Lessons"),
    "Language": tr_noop("L&anguage"),
    "Help": tr_noop("&Help"),
}


def shortcut_text(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def plain_title(menu: QMenu) -> str:
    """Its title without the mnemonic, which in Korean follows in brackets."""
    return re.sub(r"\(&.\)|&", "", menu.title())


class Menu(QMenu):
    """A menu of commands. They belong to `host`, so their keys work while the menus are hidden."""

    def __init__(self, title: str, host: QWidget, document: Document) -> None:
        super().__init__(title, host)
        self._host, self._document = host, document

    def add(
        self, text: str, run: Run, key: Shortcut = "", icon: str = "", help: str = ""
    ) -> QAction:
        """Add a command. If `run` raises InputError, the canvas shows the message."""
        action = QAction(text, self._host)
        action.setData(text)  # its name in the list of shortcuts, whatever its text becomes
        action.setProperty("icon_name", icon)  # which a button for it shows
        if key:
            action.setShortcuts(QKeySequence.listFromString(key) if isinstance(key, str) else key)
        tip, shortcut = help or text, shortcut_text(action)
        action.setToolTip(f"{tip} ({shortcut})" if shortcut else tip)

        def triggered() -> None:
            is_checked = action.isChecked()
            self._document.commit()
            action.setChecked(is_checked)  # that edit's refresh may have reset a toggle
            with self._document.reporting_errors():
                run()

        action.triggered.connect(triggered)
        self._host.addAction(action)
        self.addAction(action)
        return action

    def add_toggle(
        self, text: str, run: Toggle, key: str = "", icon: str = "", help: str = ""
    ) -> QAction:
        """Add a checkable command. `run` is given its new state."""
        action: QAction = self.add(text, lambda: run(action.isChecked()), key, icon, help)
        action.setCheckable(True)
        return action

    def add_edit(
        self, text: str, edit: Edit, key: str = "", icon: str = "", help: str = ""
    ) -> QAction:
        """Add a command that edits the scene, as an undo entry called `text`."""
        document = self._document
        return self.add(text, lambda: document.edit(edit(document.scene), text), key, icon, help)

    def add_menu(self, title: str) -> "Menu":
        self.addMenu(menu := Menu(title, self._host, self._document))
        return menu


class Commands(QObject):
    """The menus of the menu bar of `host`."""

    def __init__(self, host: QMainWindow, document: Document) -> None:
        super().__init__(host)
        self.menus = {name: Menu(tr(title), host, document) for name, title in MENU_TITLES.items()}
        for menu in self.menus.values():
            host.menuBar().addMenu(menu)
        self.file, self.edit, self.view, self.tools, *others = self.menus.values()
        self.data, self.model, self.lessons, self.language, self.help = others
        self.unlisted = Menu("", host, document)  # commands with only a key or a button
        self.named: dict[str, QAction] = {}  # those that the toolbar shows
