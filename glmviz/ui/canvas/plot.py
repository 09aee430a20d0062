"""The PlotWidget that shows a scene in the data's units, for both the window and export."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame

from glmviz.analysis import Snapshot
from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import Layer
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import Line, Mark
from glmviz.plots.point_styles import point_styles
from glmviz.plots.theme import Theme
from glmviz.plots.viewport import data_axes, visible
from glmviz.scene import Axis, Scene
from glmviz.ui.canvas.legend_strip import LegendStrip, strip_height
from glmviz.ui.canvas.plot_area import TICKS, PlotArea
from glmviz.ui.guard import guarded
from glmviz.ui.painting.axes import TickLayout
from glmviz.ui.painting.painter import OFF_EDGE, Painter
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.painting.text_layout import elided

LABEL_SIZE, TICK_LENGTH = 15, 4
OVERHANG = 200  # pixels by which a long label, such as a date, may pass the end of its axis


def axis_title(name: str, axis: Axis) -> str:
    return f"{name} ({axis.unit})" if axis.unit else name


def _axes(scene: Scene, viewport: Rect, theme: Theme) -> tuple[ChartAxis, ChartAxis]:
    """The canvas's axes. The vertical one shows class names for a classifier of one input."""
    model = scene.model
    horizontal, vertical = data_axes(scene.names, model, viewport)
    if not model.has_two_inputs and model.is_classifier and scene.names.levels != ("0", "1"):
        names = [elided(theme, name, 110 * theme.scale) for name in scene.names.levels]
        ticks = [(0.5, "½"), *enumerate(names)]
        shown = tuple((y, name) for y, name in ticks if viewport.bottom <= y <= viewport.top)
        return horizontal, vertical._replace(ticks=shown)
    is_count = model.family and model.family.is_discrete and not model.is_classifier
    if is_count and viewport.vertical.half > 2:
        return horizontal, vertical._replace(kind="whole")
    return horizontal, vertical


