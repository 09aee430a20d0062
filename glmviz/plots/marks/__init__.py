"""Marks: plain descriptions of what layers and charts show. `glmviz.ui.painting` paints them.

Positions are in the data's units, and sizes in pixels. A colour is a role in the theme. A mark
with a label has an entry in the legend.
"""

from glmviz.plots.marks.areas import Band, Bars, Heatmap, Region
from glmviz.plots.marks.lines import Arrow, Line, Rule, Segments
from glmviz.plots.marks.mark import Mark
from glmviz.plots.marks.points import Annotation, Dots, Symbols, Text

__all__ = [
    "Annotation",
    "Arrow",
    "Band",
    "Bars",
    "Dots",
    "Heatmap",
    "Line",
    "Mark",
    "Region",
    "Rule",
    "Segments",
    "Symbols",
    "Text",
]
