"""The commands that choose the tool, and the class of new points."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup

from glmviz.document.tools import Tool
from glmviz.plots.class_rows import class_rows
from glmviz.plots.marks import NO_CLASS, TEST
from glmviz.scene import edits
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands
from glmviz.ui.menus.point_values import PointValuesMenu

TEST_HELP = tr_noop(
    "Place test points, which never enter the fit; or turn the selected points into them"
)
NO_CLASSES = tr_noop(
    "Here the points have no class to choose. Use Classify, with two inputs on the axes."
)


def class_key(label: int) -> str:
    return str((label + 1) % 10)


class ToolsMenu(QObject):
    class_chosen = Signal()

    def __init__(self, commands: Commands, canvas: Canvas) -> None:
        super().__init__(commands)
        self.canvas, self.document, menu = canvas, canvas.document, commands.tools
        self.tools: dict[type[Tool], QAction] = {}
        group = QActionGroup(self)
        for tool in canvas.tools:
            choose = partial(canvas.choose_tool, tool)
            action = menu.add(tr(tool.name), choose, tool.key, tool.icon, tr(tool.help))
            action.setCheckable(True)
            self.tools[type(tool)] = group.addAction(action)
        self._check_tool()
        canvas.toolbox.changed.connect(self._check_tool)
        menu.addSeparator()
        icon = f"style {NO_CLASS + TEST}"
        self.test = menu.add_toggle(tr("Test points"), self._place_tests, "T", icon, tr(TEST_HELP))
        for text, key, factor in (
            (tr("Larger brush"), "]", 1.3),
            (tr("Smaller brush"), "[", 1 / 1.3),
        ):
            menu.add(text, partial(self._resize_brush, factor), key)
        menu.addSeparator()
        self.point_values = PointValuesMenu(menu, canvas)
        self.classes = [
            commands.unlisted.add(
                tr("Class {name}", name=n + 1), partial(self._choose_class, n), class_key(n)
            )
            for n in range(MAX_CLASSES)
        ]

    def take_over(self, old: "ToolsMenu") -> None:
        vars(self.canvas.tool_options).update(vars(old.canvas.tool_options))
        self.canvas.toolbox.choose(old.canvas.toolbox.chosen)
        self.test.setChecked(old.test.isChecked())
        self.class_chosen.emit()

    def _check_tool(self) -> None:
        self.tools[self.canvas.toolbox.chosen].setChecked(True)

    def _resize_brush(self, factor: float) -> None:
        self.canvas.tool_options.radius = min(max(self.canvas.tool_options.radius * factor, 6), 200)
        self.canvas.choose_tool(self.canvas.tool)

    def _choose_class(self, label: int) -> None:
        """Set the class of new points, and of those that are selected."""
        document = self.document
        if class_rows(document.scene):
            self.point_values.choose_class(label)
            return
        if not document.scene.has_labels:
            document.message.emit(tr(NO_CLASSES))
            return
        self.canvas.tool_options.class_label = label
        if len(document.selection):
            document.edit(
                edits.relabel(document.scene, document.selection, label), tr("Change class")
            )
        self.class_chosen.emit()

    def _place_tests(self, is_on: bool) -> None:
        document = self.document
        if len(rows := document.selection):
            self.test.setChecked(self.canvas.tool_options.is_test)
            to_test = not document.scene.points.test[rows].all()
            document.edit(
                edits.mark_as_test(document.scene, rows, to_test), tr("Change test points")
            )
        else:
            self.canvas.tool_options.is_test = is_on
