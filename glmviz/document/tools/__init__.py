"""The canvas's tools. A new one is a subclass of `Tool`, and an entry in TOOLS."""

from PySide6.QtCore import QObject, Signal

from glmviz.document.tools.annotating import ArrowTool, PenTool, TextTool
from glmviz.document.tools.points import BrushTool, EraserTool, PointerTool, PointTool, SelectTool
from glmviz.document.tools.tool import Tool, ToolOptions

__all__ = [
    "TOOLS",
    "ArrowTool",
    "BrushTool",
    "EraserTool",
    "PenTool",
    "PointTool",
    "PointerTool",
    "SelectTool",
    "TextTool",
    "Tool",
    "ToolOptions",
    "Toolbox",
]

TOOLS: list[type[Tool]] = [
    PointTool,
    BrushTool,
    EraserTool,
    SelectTool,
    PenTool,
    ArrowTool,
    TextTool,
    PointerTool,
]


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
