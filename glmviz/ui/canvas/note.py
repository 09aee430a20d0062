"""The sentence on the canvas, and the button under it that suggests what to do next."""

import numpy as np
from PySide6.QtCore import QObject, QRectF, QTimer

from glmviz.document import RenderContext
from glmviz.plots.labels.layout import INSET
from glmviz.plots.notes import Note, note, waiting_note
from glmviz.scene.generators import GENERATORS, generate
from glmviz.text import tr
from glmviz.ui.canvas.floating_message import FloatingMessage
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.painting.labels import box_of
from glmviz.ui.widgets.buttons import Button


class CanvasNote(QObject):
    def __init__(self, canvas: Plot, context: RenderContext, shows_messages: bool) -> None:
        super().__init__(canvas)
        self.canvas, self.context, self.document = canvas, context, context.document
        self.button = Button()
        self.button.setParent(canvas)
        self.button.hide()
        self.button.clicked.connect(self._generate)
        self._generator = ""  # of the data that the button offers
        self._message = self._message_model = ""
        self._inputs: object = None
        self._floating: FloatingMessage | None = None
        self._message_timer = QTimer(self, singleShot=True)
        self._message_timer.timeout.connect(lambda: self._show_message(""))
        context.progressed.connect(self.refresh)
        if shows_messages:
            self.document.message.connect(self._show_message)

    def _show_message(self, message: str) -> None:
        """Show a message for a few seconds, in place of the sentence about the fit."""
        self._message, self._message_model = message, self.document.scene.model.kind
        if message:
            self._message_timer.start(3000 + 45 * len(message))
        self.refresh()

    def refresh(self) -> None:
        state, plot_area = self.context.canvas_state, self.canvas.plot_area
        progress = self.context.progress
        area, in_lesson = plot_area.data_transform.area, self.document.is_temporary
        inputs = (
            state and (state.snapshot, state.viewport),
            self._message,
            area,
            in_lesson,
            progress,
        )
        if inputs == self._inputs:
            return
        self._inputs = inputs
        if self.document.scene.model.kind != self._message_model:
            self._message = ""  # it may be untrue of this model
        if state is None or state.is_partial or progress:
            fit_note = waiting_note(state, progress.share if progress else None)
        else:
            with np.errstate(all="ignore"):
                fit_note = note(state.snapshot, state.viewport)
        if state and not len(state.scene.points) and not in_lesson:
            fit_note = Note()  # the first screen has its own hint
        self._generator, button_text = fit_note.generator, ""
        if fit_note.generator:
            name = GENERATORS[fit_note.generator].label
            button_text = tr("Replace the points with “{name}”", name=name)
            self.button.setText(button_text)
            self.button.adjustSize()
            if self.button.width() > area.width():
                button_text = ""
            left = area.toRect().center().x() - self.button.width() // 2
            self.button.move(left, area.toRect().bottom() - INSET - self.button.height())
        if bool(button_text) == self.button.isHidden():
            self.button.setVisible(bool(button_text))
        button = box_of(QRectF(self.button.geometry())) if button_text else None
        plot_area.show_note(self._message or fit_note.hint or fit_note.text, button)
        self._float_message()

    def _float_message(self) -> None:
        """The sentence about the fit may give way to the picture, but a message must be seen."""
        canvas = self.canvas
        is_unseen = self._message and not (canvas.isVisible() and canvas.plot_area.labels.note)
        if is_unseen and not self._floating:
            self._floating = FloatingMessage(canvas.window())
        if self._floating:
            self._floating.show_message(self._message if is_unseen else "")

    def _generate(self) -> None:
        self.document.replace(
            generate(self.document.scene, self._generator), tr("Use suitable data")
        )
        self.canvas.setFocus()
