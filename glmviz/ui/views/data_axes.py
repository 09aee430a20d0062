"""The canvas's own axes, for a chart that shares one."""

from glmviz.models.data import Frame
from glmviz.models.model import Model
from glmviz.scene.scene import Names
from glmviz.ui.drawing.chart import ChartAxis


def data_axes(names: Names, model: Model, over: Frame) -> tuple[ChartAxis, ChartAxis]:
    labels = names.axes(model)
    across, up = ("date" if axis.is_date else "number" for axis in (names.across, names.up))
    return (
        ChartAxis(labels[0], (over.left, over.right), kind=across),
        ChartAxis(labels[1], (over.bottom, over.top), kind=up),
    )
