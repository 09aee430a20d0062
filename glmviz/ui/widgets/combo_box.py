"""The drop-down list. Its labels are literal text, or a `Notation` whose maths is typeset."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QSignalBlocker,
    QSize,
    Signal,
)
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from glmviz.plots.theme import CONTROL_RADIUS
from glmviz.text import spoken
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.widgets.painted import draw_box, has_keyboard_focus, painting, scaled, theme_of

HEIGHT, PADDING, CARET = 27, 9, 24  # pixels, before the theme's scale


def _draw_label(painter: Painter, label: str, rect: QRect, colour: str) -> None:
    left = PADDING * painter.scale
    label = elided(painter.theme, label, rect.width() - left)
    painter.draw_text(
        QPointF(rect.left() + left, rect.toRectF().center().y()), label, (0, 0.5), colour
    )


class _Rows(QStyledItemDelegate):
    def __init__(self, box: "ComboBox") -> None:
        super().__init__(box)
        self._box = box

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(0, scaled(self._box, HEIGHT))

    @guarded
    def paint(
        self, qt: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter, is_current = (
            Painter(qt, theme_of(self._box)),
            QStyle.StateFlag.State_Selected in option.state,
        )
        if is_current:
            draw_box(painter, option.rect.toRectF(), CONTROL_RADIUS - 2, "tint")
        colour = "accent" if is_current else "foreground"
        _draw_label(painter, self._box.label_at(index.row()), option.rect, colour)


class ComboBox(QComboBox):
    """A drop-down list that leaves the wheel to the panel that it is in."""

    chosen = Signal(object)  # the value of the item that has become current

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, maxVisibleItems=20)
        self._labels: dict[Any, str] = {}
        self._width: int | None = None
        self.currentIndexChanged.connect(lambda: self.chosen.emit(self.currentData()))

    def set_items(self, labels: Mapping[Any, str]) -> None:
        """List these values under their labels, with no signal."""
        if list(labels.items()) != list(self._labels.items()):
            self._labels = dict(labels)
            with QSignalBlocker(self):
                self.clear()
                for value, label in labels.items():
                    self.addItem(spoken(label), value)
            self.updateGeometry()

    def set_value(self, value: Any) -> None:
        """Make this value's item current, with no signal."""
        with QSignalBlocker(self):
            self.setCurrentIndex(self.findData(value))

    def label_at(self, row: int) -> str:
        return self._labels.get(self.itemData(row), self.itemText(row))

    def set_width(self, pixels: int) -> None:
        """Give it this width before the theme's scale, however long its items are."""
        self._width = pixels

    def _natural_width(self) -> int:
        theme = theme_of(self)
        widths = (text_size(theme, self.label_at(row)).width() for row in range(self.count()))
        return round(max(widths, default=0)) + scaled(self, PADDING + CARET + 1)

    def sizeHint(self) -> QSize:
        width = scaled(self, self._width) if self._width else self._natural_width()
        return QSize(width, scaled(self, HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(self, self._width or 70), scaled(self, HEIGHT))

    def showPopup(self) -> None:
        if not isinstance(self.itemDelegate(), _Rows):  # the list is made only when it is needed
            self.setItemDelegate(_Rows(self))
        self.view().setMinimumWidth(min(self._natural_width(), scaled(self, 480)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        rect, caret = self.rect(), scaled(self, CARET)
        outline, width = ("accent", 2) if has_keyboard_focus(self) else ("outline", 1)
        with painting(self) as painter:
            draw_box(painter, rect.toRectF(), CONTROL_RADIUS, "control", outline, width)
            centre = QPointF(rect.right() - caret / 2, rect.height() / 2)
            draw_icon(painter, "caret-down", centre, 12, "muted")
            label = self.label_at(self.currentIndex())
            _draw_label(painter, label, rect.adjusted(0, 0, -caret, 0), "foreground")
