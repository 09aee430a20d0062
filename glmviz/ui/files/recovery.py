"""Offers the autosaved work that a crash has left behind."""

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from glmviz.scene.scene import Scene
from glmviz.ui.files.autosave import Copy
from glmviz.ui.files.bars import Bar

if TYPE_CHECKING:
    from glmviz.ui.files.files import Files


class Recovery(QObject):
    """One copy at a time. If it is ignored, it is offered again next time."""

    def __init__(self, files: "Files") -> None:
        super().__init__(files)
        self.files = files
        self.copy: Copy | None = None
        self.bar: Bar | None = None

    def offer(self) -> None:
        self.copy = Copy.left_behind()
        if self.copy is None:
            if self.bar:
                self.bar.hide()
            return
        if self.bar is None:
            self.bar = Bar("recovery", {"Restore": self._restore, "Discard": self._discard})
            self.files.window.body.insertWidget(0, self.bar)
        when = time.strftime("%H:%M on %d %b", time.localtime(self.copy.path.stat().st_mtime))
        on = f" on “{origin.name}”" if (origin := self.copy.origin) else ""
        self.bar.label.setText(f"glmviz stopped with unsaved work{on}, kept at {when}.")
        self.bar.show()

    def _restore(self) -> None:
        if copy := self.copy:
            self.files.load(
                copy.path, lambda scene: self.files.after_asking(lambda: self._take(copy, scene))
            )

    def _take(self, copy: Copy, scene: Scene) -> None:
        if copy is self.copy:
            self.files.adopt_unsaved(scene, copy.origin)
            self.files.autosave.copy = copy  # so that there is no moment without one
            self.offer()

    def _discard(self) -> None:
        if self.copy:
            self.copy.remove()
        self.offer()

    def end(self) -> None:
        if self.copy:
            self.copy.lock.unlock()
        self.copy = None
