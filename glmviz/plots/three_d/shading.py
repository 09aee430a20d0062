"""The shade of each band of a surface. It is translucent, so what lies behind is faint."""

from glmviz.plots.three_d.chart import Surface
from glmviz.plots.three_d.marks import Face

ALPHA = 0.62
WEAKEST, STRONGEST = 0.12, 0.78


def shaded(surface: Surface, height: float, rings: list[slice]) -> Face:
    """Stronger as it rises; or with two colours, as it leaves the middle."""
    if surface.colour_at:
        return Face(rings, surface.colour_at(height), 1.0, ALPHA)
    colours, share = surface.colours, (height + 1) / 2
    if len(colours) == 2:
        share = abs(height)
    elif surface.is_level:
        share = 0.4
    alpha = ALPHA * min(max(3 * share - 0.6, 0.0), 1.0) if surface.fades else ALPHA
    colour = colours[-1] if height > 0 else colours[0]
    return Face(rings, colour, WEAKEST + (STRONGEST - WEAKEST) * share, alpha)
