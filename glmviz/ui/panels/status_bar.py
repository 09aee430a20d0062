"""The status bar: the prediction at the cursor, the number of points, and a busy indicator."""

import numpy as np
from PySide6.QtCore import QPointF, QSize, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from glmviz.document import RenderContext
from glmviz.document.progress import DELAY
from glmviz.fitting import Rect
from glmviz.plots.drawn_points import positions
from glmviz.plots.notes import reading_at
from glmviz.plots.theme import SMALL, SPACING, Theme
from glmviz.text import Notation, tr, tr_plural
from glmviz.ui.guard import guarded
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.widgets.bars import busy_indicator
from glmviz.ui.widgets.layouts import hbox
from glmviz.ui.widgets.painted import painting, scaled

HEIGHT = 22
READING_GAP = 5 * " "  # between the parts of a reading


def _fitted(theme: Theme, text: str, width: float) -> str:
    """The reading, less any last parts that do not fit. A number cut short would be wrong."""
    while text and text_size(theme, text, SMALL).width() > width:
        text = Notation(text.rpartition(READING_GAP)[0])
    return text


def _count_text(count: int, selected: int) -> str:
    if not selected:
        return tr_plural("{count:,} point", "{count:,} points", count)
    return tr_plural(
        "{selected:,} of {count:,} point selected",
        "{selected:,} of {count:,} points selected",
        count,
        selected=selected,
    )


class StatusBar(QWidget):
    def __init__(self, context: RenderContext) -> None:
        super().__init__()
        self.setAccessibleName(tr("Status"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.context = context
        self.reading = self.counted = ""
        self._last_count: tuple[tuple[object, object], object, int] = (None, None), None, 0
        self.busy = busy_indicator()
        self.setLayout(row := hbox())
        row.addStretch()
        row.addWidget(self.busy)
        self.busy.hide()
        self._delay = QTimer(self, singleShot=True, interval=round(1000 * DELAY))
        self._delay.timeout.connect(self.busy.show)
        self._delay.timeout.connect(self.update)
        context.scheduler.busy_changed.connect(self._show_busy)
        context.numbers_changed.connect(self._refresh)
        context.document.history_changed.connect(self._refresh)
        context.document.selection_changed.connect(self._refresh)

    def _show_busy(self, is_busy: bool) -> None:
        if is_busy:
            self._delay.start()
        else:
            self._delay.stop()
            if not self.busy.isHidden():
                self.busy.hide()
                self.update()

    def _count_outside(self, viewport: Rect) -> int:
        """The number of points outside the viewport, which still affect the fit."""
        state = self.context.canvas_state
        x, y = positions(self.context.document.scene, state.fit if state else None)
        (last_x, last_y), last_viewport, outside = self._last_count
        if x is not last_x or y is not last_y or viewport != last_viewport:
            outside = int(np.count_nonzero(~viewport.holds(x, y)))
            self._last_count = (x, y), viewport, outside
        return outside

    def _refresh(self) -> None:
        document, before = self.context.document, (self.reading, self.counted)
        # During an edit the user watches the points, so the frame's time is better spent on them.
        state = None if document.gesture else self.context.canvas_state
        self.reading = ""
        if state is not None and state.cursor is not None:
            with np.errstate(all="ignore"):
                self.reading = reading_at(state, state.cursor)
        self.counted = _count_text(len(document.scene.points), len(document.selection))
        if state is not None and (outside := self._count_outside(state.viewport)):
            self.counted = tr(
                "{points}, {count:,} out of view (F shows all)", points=self.counted, count=outside
            )
        if (self.reading, self.counted) != before:
            self.setAccessibleDescription(self.counted)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, scaled(self, HEIGHT))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """A label would lay the window out again whenever its text changed."""
        margin, middle = scaled(self, SPACING), self.height() / 2
        right = (self.busy.x() if self.busy.isVisible() else self.width()) - margin
        with painting(self) as painter:
            count = painter.draw_text(
                QPointF(right, middle), self.counted, (1, 0.5), "muted", SMALL
            )
            text = _fitted(painter.theme, self.reading, count.left() - 3 * margin)
            painter.draw_text(QPointF(margin, middle), text, (0, 0.5), "muted", SMALL)
