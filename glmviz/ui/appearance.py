"""Light and dark, and presenting: full screen with everything larger."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QActionGroup, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QToolButton

from glmviz.plots.theme import THEMES, Theme
from glmviz.ui.icons import icon, icon_size
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.settings import preferences

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

Role = QPalette.ColorRole
_ROLES = {
    "window": (Role.Window, Role.AlternateBase),
    "control": (Role.Base, Role.Button, Role.ToolTipBase, Role.Light),
    "foreground": (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText),
    "muted": (Role.PlaceholderText,),
    "border": (Role.Mid, Role.Dark, Role.Midlight),
    "accent": (Role.Highlight, Role.Link, Role.Accent),
    "background": (Role.HighlightedText,),
}
CHOICES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(qcolor(theme, "control"), qcolor(theme, "window"))
    for colour, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, qcolor(theme, colour))
    for role in _ROLES["foreground"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, qcolor(theme, "muted", 0.75))
    return palette


class Appearance(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window
        self.choice = str(preferences().value("theme", "system"))
        menu, group = window.menus["View"].addMenu("Theme"), QActionGroup(self)
        self.choices = {}
        for name, label in CHOICES.items():
            action = window.toggle(menu, label, partial(self._choose, name))
            action.setChecked(name == self.choice)
            self.choices[name] = group.addAction(action)
        self.presenting = window.toggle("View", "Present", self._present, "F5", "presentation")
        self._state_before = window.windowState()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)

    def _choose(self, name: str, _: bool) -> None:
        self.choice = name
        preferences().setValue("theme", name)
        self.apply()

    def _present(self, is_on: bool) -> None:
        window = self.window
        window.menuBar().setVisible(not is_on)
        window.views.rail.setVisible(not is_on)
        window.canvas.has_halo = is_on
        window.inspector.set_presenting(is_on)
        if is_on:
            self._state_before = window.windowState()
        window.setWindowState(Qt.WindowState.WindowFullScreen if is_on else self._state_before)
        self.apply()

    def apply(self) -> None:
        window = self.window
        is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = THEMES.get(self.choice, THEMES["dark" if is_dark else "light"])
        if self.presenting.isChecked():
            theme = theme.scaled(1.6 if window.screen().size().height() >= 1000 else 1.25)
        if QApplication.style().name() != "fusion":  # the one style that obeys a palette everywhere
            QApplication.setStyle("fusion")
        QApplication.setPalette(palette := _palette(theme))
        # Fusion outlines a check box in a shade of the window's colour, which hardly shows.
        palette.setColor(Role.Window, qcolor(theme, "muted"))
        for kind in ("QCheckBox", "QTableView") if theme.is_dark else ("QCheckBox",):
            QApplication.setPalette(palette, kind)  # type: ignore[arg-type]
        window.setFont(qfont(theme))
        for action, name in window.icons.items():
            action.setIcon(icon(name, theme))
        for bar in (window.toolbar, window.views.rail):
            bar.setIconSize(icon_size(theme))
            bar.setStyleSheet(
                f"QToolBar {{ border: 0; background: {qcolor(theme, 'window').name()} }}"
            )
        for button in window.views.rail.findChildren(QToolButton):
            button.setFont(qfont(theme, 11))
            button.setMinimumWidth(round(62 * theme.scale))
        window.toolbar.set_presenting(self.presenting.isChecked())
        window.context.set_theme(theme)
