"""The light and dark themes, and the scale of the window."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QActionGroup, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow

from glmviz.document import RenderContext
from glmviz.plots.theme import THEMES, Theme
from glmviz.text import tr, tr_noop
from glmviz.ui.commands import Commands
from glmviz.ui.painting.style import qcolor
from glmviz.ui.settings import preferences
from glmviz.ui.style_sheet import style_sheet

Role = QPalette.ColorRole
_ROLES = {
    "window": (Role.Window, Role.AlternateBase),
    "control": (Role.Base, Role.Button, Role.ToolTipBase, Role.Light),
    "foreground": (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText),
    "muted": (Role.PlaceholderText,),
    "outline": (Role.Mid, Role.Dark, Role.Midlight),
    "accent": (Role.Highlight, Role.Link, Role.Accent),
    "background": (Role.HighlightedText,),
}
CHOICES = {
    "system": tr_noop("Follow the system"),
    "light": tr_noop("Light"),
    "dark": tr_noop("Dark"),
}


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(qcolor(theme, "control"), qcolor(theme, "window"))
    for colour, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, qcolor(theme, colour))
    for role in _ROLES["foreground"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, qcolor(theme, "muted", 0.75))
    return palette


class Appearance(QObject):
    def __init__(self, host: QMainWindow, commands: Commands, context: RenderContext) -> None:
        super().__init__(host)
        self._host, self._context = host, context
        self._scale = 1.0
        commands.view.addSeparator()
        self.choice = str(preferences().value("theme", "system"))
        menu, group = commands.view.add_menu(tr("Theme")), QActionGroup(self)
        self.choices = {}
        for name, label in CHOICES.items():
            action = menu.add_toggle(tr(label), partial(self._choose, name))
            action.setChecked(name == self.choice)
            self.choices[name] = group.addAction(action)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)

    def _choose(self, name: str, _: bool) -> None:
        self.choice = name
        preferences().setValue("theme", name)
        self.apply()

    def set_scale(self, scale: float) -> None:
        """Make everything in the window this many times its usual size."""
        if scale != self._scale:
            self._scale = scale
            self.apply()

    def apply(self) -> None:
        is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = THEMES.get(self.choice, THEMES["dark" if is_dark else "light"]).scaled(self._scale)
        if QApplication.style().name() != "fusion":  # the one style that obeys a palette everywhere
            QApplication.setStyle("fusion")
        QApplication.setPalette(_palette(theme))
        self._host.setStyleSheet(style_sheet(theme))
        self._context.set_theme(theme)
