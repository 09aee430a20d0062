"""The toolbar: the tools, the class of new points, and the commands most used in teaching."""

import html
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from glmviz.plots.marks import TEST
from glmviz.scene import edits
from glmviz.tables.limits import MAX_CLASSES
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands

Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    def __init__(self, commands: Commands, canvas: Canvas) -> None:
        super().__init__("Tools", movable=False)
        self.setObjectName("tools")
        self._commands, self.canvas, self.document = commands, canvas, canvas.document
        self._buttons_with_text: list[QToolButton] = []
        self._shown: object = None

        self.tools, group = {}, QActionGroup(self)
        for tool in self.canvas.tools:
            choose = partial(canvas.choose_tool, tool)
            action = commands.tools.add(tool.name, choose, tool.key, tool.icon, tool.help)
            action.setCheckable(True)
            action.setChecked(tool is self.canvas.tool)
            self.tools[type(tool)] = self.add(group.addAction(action))
        self.addSeparator()

        self.classes, group = [], QActionGroup(self)
        for label in range(MAX_CLASSES):
            # A key must work while its button is hidden, so each is an action of its own.
            text, choose_class = f"Class {label + 1}", partial(self.choose_class, label)
            commands.unlisted.add(text, choose_class, str((label + 1) % 10))
            action = commands.unlisted.add(text, choose_class, icon=f"style {label}")
            action.setCheckable(True)
            self.classes.append(self.add(group.addAction(action), has_text=False))
        self.classes[0].setChecked(True)
        help = "Place test points, which never enter the fit; or turn the selected points into them"
        self.test = commands.tools.add_toggle("Test", self._place_tests, "T", f"style {TEST}", help)
        self.add(self.test)
        for text, key, factor in (("Larger brush", "]", 1.3), ("Smaller brush", "[", 1 / 1.3)):
            commands.tools.add(text, partial(self._resize_brush, factor), key)
        self.addSeparator()
        self.document.changed.connect(self._show_classes)

    def add(self, action: QAction, has_text: bool = True) -> QAction:
        self.addAction(action)
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if has_text:
            self._buttons_with_text.append(button)
        return action

    def add_menu(self, title: str, icon: str) -> None:
        def pop_up() -> None:
            self._commands.menus[title].popup(button.mapToGlobal(button.rect().bottomLeft()))

        action = self._commands.unlisted.add(title, pop_up, icon=icon)
        button = self.widgetForAction(self.add(action))

    def add_space(self) -> None:
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(QWidget(sizePolicy=policy))

    def set_presenting(self, is_on: bool) -> None:
        style = Style.ToolButtonIconOnly if is_on else Style.ToolButtonTextBesideIcon
        for button in self._buttons_with_text:
            button.setToolButtonStyle(style)

    def _resize_brush(self, factor: float) -> None:
        self.canvas.tool_options.radius = min(max(self.canvas.tool_options.radius * factor, 6), 200)
        self.canvas.choose_tool(self.canvas.tool)

    def choose_class(self, label: int) -> None:
        """Set the class of new points, and of those that are selected."""
        document = self.document
        if not document.scene.model.has_two_inputs:
            document.message.emit("Points have classes only under the Classify models.")
            return
        self.canvas.tool_options.class_label = label
        self.classes[label].setChecked(True)
        if len(document.selection):
            document.edit(edits.relabel(document.scene, document.selection, label), "Change class")
        self._show_classes()

    def _place_tests(self, is_on: bool) -> None:
        document = self.document
        if len(rows := document.selection):
            self.test.setChecked(self.canvas.tool_options.is_test)
            to_test = not document.scene.points.test[rows].all()
            document.edit(edits.mark_as_test(document.scene, rows, to_test), "Change test points")
        else:
            self.canvas.tool_options.is_test = is_on

    def _show_classes(self) -> None:
        scene = self.document.scene
        highest = max(int(scene.points.label.max(initial=1)), self.canvas.tool_options.class_label)
        count = highest + 2 if scene.model.has_two_inputs else 0  # one more than is in use
        if (count, scene.names) != self._shown:
            self._shown = count, scene.names
            for label, name in enumerate(scene.names.every_class()):
                self.classes[label].setVisible(label < count)
                tip = html.escape(f"Class {name} ({(label + 1) % 10})")  # Qt reads it as HTML
                self.classes[label].setToolTip(f"<span style='white-space: pre'>{tip}</span>")
