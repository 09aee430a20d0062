"""A scene's picture, in the data's units. The window and export both draw through this."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QFrame

from glmviz.analysis.snapshot import Snapshot
from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots import viewport
from glmviz.plots.layers import LAYERS, Layer
from glmviz.plots.marks import Line, Mark
from glmviz.plots.point_styles import point_styles
from glmviz.plots.theme import Theme
from glmviz.plots.ticks import Ticks, spaced_ticks, ticks
from glmviz.scene.scene import Axis, Scene
from glmviz.ui.canvas.legend_strip import LegendStrip, strip_height
from glmviz.ui.canvas.plot_area import PlotArea
from glmviz.ui.canvas.plot_axis import TICK_SIZE, PlotAxis
from glmviz.ui.guard import guarded
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.painting.text_layout import elided
from glmviz.ui.painting.transform import Transform

LABEL_SIZE = 15


def axis_title(name: str, axis: Axis) -> str:
    return f"{name} ({axis.unit})" if axis.unit else name


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.plot_area: PlotArea = PlotArea(theme)
        self._is_built = False  # pyqtgraph resizes itself while it is being built
        super().__init__(
            enableMenu=False, axisItems={side: PlotAxis(side) for side in ("bottom", "left")}
        )
        self.shown_scene = scene
        self.pointer_marks: list[Mark] = []
        self._marks: dict[Layer, list[Mark]] = {layer: [] for layer in LAYERS}
        self._arranged: object = None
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
        """Set the ranges, ticks and titles for `shown_scene`. True if anything changed."""
        scene, theme = self.shown_scene, self.plot_area.theme
        model = scene.model
        wanted = scene.view, scene.frame, scene.names, theme, self.size()
        wanted_for = model.kind, model.inputs, model.textbook, scene.pins, scene.look.step is None
        if (wanted, wanted_for) == self._arranged:
            return False
        self._arranged, self.is_arranging = (wanted, wanted_for), True
        left, bottom = self.plotItem.getAxis("left"), self.plotItem.getAxis("bottom")
        self.plotItem.layout.setContentsMargins(4, strip_height(theme, self.width(), scene), 16, 4)
        self._set_titles()
        metrics = QFontMetricsF(qfont(theme, TICK_SIZE))
        labels = ["−0.55", *(label for _, label in self._ticks_up(*self._area_and_view()))]
        width = round(max(map(metrics.horizontalAdvance, labels)) + 30 * theme.scale)
        if width != left.fixedWidth:
            left.setWidth(width)

        area, view = self._area_and_view()
        self.plotItem.vb.setRange(
            xRange=(view.left, view.right), yRange=(view.bottom, view.top), padding=0
        )
        self.plot_area.set_transform(transform := Transform(view, area))
        kind = "date" if scene.names.horizontal.is_date else "number"
        letter = metrics.horizontalAdvance("0") * 1.2
        horizontal = spaced_ticks(view.left, view.right, area.width(), letter, kind)
        vertical = self._ticks_up(area, view)

        def fits(x: float, text: str) -> bool:
            half = metrics.horizontalAdvance(text) / 2
            return bool(half <= transform.point(x, view.top).x() <= self.width() - half)

        bottom.show_ticks(
            tuple((x, text * fits(x, text)) for x, text in horizontal), transform, theme
        )
        left.show_ticks(vertical, transform, theme)
        self.plot_area.grid = [
            *(
                QLineF(transform.point(x, view.bottom), transform.point(x, view.top))
                for x, _ in horizontal
            ),
            *(
                QLineF(transform.point(view.left, y), transform.point(view.right, y))
                for y, _ in vertical
            ),
        ]
        self.is_arranging = False
        self._name_marks()
        self.plot_area.update()
        return True

    def _area_and_view(self) -> tuple[QRectF, Frame]:
        self.plotItem.layout.activate()
        area = self.plotItem.vb.geometry()
        size = max(area.width(), 1.0), max(area.height(), 1.0)
        return area, viewport.visible(self.shown_scene, *size)

    def _ticks_up(self, area: QRectF, view: Frame) -> Ticks:
        scene, theme = self.shown_scene, self.plot_area.theme
        model, kind = scene.model, "date" if scene.names.vertical.is_date else "number"
        if not model.has_two_inputs and model.is_classifier and scene.names.levels != ("0", "1"):
            names = [elided(theme, name, 110 * theme.scale) for name in scene.names.levels]
            levels = [(0.5, "½"), *enumerate(names)]
            return tuple((y, name) for y, name in levels if view.bottom <= y <= view.top)
        if (
            model.family
            and model.family.is_discrete
            and not model.is_classifier
            and view.vertical.half > 2
        ):
            kind = "whole"
        return ticks(view.bottom, view.top, max(int(area.height() / (62 * theme.scale)), 5), kind)

    def _set_titles(self) -> None:
        scene, theme = self.shown_scene, self.plot_area.theme
        names = zip(
            scene.names.axes(scene.model),
            (scene.names.horizontal, scene.names.vertical),
            strict=True,
        )
        titles = [
            elided(theme, axis_title(name, axis), 0.8 * room, LABEL_SIZE)
            for (name, axis), room in zip(names, (self.width(), self.height()), strict=True)
        ]
        if (titles, theme) != self._titles:
            self._titles = titles, theme
            for side, title in zip(("bottom", "left"), titles, strict=True):
                # pyqtgraph reads a label as HTML.
                self.plotItem.setLabel(
                    side, html.escape(title), color=qcolor(theme, "foreground").name()
                )
                self.plotItem.getAxis(side).resizeEvent()  # which centres it

    def show_points(self, snapshot: Snapshot | None, highlighted: list[Array]) -> None:
        points = self.shown_scene.points
        styles, keys = point_styles(self.shown_scene, snapshot, highlighted)
        self.plot_area.show_points(points.x, points.y, styles)
        if keys or self.plot_area.keys:
            self.plot_area.keys = keys
            self._name_marks()

    def show_marks(self, layer: Layer, marks: list[Mark]) -> None:
        if marks or self._marks[layer]:
            self._marks[layer] = marks
            self._restack()

    def show_pointer(self, marks: list[Mark]) -> None:
        """What the mouse or the keyboard is about to do. It is never exported."""
        if marks or self.pointer_marks:
            self.pointer_marks = marks
            self._restack()

    def _restack(self) -> None:
        ground, under, over = list[Mark](), list[Mark](), list[Mark]()
        for layer, marks in self._marks.items():
            for mark in marks:
                # A long line stays under the points and the note, whatever its layer.
                is_over = layer.is_over_points and not isinstance(mark, Line)
                (ground if mark.is_under_grid else over if is_over else under).append(mark)
        self.plot_area.show_marks(ground, under, over + self.pointer_marks)
        self._name_marks()

    def _name_marks(self) -> None:
        self.legend.name(self.plot_area.marks, self.plot_area.theme, self.data_transform.area)
