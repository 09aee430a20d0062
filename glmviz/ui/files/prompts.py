"""Messages, questions and file pickers. None of them blocks, and their text is never markup."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton
Picked = Callable[[Path], object]


def prepare(dialog: QDialog, window: QWidget, title: str) -> None:
    dialog.setWindowTitle(title)
    dialog.setFont(window.font())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def message(window: QWidget, text: str, buttons: Button = Button.Ok) -> QMessageBox:
    """Not yet shown."""
    box = QMessageBox(QMessageBox.Icon.Warning, "", "", buttons, window)
    prepare(box, window, "glmviz")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text if len(text) < 1000 else f"{text[:800]}…{text[-100:]}")
    return box


def ask_about_saving(
    window: QWidget, name: str, save: Callable[[], object], discard: Callable[[], object]
) -> None:
    buttons = Button.Save | Button.Discard | Button.Cancel
    box = message(window, f"Save the changes to “{name}”?", buttons)
    box.setObjectName("unsaved")
    box.button(Button.Discard).setText("Discard")  # some desktops say "Close without Saving"
    box.setDefaultButton(Button.Save)
    answers = {Button.Save.value: save, Button.Discard.value: discard}
    box.finished.connect(lambda answer: answer in answers and answers[answer]())
    box.open()


def pick_to_open(window: QWidget, title: str, folder: Path, kinds: str, picked: Picked) -> None:
    picker = QFileDialog(window, "", str(folder), kinds)
    prepare(picker, window, title)
    picker.setFileMode(QFileDialog.FileMode.ExistingFile)
    picker.accepted.connect(lambda: picked(Path(picker.selectedFiles()[0])))
    picker.open()


def pick_to_save(window: QWidget, title: str, suggested: Path, kind: str, picked: Picked) -> None:
    """Whatever is typed, the name that is picked ends as `suggested` does."""
    suffix = suggested.suffix.lower()
    picker = QFileDialog(window, "", str(suggested.parent), f"{kind} (*{suffix})")
    prepare(picker, window, title)
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.setDefaultSuffix(suffix)
    picker.selectFile(suggested.name)

    def accepted() -> None:
        path = Path(picker.selectedFiles()[0])
        if path.suffix.lower() == suffix:
            picked(path)
        elif (path := path.with_name(path.name + suffix)).exists():  # as after "degree 3.5"
            pick_to_save(window, title, path, kind, picked)  # nobody has agreed to replace that one
        else:
            picked(path)

    picker.accepted.connect(accepted)
    picker.open()
