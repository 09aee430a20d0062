"""Presenting: full screen, with everything larger and the controls out of sight."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from glmviz.text import tr
from glmviz.ui.appearance import Appearance
from glmviz.ui.commands import Commands
from glmviz.ui.guard import guarded

Type = QEvent.Type
UNSCALED_SIZE = QSize(1088, 612)  # of a presenting window in which nothing is enlarged
SCALE_STEP = 0.125  # so that dragging the window's edge seldom restyles it
MODIFIERS = Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta


def scale_for(size: QSize) -> float:
    ratio = min(size.width() / UNSCALED_SIZE.width(), size.height() / UNSCALED_SIZE.height())
    return max(ratio // SCALE_STEP * SCALE_STEP, 1.0)


class BlankScreen(QWidget):
    """A black cover over the window. Any key or click removes it, and does nothing else."""

    def __init__(self, host: QWidget) -> None:
        super().__init__(host, accessibleName=tr("Blank screen"))
        self._focus_before = host.focusWidget() or host
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setGeometry(host.rect())
        self.show()
        self.setFocus()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            qt.fillRect(self.rect(), Qt.GlobalColor.black)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            # A modifier counts when it comes up, or the rest of its shortcut would get through.
            ends = Type.KeyRelease if event.key() in MODIFIERS else Type.KeyPress
            if event.type() == ends and not event.isAutoRepeat():
                self.remove()
        elif event.type() == Type.MouseButtonRelease:
            self.remove()
        elif event.type() not in (Type.MouseButtonPress, Type.MouseButtonDblClick):
            return super().event(event)
        event.accept()  # which also keeps a key from being taken as a shortcut
        return True

    def remove(self) -> None:
        self._focus_before.setFocus()
        self.close()


class Presenting(QObject):
    changed = Signal()  # it has begun or ended, or all the controls have been asked for or put away
    blanked = Signal()

    def __init__(self, host: QWidget, commands: Commands, appearance: Appearance) -> None:
        super().__init__(host)
        self._host, self._appearance = host, appearance
        self._state_before, menu = host.windowState(), commands.view
        self.action = menu.add_toggle(tr("Present"), self._present, "F5", "presentation")
        commands.named["present"] = self.action
        help = tr("Show or hide every control, in a lesson or while presenting")
        self.all_controls = menu.add_toggle(
            tr("All controls"), lambda _: self.changed.emit(), "I", "sliders-horizontal", help
        )
        self.blank = menu.add(tr("Blank the screen"), self._blank, ".")
        self.blank.setAutoRepeat(False)
        self.blank.setEnabled(False)

    @property
    def is_on(self) -> bool:
        return self.action.isChecked()

    def take_over(self, old: "Presenting") -> None:
        self._state_before = old._state_before
        self.action.setChecked(old.is_on)
        self.blank.setEnabled(old.is_on)
        self.all_controls.setChecked(old.all_controls.isChecked())
        self.changed.emit()
        self.follow_size()

    def _present(self, is_on: bool) -> None:
        if is_on:
            self._state_before = self._host.windowState()
        self.blank.setEnabled(is_on)
        self.all_controls.setChecked(False)
        if is_on:
            self.changed.emit()  # first, so that the controls do not hold the window wide
        self._host.setWindowState(Qt.WindowState.WindowFullScreen if is_on else self._state_before)
        self.follow_size()
        if not is_on:
            self.changed.emit()

    def follow_size(self) -> None:
        """Suit the scale, and any blank screen, to the window's present size."""
        for cover in self._host.findChildren(BlankScreen):
            cover.setGeometry(self._host.rect())
        self._appearance.set_scale(scale_for(self._host.size()) if self.is_on else 1.0)

    def _blank(self) -> None:
        self.blanked.emit()
        BlankScreen(self._host)
