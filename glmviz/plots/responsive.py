"""Blocks for a view whose layout depends on its size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from glmviz.plots.blocks import Block
from glmviz.plots.chart import SMALL, Chart
from glmviz.plots.marks import Mark


@dataclass(eq=False)
class ResponsiveLayout(Block):
    """A column that `arrange(width, height)` builds once its size is known, in unscaled pixels."""

    arrange: Callable[[float, float], list[Block]]
    _cache: dict[tuple[float, float], list[Block]] = field(default_factory=dict)

    def blocks_for(self, width: float, height: float) -> list[Block]:
        if (width, height) not in self._cache:
            self._cache = {(width, height): self.arrange(width, height)}
        return self._cache[width, height]


@dataclass(eq=False)
class SharedLegend(Block):
    """One legend for several charts."""

    marks: Sequence[Mark]
    size: float = SMALL
    align: float = 0.0  # 0 is left, 1 right


def without_legend(chart: Chart) -> Chart:
    """The chart with its labels removed, for when a SharedLegend shows them."""
    return replace(chart, marks=[replace(m, label="") if m.label else m for m in chart.marks])
