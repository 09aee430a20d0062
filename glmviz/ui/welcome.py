"""What an empty canvas offers: one hint, and the ways in to lessons, examples and a table."""

from PySide6.QtCore import QObject, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.plots.theme import CARD_RADIUS, HEADING, SPACING
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.guard import guarded
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.painted import draw_box, painting

HINT = "Click on the plot to place a point"
BUTTON = STYLES["plain"]._replace(height=36, padding=14)

HINT_HEIGHT = 52  # of the card, above its buttons


class HintCard(QWidget):
    """The hint, on a card that lets the mouse through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, accessibleName=HINT)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            rect = self.rect().toRectF()
            draw_box(painter, rect, CARD_RADIUS, "background", "border", alpha=0.94)
            at = QPointF(rect.center().x(), HINT_HEIGHT * painter.scale / 2)
            painter.draw_text(at, HINT, (0.5, 0.5), size=HEADING, bold=True)


class Welcome(QObject):
    """Its widgets lie on the canvas one by one, so that only a button can take a click."""

    def __init__(self, canvas: Canvas, lessons: QAction, data: QAction, table: QAction) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._placed_for: object = None
        self.hint = HintCard(canvas)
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
        for button in buttons:
            button.resize(button.sizeHint())
        width = sum(button.width() + gap for button in buttons) - gap
        height = max(button.height() for button in buttons)
        card = QRect(0, 0, width + 4 * gap, round(HINT_HEIGHT * scale) + height + 2 * gap)
        card.moveCenter(area.center())
        card.moveBottom(area.bottom() - 2 * gap)
        has_room = card.width() < area.width() and card.top() > area.top()
        self.hint.setGeometry(card)
        for widget in (self.hint, *buttons):
            widget.setVisible(is_wanted and has_room)
        at = QPoint(card.left() + 2 * gap, card.bottom() - 2 * gap - height)
        for button in buttons:
            button.move(at)
            at += QPoint(button.width() + gap, 0)
