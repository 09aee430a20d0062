"""Marks: what layers and charts are made of. Places are in data units, and sizes in pixels.

A colour is a role in the theme. A mark with a label is named in the legend.
"""

from glmviz.plots.marks.annotation import Annotation
from glmviz.plots.marks.areas import Band, Bars, Heatmap, Region
from glmviz.plots.marks.lines import Arrow, Line, Rule, Segments
from glmviz.plots.marks.mark import Mark
from glmviz.plots.marks.points import Dots, Symbols, Text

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
