"""The canvas's own axes, for a chart that shares one."""

from glmviz.fitting.data import Frame
from glmviz.fitting.model import Model
from glmviz.plots.chart import ChartAxis
from glmviz.scene.scene import Names


def data_axes(names: Names, model: Model, over: Frame) -> tuple[ChartAxis, ChartAxis]:
    labels = names.axes(model)
    horizontal, vertical = (
        "date" if axis.is_date else "number" for axis in (names.horizontal, names.vertical)
    )
    return (
        ChartAxis(labels[0], (over.left, over.right), kind=horizontal),
        ChartAxis(labels[1], (over.bottom, over.top), kind=vertical),
    )
