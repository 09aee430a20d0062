"""Keeps the canvas's sentence current, with a button under it when there is something to offer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QPushButton

from glmviz.plots.notes import WORKING, Note, note
from glmviz.scene import generators
from glmviz.ui.canvas.plot_area import INSET

if TYPE_CHECKING:
    from glmviz.ui.canvas.canvas import Canvas


class NoteKeeper(QObject):
    lessons_wanted = Signal()

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.offers_lessons = True
        self.button = QPushButton(canvas)
        self.button.hide()
        self.button.clicked.connect(lambda: self._accept())
        self._accept: Callable[[], None] = self.lessons_wanted.emit
        self._notice = self._said_under = ""
        self._noted: object = None
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(lambda: self.say(""))
        canvas.document.message.connect(self.say)

    def say(self, notice: str) -> None:
        """For a few seconds, in place of the fit's own sentence."""
        self._notice, self._said_under = notice, self.canvas.document.scene.model.kind
        if notice:
            self._fade.start(3000 + 45 * len(notice))
        self.refresh()

    def refresh(self) -> None:
        state, plot_area = self.canvas.controller.state, self.canvas.plot_area
        about = (
            state and (state.snapshot, state.viewport),
            self._notice,
            plot_area.data_transform.area,
            self.offers_lessons,
        )
        if about == self._noted:
            return
        self._noted = about
        if self.canvas.document.scene.model.kind != self._said_under:
            self._notice = ""  # it may be untrue of this model
        with np.errstate(all="ignore"):
            found = note(state.snapshot, state.viewport) if state else Note(WORKING)
        offer = ""
        if found.generator:
            offer = (
                f"Replace the points with {generators.GENERATORS[found.generator].label.lower()}"
            )
            self._accept = lambda: self._generate(found.generator)
        elif state and not len(state.scene.points) and self.offers_lessons:
            offer, self._accept = "Or follow a lesson…", self.lessons_wanted.emit
        if offer:
            self.button.setText(offer)
            self.button.adjustSize()
            area, size = plot_area.data_transform.area.toRect(), self.button.size()
            self.button.move(
                area.center().x() - size.width() // 2, area.bottom() - INSET - size.height()
            )
        if bool(offer) == self.button.isHidden():
            self.button.setVisible(bool(offer))
        wanted = self._notice or found.hint or found.text, self.button.height() + 4 if offer else 0
        if wanted != (plot_area.note, plot_area.note_lift):
            plot_area.note, plot_area.note_lift = wanted
            plot_area.update()

    def _generate(self, name: str) -> None:
        document = self.canvas.document
        document.replace(generators.generate(document.scene, name), "Use suitable data")
        self.canvas.setFocus()
