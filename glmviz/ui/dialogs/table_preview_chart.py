"""The small plot in a table's preview."""

from glmviz.plots.blocks import Block
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.marks import Mark, Symbols
from glmviz.scene.scene import MARGIN, Axis
from glmviz.ui.canvas.plot import axis_title
from glmviz.ui.dialogs.table_preview import Preview


def _axis(axis: Axis, low: float, high: float) -> ChartAxis:
    kind = "date" if axis.is_date else "number"
    return ChartAxis(axis_title(axis.name, axis), (low, high), kind=kind)


def chart_of(preview: Preview) -> list[Block]:
    if preview.imported is None:
        return []
    scene, points = preview.imported.scene, preview.plotted
    names, limits = scene.names, scene.frame.grown(MARGIN)
    horizontal = _axis(names.horizontal, limits.left, limits.right)
    vertical = _axis(names.vertical, limits.bottom, limits.top)
    marks: list[Mark] = [Symbols(points.label, points.x, points.y)]
    if scene.model.has_two_inputs:
        marks += [Symbols(label, label=name) for label, name in enumerate(names.classes)]
    elif scene.model.is_classifier:
        vertical = vertical._replace(ticks=tuple(enumerate(name[:16] for name in names.levels)))
    title = f"{len(points):,} of the points, at random" if len(points) < len(scene.points) else ""
    return [Chart(marks, horizontal, vertical, title)]
