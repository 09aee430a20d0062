"""The status line: the prediction at the cursor, the number of points, and a sign of work."""

import numpy as np
from PySide6.QtCore import QMarginsF, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from glmviz.document.render_context import RenderContext
from glmviz.fitting.data import Frame
from glmviz.plots.blocks import Table
from glmviz.plots.notes import reading
from glmviz.text.plurals import counted
from glmviz.ui.block_widget import BlockWidget


class StatusBar(QStatusBar):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(sizeGripEnabled=False)
        self.context = context
        self.reading = self.counted = ""
        self._last_unseen: tuple[object, object, int] = None, None, 0
        self.board = BlockWidget(context, "window", QMarginsF(8, 0, 8, 0), auto_height=True)
        self.busy = QProgressBar(maximum=0, textVisible=False)
        self.busy.setAccessibleName("Working")
        self.busy.setFixedSize(110, 12)
        self.addPermanentWidget(self.board, 1)
        self.addPermanentWidget(self.busy)
        self.busy.hide()
        self._delay = QTimer(self, singleShot=True, interval=150)  # a short wait needs no sign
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

    def _unseen(self, view: Frame) -> int:
        """Points that pull on the fit from where nobody can see them."""
        points, (last, within, unseen) = self.context.document.scene.points, self._last_unseen
        if points is not last or view != within:
            unseen = int(np.count_nonzero(~view.holds(points.x, points.y)))
            self._last_unseen = points, view, unseen
        return unseen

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
            and (unseen := self._unseen(state.viewport))
        ):
            self.counted += f", {unseen:,} out of view (F shows all)"
        self.board.show_blocks([Table([(self.reading, self.counted)], colours=["foreground"])])
