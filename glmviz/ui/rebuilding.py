"""Builds a window's parts afresh in another language. Each new part takes over the old one's state.

The window itself stays, with its geometry, so whatever holds it need not know.
"""

from types import SimpleNamespace
from typing import cast

from PySide6.QtWidgets import QDialog, QProgressDialog, QWidget

from glmviz.document.scheduler import Scheduler
from glmviz.ui.commands import Menu
from glmviz.ui.window import MainWindow


def can_rebuild(window: MainWindow) -> bool:
    """Whether no question, export or file job would be cut short."""
    has_dialog = any(each.isModal() and each.isVisible() for each in window.findChildren(QDialog))
    is_exporting = window.findChild(QProgressDialog) is not None  # which may not show yet
    is_at_files = window.opener.queue.is_busy or window.file.queue.is_busy
    return not (has_dialog or is_exporting or is_at_files)


def rebuild(window: MainWindow) -> None:
    window.document.commit()
    window.canvas.end_drag()
    window.document.finish_gesture()
    window.player.pause()
    window.warm_up.stop()
    window.recovery.end()
    window.autosave.queue.settle()
    old = cast(MainWindow, SimpleNamespace(**vars(window)))
    window.setUpdatesEnabled(False)
    try:
        holder = _remove_parts(window)
        window.build()
        _take_over(window, old)
        _stop_work(holder)  # handing over may have started more
        holder.deleteLater()
    finally:
        window.setUpdatesEnabled(True)


def _remove_parts(window: MainWindow) -> QWidget:
    """Move the parts to a hidden widget. One of them may be running the menu that led here."""
    holder = QWidget()
    commands = [action for menu in window.findChildren(Menu) for action in menu.actions()]
    for action in commands:
        window.removeAction(action)
    window.removeToolBar(window.toolbar)
    bar = window.menuBar()
    for child in window.children():  # Qt's own stay, and so do a calling program's
        if child is bar or child in commands or type(child).__module__.startswith("glmviz."):
            window.removeEventFilter(child)
            child.setParent(holder)
    _stop_work(holder)
    return holder


def _stop_work(holder: QWidget) -> None:
    for scheduler in holder.findChildren(Scheduler):
        scheduler.stop()


def _take_over(new: MainWindow, old: MainWindow) -> None:
    new.file.take_over(old.file)
    new.document.take_over(old.document)
    new.opener.take_over(old.opener)
    new.autosave.take_over(old.autosave)
    new.close_guard.is_enabled = old.close_guard.is_enabled
    new.file_menu.new_window.setEnabled(old.file_menu.new_window.isEnabled())
    new.toolbar.tools_menu.take_over(old.toolbar.tools_menu)
    new.player.take_over(old.player)
    new.presenting.take_over(old.presenting)
    new.lessons.take_over(old.lessons)
    new.grading.take_over(old.grading)
    new.editor_menu.take_over(old.editor_menu)
