"""Key groups and pointer movement, shared by the widgets that read the keyboard."""

from PySide6.QtCore import QPointF, QRectF, Qt

Key = Qt.Key
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
ENTER = Key.Key_Return, Key.Key_Enter


def kept_within(area: QRectF, at: QPointF) -> QPointF:
    x = min(max(at.x(), area.left()), area.right())
    return QPointF(x, min(max(at.y(), area.top()), area.bottom()))
