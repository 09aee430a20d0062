"""Equal scales on a chart's two axes, so that a circle looks like one."""

from glmviz.fitting.data import Frame

MARGINS = 50, 52  # about the width and height of a chart's labels and one row of legend


def with_equal_scales(square: Frame, width: float, height: float) -> Frame:
    """`square`, made wider or taller so that it stays square in a chart of this size."""
    ratio = max(width - MARGINS[0], 10) / max(height - MARGINS[1], 10)
    (x, half_width), (y, half_height) = square.horizontal, square.vertical
    half_width, half_height = half_width * max(ratio, 1.0), half_height * max(1 / ratio, 1.0)
    return Frame(x - half_width, x + half_width, y - half_height, y + half_height)
