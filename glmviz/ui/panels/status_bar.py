"""The status bar: the prediction at the cursor, the number of points, and a busy indicator."""

import numpy as np
from PySide6.QtCore import QMarginsF, QTimer
from PySide6.QtWidgets import QStatusBar

from glmviz.document import RenderContext
from glmviz.fitting import Rect
from glmviz.plots.blocks import Table
from glmviz.plots.notes import reading
from glmviz.plots.theme import SMALL
from glmviz.text import counted
from glmviz.ui.widgets.bars import busy_indicator
from glmviz.ui.widgets.block_widget import BlockWidget


class StatusBar(QStatusBar):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(sizeGripEnabled=False)
        self.context = context
        self.reading = self.counted = ""
        self._last_count: tuple[object, object, int] = None, None, 0
        self.block_widget = BlockWidget(context, "window", QMarginsF(8, 0, 8, 0), auto_height=True)
        self.busy = busy_indicator()
        self.addPermanentWidget(self.block_widget, 1)
        self.addPermanentWidget(self.busy)
        self.busy.hide()
        self._delay = QTimer(self, singleShot=True, interval=150)  # a short wait needs no indicator
        self._delay.timeout.connect(self.busy.show)
        context.scheduler.busy_changed.connect(self._show_busy)
        context.state_changed.connect(self._refresh)
        context.document.history_changed.connect(self._refresh)
        context.document.selection_changed.connect(self._refresh)

    def _show_busy(self, is_busy: bool) -> None:
        if is_busy:
            self._delay.start()
        else:
            self._delay.stop()
            self.busy.hide()

    def _count_outside(self, viewport: Rect) -> int:
        """The number of points outside the viewport, which still affect the fit."""
        points = self.context.document.scene.points
        last, last_viewport, outside = self._last_count
        if points is not last or viewport != last_viewport:
            outside = int(np.count_nonzero(~viewport.holds(points.x, points.y)))
            self._last_count = points, viewport, outside
        return outside

    def _refresh(self) -> None:
        document = self.context.document
        # During an edit the user watches the points, so the frame's time is better spent on them.
        state = None if document.gesture else self.context.state
        self.reading, self.counted = "", counted(len(document.scene.points), "point")
        if state is not None and state.cursor is not None:
            with np.errstate(all="ignore"):
                self.reading = reading(state.snapshot, state.cursor, state.viewport)
        if len(document.selection):
            self.counted = f"{len(document.selection):,} of {self.counted} selected"
        if state is not None and (outside := self._count_outside(state.viewport)):
            self.counted += f", {outside:,} out of view (F shows all)"
        table = Table([(self.reading, self.counted)], size=SMALL, colours=["muted"])
        self.block_widget.show_blocks([table])
