"""Marks: what layers and charts are made of. Places are in data units, and sizes in pixels.

A colour is a role in the theme. A mark with a label is named in the legend.
"""

from glmviz.ui.drawing.marks.areas import Band, Bars, Region, Tint
from glmviz.ui.drawing.marks.lines import Arrow, Line, Rule, Sticks
from glmviz.ui.drawing.marks.mark import Mark
from glmviz.ui.drawing.marks.spots import Dots, Symbols, Text

__all__ = [
    "Arrow",
    "Band",
    "Bars",
    "Dots",
    "Line",
    "Mark",
    "Region",
    "Rule",
    "Sticks",
    "Symbols",
    "Text",
    "Tint",
]
