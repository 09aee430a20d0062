"""Working the dialogs, and running the program in a process of its own."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
)

from glmviz.ui.files.copies import data_folder
from tests.ui.user import LEFT, PLAIN


def dialogs(window, kind=QDialog):
    window.opener.queue.settle()
    window.file.queue.settle()
    QApplication.processEvents()
    return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]


def copies():
    return list(data_folder().glob("autosave/*.glmviz"))


def offer_in(window):
    """The bar that offers autosaved work, once it takes clicks; None if there is none."""
    bar = window.recovery
    while not bar.isEnabled():
        QTest.qWait(10)
    return bar if bar.isVisible() else None


def button_in(widget, text):
    return next(each for each in widget.findChildren(QAbstractButton) if each.text() == text)


def press(button, window):
    QTest.mouseClick(button, LEFT)
    back_to(window)


def back_to(window):
    if not dialogs(window):
        window.activateWindow()
    QApplication.processEvents()


def answer(window, name):
    [box] = dialogs(window, QMessageBox)
    text = box.text()
    press(box.button(getattr(QMessageBox.StandardButton, name)), window)
    return text


def pick_file(window, path):
    [picker] = dialogs(window, QFileDialog)
    line = picker.findChild(QLineEdit, "fileNameEdit")
    line.setText(str(path))
    QTest.keyClick(line, Qt.Key.Key_Return)
    back_to(window)


def start_typing(user, name, text):
    box = user.window.inspector.controls[name].box
    user.push(box)
    box.selectAll()
    QTest.keyClicks(box, text)
    return box


def drop(window, path=None, text=None):
    """On the canvas. It gives back the action that the source is told of."""
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)]) if path else mime.setText(text)
    offered = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(90, 90), offered, mime, LEFT, PLAIN)
        QApplication.sendEvent(window.canvas.viewport(), event)
    return event.dropAction()


PRELUDE = """
import os, sys, traceback
sys.path.insert(0, ".")
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox
from glmviz.cli import main
from glmviz.ui import application, display
from user import User

def once_open(act):
    def look():
        try:
            [window] = application.open_windows()
            act(window, User(window))
        except Exception:  # Qt would only print it, and leave the window open
            traceback.print_exc()
            os._exit(1)
    display.start()
    QTimer.singleShot(0, look)
"""


def launch(script, *arguments, command=("-c",), **environment):
    """Its folders are the test's own, through the environment. None takes a variable away."""
    environment = {k: v for k, v in (os.environ | environment).items() if v is not None}
    return subprocess.Popen(
        [sys.executable, *command, PRELUDE + textwrap.dedent(script), *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment,
        cwd=Path(__file__).parents[1],
    )


def finish(process):
    """Its exit code, output and errors."""
    try:
        output = process.communicate(timeout=120)
    finally:
        process.kill()
    return process.returncode, *output
