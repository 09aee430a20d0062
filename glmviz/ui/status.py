"""The status line: the prediction at the cursor, the number of points, and a sign of work."""

import numpy as np
from PySide6.QtCore import QMarginsF, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from glmviz.analysis.notes import reading
from glmviz.models.data import Frame
from glmviz.plurals import counted
from glmviz.ui.board import Board
from glmviz.ui.drawing.blocks import Table
from glmviz.ui.stage import Stage


class StatusBar(QStatusBar):
    def __init__(self, stage: Stage) -> None:
        super().__init__(sizeGripEnabled=False)
        self.stage = stage
        self.reading = self.counted = ""
        self._last_unseen: tuple[object, object, int] = None, None, 0
        self.board = Board(stage, "window", QMarginsF(8, 0, 8, 0), hugs=True)
        self.busy = QProgressBar(maximum=0, textVisible=False)
        self.busy.setAccessibleName("Working")
        self.busy.setFixedSize(110, 12)
        self.addPermanentWidget(self.board, 1)
        self.addPermanentWidget(self.busy)
        self.busy.hide()
        self._delay = QTimer(self, singleShot=True, interval=150)  # a short wait needs no sign
        self._delay.timeout.connect(self.busy.show)
        stage.scheduler.busy_changed.connect(self._show_busy)
        stage.moved_on.connect(self._refresh)
        stage.document.history_changed.connect(self._refresh)
        stage.document.selection_changed.connect(self._refresh)

    def _show_busy(self, is_busy: bool) -> None:
        if is_busy:
            self._delay.start()
        else:
            self._delay.stop()
            self.busy.hide()

    def _unseen(self, view: Frame) -> int:
        """Points that pull on the fit from where nobody can see them."""
        points, (last, within, unseen) = self.stage.document.scene.points, self._last_unseen
        if points is not last or view != within:
            unseen = int(np.count_nonzero(~view.holds(points.x, points.y)))
            self._last_unseen = points, view, unseen
        return unseen

    def _refresh(self) -> None:
        now, document = self.stage.now, self.stage.document
        self.reading, self.counted = "", counted(len(document.scene.points), "point")
        # While points are being edited the eye is on them, and the frame is better spent there.
        if now is not None and now.cursor is not None and document.gesture is None:
            with np.errstate(all="ignore"):
                self.reading = reading(now.snapshot, now.cursor, now.view)
        if len(document.selection):
            self.counted = f"{len(document.selection):,} of {self.counted} selected"
        if now is not None and document.gesture is None and (unseen := self._unseen(now.view)):
            self.counted += f", {unseen:,} out of view (F shows all)"
        self.board.show_blocks([Table([(self.reading, self.counted)], colours=["ink"])])
