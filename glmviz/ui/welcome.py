"""What an empty canvas offers: one hint, and the ways in to lessons, examples and a table."""

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction

from glmviz.plots.theme import HEADING, SPACING
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.labels import Label

HINT = "Click anywhere to place a point"
BUTTON = STYLES["plain"]._replace(height=36, padding=14)


class Welcome(QObject):
    """Its widgets lie on the canvas one by one, so that only a button can take a click."""

    def __init__(self, canvas: Canvas, lessons: QAction, data: QAction, table: QAction) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._placed_for: object = None
        self.hint = Label(HINT, size=HEADING, bold=True)
        self.hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hint.setParent(canvas)
        self.buttons: dict[str, Button] = {}
        for text, icon, action in (
            ("Follow a lesson", "graduation-cap", lessons),
            ("Try an example", "table", data),
            ("Open your table", "folder-open", table),
        ):
            button = self.buttons[text] = Button(text, BUTTON, icon)
            button.setParent(canvas)
            button.clicked.connect(action.trigger)
        canvas.context.state_changed.connect(self._refresh)
        canvas.context.theme_changed.connect(self._refresh)
        canvas.document.temporary_ended.connect(self._refresh)

    def _refresh(self) -> None:
        document, area = self._canvas.document, self._canvas.data_transform.area.toRect()
        scene, scale = document.scene, self._canvas.context.theme.scale
        has_begun = len(scene.points) or scene.annotations or scene.weights or scene.comparison
        is_wanted = not (has_begun or document.is_temporary)
        if (key := is_wanted and (area, scale)) == self._placed_for:
            return
        self._placed_for = key
        gap, buttons = round(SPACING * scale), self.buttons.values()
        for widget in (self.hint, *buttons):
            widget.resize(widget.sizeHint())
        width = sum(button.width() + gap for button in buttons) - gap
        height = max(button.height() for button in buttons)
        has_room = width < area.width() and 5 * height < area.height()
        at = QPoint(area.center().x() - width // 2, area.bottom() - area.height() // 16 - height)
        bottom = at.y() - 2 * gap if has_room else at.y() + height
        self.hint.move(area.center().x() - self.hint.width() // 2, bottom - self.hint.height())
        self.hint.setVisible(is_wanted and self.hint.width() < area.width())
        for button in buttons:
            button.move(at)
            button.setVisible(is_wanted and has_room)
            at += QPoint(button.width() + gap, 0)
