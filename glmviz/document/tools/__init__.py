"""The canvas's tools. A new one is a subclass of `Tool`, and an entry in TOOLS."""

from PySide6.QtCore import QObject, Signal

from glmviz.document.tools.points import BrushTool, EraserTool, PointTool, SelectTool
from glmviz.document.tools.tool import Stroke, Tool, ToolOptions

__all__ = [
    "TOOLS",
    "BrushTool",
    "EraserTool",
    "PointTool",
    "SelectTool",
    "Stroke",
    "Tool",
    "ToolOptions",
    "Toolbox",
]

TOOLS: list[type[Tool]] = [PointTool, BrushTool, EraserTool, SelectTool]


class Toolbox(QObject):
    """The chosen tool and its options, which canvases side by side share."""

    changed = Signal()  # a tool has been chosen

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.chosen = TOOLS[0]
        self.options = ToolOptions()
        self.has_halo = False  # round the pointer, for an audience

    def choose(self, tool: type[Tool]) -> None:
        self.chosen = tool
        self.changed.emit()
