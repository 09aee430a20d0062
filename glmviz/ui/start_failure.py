"""Says in a dialog why the window did not open, where there is no console to say it on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from glmviz.errors import InputError
from glmviz.plots.theme import THEMES
from glmviz.text import shortened, tr
from glmviz.text.wrapping import with_whole_words
from glmviz.ui import display
from glmviz.ui.app_icon import set_app_icon
from glmviz.ui.error_log import log_error
from glmviz.ui.painting.style import qfont

MAX_LENGTH = 1000  # characters; a message may list every column of a table


def show_input_error(message: str) -> None:
    try:
        display.start()
    except InputError:  # there is no display either
        return
    set_app_icon()
    # Qt's plain box, since the window's own parts may be what has failed.
    box = QMessageBox(QMessageBox.Icon.Critical, "glmviz", "")
    box.setFont(qfont(THEMES["light"]))  # the system may have no Korean font
    box.setTextFormat(Qt.TextFormat.PlainText)
    text = tr("glmviz cannot start.") + "\n\n" + shortened(message, MAX_LENGTH)
    box.setText(with_whole_words(text))
    box.addButton(QMessageBox.StandardButton.Ok).setText(tr("OK"))
    box.exec()


def show_crash(error: Exception) -> None:
    show_input_error(log_error(type(error), error, error.__traceback__))
