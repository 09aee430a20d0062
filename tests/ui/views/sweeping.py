"""Finding the marks on a view's charts."""

from glmviz.plots.chart import Chart
from glmviz.plots.marks import Mark, Rule
from glmviz.plots.views.sweeping import MARKER
from glmviz.text import spoken


def marks_of(user, block_widget, kind=Mark):
    charts = [block for block in user.blocks(block_widget) if isinstance(block, Chart)]
    return [each for chart in charts for each in chart.marks if isinstance(each, kind)]


def mark(user, block_widget, label):
    (found,) = [
        each for each in marks_of(user, block_widget) if spoken(each.label).startswith(label)
    ]
    return found


def marker(user, block_widget):
    """Where the upright line is. Every chart that has one must agree."""
    (place,) = {rule.x for rule in marks_of(user, block_widget, Rule) if rule.colour == MARKER}
    return place


def accept(user, dock, label):
    user.window.settle()
    (button,) = [each for each in dock.buttons if each.isVisible() and each.text() == label]
    user.push(button)
    user.window.settle()
