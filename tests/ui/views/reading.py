"""Reading a view's blocks, and moving the mouse over it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from glmviz.plots.blocks import Paragraph
from tests.ui.user import send_mouse


def words(user, block_widget):
    return " ".join(
        block.text for block in user.blocks(block_widget) if isinstance(block, Paragraph)
    )


def leave(widget):
    QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))


def hover(user, block_widget, chart, x, y):
    """The scene's rows that light up with the mouse at this place, in that chart's units."""
    user.window.settle()
    send_mouse(block_widget, QEvent.Type.MouseMove, block_widget.charts()[chart][1].to_pixel(x, y))
    return sorted(user.window.document.highlighted.tolist())
