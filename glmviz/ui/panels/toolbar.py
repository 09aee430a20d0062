"""The toolbar: tools, class chips, and the commands that a class needs within reach."""

import html
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from glmviz.document.tools import Tool
from glmviz.plots.symbol_styles import TEST
from glmviz.scene import edits
from glmviz.tables import MAX_CLASSES

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

Style = Qt.ToolButtonStyle


def _literal(text: str) -> str:
    """For a tooltip, which Qt may take for HTML."""
    return f"<span style='white-space: pre'>{html.escape(text)}</span>"


class Toolbar(QToolBar):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__("Tools", movable=False)
        self.setObjectName("tools")
        self.main, self.canvas, self.document = window, window.canvas, window.document
        self._worded: list[QToolButton] = []
        self._shown: object = None

        self.tools, group = {}, QActionGroup(self)
        for tool in self.canvas.tools:
            choose = partial(self._choose_tool, tool)
            action = window.toggle("Tools", tool.name, choose, tool.key, tool.icon, tool.help)
            action.setChecked(tool is self.canvas.tool)
            self.tools[tool.name] = self.add(group.addAction(action))
        self.addSeparator()

        self.chips, group = [], QActionGroup(self)
        for label in range(MAX_CLASSES):
            # A key must work while its chip is hidden, so each is an action of its own.
            choose_class = partial(self.choose_class, label)
            window.command(None, f"Class {label + 1}", choose_class, str((label + 1) % 10))
            chip = window.command(None, f"Class {label + 1}", choose_class, icon=f"style {label}")
            chip.setCheckable(True)
            self.chips.append(self.add(group.addAction(chip), is_worded=False))
        self.chips[0].setChecked(True)
        help = "Place test points, which never enter the fit; or turn the selected points into them"
        self.test = window.toggle("Tools", "Test", self._place_tests, "T", f"style {TEST}", help)
        self.add(self.test)
        for text, key, factor in (("Larger brush", "]", 1.3), ("Smaller brush", "[", 1 / 1.3)):
            window.command("Tools", text, partial(self._resize_brush, factor), key)
        self.addSeparator()
        self.document.changed.connect(self._show_chips)

    def add(self, action: QAction, is_worded: bool = True) -> QAction:
        self.addAction(action)
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if is_worded:
            self._worded.append(button)
        return action

    def add_menu(self, menu: QMenu, picture: str) -> None:
        action = QAction(menu.title().replace("&", ""), self)
        self.main.icons[action] = picture
        button = self.widgetForAction(self.add(action))
        action.triggered.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))

    def add_space(self) -> None:
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(space)

    def set_presenting(self, is_on: bool) -> None:
        for button in self._worded:
            button.setToolButtonStyle(
                Style.ToolButtonIconOnly if is_on else Style.ToolButtonTextBesideIcon
            )

    def _choose_tool(self, tool: Tool, _: bool) -> None:
        self.canvas.choose_tool(tool)

    def _resize_brush(self, factor: float) -> None:
        self.canvas.tool_options.radius = min(max(self.canvas.tool_options.radius * factor, 6), 200)
        self.canvas.choose_tool(self.canvas.tool)

    def choose_class(self, label: int) -> None:
        """For new points, and for those that are selected."""
        document = self.document
        if not document.scene.model.has_two_inputs:
            document.message.emit("Points have classes only under the Classify models.")
            return
        self.canvas.tool_options.label = label
        self.chips[label].setChecked(True)
        if len(document.selection):
            document.edit(edits.relabel(document.scene, document.selection, label), "Change class")
        self._show_chips()

    def _place_tests(self, is_on: bool) -> None:
        document = self.document
        if len(rows := document.selection):
            self.test.setChecked(self.canvas.tool_options.is_test)
            to_test = not document.scene.points.test[rows].all()
            document.edit(edits.mark_as_test(document.scene, rows, to_test), "Change test points")
        else:
            self.canvas.tool_options.is_test = is_on

    def _show_chips(self) -> None:
        scene = self.document.scene
        highest = max(int(scene.points.label.max(initial=1)), self.canvas.tool_options.label)
        chips = highest + 2 if scene.model.has_two_inputs else 0  # one more than is in use
        if (chips, scene.names) != self._shown:
            self._shown = chips, scene.names
            for label, name in enumerate(scene.names.every_class()):
                self.chips[label].setVisible(label < chips)
                self.chips[label].setToolTip(_literal(f"Class {name} ({(label + 1) % 10})"))
