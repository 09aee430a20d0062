"""Reading a view's blocks, and moving the mouse over it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from glmviz.plots.blocks import Formula, Paragraph, Statistics
from glmviz.text import maths, spoken
from tests.ui.user import send_mouse


def words(user, block_widget):
    """Its paragraphs, and its statistics as "name = value", in plain Unicode."""
    texts = []
    for block in user.blocks(block_widget):
        if isinstance(block, Paragraph):
            texts.append(spoken(block.text))
        elif isinstance(block, Statistics):
            texts += [f"{spoken(name)} = {value}" for name, value, _ in block.items]
    return " ".join(texts).replace("\u00a0", " ") + " "


def formulae(user, block_widget):
    """Its formulae that stand alone, in plain Unicode."""
    return [spoken(maths(b.latex)) for b in user.blocks(block_widget) if isinstance(b, Formula)]


def staged(user, name):
    """Opens a view and gives it the stage, where it has room for all its charts and notes."""
    card = user.open_view(name)
    user.document.set_look(stage=name)
    user.window.settle()
    return card


def leave(widget):
    QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))


def hover(user, block_widget, chart, x, y):
    """The scene's rows that light up with the mouse at this place, in that chart's units."""
    user.window.settle()
    send_mouse(block_widget, QEvent.Type.MouseMove, block_widget.charts()[chart][1].to_pixel(x, y))
    return sorted(user.window.document.highlighted.tolist())
