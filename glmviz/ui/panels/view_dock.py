"""One view in its dock: the picture, its options, and the edits that it offers."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QPushButton

from glmviz.document import RenderContext
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.notes import WORKING
from glmviz.plots.views import VIEWS, view_called
from glmviz.plots.views.view import Need, Offer, hinted
from glmviz.ui.panels.dock import Dock
from glmviz.ui.panels.options_panel import OptionsPanel
from glmviz.ui.widgets.block_widget import KeyboardBlockWidget
from glmviz.ui.widgets.controls import keep_focus_on_canvas
from glmviz.ui.widgets.layouts import vbox


class ViewDock(Dock):
    def __init__(self, name: str, context: RenderContext) -> None:
        super().__init__(name, VIEWS[name].title, context)
        self.view = view_called(name)
        self.block_widget = KeyboardBlockWidget(context)
        self.options = OptionsPanel(context.document, share_rows=True)
        self.block_widget.setAccessibleName(VIEWS[name].title)
        self.block_widget.setMinimumSize(300, 150)
        self.buttons: list[QPushButton] = []
        self._offers: tuple[Offer, ...] = ()
        self._need: Need | None = None
        self._is_visible = False
        self._blocks: list[Block] = []
        self._updater = DrawingUpdater(self.view, context.scheduler, self._set_blocks, 0.004)

        self._footer = vbox(self.options)
        self.set_contents(self.block_widget, self._footer)
        self.visibilityChanged.connect(self._set_visible)

    def _set_visible(self, is_visible: bool) -> None:
        self._is_visible = is_visible
        if is_visible:
            self.refresh()
        else:
            self._updater.reset()
            self._blocks = []
            self.block_widget.show_blocks([])

    def refresh(self) -> None:
        state = self.context.state
        if not self._is_visible:
            return
        need = self._need = self.view.need(state) if state else None
        self._updater.refresh(state)
        self._show()
        options = self.view.options(state) if state and not need else []
        self.options.show_options(options, self.context.document.scene)
        self._show_offers(need.offers if need else self.view.offers(state) if state else ())

    def _set_blocks(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._show()

    def _show(self) -> None:
        if need := self._need:
            self.block_widget.show_blocks([hinted(need.text, need.hint, size=14)])
        else:
            self.block_widget.show_blocks(self._blocks or [Paragraph(WORKING, "muted", 14)])

    def _show_offers(self, offers: tuple[Offer, ...]) -> None:
        self._offers = offers
        while len(self.buttons) < len(offers):
            button = QPushButton()
            button.clicked.connect(partial(self._apply_offer, len(self.buttons)))
            keep_focus_on_canvas(button)
            self._footer.addWidget(button)
            self.buttons.append(button)
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(offers))
            if number < len(offers):
                button.setText(offers[number].label)

    def _apply_offer(self, number: int) -> None:
        document, offer = self.context.document, self._offers[number]
        scene = offer.edit(document.scene)
        has_new_points = not np.array_equal(scene.points.x, document.scene.points.x)
        (document.replace if has_new_points else document.edit)(scene, offer.label)
