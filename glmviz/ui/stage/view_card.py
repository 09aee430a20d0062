"""One view on its card: the picture, its options, and the edits that it offers."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRect

from glmviz.document import RenderContext
from glmviz.document.debouncer import Debouncer
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.document.progress import Progress
from glmviz.document.throttle import Throttle
from glmviz.plots.blocks import Block
from glmviz.plots.notes import WORKING, working
from glmviz.plots.stage_layout import Shape
from glmviz.plots.views import VIEWS, view_called
from glmviz.plots.views.view import Need, Offer, need_blocks
from glmviz.text import spoken, tr
from glmviz.ui.panels.options_panel import OptionsPanel
from glmviz.ui.stage.open_card import OpenCard
from glmviz.ui.stage.titled_card import OFFER
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.turnable_widget import TurnableWidget

NEED_HEIGHT = 84  # pixels for the sentences of a view that has nothing to show


class ViewCard(OpenCard):
    def __init__(self, name: str, context: RenderContext) -> None:
        self.block_widget = TurnableWidget(context)
        super().__init__(context, name, VIEWS[name].title, self.block_widget)
        self.view = view_called(name)
        self.shape = Shape(self.view.aspect_ratio)
        self.options = OptionsPanel(context.document)
        self.control_row.addWidget(self.options)
        self.block_widget.setAccessibleName(VIEWS[name].title)
        self.buttons: list[Button] = []
        self._offers: tuple[Offer, ...] = ()
        self._need: Need | None = None
        self._blocks: list[Block] = []
        self._updater = DrawingUpdater(
            self.view, context.scheduler, self._set_blocks, 0.004, progressed=self._follow_progress
        )
        self._description = Debouncer(self._describe, self)
        self._throttle = Throttle(self.document, self._update, self)
        self.document.history_changed.connect(self._show_offers)
        context.progressed.connect(self._follow_progress)

    @property
    def progress(self) -> Progress | None:
        """That of the fit which it waits for, or else of its own job."""
        return self.context.progress or self._updater.progress

    def _follow_progress(self) -> None:
        self.show_progress(self.progress)
        if not self.isHidden():
            self._show_title()
            if self.progress:
                self._describe()  # at once, or steady progress would put it off for ever
            else:
                self._description.start()

    def _show_title(self) -> None:
        state, progress = self.context.view_state, self.progress
        title = (self.view.title(state) if state else "") or VIEWS[self.name].title
        summary = self.view.summary(state) if state and not self._need else ""
        # An empty card says in its middle that it is working.
        self.label.set_text(
            title, working(progress.share) if progress and self._blocks else summary
        )

    def release(self) -> None:
        self._throttle.flush()
        self._updater.reset()
        self._blocks = []
        self.block_widget.show_blocks([])

    def refresh(self) -> None:
        state, had_need = self.context.view_state, bool(self._need)
        need = self._need = self.view.need(state) if state else None
        if state and not need and self.view.is_throttled(state):
            self._throttle.request()
        else:
            self._updater.refresh(state)
        self._show()
        applies = state and not need
        options = self.view.options(state) if state and applies and self.has_options else []
        had_options = not self.options.isHidden()
        self.options.show_options(options, self.document.scene)
        if (
            options and self.controls.isHidden() and self.unfold.isHidden()
        ):  # hidden, they ask for no new layout
            self.lay_out()
        self._show_title()
        # A button that appeared during a drag could move the chart from under the mouse.
        if had_need != bool(need) or not self.document.gesture:
            self._show_offers()
        if had_need != bool(need) or had_options != bool(options):
            self.lay_out()

    def _update(self) -> None:
        self._updater.refresh(self.context.view_state)

    def _set_blocks(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._show()

    def _show(self) -> None:
        blocks = [] if self._need else self._blocks
        self.block_widget.show_blocks(blocks or need_blocks(self._need or Need(tr(WORKING))))
        self._description.start()

    def _describe(self) -> None:
        """Describe the picture for screen readers."""
        text = self._need.text if self._need else tr(WORKING)
        if not self._need and self._blocks and not self.progress and (drawn := self._updater.drawn):
            with np.errstate(all="ignore"):
                text = self.view.description(*drawn)
        self.block_widget.setAccessibleDescription(spoken(text))

    def must_fold(self) -> bool:
        return not self._offers and super().must_fold()  # an offer must be seen

    def place_controls(self, row: QRect, body: QRect) -> QRect:
        if not self._need:
            return super().place_controls(row, body)
        # What the view needs, and the buttons that would supply it, stand together in the middle.
        size = self.controls.sizeHint().boundedTo(body.size())
        height = min(round(NEED_HEIGHT * self.context.theme.scale), body.height() - size.height())
        body.setTop(body.top() + (body.height() - height - size.height()) // 3)
        body.setHeight(height)
        return QRect(body.center().x() - size.width() // 2, body.bottom() + 1, *size.toTuple())

    def _show_offers(self) -> None:
        state, need = self.context.view_state, self._need
        if self.isHidden():
            return
        offers = self._offers = need.offers if need else self.view.offers(state) if state else ()
        while len(self.buttons) < len(offers):
            button = Button(style=OFFER)
            button.clicked.connect(partial(self._apply_offer, len(self.buttons)))
            self.control_row.addWidget(button)
            self.buttons.append(button)
        for number, button in enumerate(self.buttons):
            text = offers[number].label if number < len(offers) else ""
            if text != button.text():
                button.setText(text)
                button.setVisible(bool(text))
                self.lay_out()

    def _apply_offer(self, number: int) -> None:
        document, offer = self.document, self._offers[number]
        scene = offer.edit(document.scene)
        has_new_points = not np.array_equal(scene.points.x, document.scene.points.x)
        (document.replace if has_new_points else document.edit)(scene, offer.label)
