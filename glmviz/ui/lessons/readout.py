"""The inspector's readout, cut down to the parts that a step asks for."""

from collections.abc import Collection

from glmviz.ui.drawing.blocks import Block, Formula, Paragraph, Table
from glmviz.ui.drawing.chart import Chart
from glmviz.ui.inspector.readout import Readout
from glmviz.ui.presenter import Moment

PARTS = {"formula": Formula, "equation": Paragraph, "weights": Chart, "figures": Table}


class Excerpt(Readout):
    def __init__(self) -> None:
        super().__init__()
        self.parts: Collection[str] = ()

    def draw(self, now: Moment, further: list[Block] | None) -> list[Block]:
        self.can_typeset = "formula" in self.parts
        kinds = tuple(kind for name, kind in PARTS.items() if name in self.parts)
        return [block for block in super().draw(now, further) if isinstance(block, kinds)]
