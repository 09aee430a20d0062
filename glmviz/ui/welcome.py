"""What an empty canvas offers: one hint, and the ways in to lessons, examples and a table."""

from PySide6.QtCore import QObject, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.plots.class_rows import class_rows
from glmviz.plots.theme import CARD_RADIUS, HEADING, SPACING
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.guard import guarded
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.painted import draw_box, painting

HINT = tr_noop("Click on the plot to place a point")
ROWS_HINT = tr_noop("Click in a class's row to place a point")
BUTTON = STYLES["plain"]._replace(height=36, padding=14)

HINT_HEIGHT = 52  # of the card, above its buttons
CARD_LEVEL = (
    0.71  # of the way down the plot: clear of its middle, and inside the first prior's band
)
WAYS_IN = {  # each button's label, and its icon
    tr_noop("Follow a lesson"): "graduation-cap",
    tr_noop("Try an example"): "table",
    tr_noop("Open your table"): "folder-open",
}
FORMS = (True, True), (True, False), (False, True)  # whether the buttons have labels, and icons


class HintCard(QWidget):
    """The hint, on a card that lets the mouse through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, accessibleName=tr(HINT))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            rect = self.rect().toRectF()
            draw_box(painter, rect, CARD_RADIUS, "background", "border", alpha=0.94)
            at = QPointF(rect.center().x(), HINT_HEIGHT * painter.scale / 2)
            painter.draw_text(at, self.accessibleName(), (0.5, 0.5), size=HEADING, bold=True)


class Welcome(QObject):
    """Its widgets lie on the canvas one by one, so that only a button can take a click."""

    def __init__(self, canvas: Canvas, lessons: QAction, data: QAction, table: QAction) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._placed_for: object = None
        self.hint = HintCard(canvas)
        self.buttons: dict[str, Button] = {}
        for text, action in zip(WAYS_IN, (lessons, data, table), strict=True):
            button = self.buttons[text] = Button(tr(text), BUTTON)
            button.setParent(canvas)
            button.setToolTip(action.toolTip())
            button.clicked.connect(action.trigger)
        canvas.context.state_changed.connect(self._refresh)
        canvas.context.theme_changed.connect(self._refresh)
        canvas.document.temporary_ended.connect(self._refresh)

    def _refresh(self) -> None:
        document, area = self._canvas.document, self._canvas.data_transform.area.toRect()
        scene, scale = document.scene, self._canvas.context.theme.scale
        has_begun = len(scene.points) or scene.annotations or scene.weights or scene.comparison
        is_wanted = not (has_begun or document.is_temporary)
        has_rows = is_wanted and bool(class_rows(scene))
        if (key := is_wanted and (area, scale, has_rows)) != self._placed_for:
            self._placed_for = key
            self.hint.setAccessibleName(tr(ROWS_HINT if has_rows else HINT))
            places = (self._place(area, *form, has_rows) for form in FORMS)
            has_room = is_wanted and any(places)
            for widget in (self.hint, *self.buttons.values()):
                widget.setVisible(has_room)

    def _place(self, area: QRect, has_labels: bool, has_icons: bool, is_at_top: bool) -> bool:
        """Put the card low on the plot or at its top, and return whether it fits."""
        theme, buttons = self._canvas.context.theme, self.buttons.values()
        gap = round(SPACING * theme.scale)
        for text, button in self.buttons.items():
            button.set_label_shown(has_labels)
            button.set_icon(WAYS_IN[text] if has_icons else "")
            button.resize(button.sizeHint())
        width = sum(button.width() + gap for button in buttons) - gap
        height = max(button.height() for button in buttons)
        hint = text_size(theme, self.hint.accessibleName(), HEADING, bold=True)
        inside = max(width, round(hint.width()))
        card = QRect(0, 0, inside + 4 * gap, round(HINT_HEIGHT * theme.scale) + height + 2 * gap)
        card.moveLeft(max(area.center().x() - card.width() // 2, gap))
        bottom = area.top() + round(CARD_LEVEL * area.height() + card.height() / 2)
        card.moveBottom(min(bottom, area.bottom() - 2 * gap))
        if is_at_top:
            card.moveTop(area.top() + 2 * gap)
        self.hint.setGeometry(card)
        at = QPoint(card.center().x() - width // 2, card.bottom() - 2 * gap - height)
        for button in buttons:
            button.move(at)
            at += QPoint(button.width() + gap, 0)
        # The middle of the plot is where a first click is likeliest.
        middle = area.center().y()
        is_clear = card.bottom() < middle if is_at_top else at.y() > middle + gap
        room = area if has_labels else self._canvas.rect()  # only the last form may hide an axis
        return room.contains(card) and is_clear
