"""The canvas's axes, and the margins round its plot area."""

import math
from functools import partial
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from glmviz.fitting import Rect
from glmviz.plots.chart import ChartAxis
from glmviz.plots.class_rows import class_rows
from glmviz.plots.theme import SMALL, Theme
from glmviz.plots.viewport import data_axes
from glmviz.scene import Scene
from glmviz.text import Notation
from glmviz.ui.guard import guarded
from glmviz.ui.painting.axes import TickLayout, TickStyle
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

TICKS = TickStyle(SMALL, character_width=9.9, spacing=68, min_intervals=5, offset=(8, 7))
# In pixels, before the theme's scale.
ROW, EDGE, GUTTER = 24, 12, 180
MIN_WIDTH, MIN_HEIGHT = 560, 200  # of a canvas with all its labels
LETTER_SIZE, MAX_LETTER_WIDTH = 16, 40
OVERHANG, CLEARANCE = 600, 5


def axes_of(
    scene: Scene, viewport: Rect, area: QRectF, theme: Theme
) -> tuple[ChartAxis, ChartAxis]:
    """The canvas's axes. The vertical one shows class names for a classifier of one input."""
    model = scene.model
    horizontal, vertical = data_axes(scene.names, model, viewport)
    if rows := class_rows(scene):
        vertical = vertical._replace(ticks=rows.ticks)
    # A level's name may be as wide as its share of the horizontal axis.
    widths = 0.92 * area.width() / (viewport.right - viewport.left), 110 * theme.scale
    horizontal, vertical = map(partial(_elided, theme), (horizontal, vertical), widths)
    if model.has_two_inputs or rows:
        return horizontal, vertical
    if scene.has_classes and scene.names.levels != ("0", "1"):
        names = [elided(theme, name, 110 * theme.scale) for name in scene.names.levels]
        ticks = [*enumerate(names), (0.5, "0.5")]
        shown = tuple((y, name) for y, name in ticks if viewport.bottom <= y <= viewport.top)
        return horizontal, vertical._replace(ticks=shown)
    is_count = model.family and model.family.is_discrete and not model.is_classifier
    if is_count and not scene.weighting and viewport.vertical.half > 2:
        return horizontal, vertical._replace(kind="whole")
    return horizontal, vertical


def _elided(theme: Theme, axis: ChartAxis, width: float) -> ChartAxis:
    if axis.ticks is None:
        return axis
    # Names are cut no shorter than tells them apart. Those that then overlap are left out.
    for least in (40, 110):
        room = max(width, least * theme.scale)
        ticks = tuple((at, elided(theme, text, room, SMALL)) for at, text in axis.ticks)
        if len({text for _, text in ticks}) == len(ticks):
            break
    return axis._replace(ticks=ticks)


class AxisTitle(NamedTuple):
    """An axis's name, cut to fit. A letter is larger than words, as in a textbook."""

    text: str
    size: float
    width: float

    @classmethod
    def within(cls, width: float, text: str, theme: Theme) -> "AxisTitle":
        size = LETTER_SIZE if isinstance(text, Notation) else SMALL
        text = elided(theme, text, width, size)
        return cls(text, size, text_size(theme, text, size).width())

    def paint(self, painter: Painter, at: QPointF) -> None:
        """`at` is the middle of its left edge."""
        painter.draw_text(at, self.text, (0, 0.5), "secondary", self.size)


class Margins(NamedTuple):
    """The room round the plot area. It does not depend on the points, so a drag moves no axis."""

    is_small: bool = False  # it then has no gutter, and no minor labels
    top: int = 0  # a row for the vertical axis's name and the key
    gutter: int = 0
    has_title_row: bool = False  # the horizontal axis's name is too long to share the ticks' row
    caption: int = 0  # a row above `top`, which says where the slice lies

    @classmethod
    def of(cls, scene: Scene, size: QSize, scale: float, title: AxisTitle) -> "Margins":
        is_low = size.height() < MIN_HEIGHT * scale
        is_small = is_low or size.width() < MIN_WIDTH * scale
        has_gutter = not (is_small or scene.model.has_two_inputs)
        gutter = round(min(GUTTER * scale, 0.23 * size.width())) if has_gutter else 0
        has_title_row = title.width > max(gutter - 2 * EDGE * scale, MAX_LETTER_WIDTH * scale)
        top = (
            0
            if is_low and not (scene.names.vertical.name or scene.is_heat_map)
            else round(ROW * scale)
        )
        return cls(
            is_small, top, gutter, has_title_row, round((ROW - 4) * scale) * bool(scene.others)
        )

    def title_place(self, area: QRectF, title: AxisTitle, scale: float) -> QPointF:
        """The middle of the left edge of the horizontal axis's name, at that axis's end."""
        is_in_gutter = self.gutter and not self.has_title_row
        left = area.right() + (EDGE * scale if is_in_gutter else -title.width)
        below = TICKS.offset[1] + scale * (7 + (ROW - 6) * self.has_title_row)
        return QPointF(left, area.bottom() + below)


class PlotAxis(pg.AxisItem):  # type: ignore[misc]
    """An AxisItem that paints a `TickLayout`'s labels, which is quicker than its own painting."""

    def __init__(self, side: str) -> None:
        self._bounds = QRectF()
        super().__init__(side)
        self._shown: tuple[Theme, TickLayout, tuple[AxisTitle, QPointF] | None] | None = None

    def show_ticks(
        self, theme: Theme, ticks: TickLayout, title: tuple[AxisTitle, QPointF] | None = None
    ) -> None:
        """The horizontal axis also paints its `title`, at the place given."""
        self._shown = theme, ticks, title
        self.prepareGeometryChange()
        # Its text may pass its ends. It keeps clear of the plot area, so that a drag spares it.
        self._bounds = self.rect().adjusted(
            *(
                (-OVERHANG, CLEARANCE, OVERHANG, 0)
                if title
                else (0, -OVERHANG, -CLEARANCE, OVERHANG)
            )
        )
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    @guarded
    def paint(self, qt: QPainter, *unused: object) -> None:
        if self._shown is None:
            return
        theme, ticks, title = self._shown
        qt.save()
        qt.translate(-self.scenePos())
        painter = Painter(qt, theme)
        if title is None:
            ticks.paint_y_labels(painter)
        else:
            name, at = title
            name.paint(painter, at)
            shares_row = at.y() < self.scenePos().y() + (ROW - 2) * theme.scale
            end = at.x() - 8 if shares_row else math.inf
            ticks.paint_x_labels(painter, 0, self.getViewWidget().width(), end)
        qt.restore()
