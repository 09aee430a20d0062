"""A dock beside the canvas, which is open for as long as the scene's look names it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QDockWidget, QLayout, QWidget

from glmviz.document import Document, RenderContext
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import icon
from glmviz.ui.widgets.layouts import vbox

RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
SHARE_OF_WIDTH = 0.31


def set_open(document: Document, name: str, is_open: bool) -> None:
    others = [other for other in document.scene.look.views if other != name]
    document.set_look(views=tuple(others + [name] * is_open))


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, context: RenderContext) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.name, self.context = name, context
        self.topLevelChanged.connect(self._colour_buttons)
        context.theme_changed.connect(self._colour_buttons)

    def set_contents(self, main: QWidget, footer: QLayout) -> None:
        footer.setContentsMargins(8, 3, 8, 3)
        self.setWidget(body := QWidget())
        body.setLayout(vbox(main, footer, stretch=main, spacing=0))

    def _colour_buttons(self) -> None:
        """Draw the title bar's buttons in the theme's colours, since Qt's are always black."""
        for name, picture in (("close", "close"), ("float", "dock-window")):
            for button in self.findChildren(QAbstractButton, f"qt_dockwidget_{name}button"):
                button.setIcon(icon(picture, self.context.theme))

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self._colour_buttons()

    def closeEvent(self, event: QCloseEvent) -> None:
        set_open(self.context.document, self.name, False)
