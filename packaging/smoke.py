"""The part of `scripts/smoke_test.py` that runs inside the built app. It is not in the app.

Its arguments are the checkout and the codes of the languages there.
"""

import ast
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import numpy as np
from PySide6.QtCore import QCoreApplication, QSettings, Qt, QTimer
from PySide6.QtGui import QAction, QImageReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox
from scipy.io import savemat

from glmviz import cli
from glmviz.analysis.snapshot import solve
from glmviz.files import importing
from glmviz.files.script_export import script
from glmviz.resources import ASSETS, IS_FROZEN, NOTICES
from glmviz.scene.flags import apply_flags
from glmviz.text import translation
from glmviz.ui import application, display, languages
from glmviz.ui.dialogs.table_dialog import TableDialog
from glmviz.ui.export.dialog import PictureDialog
from glmviz.ui.window import MainWindow

CHECKOUT, CODES = Path(sys.argv[1]), sys.argv[2:]
NOT_BUNDLED = {*sys.stdlib_module_names, "IPython"}  # some of the first are of one platform


def check_modules() -> None:
    """Every module imports, and so does whatever any of them imports only when it is needed."""
    names = set()
    for path in (CHECKOUT / "glmviz").rglob("*.py"):
        names.add(".".join(path.relative_to(CHECKOUT).with_suffix("").parts))
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    for name in sorted(names - {"glmviz.__main__"}):
        if name.partition(".")[0] not in NOT_BUNDLED:
            import_module(name.removesuffix(".__init__"))


def check_files() -> None:
    for path in (CHECKOUT / "assets").rglob("[!.]*"):
        assert (ASSETS / path.relative_to(CHECKOUT / "assets")).exists(), path
    assert not QImageReader(str(ASSETS / "icon.svg")).read().isNull()
    notices = NOTICES.read_text(encoding="utf-8")
    for words in ("GNU LESSER GENERAL PUBLIC", "SIL OPEN FONT", "Gallery credits", "Phosphor"):
        assert words in notices, words


def check_languages() -> None:
    assert translation.language_codes()[1:] == CODES
    translation.set_language("ko")
    languages.translate_qt()
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "취소"
    translation.set_language(translation.ENGLISH)


def shown(window: MainWindow, kind: type[QDialog]) -> QDialog:
    window.settle()
    (dialog,) = (each for each in window.findChildren(kind) if each.isVisible())
    return dialog


def use_window() -> Iterator[Callable[[], object]]:
    """Work in the window. It yields what to wait for, while Qt's loop runs."""
    (window,) = application.open_windows()
    window.close_guard.is_enabled = False
    assert window.lessons.lesson is not None and len(window.document.scene.points)
    window.lessons.actions["next"].trigger()
    assert window.lessons.page_index == 1
    window.lessons.actions["leave"].trigger()

    window.opener.open(Path("line.xlsx"))
    preview = shown(window, TableDialog)
    yield preview.ok.isEnabled
    QTest.mouseClick(preview.ok, Qt.MouseButton.LeftButton)
    yield lambda: len(window.document.scene.points) == 12

    exporter = window.file_menu.exporter()
    exporter.ask_for_picture()
    dialog = shown(window, PictureDialog)
    dialog.format_box.setCurrentIndex(dialog.format_box.findData(".pdf"))
    dialog.accept()
    name = shown(window, QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(pdf := Path("window.pdf").absolute()))
    QTest.keyClick(name, Qt.Key.Key_Return)
    yield pdf.exists
    assert pdf.read_bytes().startswith(b"%PDF")

    actions = window.findChildren(QAction)
    next(each for each in actions if each.menuRole() == QAction.MenuRole.AboutRole).trigger()
    about = shown(window, QMessageBox)
    assert NOTICES.name in about.text()
    about.accept()
    window.close()


def check_window() -> None:
    """Open a lesson as a double click does."""
    steps, is_ready = use_window(), application.open_windows

    def fail(*error: object) -> None:
        traceback.print_exception(*error)
        sys.stderr.flush()
        os._exit(1)

    def go_on() -> None:
        nonlocal is_ready
        sys.excepthook = fail  # in place of the window's own, which shows a dialog
        if not is_ready() or (is_ready := next(steps, None)):
            QTimer.singleShot(50, go_on)

    QTimer.singleShot(0, go_on)
    assert cli.main(["lesson.glmlesson", "--language", "ko"]) == 0
    assert is_ready is None, "The window closed early."


def check_script_export() -> None:
    """A Bayesian classifier's script quotes glmviz's own source."""
    flags = {"model": "logistic", "method": "bayes"}
    scene = apply_flags(importing.from_name("two-irises", None).scene, flags)
    assert "def moderated(" in script(solve(scene))


assert IS_FROZEN
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # which take no keys
display.start()
for check in (check_files, check_languages, check_window, check_script_export, check_modules):
    check()
    print(f"    {check.__name__}")
savemat("line.mat", {"x": np.arange(12.0), "y": 3 + 2 * np.arange(12.0)})
