"""The PlotWidget that shows a scene in the data's units, for both the window and export."""

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame

from glmviz.analysis import Snapshot
from glmviz.analysis.data_space.places import slice_captions
from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer
from glmviz.plots.drawn_points import positions
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import Line, Mark
from glmviz.plots.point_styles import point_styles
from glmviz.plots.theme import Theme
from glmviz.plots.viewport import axis_titles, visible
from glmviz.scene import Scene
from glmviz.ui.canvas.animation import Stack
from glmviz.ui.canvas.axes import EDGE, ROW, TICKS, AxisTitle, Margins, PlotAxis, axes_of
from glmviz.ui.canvas.plot_area import PlotArea
from glmviz.ui.guard import guarded
from glmviz.ui.painting.axes import TickLayout
from glmviz.ui.painting.style import qcolor


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.plot_area: PlotArea = PlotArea(theme)
        self._is_built = False  # pyqtgraph resizes itself while it is being built
        axes = {side: PlotAxis(side) for side in ("bottom", "left")}
        super().__init__(enableMenu=False, axisItems=axes)
        self.shown_scene = scene
        self.pointer_marks: list[Mark] = []
        self._marks: dict[Layer, list[Mark]] = {layer: [] for layer in LAYERS}
        self._layout_key: object = None
        self.is_arranging = False
        self.title_rects = QRectF(), QRectF()  # of the horizontal axis's name, and the vertical's
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.plotItem.hideButtons()
        self.plotItem.setMinimumSize(1, 1)  # or the last size's gutter could stop it shrinking
        self.plotItem.vb.setMouseEnabled(False, False)
        self.plotItem.vb.disableAutoRange()
        for side in self.plotItem.axes:  # even a hidden one would set its title on every zoom
            self.plotItem.getAxis(side).enableAutoSIPrefix(False)
        self.scene().addItem(self.plot_area)
        self._is_built = True
        self.set_theme(theme)

    @property
    def data_transform(self) -> Transform:
        return self.plot_area.data_transform

    def set_theme(self, theme: Theme) -> None:
        self.plot_area.theme = theme
        self.setBackground(qcolor(theme, "background"))
        self.arrange()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self.arrange()

    def drawBackground(self, qt: QPainter, rect: QRectF | QRect) -> None:
        """Fills all but what a heatmap will cover."""
        whole, hole = QRectF(rect).toAlignedRect(), self.plot_area.opaque_rect()
        sides = [
            QRect(whole.topLeft(), QPoint(whole.right(), hole.top())),
            QRect(whole.topLeft(), QPoint(hole.left(), whole.bottom())),
            QRect(QPoint(whole.left(), hole.bottom()), whole.bottomRight()),
            QRect(QPoint(hole.right(), whole.top()), whole.bottomRight()),
        ]
        for part in [whole] if hole.isNull() else filter(QRect.isValid, sides):
            qt.fillRect(part, qcolor(self.plot_area.theme, "background"))

    def arrange(self) -> bool:
        """Sets the ranges, ticks and titles for `shown_scene`. Returns whether any changed."""
        scene, theme = self.shown_scene, self.plot_area.theme
        model, scale, names = scene.model, theme.scale, axis_titles(scene)
        layout_key = scene.view, scene.frame, scene.names, names, theme, self.size()
        model_key = model.kind, model.inputs, model.textbook, bool(scene.others)
        if (layout_key, model_key) == self._layout_key:
            return False
        self._layout_key, self.is_arranging = (layout_key, model_key), True
        left, bottom = self.plotItem.getAxis("left"), self.plotItem.getAxis("bottom")
        bottom.labelText, left.labelText = names
        x_title = AxisTitle.within(0.7 * self.width(), names[0], theme)
        margins = Margins.of(scene, self.size(), scale, x_title)
        # With no row above, the top tick's label still needs half of one.
        top, right = max(margins.top, round(ROW * scale / 2)), max(margins.gutter, EDGE)
        self.plotItem.layout.setContentsMargins(4, top + margins.caption, right, 0)
        bottom.setHeight(round(scale * (ROW + 2 + (ROW - 6) * margins.has_title_row)))
        area, viewport = self._area_and_viewport()
        horizontal, vertical = axes_of(scene, viewport, area, theme)
        # At least as wide as a usual label, so that zooming seldom moves the axis.
        labels = (0.0, "−0.5"), *TICKS.y_ticks(vertical, viewport, area.height(), theme)
        if (width := round(TICKS.label_width(labels, theme) + 14)) != left.fixedWidth:
            left.setWidth(width)
            area, viewport = self._area_and_viewport()
            horizontal, vertical = axes_of(scene, viewport, area, theme)

        self.plotItem.vb.setRange(xRange=horizontal.span, yRange=vertical.span, padding=0)
        x_ticks = TICKS.x_ticks(horizontal, viewport, area.width(), theme)
        y_ticks = TICKS.y_ticks(vertical, viewport, area.height(), theme)
        bottom.setTicks([x_ticks])
        left.setTicks([y_ticks])
        transform = Transform(viewport, area)
        ticks = TickLayout(TICKS, transform, x_ticks, y_ticks)
        left.show_ticks(theme, ticks)
        at = margins.title_place(area, x_title, scale)
        bottom.show_ticks(theme, ticks, (x_title, at))
        y_title = AxisTitle.within(area.width() / 2, names[1], theme)
        self.plot_area.set_axes(transform, ticks, margins, y_title)
        x_rect = QRectF(at.x(), at.y() - ROW * scale / 2, x_title.width, ROW * scale)
        self.title_rects = x_rect, QRectF(*self.plot_area.labeller.title_box)
        self.is_arranging = False
        return True

    def _area_and_viewport(self) -> tuple[QRectF, Rect]:
        self.plotItem.layout.activate()
        area = self.plotItem.vb.geometry()
        size = max(area.width(), 1.0), max(area.height(), 1.0)
        return area, visible(self.shown_scene, *size)

    def show_points(self, snapshot: Snapshot | None, highlighted: list[Array]) -> None:
        x, y = positions(self.shown_scene, snapshot.fit if snapshot else None)
        styles, key = point_styles(self.shown_scene, snapshot, highlighted)
        self.plot_area.show_points(x, y, styles, key)
        self.plot_area.show_caption(slice_captions(self.shown_scene))

    def show_marks(self, layer: Layer, marks: list[Mark]) -> None:
        if marks or self._marks[layer]:
            self._marks[layer] = marks
            self._restack()

    def show_pointer(self, marks: list[Mark]) -> None:
        """Sets the marks that follow the pointer, which are never exported."""
        if marks or self.pointer_marks:
            self.pointer_marks = marks
            self._restack()

    def _restack(self) -> None:
        under_grid, under, over = list[Mark](), list[Mark](), list[Mark]()
        for layer, marks in self._marks.items():
            for mark in marks:
                # A long line stays under the points, whatever its layer.
                is_over = layer.is_over_points and not isinstance(mark, Line)
                (under_grid if mark.is_under_grid else over if is_over else under).append(mark)
        transient = [m for layer, own in self._marks.items() if layer.follows_cursor for m in own]
        stack = Stack(under_grid, under, over + self.pointer_marks)
        self.plot_area.show_marks(stack, transient + self.pointer_marks)
