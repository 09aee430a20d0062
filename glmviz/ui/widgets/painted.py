"""What the controls that paint themselves share. They take their theme from palette and font."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPen
from PySide6.QtWidgets import QWidget

from glmviz.plots.theme import BODY, Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor


def theme_of(widget: QWidget) -> Theme:
    """The widget's theme. Its scale is that of the font, which the window's style sheet sets."""
    widget.ensurePolished()
    pixels = widget.font().pixelSize()  # −1 for a font that is sized in points
    return Theme(
        QGuiApplication.palette().window().color().lightness() < 128, max(pixels / BODY, 1.0)
    )


def scaled(widget: QWidget, pixels: float) -> int:
    return round(pixels * theme_of(widget).scale)


@contextmanager
def painting(widget: QWidget) -> Iterator[Painter]:
    with QPainter(widget) as qt:
        qt.setOpacity(1.0 if widget.isEnabled() else 0.4)
        yield Painter(qt, theme_of(widget))


def has_keyboard_focus(widget: QWidget) -> bool:
    """Whether the keyboard, and not the mouse or the program, brought the focus here."""
    by_keyboard = Qt.WidgetAttribute.WA_KeyboardFocusChange
    return widget.hasFocus() and widget.window().testAttribute(by_keyboard)


def draw_box(
    painter: Painter,
    rect: QRectF,
    radius: float,
    fill: str = "",
    outline: str = "",
    width: float = 1.0,
    alpha: float = 1.0,
) -> None:
    """A rounded rectangle, with its outline inside `rect`. `alpha` is the fill's."""
    qt, theme, inset = painter.qt, painter.theme, width / 2 if outline else 0
    qt.setPen(QPen(qcolor(theme, outline), width) if outline else Qt.PenStyle.NoPen)
    qt.setBrush(qcolor(theme, fill, alpha) if fill else Qt.BrushStyle.NoBrush)
    radius = min(radius * theme.scale, rect.height() / 2) - inset
    qt.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)
