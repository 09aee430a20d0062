"""Keeps unsaved work from being lost when the window closes or the program ends."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from glmviz.text import tr
from glmviz.ui.dialogs import prompts
from glmviz.ui.dialogs.prompts import Button
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.current_file import CurrentFile


class CloseGuard(QObject):
    def __init__(self, host: QWidget, file: CurrentFile, autosave: Autosave) -> None:
        super().__init__(host)
        self._host, self._file, self._autosave = host, file, autosave
        self.is_enabled = True  # whether it asks
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.commitDataRequest.connect(self.autosave_all)  # the user is logging out
            application.aboutToQuit.connect(self.autosave_all)

    def may_close(self) -> bool:
        """Whether nothing would be lost. Otherwise it asks, and closes the window afterwards."""
        self._file.check_file()
        are_lessons_kept = not self._file.lesson_edits.unsaved() or self._autosave.write_now()
        if not self.is_enabled or (are_lessons_kept and not self._file.document.is_modified):
            return True
        close = partial(self._file.confirm_discard, self._close_anyway)
        if are_lessons_kept:
            close()
        else:
            text = tr(
                "Your changes in lessons could not be autosaved. "
                "To keep one, choose it under Lessons ▸ Your changes, and save it."
            )
            prompts.ask(self._host, text, {Button.Discard: (tr("Discard"), close)})
        return False

    def autosave_all(self) -> None:
        """Autosave all that is unsaved, at once, since the program is about to end."""
        self._file.document.finish_gesture()
        self._file.check_file()
        self._autosave.write_now()

    def _close_anyway(self) -> None:
        self.is_enabled = False
        self._host.close()
