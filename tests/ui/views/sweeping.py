"""Finding the marks on a view's charts."""

from glmviz.plots.chart import Chart
from glmviz.plots.marks import Mark, Rule


def marks_of(user, board, kind=Mark):
    charts = [block for block in user.blocks(board) if isinstance(block, Chart)]
    return [each for chart in charts for each in chart.marks if isinstance(each, kind)]


def mark(user, board, label):
    (found,) = [each for each in marks_of(user, board) if each.label.startswith(label)]
    return found


def marker(user, board):
    """Where the upright line is. Every chart that has one must agree."""
    (place,) = {rule.x for rule in marks_of(user, board, Rule) if rule.colour == "curve"}
    return place


def accept(user, dock, label):
    user.window.settle()
    (button,) = [each for each in dock.buttons if each.isVisible() and each.text() == label]
    user.push(button)
    user.window.settle()
