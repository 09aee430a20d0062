"""The commands that rename the axes and the classes, for the keyboard."""

from functools import partial

from PySide6.QtCore import QObject, QPointF

from glmviz.errors import InputError
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands
from glmviz.ui.menus.tools_menu import NO_CLASSES
from glmviz.ui.panels.class_chips import ClassChips

NO_ROW = tr_noop(
    "First move the pointer into the class's row, or double-click its name on the axis."
)


class RenameMenu(QObject):
    def __init__(self, commands: Commands, canvas: Canvas) -> None:
        super().__init__(commands)
        self._canvas, menu = canvas, commands.edit.add_menu(tr("Rename"))
        menu.add(tr("Rename the horizontal axis"), partial(canvas.rename_axis, 0), "F2")
        menu.add(tr("Rename the vertical axis"), partial(canvas.rename_axis, 1), "Shift+F2")
        menu.add(tr("Rename the chosen class"), self._rename_class, "Ctrl+F2")
        commands.edit.addSeparator()

    def _rename_class(self) -> None:
        """The class of the pointer's row; or, where classes have no rows, that of new points."""
        canvas, label = self._canvas, self._canvas.tool_options.class_label
        if not canvas.document.scene.has_labels:
            if canvas.pointer is None or (row := canvas.class_at(canvas.pointer)) is None:
                raise InputError(tr(NO_ROW if canvas.document.scene.has_classes else NO_CLASSES))
            canvas.rename_class(row, canvas.pointer)
            return
        for chips in canvas.window().findChildren(ClassChips):
            if chips.isVisible():
                chips.rename(label)
                return
        canvas.rename_class(label, QPointF(canvas.rect().center()))
