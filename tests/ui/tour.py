"""Tours of the window. Each yields, at every stop, the widget that is then to be looked at."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from glmviz.fitting.model import METHODS
from glmviz.models.bases import BASES
from glmviz.plots.views import VIEWS
from glmviz.scene import choices
from tests.ui.files.kit import back_to, dialogs
from tests.ui.test_controls import show_model
from tests.ui.user import MODELS

# Its names are Korean, so that any English on the screen is the program's.
TABLE = "키,몸무게,무리,나이,점수\n" + "\n".join(
    f"{150 + i},{50 + i * 7 % 13},{'가나다'[i % 3]},{20 + i % 9},{i * 5 % 11 + 1}"
    for i in range(30)
)


def _open_menus(owner):
    for menu in owner.findChildren(QMenu):
        menu.popup(QPoint())
        if not menu.isEmpty():
            yield menu
        menu.hide()
    owner.activateWindow()
    QApplication.processEvents()


def _dialog(user):
    [dialog] = dialogs(user.window)
    user.window.settle()
    yield dialog
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    back_to(user.window)
    user.window.settle()


def _show_model(user, kind, inputs):
    show_model(user, kind, inputs)
    user.document.reset(user.scene)  # or Undo would have the test's own English name
    user.click(0.5, 0.5)


def models(user):
    window, panel = user.window, user.window.inspector.panel
    yield window
    user.push(panel.units)
    user.push(panel.statistics)
    for kind, inputs in MODELS:
        _show_model(user, kind, inputs)
        yield window
    _show_model(user, "linear", 1)
    for method, basis in zip(METHODS, [*BASES, *BASES], strict=False):
        user.document.reset(choices.set_model(user.scene, method=method, basis=basis))
        yield window


def learning(user):
    for kind, inputs in (("linear", 1), ("perceptron", 2)):
        _show_model(user, kind, inputs)
        if not user.window.player.is_open:
            user.key("L")
        user.key("End")
        user.push(user.window.playback_bar.block_widget.button)
        yield user.window
        user.push(user.window.playback_bar.settings)
        yield (popup := user.window.playback_bar.popup)
        QTest.keyClick(popup, Qt.Key.Key_Escape)
        back_to(user.window)


def cards(user):
    _show_model(user, "linear", 1)
    for name in (*VIEWS, "points"):
        user.document.set_look(views=(name,))
        yield user.window
    user.document.set_look(views=())
    user.window.commands.named["compare"].trigger()
    yield user.window
    user.key("F5")
    user.window.showNormal()
    user.window.resize(1366, 768)
    yield user.window


def menus(user):
    _show_model(user, "softmax", 2)
    user.key("K", "Ctrl+A")
    yield user.window
    yield from _open_menus(user.window)


def table(user):
    QApplication.clipboard().setText(TABLE)
    user.key("Ctrl+V")
    [dialog] = dialogs(user.window)
    user.push(dialog.form.all)
    for row in (1, 2, 3, 0):
        user.pick(dialog.boxes["role"], dialog.boxes["role"].itemText(row))
        dialogs(user.window)
        yield dialog
    user.push(dialog.ok)
    back_to(user.window)
    yield user.window
    yield from _open_menus(user.window.inspector)


def commands_with_dialogs(user):
    _show_model(user, "linear", 1)
    for keys in ("Ctrl+N", "Ctrl+O", "Ctrl+S", "Ctrl+E", "Ctrl+D", "Ctrl+Shift+O", "F1"):
        user.key(keys)
        yield from _dialog(user)
    window = user.window
    for action in (
        window.choosers.figures,
        window.commands.help.actions()[-1],
        window.grading.action,
    ):
        action.trigger()
        yield from _dialog(user)


def lesson_and_editor(user):
    window = user.window
    window.lessons.open(next(iter(window.lessons.bundled)))
    yield window
    user.key("I")
    yield window
    user.key("Ctrl+L", "Ctrl+M")
    for button in window.editor_menu.editor.form.tabs.buttons.values():
        user.push(button)
        yield window


TOURS = models, learning, cards, menus, table, commands_with_dialogs, lesson_and_editor
