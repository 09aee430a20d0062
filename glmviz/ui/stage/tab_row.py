"""The buttons of the open views for which the stage has no room."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QMenu, QWidget

from glmviz.plots.theme import SPACING
from glmviz.text import tr, tr_plural
from glmviz.ui.widgets.buttons import Button


class TabRow(QWidget):
    """A tab for each view that fits, and then a menu of the rest."""

    def __init__(self, parent: QWidget, chosen: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._chosen = chosen
        self.tabs: dict[str, Button] = {}  # by their views' names, once first needed

    @cached_property
    def more(self) -> Button:
        button = self._button("")
        button.set_icon("caret-down")
        button.setMenu(QMenu(button))
        button.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        return button

    def _button(self, text: str) -> Button:
        button = Button(text, "chip")
        button.setParent(self)
        button.setToolTip(tr("It is open, but has no room. Click to show it."))
        return button

    def _tab(self, name: str, title: str) -> Button:
        if name not in self.tabs:
            self.tabs[name] = self._button(title)
            self.tabs[name].clicked.connect(partial(self._chosen, name))
        return self.tabs[name]

    def show_tabs(self, titles: Mapping[str, str], rect: QRect) -> None:
        """`titles` are by the views' names."""
        self.setGeometry(rect)
        self.setVisible(bool(titles))
        tabs = [self._tab(name, title) for name, title in titles.items()]
        row, count = tabs, len(tabs)
        while count and sum(b.sizeHint().width() + SPACING for b in row) - SPACING > rect.width():
            count -= 1
            rest = len(tabs) - count
            self.more.setText(tr_plural("{count} more view", "{count} more views", rest))
            row = [*tabs[:count], self.more]
        if row is not tabs:
            (menu := self.more.menu()).clear()
            for name, title in list(titles.items())[count:]:
                menu.addAction(title, partial(self._chosen, name))
        for button in self.findChildren(Button):
            button.setVisible(button in row)
        left = 0
        for button in row:
            button.setGeometry(left, 0, button.sizeHint().width(), rect.height())
            left += button.width() + SPACING
