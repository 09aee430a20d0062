"""Keeps unsaved work from being lost when the window closes or the program ends."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from glmviz.ui.dialogs import prompts
from glmviz.ui.dialogs.prompts import Button
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.saver import Saver


class CloseGuard(QObject):
    def __init__(self, host: QWidget, saver: Saver, autosave: Autosave) -> None:
        super().__init__(host)
        self._host, self._saver, self._autosave = host, saver, autosave
        self.document = saver.document
        self.is_enabled = True  # whether it asks
        if isinstance(program := QGuiApplication.instance(), QGuiApplication):
            program.commitDataRequest.connect(self.autosave_all)  # the user is logging out
            program.aboutToQuit.connect(self.autosave_all)

    def may_close(self) -> bool:
        """Whether nothing would be lost. Otherwise it asks, and closes the window afterwards."""
        self._saver.check_file()
        are_lessons_kept = not self._saver.file.lesson_edits.unsaved() or self._autosave.write_now()
        if not self.is_enabled or (are_lessons_kept and not self.document.is_modified):
            return True
        close = partial(self._saver.confirm_discard, self._close_anyway)
        if are_lessons_kept:
            close()
        else:
            text = (
                "Your changes in lessons could not be autosaved. "
                "To keep one, choose it under Lessons ▸ Your changes, and save it."
            )
            answers = {Button.Discard: ("Discard", close)}
            prompts.ask(self._host, text, answers)
        return False

    def autosave_all(self) -> None:
        """Autosave all that is unsaved, at once, since the program is about to end."""
        self.document.finish_gesture()
        self._saver.check_file()
        self._autosave.write_now()

    def _close_anyway(self) -> None:
        self.is_enabled = False
        self._host.close()
