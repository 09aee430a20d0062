"""The Lessons menu."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from glmviz.scene.scene import Scene

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow


class Lessons(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window

    def open(self, name: str, first: Scene | None = None) -> None:
        raise NotImplementedError
