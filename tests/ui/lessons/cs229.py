"""Readings of the window that the tests of several CS229 lessons share."""

import re

import numpy as np

from glmviz.plots.class_tables import BarTable
from glmviz.plots.marks import Line
from glmviz.text import spoken
from tests.ui.lessons.tries import (
    block_widget_of,
)


def drawn(user, label):
    user.window.settle()
    plot_area = user.canvas.plot_area
    return next(mark for mark in plot_area.marks if spoken(mark.label).startswith(label))


def height(line, x):
    return np.interp(x, line.x, line.y)


def printed(text, name):
    return float(re.search(rf"{re.escape(name)} = (−?[\d.]+)", text)[1].replace("−", "-"))


def scores_table(user):
    table = next(b for b in user.blocks(block_widget_of(user, "scores")) if isinstance(b, BarTable))
    return [np.array(column.values) for column in table.columns]


def slices(user, colour):
    """Each continuous slice's heights, and how far it stands out at them."""
    user.window.settle()
    found = [m for m in user.canvas.plot_area.marks if isinstance(m, Line) and m.colour == colour]
    return [(line.y, line.x - line.x.min()) for line in found]
