"""Flat buttons. A label is literal text, or a `Notation` whose maths is typeset."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton

from glmviz.plots.theme import BODY, CONTROL_RADIUS, SMALL
from glmviz.text import spoken
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.painted import (
    draw_box,
    has_keyboard_focus,
    painting,
    scaled,
    theme_of,
)

ICON, ICON_GAP = 18, 6  # pixels, before the theme's scale
HOVER = 0.06  # the opacity of the foreground colour over a button under the mouse
ROUND = 99  # a radius that makes the ends semicircles


class Colours(NamedTuple):
    """Colour roles. An empty one is not painted."""

    text: str
    fill: str = ""
    outline: str = ""


class Style(NamedTuple):
    off: Colours
    on: Colours = Colours("accent", "tint")  # while it is checked
    height: int = 30
    padding: int = 10
    radius: int = CONTROL_RADIUS
    size: int = BODY  # of the text
    is_bold_when_on: bool = False


_PRIMARY = Colours("background", "accent")
STYLES = {
    "plain": Style(Colours("foreground", "control", "outline"), padding=12),
    "primary": Style(_PRIMARY, _PRIMARY, padding=12),
    "round": Style(_PRIMARY, _PRIMARY, height=32, radius=ROUND),
    "flat": Style(Colours("foreground"), padding=8),
    "quiet": Style(Colours("muted"), height=26, padding=6),
    "chip": Style(
        Colours("muted", outline="border"), height=22, padding=9, radius=ROUND, size=SMALL
    ),
}


class Button(QToolButton):
    """A button in one of STYLES. Only Tab focuses it, so a click leaves the keyboard alone."""

    def __init__(self, label: str = "", style: str | Style = "plain", icon: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.look = STYLES[style] if isinstance(style, str) else style
        self.label, self.icon_name, self.shows_label = "", icon, True
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setText(label)

    @classmethod
    def for_action(cls, action: QAction, style: str = "flat", has_label: bool = True) -> "Button":
        """A button that triggers a command, and follows its state."""
        button = cls(action.iconText(), style, action.property("icon_name") or "")
        button.shows_label = has_label
        button.setDefaultAction(action)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)  # if it has a menu
        return button

    def setText(self, label: str) -> None:
        if label != self.label:
            self.label = label
            super().setText(spoken(label).replace("&", "&&"))  # or Qt would make a shortcut of it
            self.setAccessibleName(spoken(label))
            self.updateGeometry()

    def setMenu(self, menu: QMenu) -> None:
        super().setMenu(menu)
        menu.aboutToHide.connect(self._forget_mouse)

    def _forget_mouse(self) -> None:
        """An open menu takes the mouse, so the button is never told that it has left."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self.update()

    def set_icon(self, name: str) -> None:
        self.icon_name = name
        self.update()

    def set_label_shown(self, is_shown: bool) -> None:
        if is_shown != self.shows_label:
            self.shows_label = is_shown
            self.updateGeometry()
            self.update()

    def width_for(self, has_label: bool) -> int:
        theme, look = theme_of(self), self.look
        if not (self.label and (has_label or not self.icon_name)):
            return round(look.height * theme.scale)
        text = text_size(theme, self.label, look.size, look.is_bold_when_on).width()
        rest = 2 * look.padding + (ICON + ICON_GAP if self.icon_name else 0)
        return math.ceil(text + rest * theme.scale)

    def sizeHint(self) -> QSize:
        height = round(self.look.height * theme_of(self).scale)
        return QSize(self.width_for(self.shows_label), height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self.menu() or (self.defaultAction() and self.defaultAction().menu()):
            self.showMenu()
        elif not event.isAutoRepeat():
            self.click()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        look, rect = self.look, QRectF(self.rect())
        colours = look.on if self.isChecked() else look.off
        with painting(self) as painter:
            draw_box(painter, rect, look.radius, colours.fill, colours.outline)
            if self.isEnabled() and (self.isDown() or (self.underMouse() and not self.isChecked())):
                alpha = HOVER * (2 if self.isDown() else 1)
                draw_box(painter, rect, look.radius, "foreground", alpha=alpha)
                if colours.text == "muted":  # which would be too faint on the darker ground
                    colours = colours._replace(text="foreground")
            self.paint_contents(painter, rect, colours.text)
            if has_keyboard_focus(self):
                ring = "foreground" if "accent" in (look.on.fill, look.on.outline) else "accent"
                draw_box(painter, rect, look.radius, outline=ring, width=2)

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        look, theme, middle = self.look, painter.theme, rect.center()
        label = self.label if self.shows_label or not self.icon_name else ""
        icon = (ICON + ICON_GAP * bool(label)) * theme.scale if self.icon_name else 0
        room, is_bold = rect.width() - icon - 4, look.is_bold_when_on and self.isChecked()
        # In a wide font, the label gives up its weight before its last letters.
        is_bold = is_bold and text_size(theme, label, look.size, True).width() <= room
        label = elided(theme, label, room, look.size, is_bold)
        width = icon + (text_size(theme, label, look.size, is_bold).width() if label else 0)
        left = middle.x() - width / 2
        if self.icon_name:
            centre = QPointF(left + ICON * theme.scale / 2, middle.y())
            draw_icon(painter, self.icon_name, centre, ICON, colour)
        if label:
            at = QPointF(left + icon, middle.y())
            painter.draw_text(at, label, (0, 0.5), colour, look.size, is_bold)


class IconButton(Button):
    """A button that shows only an icon. `name` is its tool tip, and what a screen reader says."""

    def __init__(
        self,
        icon: str,
        name: str,
        clicked: Callable[[], object] | None = None,
        style: str = "quiet",
    ) -> None:
        super().__init__(name, style, icon)
        self.shows_label = False
        self.setToolTip(name)
        if clicked:
            self.clicked.connect(lambda: clicked())


class MenuCaret(IconButton):
    """A narrow button that opens a menu of alternatives to the button before it."""

    def __init__(self, menu: QMenu, name: str) -> None:
        super().__init__("caret-down", name)
        self.setMenu(menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def width_for(self, has_label: bool) -> int:
        return scaled(self, 16)

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        draw_icon(painter, self.icon_name, rect.center(), 12, colour)


class Chip(Button):
    """A small rounded switch."""

    def __init__(self, label: str, style: str | Style = "chip") -> None:
        super().__init__(label, style)
        self.setCheckable(True)
