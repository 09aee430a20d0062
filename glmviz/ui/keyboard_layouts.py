"""Shortcuts on any keyboard layout: a key that names none acts as it does on a US keyboard."""

import sys
from typing import cast

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

Key, Modifier = Qt.Key, Qt.KeyboardModifier

PLATFORM = sys.platform
_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
SCAN_CODES = {first + n: key for first, row in _ROWS.items() for n, key in enumerate(row)}
X_OFFSET = 8  # X11 and Wayland add it to a PC's scan codes
MACOS_CODES = dict(enumerate("ASDFHGZXCV§BQWERYT123465=97-80]OU[IP\rLJ'K;\\,/NM."))
SHIFTED = dict(zip("=,./", "+<>?", strict=True))
LAST_LATIN = 0x24F


def _us_character(event: QKeyEvent) -> str:
    """What a US keyboard has in the place of this key, or nothing."""
    if PLATFORM == "darwin":
        return MACOS_CODES.get(event.nativeVirtualKey(), "")
    return SCAN_CODES.get(event.nativeScanCode() - (0 if PLATFORM == "win32" else X_OFFSET), "")


class LayoutShortcuts(QObject):
    """Triggers the window's actions. A key that a text field wants never comes this far."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease
        if not (is_press and (action := self._action_for(cast(QKeyEvent, event)))):
            return False
        if event.type() == QEvent.Type.KeyPress:
            action.trigger()
        else:  # a shortcut override: the press now goes to the focus, where a list would take it
            _NextKeyPress(self._window.focusWidget() or self._window, action)
        event.accept()
        return True

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        """The action of the key's place, unless the key's own character decides."""
        key, held, character = event.key(), event.modifiers(), _us_character(event)
        if not character or key == ord(character):
            return None
        if character.isalpha() and not LAST_LATIN < key < Key.Key_Escape:
            return None  # Latin letters are found by their names, wherever they are
        # Where digits need Shift, as on AZERTY, one of their keys has a plus or a minus.
        is_class = character.isdigit() and not held and key in (Key.Key_Minus, Key.Key_Plus)
        unshifted = held & ~Modifier.ShiftModifier
        if not is_class and (self._with_shortcut(held, key) or self._with_shortcut(unshifted, key)):
            return None
        if held & Modifier.ShiftModifier and character in SHIFTED:
            held, character = unshifted, SHIFTED[character]
        return next((a for a in self._with_shortcut(held, ord(character)) if a.isEnabled()), None)

    def _with_shortcut(self, held: Qt.KeyboardModifier, key: int) -> list[QAction]:
        keys = QKeySequence(QKeyCombination(held, Key(key)))
        return [action for action in self._window.actions() if keys in action.shortcuts()]


class _NextKeyPress(QObject):
    """Turns the key press that follows a shortcut override into an action."""

    def __init__(self, widget: QWidget, action: QAction) -> None:
        super().__init__(action)
        self._action = action
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() != QEvent.Type.ShortcutOverride:  # which Qt may send twice
            watched.removeEventFilter(self)
            self.deleteLater()
        if event.type() == QEvent.Type.KeyPress:
            self._action.trigger()
        event.accept()
        return True
