"""The labels of a chart's fixed marks are reused only where placing them again gives the same."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from glmviz.plots.theme import THEMES
from glmviz.ui.painting.chart import chart_labels, chart_layout
from tests.ui.views.test_sizes import drawn, generated


@pytest.mark.parametrize("data", ["sine", "outcomes", "counts"])
@pytest.mark.parametrize(("width", "height", "scale"), [(330, 200, 1.0), (900, 500, 1.5)])
def test_the_responses_are_named_alike_wherever_the_dot_is(qapp, data, width, height, scale):
    (chart,) = drawn("family", generated(data))[0][0].panels[-1][0].blocks_for(width, height)
    layout = chart_layout(chart, THEMES["light"].scaled(scale), QRectF(0, 0, width, height))
    curves, dot = chart.marks[: chart.fixed], chart.marks[chart.fixed]
    alone, reused, moved = chart_labels(replace(chart, marks=curves), layout), 0, 0
    for x in np.linspace(*chart.horizontal.span, 24):
        for y in np.linspace(*chart.vertical.span, 12):
            here = replace(chart, marks=[*curves, replace(dot, x=x, y=y)])
            placed = chart_labels(here, layout)
            assert placed == chart_labels(replace(here, fixed=0), layout)
            reused, moved = reused + (placed is alone), moved + (placed != alone)
    assert reused and moved