class PlotAxis(pg.AxisItem):  # type: ignore[misc]
    """An AxisItem that paints the plot area's `TickLayout`, which is quicker than its own."""

    def __init__(self, side: str, plot_area: PlotArea) -> None:
        super().__init__(side)
        self.plot_area = plot_area
        self.setStyle(hideOverlappingLabels=OVERHANG if side == "bottom" else False)

    @guarded
    def paint(self, qt: QPainter, *unused: object) -> None:
        ticks, area = self.plot_area.ticks, self.plot_area.data_transform.area
        qt.save()
        qt.translate(-self.scenePos())
        painter = Painter(qt, self.plot_area.theme)
        if self.orientation == "bottom":
            own, outward, end = ticks.x, QPointF(0, TICK_LENGTH), area.bottomRight()
            ticks.paint_x_labels(painter, 0, self.getViewWidget().width())
        else:
            own, outward, end = ticks.y, QPointF(-TICK_LENGTH, 0), area.topLeft()
            ticks.paint_y_labels(painter)
        lines = [QLineF(area.bottomLeft(), end), *(QLineF(at, at + outward) for at, _ in own)]
        painter.set_pen("muted", 1 / painter.scale)
        with painter.antialiasing(False):
            qt.drawLines([line.translated(OFF_EDGE, OFF_EDGE) for line in lines])
        qt.restore()


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.plot_area: PlotArea = PlotArea(theme)
        self._is_built = False  # pyqtgraph resizes itself while it is being built
        axes = {side: PlotAxis(side, self.plot_area) for side in ("bottom", "left")}
        super().__init__(enableMenu=False, axisItems=axes)
        self.shown_scene = scene
        self.pointer_marks: list[Mark] = []
        self._marks: dict[Layer, list[Mark]] = {layer: [] for layer in LAYERS}
        self._layout_key: object = None
        self._titles: object = None
        self.is_arranging = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.plotItem.hideButtons()
        self.plotItem.vb.setMouseEnabled(False, False)
        self.plotItem.vb.disableAutoRange()
        for side in self.plotItem.axes:  # even a hidden one would set its title on every zoom
            self.plotItem.getAxis(side).enableAutoSIPrefix(False)
        self.legend = LegendStrip(theme)
        self.scene().addItem(self.plot_area)
        self.scene().addItem(self.legend)
        self._is_built = True
        self.set_theme(theme)

    @property
    def data_transform(self) -> Transform:
        return self.plot_area.data_transform

    def set_theme(self, theme: Theme) -> None:
        self.plot_area.theme = theme
        self.setBackground(qcolor(theme, "background"))
        for side in ("bottom", "left"):
            self.plotItem.getAxis(side).label.setFont(qfont(theme, LABEL_SIZE))
        self.plotItem.getAxis("bottom").setHeight(round(46 * theme.scale))
        self.arrange()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self.arrange()

    def arrange(self) -> bool:
        """Sets the ranges, ticks and titles for `shown_scene`. Returns whether any changed."""
        scene, theme = self.shown_scene, self.plot_area.theme
        model = scene.model
        layout_key = scene.view, scene.frame, scene.names, theme, self.size()
        model_key = model.kind, model.inputs, model.textbook, scene.pins, scene.look.step is None
        if (layout_key, model_key) == self._layout_key:
            return False
        self._layout_key, self.is_arranging = (layout_key, model_key), True
        left, bottom = self.plotItem.getAxis("left"), self.plotItem.getAxis("bottom")
        self.plotItem.layout.setContentsMargins(4, strip_height(theme, self.width(), scene), 16, 4)
        self._set_titles()
        area, viewport = self._area_and_viewport()
        horizontal, vertical = _axes(scene, viewport, theme)
        # At least as wide as a usual label, so that zooming seldom moves the axis.
        labels = (0.0, "−0.55"), *TICKS.y_ticks(vertical, viewport, area.height(), theme)
        width = round(TICKS.label_width(labels, theme) + 30 * theme.scale)
        if width != left.fixedWidth:
            left.setWidth(width)
            area, viewport = self._area_and_viewport()
            horizontal, vertical = _axes(scene, viewport, theme)

        self.plotItem.vb.setRange(xRange=horizontal.span, yRange=vertical.span, padding=0)
        x_ticks = TICKS.x_ticks(horizontal, viewport, area.width(), theme)
        y_ticks = TICKS.y_ticks(vertical, viewport, area.height(), theme)
        transform = Transform(viewport, area)
        self.plot_area.set_axes(transform, TickLayout(TICKS, transform, x_ticks, y_ticks))
        bottom.setTicks([x_ticks])
        left.setTicks([y_ticks])
        self.is_arranging = False
        self._update_legend()
        return True

    def _area_and_viewport(self) -> tuple[QRectF, Rect]:
        self.plotItem.layout.activate()
        area = self.plotItem.vb.geometry()
        size = max(area.width(), 1.0), max(area.height(), 1.0)
        return area, visible(self.shown_scene, *size)

    def _set_titles(self) -> None:
        scene, theme = self.shown_scene, self.plot_area.theme
        x_name, y_name = scene.names.axes(scene.model)
        titles = {
            "bottom": (axis_title(x_name, scene.names.horizontal), self.width()),
            "left": (axis_title(y_name, scene.names.vertical), self.height()),
        }
        if (titles, theme) != self._titles:
            self._titles = titles, theme
            for side, (title, length) in titles.items():
                text = html.escape(elided(theme, title, 0.8 * length, LABEL_SIZE))  # read as HTML
                self.plotItem.setLabel(side, text, color=theme.hex("foreground"))
                self.plotItem.getAxis(side).resizeEvent()  # which centres it

    def show_points(self, snapshot: Snapshot | None, highlighted: list[Array]) -> None:
        points = self.shown_scene.points
        styles, entries = point_styles(self.shown_scene, snapshot, highlighted)
        self.plot_area.show_points(points.x, points.y, styles)
        if entries or self.plot_area.point_legend:
            self.plot_area.point_legend = entries
            self._update_legend()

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
                # A long line stays under the points and the note, whatever its layer.
                is_over = layer.is_over_points and not isinstance(mark, Line)
                (under_grid if mark.is_under_grid else over if is_over else under).append(mark)
        self.plot_area.show_marks(under_grid, under, over + self.pointer_marks)
        self._update_legend()

    def _update_legend(self) -> None:
        self.legend.set_marks(self.plot_area.marks, self.plot_area.theme, self.data_transform.area)
