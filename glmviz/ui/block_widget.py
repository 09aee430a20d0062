"""A widget that shows a column of blocks, and passes the mouse on to their charts."""

import numpy as np
from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from glmviz.document.document import NO_ROWS, Gesture
from glmviz.document.render_context import RenderContext
from glmviz.plots.blocks import Block, Column, Link
from glmviz.plots.chart import Chart, Drag
from glmviz.plots.pointer import Pointer
from glmviz.plots.theme import Theme
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.transform import Transform

MARGINS = QMarginsF(10, 8, 10, 8)


def paint_blocks(painter: QPainter, theme: Theme, rect: QRectF, blocks: list[Block]) -> None:
    with np.errstate(all="ignore"):  # marks leave out what is not a number
        Column(blocks).paint(Painter(painter, theme), rect)


class BlockWidget(QWidget):
    """Unlike labels, it can change on every frame without Qt laying the window out again."""

    def __init__(
        self,
        context: RenderContext,
        background: str = "background",
        margins: QMarginsF = MARGINS,
        auto_height: bool = False,
    ) -> None:
        """One that `hugs` its blocks takes their height."""
        super().__init__()
        self.context, self.background, self.margins, self.auto_height = (
            context,
            background,
            margins,
            auto_height,
        )
        self.blocks: list[Block] = []
        self._dragging: tuple[Gesture, Drag, Transform] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        context.theme_changed.connect(self._fit_height)
        context.theme_changed.connect(self.update)

    def show_blocks(self, blocks: list[Block]) -> None:
        if blocks != self.blocks:
            self.blocks = blocks
            self._hold_dragged_axes()
            self._fit_height()
            self.update()

    def _hold_dragged_axes(self) -> None:
        """Or what is being dragged would slide away from the mouse."""
        if self._dragging:
            _, drag, transform = self._dragging
            for chart, _ in Column(self.blocks).placed(self.context.theme, self._inside()):
                if isinstance(chart, Chart) and chart.drag and chart.drag.name == drag.name:
                    chart.held = transform

    def charts(self) -> list[tuple[Chart, Transform]]:
        theme = self.context.theme
        placed = Column(self.blocks).placed(theme, self._inside())
        with np.errstate(all="ignore"):
            return [(b, b.transform_for(theme, rect)) for b, rect in placed if isinstance(b, Chart)]

    def _inside(self) -> QRectF:
        return QRectF(self.rect()).marginsRemoved(self.margins)

    def _fit_height(self) -> None:
        if self.auto_height:
            inside = Column(self.blocks).height(self.context.theme, self._inside().width()) or 0
            height = round(inside + self.margins.top() + self.margins.bottom())
            if height != self.minimumHeight():
                self.setFixedHeight(height)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), qcolor(self.context.theme, self.background))
            paint_blocks(painter, self.context.theme, self._inside(), self.blocks)

    def _under(self, at: QPointF) -> tuple[Chart, Transform] | tuple[None, None]:
        return next(
            ((c, transform) for c, transform in self.charts() if transform.area.contains(at)),
            (None, None),
        )

    def _link_at(self, at: QPointF) -> Link | None:
        placed = Column(self.blocks).placed(self.context.theme, self._inside())
        return next((b for b, rect in placed if isinstance(b, Link) and rect.contains(at)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.press(event.position())

    def press(self, at: QPointF) -> None:
        if link := self._link_at(at):
            look = self.context.document.scene.look.with_options(**{link.switch: link.value})
            self.context.document.set_look(options=look.options)
            return
        chart, transform = self._under(at)
        if chart and transform and chart.drag:
            self._dragging = self.context.document.begin(chart.drag.name), chart.drag, transform
            self._drag_to(at)

    def _drag_to(self, at: QPointF) -> None:
        if self._dragging:
            gesture, drag, transform = self._dragging
            x = min(max(at.x(), transform.area.left()), transform.area.right())
            y = min(max(at.y(), transform.area.top()), transform.area.bottom())
            if gesture.is_open:
                gesture.update(
                    drag.edit(self.context.document.scene, *transform.place(QPointF(x, y)))
                )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging and event.buttons():
            self._drag_to(event.position())
        else:
            self.let_go()
            self.hover(event.position())

    def hover(self, at: QPointF) -> None:
        chart, transform = self._under(at)
        is_live = (chart and chart.drag) or self._link_at(at)
        shape = Qt.CursorShape.PointingHandCursor if is_live else None
        self.setCursor(shape or Qt.CursorShape.ArrowCursor)
        rows = None
        if chart and transform and chart.hover:
            with np.errstate(all="ignore"):
                rows = chart.hover(Pointer(*transform.place(at), transform.per_x, transform.per_y))
        self.context.document.highlight(NO_ROWS if rows is None else rows)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.let_go()

    def let_go(self) -> None:
        if self._dragging:
            self._dragging[0].finish()
            for chart, _ in self.charts():
                chart.held = None
            self.update()
        self._dragging = None

    def leaveEvent(self, event: QEvent) -> None:
        self.context.document.highlight(NO_ROWS)
