"""The commands that rename the axes and the classes, for the keyboard."""

from functools import partial

from PySide6.QtCore import QObject, QRect

from glmviz.errors import InputError
from glmviz.scene.inputs import rename_class
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands
from glmviz.ui.menus.tools_menu import NO_CLASSES
from glmviz.ui.panels.class_chips import ClassChips
from glmviz.ui.widgets.in_place import NameBox


class RenameMenu(QObject):
    def __init__(self, commands: Commands, canvas: Canvas) -> None:
        super().__init__(commands)
        self._canvas, menu = canvas, commands.edit.add_menu("Rename")
        menu.add("Rename the horizontal axis", partial(canvas.rename_axis, 0), "F2")
        menu.add("Rename the vertical axis", partial(canvas.rename_axis, 1), "Shift+F2")
        menu.add("Rename the chosen class", self._rename_class, "Ctrl+F2")
        commands.edit.addSeparator()

    def _rename_class(self) -> None:
        """Over its chip; or in the middle of the canvas, where no chips are shown."""
        canvas, label = self._canvas, self._canvas.tool_options.class_label
        if not (scene := canvas.document.scene).has_labels:
            raise InputError(NO_CLASSES)
        for chips in canvas.window().findChildren(ClassChips):
            if chips.isVisible():
                chips.rename(label)
                return
        rect, name = QRect(canvas.rect().center(), canvas.rect().center()), scene.class_names[label]
        NameBox(canvas.document, canvas, rect, name, lambda s, new: rename_class(s, label, new))
