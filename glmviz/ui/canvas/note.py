"""The sentence on the canvas, and the button under it that suggests what to do next."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QPushButton

from glmviz.document.render_context import RenderContext
from glmviz.plots.notes import WORKING, Note, note
from glmviz.scene import generators
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.canvas.plot_area import INSET


class CanvasNote(QObject):
    lessons_requested = Signal()

    def __init__(self, canvas: Plot, context: RenderContext) -> None:
        super().__init__(canvas)
        self.canvas, self.context, self.document = canvas, context, context.document
        self.button = QPushButton(canvas)
        self.button.hide()
        self.button.clicked.connect(lambda: self._on_click())
        self._on_click: Callable[[], None] = self.lessons_requested.emit
        self._message = self._message_model = ""
        self._inputs: object = None
        self._message_timer = QTimer(self, singleShot=True)
        self._message_timer.timeout.connect(lambda: self._show_message(""))
        self.document.message.connect(self._show_message)

    def _show_message(self, message: str) -> None:
        """Show a message for a few seconds, in place of the sentence about the fit."""
        self._message, self._message_model = message, self.document.scene.model.kind
        if message:
            self._message_timer.start(3000 + 45 * len(message))
        self.refresh()

    def refresh(self) -> None:
        state, plot_area = self.context.state, self.canvas.plot_area
        inputs = (
            state and (state.snapshot, state.viewport),
            self._message,
            plot_area.data_transform.area,
            self.document.is_temporary,
        )
        if inputs == self._inputs:
            return
        self._inputs = inputs
        if self.document.scene.model.kind != self._message_model:
            self._message = ""  # it may be untrue of this model
        with np.errstate(all="ignore"):
            found = note(state.snapshot, state.viewport) if state else Note(WORKING)
        button_text = ""
        if found.generator:
            button_text = (
                f"Replace the points with “{generators.GENERATORS[found.generator].label}”"
            )
            self._on_click = lambda: self._generate(found.generator)
        elif state and not len(state.scene.points) and not self.document.is_temporary:
            button_text, self._on_click = "Or follow a lesson…", self.lessons_requested.emit
        if button_text:
            self.button.setText(button_text)
            self.button.adjustSize()
            area, size = plot_area.data_transform.area.toRect(), self.button.size()
            self.button.move(
                area.center().x() - size.width() // 2, area.bottom() - INSET - size.height()
            )
        if bool(button_text) == self.button.isHidden():
            self.button.setVisible(bool(button_text))
        wanted = (
            self._message or found.hint or found.text,
            self.button.height() + 4 if button_text else 0,
        )
        if wanted != (plot_area.note, plot_area.note_margin):
            plot_area.note, plot_area.note_margin = wanted
            plot_area.update()

    def _generate(self, name: str) -> None:
        self.document.replace(generators.generate(self.document.scene, name), "Use suitable data")
        self.canvas.setFocus()
