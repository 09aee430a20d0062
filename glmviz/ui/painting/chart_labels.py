"""Names a chart's marks where they are."""

from collections.abc import Sequence

from glmviz.document.transform import Transform
from glmviz.plots.marks import Mark
from glmviz.ui.painting.painter import Painter


def has_position(mark: Mark) -> bool:
    return False


def paint_labels(marks: Sequence[Mark], painter: Painter, transform: Transform) -> None:
    pass
