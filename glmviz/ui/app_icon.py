"""The icon of every window, and of the program in the Dock or the task bar."""

import ctypes
import sys

from PySide6.QtGui import QGuiApplication, QIcon

from glmviz.resources import ASSETS


def set_app_icon() -> None:
    QGuiApplication.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))  # the Dock shows this one
    QGuiApplication.setDesktopFileName("glmviz")  # Wayland takes the icon from the desktop entry
    if sys.platform == "win32" and not getattr(sys, "frozen", False):
        # Otherwise the task bar groups the window with Python's, under Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("glmviz.glmviz")
