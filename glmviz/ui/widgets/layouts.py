"""Box layouts, each built in one call."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget


def _box(
    direction: QBoxLayout.Direction,
    *items: QWidget | QLayout,
    stretch: QWidget | None = None,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
    spacing: int = -1,
) -> QBoxLayout:
    """A layout of `items`, in which `stretch` takes the spare space. −1 is the style's size."""
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for item in items:
        if isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item, int(item is stretch))
    return layout


hbox = partial(_box, QBoxLayout.Direction.LeftToRight)
vbox = partial(_box, QBoxLayout.Direction.TopToBottom)
