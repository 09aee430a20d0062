"""Paints marks and blocks with Qt.

A new mark is a class in `glmviz.plots` and a function registered with `marks.paint_mark`. A new
block registers with `blocks.paint_block`, and with `blocks.block_height` if it has its own height.
"""

# These register their painters.
from glmviz.ui.painting import (  # noqa: F401
    annotations,
    chart,
    chart_3d,
    class_tables,
    derivation,
    error_bars,
    figure,
    fitted_line,
    header,
    heat_map,
    matrix,
    matrix_equation,
    squares,
    tables,
    triangles,
)
