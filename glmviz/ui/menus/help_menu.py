"""The Help menu: the list of shortcuts, and the About box."""

import html

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QWidget

from glmviz.document import RenderContext
from glmviz.plots.theme import Theme
from glmviz.resources import IS_FROZEN, NOTICES
from glmviz.text import native_keys, tr, tr_noop
from glmviz.text.wrapping import with_whole_words
from glmviz.ui import keys
from glmviz.ui.commands import Commands, plain_title, shortcut_text
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.widgets.layouts import vbox

MOUSE = [
    (tr_noop("Click, drag"), tr_noop("Add a point, or move one")),
    (tr_noop("Right-click, long press"), tr_noop("Remove a point")),
    (tr_noop("Right or middle drag, two fingers"), tr_noop("Pan")),
    (tr_noop("Wheel, pinch"), tr_noop("Zoom")),
    (
        tr_noop("1 to 9, 0"),
        tr_noop("Choose the class of new points, or change that of the selected ones"),
    ),
]


def shortcuts(commands: Commands) -> dict[str, list[tuple[str, str]]]:
    """The keys and what each does, by heading."""
    canvas = [
        (native_keys(tr(key)), native_keys(tr(meaning))) for key, meaning in MOUSE + keys.HELP
    ]
    sections = {tr("Canvas"): canvas}
    for menu in commands.menus.values():
        if actions := list(filter(shortcut_text, menu.actions())):
            sections[plain_title(menu)] = [
                (shortcut_text(action), action.data()) for action in actions
            ]
    return sections


def _show_shortcuts(parent: QWidget, commands: Commands, theme: Theme) -> None:
    rows = ""
    for title, entries in shortcuts(commands).items():
        rows += f"<tr><td colspan=2><h3>{title}</h3></td></tr>"
        for key, meaning in entries:
            rows += f"<tr><th>{html.escape(key)}</th><td>{html.escape(meaning)}</td></tr>"
    dialog = QDialog(parent)
    set_up_dialog(dialog, parent, tr("Shortcuts"))
    text, buttons = QTextBrowser(), QDialogButtonBox(QDialogButtonBox.StandardButton.Close, dialog)
    text.setAccessibleName(tr("Shortcuts"))
    text.document().setDefaultStyleSheet(
        f"th {{ text-align: left; padding-right: 24px; color: {theme.hex('accent')} }}"
        "h3 { margin-top: 14px }"
    )
    text.setHtml(with_whole_words(f"<table cellspacing=0 cellpadding=4>{rows}</table>"))
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(vbox(text, buttons, margins=(-1, -1, -1, -1)))
    dialog.resize(round(760 * theme.scale), round(0.85 * parent.height()))
    dialog.open()


def _show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    box = QMessageBox(parent)
    set_up_dialog(box, parent, tr("About glmviz"))
    box.setIconPixmap(parent.windowIcon().pixmap(72, 72))
    book = "<i>Pattern Recognition and Machine Learning</i>"
    paragraphs: tuple[str, ...] = (
        tr("See linear models think."),
        tr("It follows lecture 4 of Stanford's CS229 and chapter 3 of Bishop's {book}.", book=book),
        tr(
            "MIT licence. Built on Qt for Python, pyqtgraph and NumPy, with Phosphor icons. "
            "Each real data set names its source in the Data menu."
        ),
    )
    if IS_FROZEN:  # the app holds Qt, whose licence asks for this
        notice = tr("Qt is © The Qt Company, under the GNU LGPL 3. All the licences are in {file}.")
        paragraphs += (notice.format(file=html.escape(str(NOTICES))),)
    text = "".join(f"<p>{with_whole_words(paragraph)}</p>" for paragraph in paragraphs)
    box.setText(f"<h3>glmviz {version('glmviz')}</h3>{text}")
    box.open()


def add_help(parent: QWidget, commands: Commands, context: RenderContext) -> None:
    menu = commands.help
    menu.add(tr("Shortcuts"), lambda: _show_shortcuts(parent, commands, context.theme), "F1; ?")
    menu.add(tr("About glmviz"), lambda: _show_about(parent)).setMenuRole(
        QAction.MenuRole.AboutRole
    )
