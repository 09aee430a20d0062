"""A card with a row for its title and buttons, and a place for its controls."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.document.progress import Progress
from glmviz.plots.stage_layout import Shape
from glmviz.plots.theme import SPACING
from glmviz.text import tr
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.title import PADDING, ROW_HEIGHT, paint_title, title_width
from glmviz.ui.stage.progress_bar import CardProgressBar
from glmviz.ui.widgets.buttons import Colours, IconButton, Style
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.layouts import hbox

MIN_HEIGHT_FOR_CONTROLS = 215  # of a card that has a row for them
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
        self._icon_buttons: list[IconButton] = []
        self.unfold = self.add_button("sliders-horizontal", tr("Options"), self.lay_out)
        self.unfold.setCheckable(True)
        self.unfold.hide()
        self.setAccessibleName(title)
        context.theme_changed.connect(self.lay_out)

    def add_button(self, icon: str, name: str, clicked: Callable[[], object]) -> IconButton:
        button = IconButton(icon, name, clicked)
        self._button_row.addWidget(button)
        self._icon_buttons.append(button)
        return button

    def set_quiet(self, is_quiet: bool) -> None:
        self.is_quiet = is_quiet
        self.icons.setVisible(not is_quiet)

    @cached_property
    def progress_bar(self) -> CardProgressBar:
        return CardProgressBar(self)

    def show_progress(self, progress: Progress | None) -> None:
        """Show how far its picture has got, or with None that it is ready."""
        self.progress_bar.show_progress(progress)

    def refresh(self) -> None:
        """Show the newest state. It is called for as long as the card is on the stage."""

    def release(self) -> None:
        """Stop any work, since the card has left the stage."""

    def lay_out(self) -> None:
        inside, scale = self.contentsRect(), self.context.theme.scale
        has_controls = not self.control_row.isEmpty() and self.controls.sizeHint().width() > 0
        is_folded = has_controls and self.must_fold()
        self.unfold.setVisible(is_folded)
        icons = self.icons.sizeHint()
        row = QRect(inside.topLeft(), inside.size())
        row.setHeight(max(round(ROW_HEIGHT * scale), icons.height()))
        self.icons.setGeometry(row.adjusted(row.width() - icons.width(), 0, 0, 0))
        row.setRight(self.icons.x() - 1)
        body = inside.adjusted(0, row.height(), 0, 0)
        is_shown = has_controls and (self.unfold.isChecked() or not is_folded)
        if is_shown:
            self.controls.setGeometry(self.place_controls(row, body))
        self.controls.setVisible(is_shown)
        self.label.setGeometry(row)
        self.body.setGeometry(body)

    def _fits_title_row(self) -> bool:
        shown = [
            icon for icon in self._icon_buttons if icon is not self.unfold and not icon.isHidden()
        ]
        taken = sum(icon.sizeHint().width() for icon in shown) + SPACING
        taken += round(title_width(self.context.theme, self.label.title))
        return taken + self.controls.sizeHint().width() <= self.contentsRect().width()

    def must_fold(self) -> bool:
        """Whether a row of controls would leave too little of the body, so a button shows it."""
        is_low = self.height() < MIN_HEIGHT_FOR_CONTROLS * self.context.theme.scale
        return is_low and not self._fits_title_row()

    def place_controls(self, row: QRect, body: QRect) -> QRect:
        """The controls' rectangle, which it cuts from the title's row or from the body."""
        size = self.controls.sizeHint()
        if self._fits_title_row():
            row.setWidth(row.width() - size.width() - SPACING)
            top = row.top() + (row.height() - size.height()) // 2
            return QRect(row.right() + 1, top, size.width(), size.height())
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
