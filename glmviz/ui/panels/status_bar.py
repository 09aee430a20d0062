"""The status bar: the prediction at the cursor, the number of points, and a busy indicator."""

import numpy as np
from PySide6.QtCore import QMarginsF, QTimer
from PySide6.QtWidgets import QStatusBar

from glmviz.document.render_context import RenderContext
from glmviz.fitting.data import Frame
from glmviz.plots.blocks import Table
from glmviz.plots.notes import reading
from glmviz.text.formatting import counted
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

    def _count_outside(self, view: Frame) -> int:
        """The number of points outside the viewport, which still affect the fit."""
        points, (last, within, outside) = self.context.document.scene.points, self._last_count
        if points is not last or view != within:
            outside = int(np.count_nonzero(~view.holds(points.x, points.y)))
            self._last_count = points, view, outside
        return outside

    def _refresh(self) -> None:
        state, document = self.context.state, self.context.document
        self.reading, self.counted = "", counted(len(document.scene.points), "point")
        # While points are being edited the eye is on them, and the frame is better spent there.
        if state is not None and state.cursor is not None and document.gesture is None:
            with np.errstate(all="ignore"):
                self.reading = reading(state.snapshot, state.cursor, state.viewport)
        if len(document.selection):
            self.counted = f"{len(document.selection):,} of {self.counted} selected"
        if (
            state is not None
            and document.gesture is None
            and (outside := self._count_outside(state.viewport))
        ):
            self.counted += f", {outside:,} out of view (F shows all)"
        self.block_widget.show_blocks(
            [Table([(self.reading, self.counted)], colours=["foreground"])]
        )
