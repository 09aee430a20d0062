"""Reading a view's board, and moving the mouse over it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from glmviz.plots.blocks import Paragraph
from tests.ui.user import send_mouse


def words(user, board):
    return " ".join(block.text for block in user.blocks(board) if isinstance(block, Paragraph))


def leave(widget):
    QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))


def hover(user, board, chart, x, y):
    """The scene's rows that light up with the mouse at this place, in that chart's units."""
    user.window.settle()
    send_mouse(board, QEvent.Type.MouseMove, board.charts()[chart][1].point(x, y))
    return sorted(user.window.document.highlighted.tolist())
