"""The menu that chooses the language. It can be found and used without reading the present one."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup

from glmviz.text import tr
from glmviz.text.translation import language, language_codes, language_name
from glmviz.ui import languages
from glmviz.ui.commands import Commands


class LanguageMenu(QObject):
    chosen = Signal()  # the language may have changed

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands)
        self.menu, group = commands.language, QActionGroup(self)
        self.menu.menuAction().setProperty("icon_name", "translate")
        self.menu.menuAction().setIconText(tr("Language"))
        self.menu.menuAction().setToolTip(tr("Language"))
        commands.named["language"] = self.menu.menuAction()
        labels = {languages.SYSTEM: tr("Follow the system")}
        labels |= {code: language_name(code) for code in language_codes()}
        self.choices = {
            choice: group.addAction(self.menu.add_toggle(label, partial(self._choose, choice)))
            for choice, label in labels.items()
        }
        self.menu.aboutToShow.connect(self._check_choice)  # another window may have made it

    def _choose(self, choice: str, _: bool) -> None:
        languages.choose(choice)
        self.chosen.emit()

    def _check_choice(self) -> None:
        """The remembered choice; or the language itself, if a flag or a program has set another."""
        is_preferred = language() == languages.preferred_language()
        self.choices[languages.remembered_choice() if is_preferred else language()].setChecked(True)
