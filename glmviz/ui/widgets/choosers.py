"""Rows of buttons of which one is chosen: segments, and tiles with pictures."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from glmviz.plots.theme import CONTROL_RADIUS, SMALL
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.widgets.buttons import Button, Colours, Style
from glmviz.ui.widgets.painted import draw_box, painting

Picture = Callable[[Painter, QRectF, str], None]  # it paints in that rectangle and colour
Policy = QSizePolicy.Policy

_RAISED = Colours("foreground", "raised", "border")
SEGMENT = Style(Colours("secondary"), _RAISED, 24, 5, CONTROL_RADIUS - 1, SMALL, True)
_CARD, _CHOSEN = (
    Colours("foreground", "background", "border"),
    Colours("accent", "background", "accent"),
)
TILE = Style(_CARD, _CHOSEN, height=52, padding=2, radius=CONTROL_RADIUS + 1, size=11)


class Tile(Button):
    """A button with a picture above its label. The picture takes the height that is left."""

    def __init__(self, label: str, picture: Picture, style: Style = TILE) -> None:
        super().__init__(label, style)
        self.picture = picture
        self.setSizePolicy(Policy.Ignored, Policy.Preferred)

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        look, scale = self.look, painter.scale
        if self.isChecked():
            draw_box(painter, rect, look.radius, outline="accent", width=2)
        room, size = rect.width() - 4 * scale, look.size
        is_long = text_size(painter.theme, self.label, size).width() > room
        foot = QPointF(rect.center().x(), rect.bottom() - (3 if is_long else 5) * scale)
        size, wrap = (size - 1, room) if is_long else (size, 0)
        label = painter.draw_text(foot, self.label, (0.5, 1), colour, size, wrap=wrap)
        area = rect.adjusted(10 * scale, (6 if is_long else 9) * scale, -10 * scale, 0)
        area.setBottom(label.top() - (1 if is_long else 5) * scale)
        self.picture(painter, area, colour)


class Chooser(QWidget):
    """Buttons for some values, of which one is checked. `chosen` gives the value clicked."""

    chosen = Signal(object)

    def __init__(self, labels: Mapping[Any, str], margin: int, spacing: int) -> None:
        super().__init__()
        self.buttons: dict[Any, Button] = {}
        self.value: Any = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(margin, margin, margin, margin)
        self._grid.setSpacing(spacing)
        self.set_items(labels)

    def _add_button(self, value: Any, label: str, number: int, count: int) -> Button:
        raise NotImplementedError

    def set_items(self, labels: Mapping[Any, str]) -> None:
        """Offer these values under their labels, with no signal."""
        if list(labels) != list(self.buttons):
            for button in self.buttons.values():
                self._grid.removeWidget(button)
                button.hide()
                button.deleteLater()
            self.buttons = {}
            for number, (value, label) in enumerate(labels.items()):
                button = self.buttons[value] = self._add_button(value, label, number, len(labels))
                button.setCheckable(True)
                button.clicked.connect(partial(self._choose, value))
                button.show()  # Qt would wait, and lay the panel out once without it
            self.set_value(self.value)
        for value, label in labels.items():
            self.buttons[value].setText(label)

    def set_value(self, value: Any) -> None:
        """Check this value's button, with no signal."""
        self.value = value
        for each, button in self.buttons.items():
            button.setChecked(each == value)

    def _choose(self, value: Any, _: bool = False) -> None:
        self.set_value(value)
        self.chosen.emit(value)


class Segmented(Chooser):
    """A few choices side by side on one track."""

    def __init__(self, labels: Mapping[Any, str], style: Style = SEGMENT) -> None:
        self._style = style
        super().__init__(labels, margin=2, spacing=0)

    def _add_button(self, value: Any, label: str, number: int, count: int) -> Button:
        button = Button(label, self._style)
        button.setSizePolicy(Policy.Preferred, Policy.Fixed)
        self._grid.addWidget(button, 0, number)
        return button

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            draw_box(painter, QRectF(self.rect()), CONTROL_RADIUS + 1, "muted", alpha=0.11)


class Tiles(Chooser):
    """Choices as pictures, in even rows of at most `columns`."""

    def __init__(
        self, labels: Mapping[Any, str], picture_of: Callable[[Any], Picture], columns: int = 5
    ) -> None:
        self._picture_of, self._columns = picture_of, columns
        super().__init__(labels, margin=0, spacing=4)

    def _add_button(self, value: Any, label: str, number: int, count: int) -> Button:
        tile = Tile(label, self._picture_of(value))
        rows = math.ceil(count / self._columns)
        self._grid.addWidget(tile, *divmod(number, math.ceil(count / rows)))
        return tile
