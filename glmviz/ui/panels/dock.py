"""A dock beside the canvas, which is open for as long as the scene's look names it."""

from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QDockWidget

from glmviz.document.fit_controller import FitController
from glmviz.ui.guard import guarded
from glmviz.ui.icons import icon

SHARE_OF_WIDTH = 0.31


def set_open(controller: FitController, name: str, is_open: bool) -> None:
    others = [other for other in controller.document.scene.look.views if other != name]
    controller.document.set_look(views=tuple(others + [name] * is_open))


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, controller: FitController) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.name, self.controller = name, controller
        self.topLevelChanged.connect(self._colour_buttons)
        controller.theme_changed.connect(self._colour_buttons)

    def _colour_buttons(self) -> None:
        """Qt's own title buttons are black, whatever the theme."""
        for name, picture in (("close", "close"), ("float", "dock-window")):
            for button in self.findChildren(QAbstractButton, f"qt_dockwidget_{name}button"):
                button.setIcon(icon(picture, self.controller.theme))

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self._colour_buttons()

    def closeEvent(self, event: QCloseEvent) -> None:
        set_open(self.controller, self.name, False)
