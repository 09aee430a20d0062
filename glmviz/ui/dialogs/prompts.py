"""Messages, questions and file pickers. None of them blocks, and their text is never markup."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox, QWidget

from glmviz.text import tr
from glmviz.text.wrapping import with_whole_words
from glmviz.ui.painting.icons import icon_pixmap
from glmviz.ui.widgets.painted import scaled, theme_of

Button = QMessageBox.StandardButton
Picked = Callable[[Path], object]
Answers = Mapping[Button, tuple[str, Callable[[], object]]]  # each button's label, and what it does


def set_up_dialog(dialog: QDialog, window: QWidget, title: str) -> None:
    dialog.setWindowTitle(title)
    margin = scaled(window, 7)  # besides its layout's
    dialog.setContentsMargins(margin, margin, margin, margin)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if isinstance(dialog, QFileDialog):  # Qt's own catalogues lack these two
        dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
        dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))


class MessageBox(QMessageBox):
    """A message box whose lines end between words."""

    def setText(self, text: str) -> None:
        self._text = text
        super().setText(with_whole_words(text))

    def text(self) -> str:
        return self._text


def message(window: QWidget, text: str, buttons: Button = Button.Ok) -> QMessageBox:
    """A message box, not yet shown."""
    box = MessageBox(QMessageBox.Icon.NoIcon, "", "", buttons, window)
    set_up_dialog(box, window, "glmviz")
    picture = icon_pixmap("warning-circle", theme_of(window), "accent", scaled(window, 64)).copy()
    picture.setDevicePixelRatio(2)
    box.setIconPixmap(picture)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text if len(text) < 1000 else f"{text[:800]}…{text[-100:]}")
    return box


def show_error(window: QWidget, text: str) -> None:
    message(window, text).open()


def disable_for_double_click(widget: QWidget, then: Callable[[], object] | None = None) -> None:
    """Disable `widget` for as long as the second half of a double click may take to come."""

    def enable() -> None:
        widget.setEnabled(True)
        if then:
            then()

    widget.setEnabled(False)
    QTimer.singleShot(QApplication.doubleClickInterval(), widget, enable)


def _questions() -> list[QMessageBox]:
    boxes = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMessageBox))
    return [box for box in boxes if box.objectName() == "question" and box.isVisible()]


def ask(window: QWidget, text: str, answers: Answers) -> None:
    """Ask a question, unless one is open. It adds Cancel, and the default answer is a safe one."""
    if any(box.parent() is window for box in _questions()):
        return
    box = message(window, text, Button.Cancel)
    box.setObjectName("question")
    for button, (label, _) in answers.items():
        box.addButton(button).setText(label)
    box.setDefaultButton(Button.Save if Button.Save in answers else Button.Cancel)

    def finished(result: int) -> None:
        for other in _questions():  # on Quit, each window's lies under the one before
            disable_for_double_click(other)
        if answer := answers.get(Button(result)):
            answer[1]()

    box.finished.connect(finished)
    box.open()


def pick_to_open(window: QWidget, title: str, folder: Path, kinds: str, picked: Picked) -> None:
    picker = QFileDialog(window, "", str(folder), kinds)
    set_up_dialog(picker, window, title)
    picker.setFileMode(QFileDialog.FileMode.ExistingFile)
    picker.accepted.connect(lambda: picked(Path(picker.selectedFiles()[0])))
    picker.open()


def pick_to_save(
    window: QWidget,
    title: str,
    suggested: Path,
    kind: str,
    picked: Picked,
    also: tuple[str, ...] = (),
) -> None:
    """Ask for a file to write. Its name gets `suggested`'s suffix, unless it has one of `also`."""
    suffix = suggested.suffix.lower()
    picker = QFileDialog(window, "", str(suggested.parent), f"{kind} (*{suffix})")
    set_up_dialog(picker, window, title)
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.setDefaultSuffix(suffix)
    picker.selectFile(suggested.name)

    def accepted() -> None:
        path = Path(picker.selectedFiles()[0])
        lacks_suffix = path.suffix.lower() not in (suffix, *also)  # as "degree 3.5" does
        if lacks_suffix and (path := path.with_name(path.name + suffix)).exists():
            pick_to_save(window, title, path, kind, picked, also)  # nobody agreed to replace it
        else:
            picked(path)

    picker.accepted.connect(accepted)
    picker.open()
