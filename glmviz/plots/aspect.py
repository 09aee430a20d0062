"""Equal scales on a chart's two axes, so that a circle looks like one."""

from glmviz.fitting.data import Frame

MARGINS = 50, 52  # about what a chart's labels and one row of legend take, across and up


def with_equal_scales(square: Frame, width: float, height: float) -> Frame:
    """`square`, made wider or taller so that it stays square in a chart with this room."""
    shape = max(width - MARGINS[0], 10) / max(height - MARGINS[1], 10)
    (x, wide), (y, high) = square.horizontal, square.vertical
    wide, high = wide * max(shape, 1.0), high * max(1 / shape, 1.0)
    return Frame(x - wide, x + wide, y - high, y + high)
