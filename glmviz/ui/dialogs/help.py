"""The Help menu: the list of shortcuts, and the About box."""

import html
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QVBoxLayout

from glmviz.ui import keys
from glmviz.ui.dialogs.prompts import prepare

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

MOUSE = [
    ("Click, drag", "Add a point, or move one"),
    ("Right-click", "Remove a point"),
    ("Right or middle drag", "Pan"),
    ("Wheel, pinch", "Zoom"),
    ("1 to 9, 0", "Choose the class of new points, or change that of the selected ones"),
]


def shortcuts(window: "MainWindow") -> dict[str, list[tuple[str, str]]]:
    """By heading. Those of the menus are read from the menus."""
    found = {"Canvas": MOUSE + keys.HELP}
    for title, menu in window.menus.items():
        found[title] = [
            (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.data())
            for action in menu.actions()
            if not action.shortcut().isEmpty()
        ]
    return {title: rows for title, rows in found.items() if rows}


def _show_shortcuts(window: "MainWindow") -> None:
    rows = "".join(
        f"<tr><td colspan=2><h3>{title}</h3></td></tr>"
        + "".join(
            f"<tr><td><b>{html.escape(k)}</b></td><td>{html.escape(t)}</td></tr>" for k, t in rows
        )
        for title, rows in shortcuts(window).items()
    )
    dialog = QDialog(window)
    prepare(dialog, window, "Shortcuts")
    text, buttons = QTextBrowser(), QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    text.setAccessibleName("Shortcuts")
    text.setHtml(f"<table cellspacing=0 cellpadding=4>{rows}</table>")
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(text)
    column.addWidget(buttons)
    dialog.resize(round(720 * window.context.theme.scale), round(0.85 * window.height()))
    dialog.open()


def _show_about(window: "MainWindow") -> None:
    from importlib.metadata import version

    box = QMessageBox(window)
    prepare(box, window, "About glmviz")
    box.setIconPixmap(window.windowIcon().pixmap(72, 72))
    box.setText(
        f"<h3>glmviz {version('glmviz')}</h3><p>See linear models think.</p>"
        "<p>It follows lecture 4 of Stanford's CS229 and chapter 3 of Bishop's "
        "<i>Pattern Recognition and Machine Learning</i>.</p>"
        "<p>MIT licence. Built on Qt for Python, pyqtgraph and NumPy, with Material Design Icons. "
        "Each real data set names its source in the Data menu.</p>"
    )
    box.open()


def add_help(window: "MainWindow") -> None:
    listing = window.command("Help", "Shortcuts", lambda: _show_shortcuts(window))
    listing.setShortcuts([QKeySequence("F1"), QKeySequence("?")])
    about = window.command("Help", "About glmviz", lambda: _show_about(window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
