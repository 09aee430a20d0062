"""A card with a row for its title and buttons, and a place for its controls."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.plots.stage_layout import Shape
from glmviz.plots.theme import SPACING
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.title import PADDING, ROW_HEIGHT, paint_title, title_width
from glmviz.ui.widgets.buttons import Colours, IconButton, Style
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.layouts import hbox

OFFER = Style(Colours("accent", "tint"), height=24)  # of a button that suggests an edit


class TitleLabel(QWidget):
    """A title, followed by a summary where all of that fits."""

    clicked = Signal()

    def __init__(self, context: RenderContext, parent: QWidget) -> None:
        super().__init__(parent)
        self.context = context
        self.title, self.summary, self.colour = "", "", "foreground"

    def set_text(self, title: str, summary: str = "", colour: str = "foreground") -> None:
        if (title, summary, colour) != (self.title, self.summary, self.colour):
            self.title, self.summary, self.colour = title, summary, colour
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            painter, rect = Painter(qt, self.context.theme), self.rect().toRectF()
            paint_title(painter, rect, self.title, self.summary, self.colour)


class TitledCard(Card):
    """Its controls share the title's row where they fit, and otherwise go under the body."""

    shape: Shape

    def __init__(self, context: RenderContext, title: str, body: QWidget) -> None:
        super().__init__(context)
        self.body, self.label = body, TitleLabel(context, self)
        self.controls, self.icons = QWidget(self), QWidget(self)
        self.is_quiet = False  # its buttons then show only under the mouse
        self.has_options = True  # a lesson may leave them out
        body.setParent(self)
        self.label.set_text(title)
        self.controls.setLayout(controls := hbox(spacing=SPACING))
        self.icons.setLayout(buttons := hbox(spacing=0))
        self.control_row, self._button_row = controls, buttons
        self.setAccessibleName(title)
        context.theme_changed.connect(self.lay_out)

    def add_button(self, icon: str, name: str, clicked: Callable[[], object]) -> IconButton:
        button = IconButton(icon, name, clicked)
        self._button_row.addWidget(button)
        return button

    def set_quiet(self, is_quiet: bool) -> None:
        self.is_quiet = is_quiet
        self.icons.setVisible(not is_quiet)

    def refresh(self) -> None:
        """Show the newest state. It is called for as long as the card is on the stage."""

    def release(self) -> None:
        """Stop any work, since the card has left the stage."""

    def lay_out(self) -> None:
        inside, scale = self.contentsRect(), self.context.theme.scale
        buttons, controls = self.icons.sizeHint(), self.controls.sizeHint()
        row = QRect(inside.topLeft(), inside.size())
        row.setHeight(max(round(ROW_HEIGHT * scale), buttons.height()))
        self.icons.setGeometry(row.adjusted(row.width() - buttons.width(), 0, 0, 0))
        row.setRight(self.icons.x() - 1)
        body = inside.adjusted(0, row.height(), 0, 0)
        has_controls = not self.control_row.isEmpty() and controls.width() > 0
        if has_controls:
            self.controls.setGeometry(self.place_controls(row, body))
        self.controls.setVisible(has_controls)
        self.label.setGeometry(row)
        self.body.setGeometry(body)

    def place_controls(self, row: QRect, body: QRect) -> QRect:
        """The controls' rectangle, which it cuts from the title's row or from the body."""
        size = self.controls.sizeHint()
        if (
            title_width(self.context.theme, self.label.title) + size.width() + SPACING
            <= row.width()
        ):
            row.setWidth(row.width() - size.width() - SPACING)
            return QRect(row.right() + 1, row.top(), size.width(), row.height())
        width = min(size.width(), body.width() - 2 * PADDING)
        height = max(self.controls.heightForWidth(width), size.height())
        body.setHeight(body.height() - height - 2)
        return QRect(body.left() + PADDING, body.bottom() + 1, width, height)

    @guarded
    def _handle(self, kind: QEvent.Type) -> None:
        if kind in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.lay_out()
        elif kind in (QEvent.Type.Enter, QEvent.Type.Leave) and self.is_quiet:
            self.icons.setVisible(kind == QEvent.Type.Enter)

    def event(self, event: QEvent) -> bool:
        self._handle(event.type())
        return super().event(event)
