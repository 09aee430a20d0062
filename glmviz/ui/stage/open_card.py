"""The card of anything that the look's `views` names, with buttons to close and to stage it."""

from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.scene import staging
from glmviz.text import tr
from glmviz.ui.stage.titled_card import TitledCard


class OpenCard(TitledCard):
    def __init__(self, context: RenderContext, name: str, title: str, body: QWidget) -> None:
        super().__init__(context, title, body)
        self.name, self.document = name, context.document
        self.hide_canvas = self.add_button("eye-slash", tr("Hide the canvas"), self._toggle_canvas)
        self.show_canvas = self.add_button("eye", tr("Show the canvas"), self._toggle_canvas)
        self.expand = self.add_button("arrows-out-simple", tr("Take the stage"), self._toggle_stage)
        self.shrink = self.add_button("arrows-in-simple", tr("Leave the stage"), self._toggle_stage)
        self.close_button = self.add_button("x", tr("Close"), self._close)

    def show_buttons(self) -> None:
        scene = self.document.scene
        is_staged = scene.staged_view == self.name
        self.expand.setVisible(not is_staged)
        self.shrink.setVisible(is_staged)
        self.hide_canvas.setVisible(is_staged and not scene.is_canvas_hidden)
        self.show_canvas.setVisible(is_staged and scene.is_canvas_hidden)

    def _toggle_canvas(self) -> None:
        self.document.set_look(hides_canvas=not self.document.scene.is_canvas_hidden)

    def _toggle_stage(self) -> None:
        scene = self.document.scene
        name = "" if scene.staged_view == self.name else self.name
        self.document.set_scene(staging.give_stage(scene, name))

    def _close(self) -> None:
        self.document.set_scene(staging.set_open(self.document.scene, self.name, False))
