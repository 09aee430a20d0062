"""The small plot in a table's preview."""

from glmviz.scene.scene import MARGIN, Axis
from glmviz.ui.canvas.plot import axis_title
from glmviz.ui.drawing.blocks import Block
from glmviz.ui.drawing.chart import Chart, ChartAxis
from glmviz.ui.drawing.marks import Mark, Symbols
from glmviz.ui.files.preview import Preview


def _axis(axis: Axis, low: float, high: float) -> ChartAxis:
    kind = "date" if axis.is_date else "number"
    return ChartAxis(axis_title(axis.name, axis), (low, high), kind=kind)


def chart_of(preview: Preview) -> list[Block]:
    if preview.imported is None:
        return []
    scene, points = preview.imported.scene, preview.plotted
    names, view = scene.names, scene.frame.grown(MARGIN)
    across, up = _axis(names.across, view.left, view.right), _axis(names.up, view.bottom, view.top)
    marks: list[Mark] = [Symbols(points.label, points.x, points.y)]
    if scene.model.classifies:
        marks += [Symbols(label, label=name) for label, name in enumerate(names.classes)]
    elif scene.model.has_classes:
        up = up._replace(ticks=tuple(enumerate(name[:16] for name in names.levels)))
    is_sample = len(points) < len(scene.points)
    return [Chart(marks, across, up, f"{len(points):,} of the points, at random" * is_sample)]
