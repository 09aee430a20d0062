"""Blocks for a view that arranges itself to suit its room."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.blocks import Block, Column
from glmviz.plots.chart import SMALL
from glmviz.plots.legend import keys_of, legend_of
from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme
from glmviz.ui.painting.painter import Painter


@dataclass(eq=False)
class ResponsiveLayout(Block):
    """A column that `arrange(width, height)` builds once its room is known, in unscaled pixels."""

    arrange: Callable[[float, float], list[Block]]
    _built: dict[tuple[float, float], Column] = field(default_factory=dict)

    def height(self, theme: Theme, width: float) -> None:
        return None

    def _column(self, theme: Theme, rect: QRectF) -> Column:
        room = rect.width() / theme.scale, rect.height() / theme.scale
        if room not in self._built:
            self._built = {room: Column(self.arrange(*room))}
        return self._built[room]

    def placed(self, theme: Theme, rect: QRectF) -> Iterator[tuple[Block, QRectF]]:
        return self._column(theme, rect).placed(theme, rect)

    def paint(self, easel: Painter, rect: QRectF) -> None:
        self._column(easel.theme, rect).paint(easel, rect)


@dataclass(eq=False)
class SharedLegend(Block):
    """One legend for several charts."""

    marks: Sequence[Mark]
    size: float = SMALL
    align: float = 0.0  # 0 is left, 1 right

    def height(self, theme: Theme, width: float) -> float:
        return legend_of(keys_of(self.marks), theme, width, self.size).height

    def paint(self, easel: Painter, rect: QRectF) -> None:
        legend = legend_of(keys_of(self.marks), easel.theme, rect.width(), self.size)
        spare = rect.width() - legend.width
        legend.paint(easel, QPointF(rect.left() + self.align * spare, rect.top()))
