"""Text among the controls: a label, a section's heading, and a heading that opens its section."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from glmviz.plots.theme import BODY
from glmviz.text import spoken
from glmviz.text.wrapping import with_whole_words
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.painted import painting, theme_of


class Label(QLabel):
    """One line of literal text, or a `Notation`. Where it has no room, it shows `short`."""

    def __init__(
        self,
        label: str = "",
        colour: str = "foreground",
        size: int = BODY,
        bold: bool = False,
        short: str = "",
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.label, self.colour, self.text_size, self.is_bold = "", colour, size, bold
        self.short = short
        self.setText(label)

    def setText(self, label: str) -> None:
        if label != self.label:
            self.label = label
            super().setText(spoken(label))

    def _size_of(self, label: str) -> QSize:
        size = text_size(theme_of(self), label, self.text_size, self.is_bold)
        return QSize(math.ceil(size.width()), math.ceil(size.height()))

    def sizeHint(self) -> QSize:
        return self._size_of(self.label)

    def minimumSizeHint(self) -> QSize:
        return self._size_of(self.short or self.label)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            font = self.text_size, self.is_bold
            fits = self.sizeHint().width() <= self.width()
            label = self.label if fits else self.short or self.label
            label = elided(painter.theme, label, self.width(), *font)
            painter.draw_text(QPointF(0, self.height() / 2), label, (0, 0.5), self.colour, *font)


class WrappedLabel(QLabel):
    """Literal text on as many lines as it needs, each of which ends between words."""

    def __init__(self, text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setText(text)

    def setText(self, text: str) -> None:
        self._text = text
        super().setText(with_whole_words(text))

    def text(self) -> str:
        return self._text


class LiveLabel(QWidget):
    """Text that changes on every frame. Only a change of its `room` lays the window out again."""

    def __init__(self, colour: str) -> None:
        super().__init__()
        self.text, self._room, self._colour = "", "", colour
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str, room: str) -> None:
        """`room` is the longest text that is to come."""
        if room != self._room:
            self._room = room
            self.updateGeometry()
        if text != self.text:
            self.text = text
            self.update()

    def sizeHint(self) -> QSize:
        return text_size(theme_of(self), self._room).toSize() + QSize(1, 1)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.draw_text(QPointF(0, self.height() / 2), self.text, (0, 0.5), self._colour)


class Heading(Label):
    """The name of a section, in small capitals."""

    def __init__(self, title: str, colour: str = "muted") -> None:
        super().__init__(title.upper(), colour, size=11, bold=True)
        self.setAccessibleName(title)


class Disclosure(Button):
    """A heading that is checked to show `contents`, which its owner lays out under it."""

    def __init__(self, title: str, contents: QWidget) -> None:
        super().__init__(title, STYLES["quiet"]._replace(on=STYLES["quiet"].off))
        self.setCheckable(True)
        self.contents = contents
        self.toggled.connect(contents.setVisible)
        contents.hide()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        caret, y = "caret-down" if self.isChecked() else "caret-right", rect.center().y()
        draw_icon(painter, caret, QPointF(8 * painter.scale, y), 13, colour)
        painter.draw_text(QPointF(21 * painter.scale, y), self.label, (0, 0.5), colour)
